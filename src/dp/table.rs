//! The finished table of one subset.

use crate::error::Limited;
use crate::game::{Exact, Number};
use crate::limits::{Budget, Lease, platform};

/// What a table holds for each value: as a rule, just the value.
pub(crate) trait Entry: Clone + Send + 'static {
    /// The rational under the value's roots, and the number of roots.
    fn value(&self) -> (&Number, u8);
    /// Takes in another entry for the same value.
    fn absorb(&mut self, _repeat: Self) {}
}

impl<V: Exact> Entry for V {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn value(&self) -> (&Number, u8) {
        self.parts()
    }
}

/// Distinct values in ascending order, so that no answer depends on a hash. Surds go by the number
/// under their roots.
pub(crate) struct Table<V: Entry = Number> {
    values: Vec<V>,
    _lease: Lease,
}

/// What a table and its place in the memo take besides the values.
pub(super) const BYTES_WHEN_EMPTY: usize = 128;

impl<V: Entry> Table<V> {
    pub(super) fn new(ascending: Vec<V>, lease: Lease) -> Self {
        Table { values: ascending, _lease: lease }
    }

    pub fn values(&self) -> &[V] {
        &self.values
    }

    pub fn iter(&self) -> std::slice::Iter<'_, V> {
        self.values.iter()
    }
}

impl Table {
    pub fn leased(ascending: Vec<Number>, budget: &Budget) -> Limited<Table> {
        let heap: usize = ascending.iter().map(Number::heap_bytes).sum();
        let lease = budget.lease(BYTES_WHEN_EMPTY + size_of_val(&ascending[..]) + heap)?;
        Ok(Table::new(ascending, lease))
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

impl<V: Entry> Drop for Table<V> {
    fn drop(&mut self) {
        platform::free_if_slow(self.values.len(), &mut self.values);
    }
}
