//! The reachable value closest to a target.

use crate::answers::Values;
use crate::dp::mask;
use crate::error::Limited;
use crate::game::{Expr, Number, Puzzle, Steps};
use crate::limits::Budget;
use crate::plan;
use crate::search::walk;
use crate::tables::{Memo, SymmetricRules, Tier, with_tier};
use crate::values::pieces::streamed_rules;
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
                let found = walk::expression::<M, M>(&tables, tables.all(), rules.uses(), &value, budget)?;
                if let Some(found) = found {
                    return Ok(Some(found.tidied(rules)));
                }
            }
        });
    } else {
        for value in wanted {
            let neighbour = Puzzle::of_valid(puzzle.hand().clone(), value, puzzle.rules());
            if let Some(found) = plan::solve(&neighbour, budget).answer? {
                return Ok(Some(found));
            }
        }
    }

    let (neighbours, source) = match streamed_rules(puzzle.hand(), rules, budget) {
        Some(rules) => {
            let tables = streamed::Parts::new(&cards, rules, budget)?;
            (streamed_neighbours(&tables, target, budget)?, tables.source())
        }
        None => {
            let values = Values::of(puzzle.hand(), rules, budget)?;
            (values.sorted.neighbours(target), values.whole.source.clone())
        }
    };
    match neighbours.into_iter().min_by_key(|value| (value.distance(target), value.clone())) {
        Some(value) => source.expression(mask::first(cards.len()), rules.uses(), &value, budget),
        None => Ok(None),
    }
}

/// The last value up to the target and the first from it, which takes only the slabs next to it.
fn streamed_neighbours(
    tables: &streamed::Parts,
    target: &Number,
    budget: &Budget,
) -> Limited<Vec<Number>> {
    let mut neighbours = Vec::new();
    for is_below in [true, false] {
        let side =
            if is_below { Selection::all().max(target) } else { Selection::all().min(target) };
        let pieces = tables.select(&side, budget)?;
        let nearest_of = |turn: usize| match is_below {
            true => pieces
                .clone()
                .piece(pieces.pieces() - 1 - turn, budget)
                .map(|mut own| own.next_back()),
            false => pieces.clone().piece(turn, budget).map(|mut own| own.next()),
        };
        neighbours.extend(
            (0..pieces.pieces()).find_map(|turn| nearest_of(turn).transpose()).transpose()?,
        );
    }
    Ok(neighbours)
}
