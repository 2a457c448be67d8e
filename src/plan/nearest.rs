//! The reachable value closest to a target. In order:
//!
//! 1. A few [`candidates`] are searched, nearest first.
//! 2. If the hand's values are cheap, they are found as for a selection and read outwards from the target.
//! 3. Otherwise [`closest`] narrows an interval, which spares the three largest sizes of tables.

use std::sync::Arc;

use super::expression::Explainer;
use super::tabling::Tabling;
use super::{Estimate, bounds, question, target};
use crate::error::Limited;
use crate::game::{Expr, Number, Position, Puzzle};
use crate::limits::Budget;
use crate::search::{closest, walk};
use crate::tables::{MOST_CARDS_IN_ORDER, SymmetricRules};
use crate::values::{Pieces, Selected, Selection};

/// An expression for the closest value, the lower one in a tie. `None` if the cards make nothing.
pub(crate) fn solve(puzzle: &Puzzle, budget: &Budget) -> Limited<Option<Expr>> {
    let target = puzzle.target();
    let position = question::simplified(&Position::new(puzzle.hand(), puzzle.rules()));
    let way = Tabling::for_selection(&position, &Selection::all());
    let solve_for = |value: Number| {
        let neighbour = Puzzle::of_valid(puzzle.hand().clone(), value, puzzle.rules());
        target::solve(&neighbour, budget).answer
    };
    // A chain has all the values as soon as it has one.
    let candidates = if way == Tabling::Chain { Vec::new() } else { candidates(&position, target) };
    let is_small = position.numbers().len() <= walk::MOST_CARDS;
    let found = match SymmetricRules::of(position.rules()) {
        Some(rules) if is_small && candidates.len() > 1 => {
            let found = walk::solve_first(position.numbers(), &candidates, rules, budget)?;
            found.map(|solution| solution.tidied(position.rules()))
        }
        _ => candidates.into_iter().find_map(|value| solve_for(value).transpose()).transpose()?,
    };
    if found.is_some() {
        return Ok(found);
    }
    match largest_table_for_intervals(&position, way, budget)? {
        Some(tabled) => {
            closest::value(&position, target, tabled, budget)?.map_or(Ok(None), solve_for)
        }
        None => among_all_values(position, way, target, budget),
    }
}

/// Numbers near the target, nearest first. None that the cards could make is left out between them.
fn candidates(position: &Position, target: &Number) -> Vec<Number> {
    /// Where only integers can be made, a miss is nearly always this close, and asking for each
    /// neighbour costs less than any other way.
    const NEIGHBOURS: i64 = 6;
    let possible = bounds::narrowed(&Selection::all(), position);
    let closest = possible.clamped(target);
    if !possible.integers {
        return vec![closest];
    }
    let neighbours =
        (-NEIGHBOURS..=NEIGHBOURS).map(|offset| closest.floor() + Number::from(offset));
    let is_near = |number: &Number| {
        possible.contains(number) && number.distance(&closest) <= NEIGHBOURS.into()
    };
    let mut near: Vec<Number> = neighbours.filter(is_near).collect();
    near.sort_by_key(|number| number.distance(&closest));
    near
}

/// Up to how many cards [`closest`] should fill tables, or `None` if all the values cost less.
fn largest_table_for_intervals(
    position: &Position,
    way: Tabling,
    budget: &Budget,
) -> Limited<Option<usize>> {
    const CHEAP_SECONDS: f64 = 0.01;
    /// Beyond this, tables take much memory, and walking one level further is no slower.
    const MOST_TABLE_SECONDS: f64 = 5.0;
    let cards = position.numbers().len();
    let fits_the_memo = !position.rules().is_in_order() || cards <= MOST_CARDS_IN_ORDER;
    if !closest::suits(position) || !fits_the_memo || cards < walk::MOST_CARDS {
        return Ok(None);
    }
    if cards > walk::MOST_CARDS && way.cost(position, 0, budget)?.seconds() <= CHEAP_SECONDS {
        return Ok(None);
    }
    let mut largest = walk::tabled_size(cards).max(cards - 3);
    while largest > cards / 2
        && Estimate::of_tables(position, largest, budget)?.seconds() > MOST_TABLE_SECONDS
    {
        largest -= 1;
    }
    Ok(Some(largest))
}

fn among_all_values(
    position: Position,
    way: Tabling,
    target: &Number,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let Selected { pieces: below, tables } =
        way.select(&position, &Selection::all().max(target), budget)?;
    let above = below.reselect(&Selection::all().min(target), budget)?;
    let piece = |pieces: &Arc<dyn Pieces>, index| pieces.clone().piece(index, budget);
    let last_of = |index| piece(&below, index).map(|mut values| values.next_back()).transpose();
    let first_of = |index| piece(&above, index).map(|mut values| values.next()).transpose();
    let highest_below = (0..below.pieces()).rev().find_map(last_of).transpose()?;
    let lowest_above = (0..above.pieces()).find_map(first_of).transpose()?;
    // In a tie, this takes the first, which is the lower.
    let nearest =
        highest_below.into_iter().chain(lowest_above).min_by_key(|value| value.distance(target));
    nearest.map_or(Ok(None), |value| Explainer::new(position, tables).expression(&value, budget))
}
