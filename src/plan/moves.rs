//! The moves of a game: all at once where [`NextSteps`] suits it, and else a search after each.

use super::question;
use crate::error::Limited;
use crate::game::{Board, Cards, Move, Number};
use crate::limits::Budget;
use crate::search::next_steps::NextSteps;
use crate::tables::SymmetricRules;

/// Whether each move on a board leaves it solvable, or `None` if each needs a search of its own.
pub(crate) fn at_once(
    board: &Board,
    moves: &[Move],
    target: &Number,
    budget: &Budget,
) -> Limited<Option<Vec<bool>>> {
    // Even among equal numbers, an order decides where a result lies.
    let rules =
        question::simplified(&board.position()).rules().with_in_order(board.rules.is_in_order());
    let Some(rules) = SymmetricRules::of(rules) else { return Ok(None) };
    // These rules have no roots.
    let numbers: Cards = board.numbers().iter().map(|number| number.radicand().clone()).collect();
    let Some(next) = NextSteps::of(&numbers, target, rules, budget)? else { return Ok(None) };
    let wins = |legal: &Move| {
        next.wins_after([legal.places()[0], legal.places()[1]], legal.result().radicand())
    };
    Ok(Some(moves.iter().map(wins).collect()))
}
