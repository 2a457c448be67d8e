//! Values on their way into a sorted table.

use super::{Magnitude, Signs};

/// Ascending magnitudes and their signs, which lie apart as they do in the table.
#[derive(Clone)]
pub(crate) struct Batch<M> {
    pub magnitudes: Vec<M>,
    pub signs: Vec<Signs>,
}

impl<M: Magnitude> Batch<M> {
    pub fn new() -> Self {
        Batch { magnitudes: Vec::new(), signs: Vec::new() }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.signs.len()
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.magnitudes)
    }

    pub fn truncate(&mut self, len: usize) {
        self.magnitudes.truncate(len);
        self.signs.truncate(len);
    }
}

/// What some magnitudes take, with their signs.
pub(super) fn bytes_of<M: Magnitude>(magnitudes: &[M]) -> usize {
    let heap: usize = magnitudes.iter().map(M::heap_bytes).sum();
    heap + magnitudes.len() * (size_of::<M>() + size_of::<Signs>())
}
