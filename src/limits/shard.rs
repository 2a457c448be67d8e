//! A worker on a long question, and where it notes what it has finished.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::error::Limited;

/// Where notes are kept. A list's name says all that its notes depend on, and a note is one word.
pub(crate) trait Notebook: Send + Sync {
    fn notes(&self, list: &str) -> Vec<String>;
    fn note(&self, list: &str, note: String) -> Limited<()>;
    fn save(&self) -> Limited<()>;
    /// Reads what other shards have noted since.
    fn catch_up(&self);
}

/// One of the workers on a question. A search that is not dealt out is shard 0 of 1.
pub(crate) struct Shard {
    pub notebook: Arc<dyn Notebook>,
    index: u64,
    count: u64,
    /// How many unfinished parts it has left to the others. While that grows, no result is a proof.
    left: AtomicU64,
}

impl Shard {
    pub fn new(notebook: Arc<dyn Notebook>, index: u64, count: u64) -> Shard {
        Shard { notebook, index, count, left: AtomicU64::new(0) }
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn left(&self) -> u64 {
        self.left.load(Relaxed)
    }

    pub fn leave_a_part(&self) {
        self.left.fetch_add(1, Relaxed);
    }

    /// Whether a turn is this shard's, if the shards take them one after another.
    pub fn has_turn(&self, turn: u64) -> bool {
        turn % self.count == self.index
    }
}
