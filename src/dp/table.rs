//! The finished table of one subset.

use crate::game::Number;
use crate::limits::{Lease, platform};

/// Distinct values in ascending order, so that no answer depends on a hash.
pub(crate) struct Table {
    values: Vec<Number>,
    _lease: Lease,
}

impl Table {
    /// What a table and its place in the memo take besides the values.
    pub(super) const BYTES_WHEN_EMPTY: usize = 128;

    pub(super) fn new(ascending: Vec<Number>, lease: Lease) -> Table {
        Table { values: ascending, _lease: lease }
    }

    pub fn values(&self) -> &[Number] {
        &self.values
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Number> {
        self.values.iter()
    }

    /// From 0 up and then from 0 down, which is the order that people like their numbers in.
    pub fn positive_first(&self) -> impl Iterator<Item = &Number> {
        let (negatives, others) =
            self.values.split_at(self.values.partition_point(Number::is_negative));
        others.iter().chain(negatives.iter().rev())
    }

    pub fn contains(&self, value: &Number) -> bool {
        self.values.binary_search(value).is_ok()
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        if self.values.len() > platform::SLOW_TO_FREE {
            platform::free_in_background(std::mem::take(&mut self.values));
        }
    }
}
