//! Ranges of targets, at the cost of only what is asked.
//!
//! | file | job |
//! |---|---|
//! | `lazy`, `gaps` | the public answers |
//! | `holes` | few integers are missing: a cheap part of the values, and a search for each hole in it |
//! | `sweep` | many are missing: every last step is tested for an integer |

use std::ops::RangeInclusive;

use super::range::Holes;
use crate::error::Limited;
use crate::game::{Hand, Rules};
use crate::limits::Budget;
use crate::values::sweep;
use crate::values::{Selected, Selection};

/// Some values of a hand, by the cheapest method.
pub(crate) fn select(
    hand: &Hand,
    rules: Rules,
    selection: &Selection,
    budget: &Budget,
) -> Limited<Selected> {
    if let Some(range) = narrow_range(selection)
        && let Some(integers) = Holes::new(hand, rules, range).all_made(budget)?
    {
        return Ok(Selected { pieces: integers.within(selection), source: None });
    }
    from_tables(hand, rules, selection, budget)
}

/// The same without any search for a single target.
pub(crate) fn from_tables(
    hand: &Hand,
    rules: Rules,
    selection: &Selection,
    budget: &Budget,
) -> Limited<Selected> {
    match sweep::suits(hand, rules).filter(|_| selection.integers) {
        Some(rules) => {
            let (integers, source) = sweep::integers(&hand.sorted(), rules, budget)?;
            Ok(Selected { pieces: integers.within(selection), source: Some(source) })
        }
        None => Selected::of(hand, rules, selection, budget),
    }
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
