//! The reachable value closest to a target. In order:
//!
//! 1. A few [`candidates`] are searched, nearest first.
//! 2. The values are found as for a selection, and read outwards from the target.

use std::sync::Arc;

use super::expression::Explainer;
use super::way::Way;
use super::{bounds, question, target};
use crate::error::Limited;
use crate::game::{Expr, Number, Position, Puzzle, Steps};
use crate::limits::Budget;
use crate::search::walk;
use crate::tables::{Memo, SymmetricRules, Tier, with_tier};
use crate::values::{Pieces, Selected, Selection};

/// Where only integers can be made, a miss is nearly always this close, and asking for each
/// neighbour costs far less than the full tables.
const NEIGHBOURS: i64 = 6;

/// An expression for the closest value, the lower one in a tie. `None` if the cards make nothing.
pub(crate) fn solve(puzzle: &Puzzle, budget: &Budget) -> Limited<Option<Expr>> {
    let (cards, target, rules) = (puzzle.hand().sorted(), puzzle.target(), puzzle.rules());
    let position = Position::new(puzzle.hand(), rules);
    let (plain, all) = (&question::plainest(&position), &Selection::all());
    let wanted = candidates(&position, target);
    if let Some(tuned) =
        SymmetricRules::of(rules).filter(|_| wanted.len() > 1 && cards.len() <= walk::MOST_CARDS)
    {
        // Several candidates are integers near the target, and they share one set of tables.
        let largest = target.abs() + Number::from(NEIGHBOURS);
        with_tier!(Tier::for_walk(&cards, &largest, cards.len() / 2, rules.steps()), M => {
            let tables = Memo::<M>::new(&cards, tuned, budget)?;
            for value in wanted {
                let found = walk::expression::<M, M>(&tables, rules.uses(), 0, &value, budget)?;
                if let Some(found) = found {
                    return Ok(Some(found.tidied(rules)));
                }
            }
        });
    } else {
        for value in wanted {
            let neighbour = Puzzle::of_valid(puzzle.hand().clone(), value, puzzle.rules());
            if let Some(found) = target::solve(&neighbour, budget).answer? {
                return Ok(Some(found));
            }
        }
    }

    let Selected { pieces: below, tables } =
        Way::for_selection(plain, all).select(plain, &Selection::all().max(target), budget)?;
    let above = below.reselect(&Selection::all().min(target), budget)?;
    let piece = |pieces: &Arc<dyn Pieces>, index| pieces.clone().piece(index, budget);
    let last = |index| piece(&below, index).map(|mut own| own.next_back()).transpose();
    let first = |index| piece(&above, index).map(|mut own| own.next()).transpose();
    let ends = [(0..below.pieces()).rev().find_map(last), (0..above.pieces()).find_map(first)];
    let ends: Vec<Number> = ends.into_iter().flatten().collect::<Limited<_>>()?;
    // In a tie, this takes the first, which is the lower.
    let Some(nearest) = ends.iter().min_by_key(|end| end.distance(target)) else { return Ok(None) };
    Explainer::new(position, tables).expression(nearest, budget)
}

/// Numbers near the target, nearest first. None that the cards could make is left out between them.
fn candidates(position: &Position, target: &Number) -> Vec<Number> {
    let (cards, plain, all) = (position.numbers(), &question::plainest(position), Selection::all());
    let possible = if cards.len() <= target::PINNED_CARDS && !position.rules().has_glyphs() {
        // The expression that is shown is frozen, and it depends on which numbers are searched.
        let integers = position.rules().steps() != Steps::Any
            && cards.iter().chain([target]).all(Number::is_integer);
        Selection { integers, ..all }
    } else if Way::for_selection(plain, &all) == Way::Chain {
        return Vec::new();
    } else {
        bounds::narrowed(&all, plain)
    };
    let closest = possible.clamped(target);
    if !possible.integers {
        return vec![closest];
    }
    let mut near: Vec<Number> =
        (-NEIGHBOURS..=NEIGHBOURS).map(|offset| closest.floor() + Number::from(offset)).collect();
    near.retain(|own| possible.contains(own) && own.distance(&closest) <= NEIGHBOURS.into());
    let distances: Vec<Number> = near.iter().map(|own| own.distance(&closest)).collect();
    near.sort_by_cached_key(|own| {
        distances.iter().filter(|&other| *other < own.distance(&closest)).count()
    });
    near
}
