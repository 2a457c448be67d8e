//! Selected values in ascending pieces, each of which is made when it is asked for.

use std::sync::Arc;

use super::{Selection, Sorted, Tables, ValuesIter};
use crate::error::Limited;
use crate::game::Number;
use crate::limits::Budget;

pub(crate) type Piece = Box<dyn Batches>;

/// Ascending values. A dynamic call for each of them would cost more than making it.
pub(crate) trait Batches: DoubleEndedIterator<Item = Number> + Send + Sync {
    /// The next few values, or none at the end.
    fn next_batch(&mut self) -> Vec<Number> {
        self.take(256).collect()
    }
}

impl<I: DoubleEndedIterator<Item = Number> + Send + Sync> Batches for I {}

pub(crate) trait Pieces: Send + Sync {
    /// How many pieces there are. Some may be empty.
    fn pieces(&self) -> usize {
        1
    }
    fn piece(self: Arc<Self>, index: usize, budget: &Budget) -> Limited<Piece>;
    /// How many values all the pieces have.
    fn count(&self, budget: &Budget) -> Limited<usize>;
    /// Another selection from the same tables.
    fn reselect(&self, selection: &Selection, budget: &Budget) -> Limited<Arc<dyn Pieces>>;
}

/// Some values of a hand, and the tables of its subsets, if it came from those.
#[derive(Clone)]
pub(crate) struct Selected {
    pub pieces: Arc<dyn Pieces>,
    pub tables: Option<Arc<dyn Tables>>,
}

impl Selected {
    /// From values that are all there.
    pub fn stored(sorted: Arc<dyn Sorted>, selection: &Selection) -> Selected {
        Selected { pieces: Arc::new(Stored(sorted, selection.clone())), tables: None }
    }
}

struct Stored(Arc<dyn Sorted>, Selection);

impl Pieces for Stored {
    fn piece(self: Arc<Self>, _: usize, _: &Budget) -> Limited<Piece> {
        Ok(Box::new(ValuesIter::new(self.0.clone(), self.0.count(), &self.1)))
    }

    fn count(&self, _: &Budget) -> Limited<usize> {
        Ok(self.0.count_of(&self.1))
    }

    fn reselect(&self, selection: &Selection, _: &Budget) -> Limited<Arc<dyn Pieces>> {
        Ok(Selected::stored(self.0.clone(), selection).pieces)
    }
}
