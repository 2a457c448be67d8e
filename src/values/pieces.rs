//! Selected values in ascending pieces, each of which is made when it is asked for.

use std::sync::Arc;

use super::tables::Tables;
use super::{Selection, ValuesIter, streamed, whole};
use crate::answers::Values;
use crate::error::Limited;
use crate::game::{Hand, Number, Rules};
use crate::limits::Budget;
use crate::tables::SymmetricRules;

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

/// Some values of a hand, and the tables that they came from, if those can explain them.
#[derive(Clone)]
pub(crate) struct Selected {
    pub pieces: Arc<dyn Pieces>,
    pub source: Option<Arc<dyn Tables>>,
}

impl Selected {
    /// From the tables of all the subsets. The last one is not stored if it is large.
    pub fn of(
        hand: &Hand,
        rules: Rules,
        selection: &Selection,
        budget: &Budget,
    ) -> Limited<Selected> {
        if let Some(rules) = streamed_rules(hand, rules, budget) {
            let tables = streamed::Parts::new(&hand.sorted(), rules, budget)?;
            return Ok(Selected {
                pieces: tables.select(selection, budget)?,
                source: Some(tables.source()),
            });
        }
        let values = Values::of(hand, rules, budget)?;
        let source = Some(values.whole.source.clone());
        Ok(Selected { source, pieces: Arc::new(Stored { values, selection: selection.clone() }) })
    }
}

/// The rules, if the last table is better streamed than stored.
pub(crate) fn streamed_rules(hand: &Hand, rules: Rules, budget: &Budget) -> Option<SymmetricRules> {
    const FEWEST_CARDS: usize = 7;
    let is_large = || {
        hand.cards().len() >= FEWEST_CARDS && whole::suits(&hand.sorted(), rules, budget).is_none()
    };
    SymmetricRules::of(rules).filter(|_| is_large())
}

struct Stored {
    values: Values,
    selection: Selection,
}

impl Stored {
    fn iter(&self) -> impl DoubleEndedIterator<Item = Number> + use<> {
        let (values, selection) = (&self.values, self.selection.clone());
        let all = ValuesIter::new(values.sorted.clone(), values.len, selection.integers);
        all.filter(move |value| selection.contains(value))
    }
}

impl Pieces for Stored {
    fn piece(self: Arc<Self>, _: usize, _: &Budget) -> Limited<Piece> {
        Ok(Box::new(self.iter()))
    }

    fn count(&self, _: &Budget) -> Limited<usize> {
        Ok(if self.selection == Selection::all() { self.values.len } else { self.iter().count() })
    }
}
