//! The tables that `fork` has filled, by their masks.

use std::sync::{Arc, Mutex, MutexGuard};

use hashbrown::HashMap;

use super::Table;
use super::mask::Mask;
use crate::game::Exact;

/// Threads may share it.
pub(super) struct Memo<V: Exact>(Mutex<HashMap<Mask, Arc<Table<V>>>>);

impl<V: Exact> Memo<V> {
    pub fn new() -> Self {
        Memo(Mutex::default())
    }

    pub fn recall(&self, mask: Mask) -> Option<Arc<Table<V>>> {
        self.tables().get(&mask).cloned()
    }

    pub fn remember(&self, mask: Mask, table: Table<V>) -> Arc<Table<V>> {
        self.tables().entry(mask).or_insert(Arc::new(table)).clone()
    }

    fn tables(&self) -> MutexGuard<'_, HashMap<Mask, Arc<Table<V>>>> {
        self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}
