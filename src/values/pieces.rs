//! Selected values in ascending pieces, each of which is made when it is asked for.

use std::sync::Arc;

use super::{Selection, Sorted, Tables, ValuesIter};
use crate::error::Limited;
use crate::limits::Budget;

pub(crate) trait Pieces: Send + Sync {
    /// How many pieces there are. Some may be empty.
    fn pieces(&self) -> usize {
        1
    }
    fn piece(self: Arc<Self>, index: usize, budget: &Budget) -> Limited<ValuesIter>;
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
    fn piece(self: Arc<Self>, _: usize, _: &Budget) -> Limited<ValuesIter> {
        Ok(ValuesIter::selected(self.0.clone(), &self.1))
    }

    fn count(&self, _: &Budget) -> Limited<usize> {
        Ok(self.0.count_of(&self.1))
    }

    fn reselect(&self, selection: &Selection, _: &Budget) -> Limited<Arc<dyn Pieces>> {
        Ok(Selected::stored(self.0.clone(), selection).pieces)
    }
}
