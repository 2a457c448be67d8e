//! The questions about a [`Game`] that take a search.

use super::Solver;
use crate::error::Error;
use crate::game::{Game, Move};
use crate::solutions::hints::{self, Hints};
use crate::solutions::prospects;

impl Game {
    /// Whether the game can still be won, or has been. `Ok(false)` is a proof. The game remembers
    /// what each search shows, for its later moves and for its clones.
    ///
    /// # Errors
    /// [`Error::Limit`] if the search had to stop.
    pub fn is_solvable(&self, solver: &Solver) -> Result<bool, Error> {
        solver.ask(self.puzzle(), |budget| prospects::is_solvable(self, budget))
    }

    /// Those of [`moves`](Game::moves) after which the game is solvable, in the same order.
    ///
    /// # Errors
    /// [`Error::Limit`] if the search had to stop.
    pub fn good_moves(&self, solver: &Solver) -> Result<Vec<Move>, Error> {
        solver.ask(self.puzzle(), |budget| prospects::good_moves(self, budget))
    }

    /// How few of the numbers on the table a win needs, or `None` if the game is lost. Where every
    /// card must be used, that is all of them.
    ///
    /// # Errors
    /// [`Error::Limit`] if the search had to stop.
    pub fn numbers_needed(&self, solver: &Solver) -> Result<Option<usize>, Error> {
        solver.ask(self.puzzle(), |budget| prospects::numbers_needed(self, budget))
    }

    /// The good moves with the best first, or which move was fatal.
    ///
    /// # Errors
    /// [`Error::Limit`] if the search had to stop.
    pub fn hints(&self, solver: &Solver) -> Result<Hints, Error> {
        solver.ask(self.puzzle(), |budget| hints::of_game(self, budget))
    }
}
