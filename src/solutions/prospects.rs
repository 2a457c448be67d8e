//! Whether a game can still be won, and by which moves. Each answer is a proof.

use crate::error::Limited;
use crate::game::{Board, Game, Move, Position, Use};
use crate::limits::Budget;
use crate::plan;

/// How many positions a game remembers, which bounds its memory to some tens of megabytes.
const MOST_REMEMBERED: usize = 100_000;

pub(crate) fn is_solvable(game: &Game, budget: &Budget) -> Limited<bool> {
    Ok(game.is_won()
        || (!is_known_to_be_lost(game) && can_win(game, game.board().position(), budget)?))
}

pub(crate) fn good_moves(game: &Game, budget: &Budget) -> Limited<Vec<Move>> {
    good_among(game, game.board(), game.moves(), budget)
}

/// Those of some moves on a board after which the game's target can still be made.
pub(super) fn good_among(
    game: &Game,
    board: &Board,
    moves: Vec<Move>,
    budget: &Budget,
) -> Limited<Vec<Move>> {
    let mut good = Vec::new();
    if let Some(verdicts) = plan::moves::at_once(board, &moves, game.puzzle().target(), budget)? {
        good.extend(
            moves.into_iter().zip(verdicts).filter_map(|(legal, wins)| wins.then_some(legal)),
        );
        good.iter().for_each(|legal| remember(game, board.after(legal).position(), true));
    } else if !moves.is_empty() && can_win(game, board.position(), budget)? {
        for legal in moves {
            let wins = can_win(game, board.after(&legal).position(), budget)?;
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
    let shortest = plan::target::solve_from(&game.board().position(), puzzle.target(), budget)?;
    Ok(shortest.map(|solution| solution.cards().count()))
}

/// No move leads from a lost position to one that can win.
fn is_known_to_be_lost(game: &Game) -> bool {
    let known = game.solvable();
    game.boards().any(|earlier| known.get(&earlier.position()) == Some(&false))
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
