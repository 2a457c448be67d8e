//! Whether a game can still be won, and by which moves. Each answer is a proof.

use crate::error::Limited;
use crate::game::{Game, Move, Position, Use};
use crate::limits::Budget;
use crate::plan;

/// How many positions a game remembers, which bounds its memory to some tens of megabytes.
const MOST_REMEMBERED: usize = 100_000;

pub(crate) fn is_solvable(game: &Game, budget: &Budget) -> Limited<bool> {
    Ok(game.is_won() || (!is_known_to_be_lost(game) && can_win(game, game.position(), budget)?))
}

pub(crate) fn good_moves(game: &Game, budget: &Budget) -> Limited<Vec<Move>> {
    let (moves, mut good) = (game.moves(), Vec::new());
    if let Some(verdicts) = plan::moves::at_once(game, &moves, budget)? {
        good.extend(
            moves.into_iter().zip(verdicts).filter_map(|(legal, wins)| wins.then_some(legal)),
        );
        good.iter().for_each(|legal| remember(game, game.position_after(legal), true));
    } else if is_solvable(game, budget)? {
        for legal in moves {
            let wins = can_win(game, game.position_after(&legal), budget)?;
            good.extend(wins.then_some(legal));
        }
    }
    Ok(good)
}

pub(crate) fn numbers_needed(game: &Game, budget: &Budget) -> Limited<Option<usize>> {
    let puzzle = game.puzzle();
    if puzzle.rules().uses() == Use::All {
        return Ok(is_solvable(game, budget)?.then(|| game.numbers().len()));
    }
    let shortest = plan::target::solve_from(&game.position(), puzzle.target(), budget)?;
    Ok(shortest.map(|solution| solution.cards().count()))
}

/// No move leads from a lost position to one that can win.
fn is_known_to_be_lost(game: &Game) -> bool {
    let known = game.solvable();
    game.positions().any(|earlier| known.get(&earlier) == Some(&false))
}

pub(super) fn can_win(game: &Game, position: Position, budget: &Budget) -> Limited<bool> {
    if let Some(&known) = game.solvable().get(&position) {
        return Ok(known);
    }
    let answer = plan::target::is_solvable(&position, game.puzzle().target(), budget)?;
    remember(game, position, answer);
    Ok(answer)
}

fn remember(game: &Game, position: Position, can_win: bool) {
    let mut known = game.solvable();
    if known.len() >= MOST_REMEMBERED {
        known.clear();
    }
    known.insert(position, can_win);
}
