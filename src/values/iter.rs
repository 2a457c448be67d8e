//! Going through values in order.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;
use std::sync::Arc;

use super::{Selection, Sorted};
use crate::game::Number;

/// An iterator over [`Values`](crate::Values), ascending.
#[derive(Clone)]
pub struct ValuesIter {
    sorted: Arc<dyn Sorted>,
    slots: Range<usize>,
    integers_only: bool,
    /// How many values are left, or a bound on that if some are not selected.
    left: usize,
    selects_all: bool,
}

impl ValuesIter {
    /// A selection from so many values.
    pub(crate) fn new(sorted: Arc<dyn Sorted>, left: usize, selection: &Selection) -> Self {
        let slots = sorted.between(selection);
        let integers_only = selection.integers;
        let selects_all = *selection == Selection::all();
        ValuesIter { sorted, slots, integers_only, left, selects_all }
    }

    #[inline]
    fn take_one(&mut self, from_back: bool) -> Option<Number> {
        self.left = self.left.checked_sub(1)?;
        self.sorted.next(&mut self.slots, self.integers_only, from_back)
    }
}

impl Iterator for ValuesIter {
    type Item = Number;

    #[inline]
    fn next(&mut self) -> Option<Number> {
        self.take_one(false)
    }

    /// Exact, except for [`integers`](crate::Values::integers).
    fn size_hint(&self) -> (usize, Option<usize>) {
        (if self.selects_all { self.left } else { 0 }, Some(self.left))
    }
}

impl DoubleEndedIterator for ValuesIter {
    fn next_back(&mut self) -> Option<Number> {
        self.take_one(true)
    }
}

impl FusedIterator for ValuesIter {}

impl fmt::Debug for ValuesIter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ValuesIter").field("size_hint", &self.size_hint()).finish_non_exhaustive()
    }
}
