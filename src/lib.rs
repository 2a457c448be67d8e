//! An exact engine for the 24 game and its relatives: given cards and a target, can `+ - * /` and
//! parentheses make the target, how, and which values can the cards reach at all?
//!
//! The simple things are one call:
//!
//! ```
//! let answer = make24::solve([3, 3, 8, 8], 24)?;
//! assert_eq!(answer.unwrap().to_string(), "8 / (3 - 8 / 3)");
//!
//! assert!(!make24::solvable([1, 1, 1, 1], 24)?); // a proof, never a guess
//!
//! let values = make24::reachable([3, 3, 8, 8])?; // exact and sorted
//! assert_eq!(values.len(), 269);
//! # Ok::<(), make24::Error>(())
//! ```
//!
//! For other rules, limits and further questions, put a [`Puzzle`] to a [`Solver`]:
//!
//! ```
//! use make24::{Puzzle, Rules, Solver};
//!
//! let puzzle = Puzzle::new([25, 50, 75, 100, 3, 6], 952)?.with_rules(Rules::COUNTDOWN);
//! let solution = Solver::new().solve(&puzzle)?.unwrap();
//! assert_eq!(solution.steps().last().unwrap().result(), puzzle.target());
//! # Ok::<(), make24::Error>(())
//! ```
//!
//! [`check()`] grades an answer, and a [`Generator`] makes sets of puzzles:
//!
//! ```
//! let puzzle = make24::Puzzle::new([1, 2, 3, 4], 24)?;
//! assert!(make24::check(&puzzle, "It is 4(1 + 2 + 3) = 24.").is_correct());
//! # Ok::<(), make24::Error>(())
//! ```
//!
//! | feature | adds |
//! |---|---|
//! | `cli` | the `make24` command; on by default |
//! | `serde` | `Serialize` and `Deserialize` for puzzles, their parts and their answers |
//!
//! The heart of it all is `fork`: defined in `src/dp/fork.rs`, and tuned in `src/tables/fork.rs`.

mod answers;
mod census;
mod check;
mod checkpoint;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod dp;
mod enumerator;
mod error;
#[cfg(feature = "files")]
#[doc(hidden)]
pub mod files;
mod game;
mod generate;
mod limits;
mod plan;
mod random;
mod score;
mod search;
#[cfg(feature = "serde")]
mod serde_support;
mod solutions;
mod solver;
mod surds;
mod tables;
mod values;

pub use answers::{Fewest, FewestTable, Gaps, LazyValues, LazyValuesIter, Values, Ways};
pub use census::Census;
pub use check::{Grade, Grader, Label, LabelledStep, Thinking, Verdict};
pub use checkpoint::{Checkpoint, Task};
pub use error::{Error, ErrorKind, Limit};
pub use game::{
    Decimals, Deck, Expr, Faces, Game, Hand, Move, MoveError, MoveErrorKind, Node, Number, Numbers,
    Op, Part, Puzzle, Rules, Step, Steps, Surd, Unary, Use,
};
pub use generate::{Generated, Generator, Puzzles, Split};
pub use limits::Progress;
pub use plan::{Estimate, Method};
pub use score::Score;
pub use solutions::{Distinct, Hints, Solutions, SolutionsIter};
pub use solver::{Approach, Comparison, Enumerator, Found, Plain, Report, Solver};
pub use values::{Selection, ValuesIter};

/// Every value that the cards can make under the classic rules, exact and sorted.
///
/// # Errors
/// [`Error::Input`] if there are no cards or too many, or if a number is too long.
/// [`Error::Limit`] at the limits of [`Solver::new`].
pub fn reachable(cards: impl IntoIterator<Item = impl Into<Number>>) -> Result<Values, Error> {
    Solver::new().reachable(&Hand::new(cards)?, Rules::CLASSIC)
}

/// Every value that the cards can make under the classic rules, with how many expressions make it.
///
/// # Errors
/// [`Error::Input`] if there are no cards or too many, or if a number is too long.
/// [`Error::Limit`] at the limits of [`Solver::new`].
pub fn ways(cards: impl IntoIterator<Item = impl Into<Number>>) -> Result<Ways, Error> {
    Solver::new().ways(&Hand::new(cards)?, Rules::CLASSIC, &Selection::all())
}

/// An expression that makes the target from all the cards. `Ok(None)` proves that there is none.
///
/// # Errors
/// [`Error::Input`] if there are no cards or too many, or if a number is too long.
/// [`Error::Limit`] at the limits of [`Solver::new`].
pub fn solve(
    cards: impl IntoIterator<Item = impl Into<Number>>,
    target: impl Into<Number>,
) -> Result<Option<Expr>, Error> {
    Solver::new().solve(&Puzzle::new(cards, target)?)
}

/// Whether the target can be made from all the cards.
///
/// # Errors
/// [`Error::Input`] if there are no cards or too many, or if a number is too long.
/// [`Error::Limit`] at the limits of [`Solver::new`].
pub fn solvable(
    cards: impl IntoIterator<Item = impl Into<Number>>,
    target: impl Into<Number>,
) -> Result<bool, Error> {
    Solver::new().is_solvable(&Puzzle::new(cards, target)?)
}

/// Grades an answer, as a person or a language model wrote it. See [`Grader`] for the options.
pub fn check(puzzle: &Puzzle, answer: &str) -> Grade {
    Grader::new().check(puzzle, answer)
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeIsTested;
