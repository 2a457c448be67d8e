//! The two ways in which three values can meet.

use std::ops::Range;

use crate::game::{Op, Rules};
use crate::tables::Signs;

/// Up to their signs, three values meet as `a ± b = c` or as `a * b^±1 = c^±1`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    Sum,
    Product,
}

impl Relation {
    pub const BOTH: [Relation; 2] = [Relation::Sum, Relation::Product];

    /// Whether some operator of the rules gives this relation. `x ^ 1` and `x ^ -1` are products here.
    pub fn occurs(self, rules: Rules) -> bool {
        rules.ops().any(|op| match op {
            Op::Add | Op::Sub => self == Relation::Sum,
            Op::Mul | Op::Div | Op::Pow => self == Relation::Product,
        })
    }

    /// Which of the five results of `Operations::result` belong to this relation.
    pub fn results(self) -> Range<usize> {
        match self {
            Relation::Sum => 0..2,
            Relation::Product => 2..5,
        }
    }

    /// The role of the values that need no brackets as an operand.
    pub fn role(self) -> Signs {
        match self {
            Relation::Sum => Signs::TERM,
            Relation::Product => Signs::FACTOR,
        }
    }
}
