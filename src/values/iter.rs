//! Going through values in order.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;
use std::sync::Arc;
use std::vec;

use super::{Selection, Sorted};
use crate::game::Number;

/// An iterator over [`Values`](crate::Values), ascending.
#[derive(Clone)]
pub struct ValuesIter {
    sorted: Arc<dyn Sorted>,
    /// The slots that are not read yet. They lie between the numbers of `front` and of `back`.
    slots: Range<usize>,
    front: vec::IntoIter<Number>,
    back: vec::IntoIter<Number>,
    integers_only: bool,
    /// How many values the slots hold, if that is known.
    unread: Option<usize>,
}

const SLOTS_PER_READ: usize = 512;

impl ValuesIter {
    /// All of so many values.
    pub(crate) fn all(sorted: Arc<dyn Sorted>, count: usize) -> Self {
        let slots = 0..sorted.slots();
        ValuesIter { unread: Some(count), ..ValuesIter::of_slots(sorted, slots, false) }
    }

    pub(crate) fn selected(sorted: Arc<dyn Sorted>, selection: &Selection) -> Self {
        let slots = sorted.between(selection);
        ValuesIter::of_slots(sorted, slots, selection.integers)
    }

    pub(crate) fn of_slots(sorted: Arc<dyn Sorted>, slots: Range<usize>, integers: bool) -> Self {
        let front = vec::IntoIter::default();
        let back = vec::IntoIter::default();
        ValuesIter { sorted, slots, front, back, integers_only: integers, unread: None }
    }

    fn read(&mut self, slots: Range<usize>) -> vec::IntoIter<Number> {
        let numbers = self.sorted.read(slots, self.integers_only);
        self.unread = self.unread.map(|unread| unread - numbers.len());
        numbers.into_iter()
    }

    #[cold]
    fn read_front(&mut self) {
        while self.front.len() == 0 && !self.slots.is_empty() {
            let start = self.slots.start;
            self.slots.start = self.slots.end.min(start + SLOTS_PER_READ);
            self.front = self.read(start..self.slots.start);
        }
        if self.front.len() == 0 {
            std::mem::swap(&mut self.front, &mut self.back);
        }
    }
}

impl Iterator for ValuesIter {
    type Item = Number;

    #[inline]
    fn next(&mut self) -> Option<Number> {
        if self.front.len() == 0 {
            self.read_front();
        }
        self.front.next()
    }

    /// Exact, except for [`integers`](crate::Values::integers).
    fn size_hint(&self) -> (usize, Option<usize>) {
        let ready = self.front.len() + self.back.len();
        (ready + self.unread.unwrap_or(0), Some(ready + self.unread.unwrap_or(self.slots.len())))
    }
}

impl DoubleEndedIterator for ValuesIter {
    fn next_back(&mut self) -> Option<Number> {
        while self.back.len() == 0 && !self.slots.is_empty() {
            let end = self.slots.end;
            self.slots.end = self.slots.start.max(end.saturating_sub(SLOTS_PER_READ));
            self.back = self.read(self.slots.end..end);
        }
        self.back.next_back().or_else(|| self.front.next_back())
    }
}

impl FusedIterator for ValuesIter {}

impl fmt::Debug for ValuesIter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ValuesIter").field("size_hint", &self.size_hint()).finish_non_exhaustive()
    }
}
