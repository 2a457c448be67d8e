//! All the values of a hand, or a selection of them. In order:
//!
//! 1. The rules are simplified, and the selection is narrowed to what is possible.
//! 2. A selection of one value is a target.
//! 3. A selection of not too many integers goes to [`range`](super::range), unless that finds the
//!    tables cheaper.
//! 4. The tables, by the first [`Tabling`] that suits.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::range::Range;
use super::tabling::Tabling;
use super::{Method, bounds, question, target};
use crate::dp::Table;
use crate::error::Limited;
use crate::game::Position;
use crate::limits::Budget;
use crate::values::{Selected, Selection, Tables};

/// The tables of a hand's subsets.
pub(crate) fn tables(position: &Position, budget: &Budget) -> Limited<Arc<dyn Tables>> {
    let position = &question::simplified(position);
    Tabling::for_subsets(position).tables(position, budget)
}

/// The method that fills those [`tables`].
pub(crate) fn method(position: &Position) -> Method {
    Tabling::for_subsets(&question::simplified(position)).method()
}

/// Some values of a hand.
pub(crate) fn select(
    position: &Position,
    selection: &Selection,
    budget: &Budget,
) -> Limited<Selected> {
    let position = &question::up_to(question::simplified(position), selection.max.as_ref());
    let selection = &bounds::narrowed(selection, position);
    if let Some((min, max)) =
        selection.min.as_ref().zip(selection.max.as_ref()).filter(|(min, max)| min >= max)
    {
        let is_made =
            min == max && selection.contains(min) && target::is_solvable(position, min, budget)?;
        let value = Table::leased(Vec::from_iter(is_made.then(|| min.clone())), budget)?;
        return Ok(Selected::stored(Arc::new(value), selection));
    }
    if let Some(range) = narrow_range(selection)
        && let Some(integers) = Range::new(position, range).all_made(budget)?
    {
        return Ok(Selected::stored(Arc::new(integers), selection));
    }
    // A selection that leaves nothing out need not be tested against each value.
    let all = &Selection::all();
    let selection = if *selection == bounds::narrowed(all, position) { all } else { selection };
    Tabling::for_selection(position, selection).select(position, selection, budget)
}

/// The range of a selection that has only integers, and few enough to go through.
fn narrow_range(selection: &Selection) -> Option<RangeInclusive<i64>> {
    const WIDEST: u64 = 100_000_000;
    let min = selection.min.as_ref()?.to_i64()?;
    let max = selection.max.as_ref()?.to_i64()?;
    (selection.integers && max.abs_diff(min) <= WIDEST).then_some(min..=max)
}
