//! A game in progress: the numbers on the table, and the moves that led there. Nothing here searches.

mod board;
mod decimals;
mod moves;
mod readings;
mod text;

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use board::Board;
use hashbrown::HashMap;
pub use moves::{Move, MoveError, MoveErrorKind};

use super::{Action, Decimal, Expr, Joined, Number, Op, Position, Puzzle, Surd, Unary, Written};

/// A puzzle that is being played, under any rules.
///
/// A move names the *places* of its numbers on the table, counted from 0, and its result takes the
/// first of those places. Joining two cards is a move too, and so is writing a decimal. An illegal move changes nothing.
///
/// ```
/// use make24::{Game, Puzzle, Solver};
///
/// let (solver, mut game) = (Solver::new(), Game::new(Puzzle::new([3, 3, 8, 8], 24)?));
/// game.play_text("8 * 3")?;
/// assert_eq!((game.to_string(), game.is_solvable(&solver)?), ("24 3 8".into(), false));
///
/// game.undo();
/// while let Some(good) = game.good_moves(&solver)?.first() {
///     game.play(good)?;
/// }
/// assert_eq!(game.solution().unwrap().to_string(), "8 / (3 - 8 / 3)");
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    puzzle: Puzzle,
    board: Board,
    played: Vec<Move>,
    /// The table before each move that was played.
    earlier: Vec<Board>,
    /// Whether positions can win, as far as searches have shown. Clones of the game share it.
    solvable: Arc<Mutex<HashMap<Position, bool>>>,
}

impl Game {
    /// The game before its first move, with the cards in the order given.
    pub fn new(puzzle: Puzzle) -> Game {
        let board = Board::of(puzzle.hand(), puzzle.rules());
        Game { puzzle, board, played: Vec::new(), earlier: Vec::new(), solvable: Arc::default() }
    }

    /// The cards that were dealt, the target and the rules.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// What is on the table, in its order. The game prints as these numbers. They are rational
    /// unless the rules have [`Unary::Sqrt`].
    pub fn numbers(&self) -> &[Surd] {
        self.board.numbers()
    }

    /// The moves so far, without those that were undone.
    pub fn played(&self) -> &[Move] {
        &self.played
    }

    /// Every legal move. Of `a + b` and `b + a` on the same places it lists one, and both can be played.
    /// Of decimals it lists those that joining cards first would not give, and at most 10,000.
    pub fn moves(&self) -> Vec<Move> {
        self.board.moves()
    }

    /// The move `left op right` on the numbers at two places.
    ///
    /// # Errors
    /// A [`MoveError`] that says why the move is illegal.
    pub fn step_at(&self, left: usize, op: Op, right: usize) -> Result<Move, MoveError> {
        self.move_at(&[left, right], Action::Binary(op))
    }

    /// The move that writes the cards at two places side by side.
    ///
    /// # Errors
    /// A [`MoveError`] that says why the move is illegal.
    pub fn join_at(&self, left: usize, right: usize) -> Result<Move, MoveError> {
        self.move_at(&[left, right], Action::Join)
    }

    /// The unary step on the number at a place.
    ///
    /// # Errors
    /// A [`MoveError`] that says why the move is illegal.
    pub fn unary_at(&self, unary: Unary, place: usize) -> Result<Move, MoveError> {
        self.move_at(&[place], Action::Unary(unary))
    }

    /// The move that writes the cards at some places as `whole.fixed(repeating)`.
    ///
    /// # Errors
    /// A [`MoveError`] that says why the move is illegal.
    pub fn decimal_at(
        &self,
        whole: &[usize],
        fixed: &[usize],
        repeating: &[usize],
    ) -> Result<Move, MoveError> {
        let parts = [whole, fixed, repeating];
        self.move_at(&parts.concat(), Action::Decimal(parts.map(|part| part.len() as u8)))
    }

    pub(crate) fn move_at(&self, places: &[usize], action: Action) -> Result<Move, MoveError> {
        self.board.move_at(places, action)
    }

    /// Makes a move.
    ///
    /// # Errors
    /// A [`MoveError`] if the move is from another position, and does not fit this one.
    pub fn play(&mut self, chosen: &Move) -> Result<(), MoveError> {
        self.board.check_numbers(chosen)?;
        let legal = self.move_at(&chosen.places, chosen.step().action)?;
        let next = self.board.after(&legal);
        self.earlier.push(std::mem::replace(&mut self.board, next));
        self.played.push(legal);
        Ok(())
    }

    /// Makes a move that is written as `8 / 3`, `8 / 3 = 8/3`, `join 1 and 2`, `sqrt(4)`, `4!`, `-4`
    /// or `.4`, and returns it.
    ///
    /// Of equal numbers it takes the nearest pair from the left. A remark such as `(places 2 and 3)`,
    /// counted from 1 as players do, chooses others. Every move prints so that this reads it back.
    ///
    /// # Errors
    /// A [`MoveError`] if the text is no legal move, or states a false result.
    pub fn play_text(&mut self, text: &str) -> Result<Move, MoveError> {
        let written = Written::read(text, self.puzzle.rules())
            .map_err(|cause| MoveErrorKind::Unreadable.because(cause))?;
        let chosen = self.board.moves_for(&written)?.swap_remove(0);
        self.play(&chosen).map(|()| chosen)
    }

    /// Takes back the last move and returns it, or `None` at the start.
    pub fn undo(&mut self) -> Option<Move> {
        self.board = self.earlier.pop()?;
        self.played.pop()
    }

    /// Whether the target is on the table, and nothing else if every card must be used.
    pub fn is_won(&self) -> bool {
        self.puzzle.place_of_target(self.numbers()).is_some()
    }

    /// The moves that made the target as one expression, if the game is won.
    pub fn solution(&self) -> Option<Expr> {
        let target = self.puzzle.place_of_target(self.numbers())?;
        let mut made: Vec<Expr> =
            self.puzzle.hand().cards().iter().cloned().map(Expr::card).collect();
        for (played, board) in self.played.iter().zip(&self.earlier) {
            let mut parts = played.places.iter().map(|&place| made[place].clone());
            let cards = |parts: &mut dyn Iterator<Item = Expr>| -> Vec<Number> {
                parts.flat_map(|part| part.cards().cloned().collect::<Vec<_>>()).collect()
            };
            let result = match played.step().action {
                Action::Binary(op) => parts.next()?.join(op, parts.next()?),
                Action::Unary(unary) => parts.next()?.then(unary),
                Action::Join => Expr::joined(Joined::new(cards(&mut parts))?),
                Action::Decimal(counts) => {
                    let [whole, fixed, repeating] =
                        counts.map(|count| cards(&mut parts.by_ref().take(count.into())));
                    let point = whole.len();
                    let repeat = whole.len() + fixed.len();
                    Expr::decimal(Decimal::new(
                        &[whole, fixed, repeating].concat(),
                        point,
                        repeat,
                        board.rules,
                    )?)
                }
            };
            made = board.replaced(played, made, result).collect();
        }
        made.into_iter().nth(target)
    }

    /// The board before each move, and last the present one.
    pub(crate) fn boards(&self) -> impl Iterator<Item = &Board> {
        self.earlier.iter().chain([&self.board])
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn solvable(&self) -> MutexGuard<'_, HashMap<Position, bool>> {
        self.solvable.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Games are equal if they have the same puzzle and moves, whatever searches have shown of them.
impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        (&self.puzzle, &self.played) == (&other.puzzle, &other.played)
    }
}

impl Eq for Game {}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.fmt(f)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("puzzle", &self.puzzle).field("played", &self.played).finish()
    }
}
