//! The four operators.

use std::fmt;

/// An arithmetic operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Op {
    /// `+`
    Add,
    /// `-`
    Sub,
    /// `*`
    Mul,
    /// `/`
    Div,
}

/// The six ways to combine two values: an operator, and whether the operands trade places.
pub(crate) const SIX: [(Op, bool); 6] = [
    (Op::Add, false),
    (Op::Sub, false),
    (Op::Sub, true),
    (Op::Mul, false),
    (Op::Div, false),
    (Op::Div, true),
];

/// The pair as it is, or with its places traded.
pub(crate) fn arranged<T>(a: T, b: T, traded: bool) -> (T, T) {
    if traded { (b, a) } else { (a, b) }
}

impl Op {
    pub(crate) fn is_additive(self) -> bool {
        matches!(self, Op::Add | Op::Sub)
    }

    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Op::Add => "+",
            Op::Sub => "-",
            Op::Mul => "*",
            Op::Div => "/",
        }
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.symbol())
    }
}
