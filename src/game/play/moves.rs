//! One move of a game, and why a move is illegal.

use std::fmt;

use crate::error::Error;
use crate::game::{Number, Op, Step, named, write_operand};

/// A step or a join, on the numbers at some places of a [`Game`](crate::Game).
///
/// It prints as `8 / 3 = 8/3` or `join 1 and 2 = 12`. Where equal numbers at other places would make
/// another game, it adds `(places 2 and 3)`, counted from 1 as players do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    pub(super) places: [usize; 2],
    /// `None` joins.
    pub(super) op: Option<Op>,
    pub(super) operands: [Number; 2],
    pub(super) result: Number,
    pub(super) names_places: bool,
}

impl Move {
    /// Where its numbers are on the table, counted from 0, in the order in which they are written.
    pub fn places(&self) -> &[usize] {
        &self.places
    }

    /// The numbers at those places.
    pub fn operands(&self) -> &[Number] {
        &self.operands
    }

    /// Its operator. A join has none.
    pub fn op(&self) -> Option<Op> {
        self.op
    }

    /// Whether it writes two cards side by side.
    pub fn is_join(&self) -> bool {
        self.op.is_none()
    }

    /// The number that it puts on the table.
    pub fn result(&self) -> &Number {
        &self.result
    }

    /// The same without its places. A join is no step.
    pub fn step(&self) -> Option<Step> {
        let [left, right] = self.operands.clone();
        Step::new(left, self.op?, right)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [left, right] = &self.operands;
        match self.op {
            Some(op) => {
                write_operand(left, f)?;
                write!(f, " {op} ")?;
                write_operand(right, f)?;
            }
            None => write!(f, "join {left} and {right}")?,
        }
        write!(f, " = {}", self.result)?;
        if self.names_places {
            let [left, right] = self.places.map(|place| place.saturating_add(1));
            write!(f, " (places {left} and {right})")?;
        }
        Ok(())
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
