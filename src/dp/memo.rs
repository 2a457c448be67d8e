//! The tables that `fork` has filled, by their masks.

use std::sync::{Arc, Mutex, MutexGuard};

use hashbrown::HashMap;

use super::Table;
use super::mask::Mask;

/// Threads may share it.
#[derive(Default)]
pub(super) struct Memo(Mutex<HashMap<Mask, Arc<Table>>>);

impl Memo {
    pub fn recall(&self, mask: Mask) -> Option<Arc<Table>> {
        self.tables().get(&mask).cloned()
    }

    pub fn remember(&self, mask: Mask, table: Table) -> Arc<Table> {
        self.tables().entry(mask).or_insert(Arc::new(table)).clone()
    }

    fn tables(&self) -> MutexGuard<'_, HashMap<Mask, Arc<Table>>> {
        self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}
