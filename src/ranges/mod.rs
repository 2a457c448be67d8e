//! Ranges of targets, at the cost of only what is asked.
//!
//! | file | job |
//! |---|---|
//! | `lazy`, `gaps` | the public answers |
//! | `holes` | few integers are missing: a cheap part of the values, and a search for each hole in it |
//! | `sweep` | many are missing: every last step is tested for an integer |

mod gaps;
mod holes;
mod lazy;
mod sweep;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use gaps::Gaps;
use holes::Holes;
pub use lazy::{LazyValues, LazyValuesIter};

use crate::error::Limited;
use crate::game::{Hand, Number, Rules};
use crate::limits::{Budget, Lease};
use crate::values::{Piece, Pieces, Selected, Selection};

/// Some values of a hand, by the cheapest method.
pub(crate) fn select(
    hand: &Hand,
    rules: Rules,
    selection: &Selection,
    budget: &Budget,
) -> Limited<Selected> {
    if let Some(range) = narrow_range(selection)
        && let Some(integers) = Holes::new(hand, rules, range.clone()).all_made(range, budget)?
    {
        return Ok(Selected {
            pieces: Arc::new(Listed::new(integers, selection, budget)?),
            source: None,
        });
    }
    from_tables(hand, rules, selection, budget)
}

/// The same without any search for a single target.
fn from_tables(
    hand: &Hand,
    rules: Rules,
    selection: &Selection,
    budget: &Budget,
) -> Limited<Selected> {
    match sweep::suits(hand, rules).filter(|_| selection.integers) {
        Some(rules) => {
            let (integers, source) = sweep::integers(&hand.sorted(), rules, budget)?;
            Ok(Selected {
                pieces: Arc::new(Listed::new(integers, selection, budget)?),
                source: Some(source),
            })
        }
        None => Selected::of(hand, rules, selection, budget),
    }
}

/// The selected values that are integers of one word, ascending.
pub(crate) fn listed(selected: &Selected, budget: &Budget) -> Limited<Vec<i64>> {
    let mut integers = Vec::new();
    for index in 0..selected.pieces.pieces() {
        integers.extend(
            selected.pieces.clone().piece(index, budget)?.filter_map(|value| value.to_i64()),
        );
    }
    Ok(integers)
}

/// A range that holds the selection, if that has only integers, and few enough to go through.
fn narrow_range(selection: &Selection) -> Option<RangeInclusive<i64>> {
    const WIDEST: f64 = 1e8;
    /// Up to here, floats tell integers apart.
    const FARTHEST: f64 = 1e15;
    let (min, max) = selection.floats().into_inner();
    let is_narrow = max - min <= WIDEST && min.abs().max(max.abs()) <= FARTHEST;
    (selection.integers && is_narrow).then_some(min.ceil() as i64..=max.floor() as i64)
}

/// Ascending integers, as one piece.
struct Listed {
    integers: Vec<i64>,
    _lease: Lease,
}

impl Listed {
    fn new(mut integers: Vec<i64>, selection: &Selection, budget: &Budget) -> Limited<Listed> {
        integers.retain(|integer| selection.contains(&integer.into()));
        integers.shrink_to_fit();
        Ok(Listed { _lease: budget.lease(size_of_val(&integers[..]))?, integers })
    }
}

impl Pieces for Listed {
    fn piece(self: Arc<Self>, _: usize, _: &Budget) -> Limited<Piece> {
        Ok(Box::new((0..self.integers.len()).map(move |place| Number::from(self.integers[place]))))
    }

    fn count(&self, _: &Budget) -> Limited<usize> {
        Ok(self.integers.len())
    }
}
