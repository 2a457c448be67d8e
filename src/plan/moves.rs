//! The moves of a game: all at once where [`NextSteps`] suits it, and else a search after each.

use crate::error::Limited;
use crate::game::{Cards, Game, Move};
use crate::limits::Budget;
use crate::search::next_steps::NextSteps;
use crate::tables::SymmetricRules;

/// Whether the game is solvable after each of its moves, or `None` if each needs a search of its own.
pub(crate) fn at_once(game: &Game, moves: &[Move], budget: &Budget) -> Limited<Option<Vec<bool>>> {
    let Some(rules) = SymmetricRules::of(game.puzzle().rules()) else { return Ok(None) };
    // These rules have no roots.
    let numbers: Cards = game.numbers().iter().map(|own| own.radicand().clone()).collect();
    let next = NextSteps::of(&numbers, game.puzzle().target(), rules, budget)?;
    let wins = |next: &NextSteps, legal: &Move| {
        next.wins_after([legal.places()[0], legal.places()[1]], legal.result().radicand())
    };
    Ok(next.map(|next| moves.iter().map(|legal| wins(&next, legal)).collect()))
}
