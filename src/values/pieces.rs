//! Selected values in ascending pieces, each of which is made when it is asked for.

use std::sync::Arc;

use super::tables::{Sorted, Tables};
use super::{Selection, ValuesIter};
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
}

/// Some values of a hand, and the tables of its subsets, if it came from those.
#[derive(Clone)]
pub(crate) struct Selected {
    pub pieces: Arc<dyn Pieces>,
    pub tables: Option<Arc<dyn Tables>>,
}

/// A selection from values that are all there.
pub(crate) struct Stored {
    sorted: Arc<dyn Sorted>,
    count: usize,
    selection: Selection,
}

impl Stored {
    pub fn new(sorted: Arc<dyn Sorted>, selection: &Selection) -> Stored {
        Stored { count: sorted.count(), sorted, selection: selection.clone() }
    }

    fn iter(&self) -> impl DoubleEndedIterator<Item = Number> + use<> {
        let selection = self.selection.clone();
        let all = ValuesIter::new(self.sorted.clone(), self.count, selection.integers);
        all.filter(move |value| selection.contains(value))
    }
}

impl Pieces for Stored {
    fn piece(self: Arc<Self>, _: usize, _: &Budget) -> Limited<Piece> {
        Ok(Box::new(self.iter()))
    }

    fn count(&self, _: &Budget) -> Limited<usize> {
        Ok(if self.selection == Selection::all() { self.count } else { self.iter().count() })
    }
}

/// A selection of at most one value.
impl Pieces for Option<Number> {
    fn piece(self: Arc<Self>, _: usize, _: &Budget) -> Limited<Piece> {
        Ok(Box::new((*self).clone().into_iter()))
    }

    fn count(&self, _: &Budget) -> Limited<usize> {
        Ok(self.iter().len())
    }
}
