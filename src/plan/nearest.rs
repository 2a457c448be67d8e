//! The reachable value closest to a target. In order:
//!
//! 1. The target itself and, where only integers can be made, a few neighbours are searched.
//! 2. The values are found as for a selection, and read outwards from the target.

use super::expression::Explainer;
use super::values::Way;
use super::{question, target};
use crate::error::Limited;
use crate::game::{Expr, Number, Position, Puzzle, Steps};
use crate::limits::Budget;
use crate::search::walk;
use crate::tables::{Memo, SymmetricRules, Tier, with_tier};
use crate::values::{Selection, streamed};

/// Where only integers can be made, a miss is nearly always this close, and asking for each
/// neighbour costs far less than the full tables.
const NEIGHBOURS: i64 = 6;

/// An expression for the closest value, the lower one in a tie. `None` if the cards make nothing.
pub(crate) fn solve(puzzle: &Puzzle, budget: &Budget) -> Limited<Option<Expr>> {
    let (cards, target, rules) = (puzzle.hand().sorted(), puzzle.target(), puzzle.rules());
    let only_integers =
        rules.steps() != Steps::Any && cards.iter().chain([target]).all(Number::is_integer);
    let reach = if only_integers { NEIGHBOURS } else { 0 };
    let offsets =
        (0..=2 * reach).map(|turn| if turn % 2 == 1 { -(turn + 1) / 2 } else { turn / 2 });
    let wanted = offsets.map(|offset| target + Number::from(offset));

    if let Some(tuned) =
        SymmetricRules::of(rules).filter(|_| only_integers && cards.len() <= walk::MOST_CARDS)
    {
        // The neighbours share one set of tables.
        let largest = target.abs() + Number::from(reach);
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

    let position = Position::new(puzzle.hand(), rules);
    let (plain, all) = (&question::plainest(&position), &Selection::all());
    let (neighbours, tables) = match Way::for_selection(plain, all) {
        Way::Stream => {
            let parts = streamed::Parts::new(plain, budget)?;
            (parts.neighbours(target, budget)?, Some(parts.tables()))
        }
        way => {
            let (sorted, tables) = way.sorted(plain, budget)?;
            (sorted.neighbours(target), tables)
        }
    };
    match neighbours.into_iter().min_by_key(|value| (value.distance(target), value.clone())) {
        Some(value) => {
            Explainer::new(&position, tables.as_ref(), budget)?.expression(&value, budget)
        }
        None => Ok(None),
    }
}
