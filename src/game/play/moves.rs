//! One move of a game, and why a move is illegal.

use std::fmt;

use smallvec::SmallVec;

use crate::error::Error;
use crate::game::{Op, Step, Surd, Unary, named};

/// A [`Step`] on the numbers at some places of a [`Game`](crate::Game).
///
/// It prints as `8 / 3 = 8/3`, `sqrt(4) = 2`, `join 1 and 2 = 12` or `write .4 = 2/5`. Where equal
/// numbers at other places would make another game, it adds `(places 2 and 3)`, counted from 1 as
/// players do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    pub(super) places: SmallVec<[usize; 2]>,
    #[cfg_attr(
        feature = "serde",
        serde(rename = "operation", with = "crate::serde_support::StepFields")
    )]
    pub(super) step: Step,
    pub(super) names_places: bool,
}

impl Move {
    /// Where its numbers are on the table, counted from 0, in the order in which they are written.
    pub fn places(&self) -> &[usize] {
        &self.places
    }

    /// The numbers at those places.
    pub fn operands(&self) -> &[Surd] {
        self.step.operands()
    }

    /// Its operator, if it is a step on two numbers.
    pub fn op(&self) -> Option<Op> {
        self.step.op()
    }

    /// What it does, if it is a step on one number.
    pub fn unary(&self) -> Option<Unary> {
        self.step.unary()
    }

    /// Whether it writes two cards side by side.
    pub fn is_join(&self) -> bool {
        self.step.is_join()
    }

    /// Whether it writes cards with a decimal point.
    pub fn is_decimal(&self) -> bool {
        self.step.is_decimal()
    }

    /// The number that it puts on the table.
    pub fn result(&self) -> &Surd {
        self.step.result()
    }

    /// The same without its places.
    pub fn step(&self) -> &Step {
        &self.step
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.step.fmt(f)?;
        if !self.names_places {
            return Ok(());
        }
        let places: Vec<String> =
            self.places.iter().map(|place| place.saturating_add(1).to_string()).collect();
        match places.split_last() {
            Some((last, [])) => write!(f, " (place {last})"),
            Some((last, others)) => write!(f, " (places {} and {last})", others.join(", ")),
            None => Ok(()),
        }
    }
}

/// Why a move cannot be made. It prints in words for a player, and converts into an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveError {
    kind: MoveErrorKind,
    message: String,
}

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveErrorKind {
    /// The text is no move.
    Unreadable,
    /// It uses a number that is not on the table.
    WrongCards,
    /// It breaks a rule, or has no result.
    Illegal,
    /// The text states a false result.
    Miscalculated,
}

named!(MoveErrorKind, "a kind of illegal move":
    "unreadable" => Unreadable, "wrong_cards" => WrongCards, "illegal" => Illegal,
    "miscalculated" => Miscalculated);

impl MoveErrorKind {
    pub(super) fn because(self, message: impl fmt::Display) -> MoveError {
        MoveError { kind: self, message: message.to_string() }
    }
}

impl MoveError {
    /// What kind of fault it is.
    pub fn kind(&self) -> MoveErrorKind {
        self.kind
    }
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for MoveError {}

impl From<MoveError> for Error {
    fn from(error: MoveError) -> Error {
        Error::Input(error.message)
    }
}
