//! Going through values in order.

use std::fmt;
use std::iter::FusedIterator;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use super::{Selection, Sorted};
use crate::game::Number;

/// An iterator over [`Values`](crate::Values), ascending.
#[derive(Clone)]
pub struct ValuesIter<'a> {
    sorted: Arc<dyn Sorted>,
    slots: Range<usize>,
    integers_only: bool,
    /// How many values are left, if that is known.
    left: Option<usize>,
    /// The lifetime is part of the released interface, though nothing is borrowed.
    values: PhantomData<&'a ()>,
}

impl ValuesIter<'_> {
    /// All the values, of which there are so many.
    pub(crate) fn new(sorted: Arc<dyn Sorted>, count: usize) -> Self {
        ValuesIter { left: Some(count), ..ValuesIter::selecting(sorted, &Selection::all()) }
    }

    pub(crate) fn selecting(sorted: Arc<dyn Sorted>, selection: &Selection) -> Self {
        let (slots, integers_only) = (sorted.between(selection), selection.integers);
        ValuesIter { sorted, slots, integers_only, left: None, values: PhantomData }
    }

    #[inline]
    fn take_one(&mut self, from_back: bool) -> Option<Number> {
        self.left = self.left.map(|left| left.saturating_sub(1));
        self.sorted.next(&mut self.slots, self.integers_only, from_back)
    }
}

impl Iterator for ValuesIter<'_> {
    type Item = Number;

    #[inline]
    fn next(&mut self) -> Option<Number> {
        self.take_one(false)
    }

    /// Exact, except for [`integers`](crate::Values::integers).
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left.unwrap_or(0), self.left.or(Some(self.slots.len())))
    }
}

impl DoubleEndedIterator for ValuesIter<'_> {
    fn next_back(&mut self) -> Option<Number> {
        self.take_one(true)
    }
}

impl FusedIterator for ValuesIter<'_> {}

impl fmt::Debug for ValuesIter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ValuesIter").field("size_hint", &self.size_hint()).finish_non_exhaustive()
    }
}
