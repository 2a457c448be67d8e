//! The tables that `fork` has filled, by their masks.

use std::sync::{Arc, Mutex};

use hashbrown::HashMap;

use super::Table;
use super::mask::Mask;
use crate::game::Exact;
use crate::limits::lock;

/// Threads may share it.
pub(super) struct Memo<V: Exact>(Mutex<HashMap<Mask, Arc<Table<V>>>>);

impl<V: Exact> Memo<V> {
    pub fn new() -> Self {
        Memo(Mutex::default())
    }

    pub fn recall(&self, mask: Mask) -> Option<Arc<Table<V>>> {
        lock(&self.0).get(&mask).cloned()
    }

    pub fn remember(&self, mask: Mask, table: Table<V>) -> Arc<Table<V>> {
        lock(&self.0).entry(mask).or_insert(Arc::new(table)).clone()
    }
}
