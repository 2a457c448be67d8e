//! The reachable value closest to a target.

use super::Values;
use crate::error::Limited;
use crate::game::{Expr, Number, Puzzle, Steps};
use crate::limits::Budget;
use crate::search::{self, walk};
use crate::tuned::{Memo, Tier, TunedRules, with_tier};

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
        TunedRules::of(rules).filter(|_| only_integers && cards.len() <= walk::MOST_CARDS)
    {
        // The neighbours share one set of tables.
        let largest = target.abs() + Number::from(reach);
        with_tier!(Tier::for_walk(&cards, &largest, cards.len() / 2, rules.steps()), M => {
            let tables = Memo::<M>::new(&cards, tuned, budget)?;
            for value in wanted {
                let found = walk::expression::<M, M>(&tables, tables.all(), rules.uses(), &value, budget)?;
                if let Some(found) = found {
                    return Ok(Some(found.tidied(rules)));
                }
            }
        });
    } else {
        for value in wanted {
            let neighbour = Puzzle::of_valid(puzzle.hand().clone(), value, puzzle.rules());
            if let Some(found) = search::solve(&neighbour, budget).answer? {
                return Ok(Some(found));
            }
        }
    }

    Values::of(puzzle.hand(), puzzle.rules(), budget)?.nearest(target, budget)
}
