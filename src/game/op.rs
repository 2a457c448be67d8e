//! The operators.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, bad_input, quoted};

/// An arithmetic operator. It prints as its symbol, and parses from that or from `x × ÷ − **`.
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
    /// `^`, a power. The exponent must be an integer, and the result may have
    /// [`max_digits`](crate::Rules::max_digits) above and below the line. `0 ^ 0` is undefined, but for
    /// [`with_zero_power`](crate::Rules::with_zero_power).
    Pow,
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

/// The six, and then the two powers.
pub(crate) const OPERATIONS: [(Op, bool); 8] = {
    let [a, b, c, d, e, f] = SIX;
    [a, b, c, d, e, f, (Op::Pow, false), (Op::Pow, true)]
};

/// The pair as it is, or with its places traded.
pub(crate) fn arranged<T>(a: T, b: T, traded: bool) -> (T, T) {
    if traded { (b, a) } else { (a, b) }
}

impl Op {
    pub(crate) const ALL: [Op; 5] = [Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Pow];

    pub(crate) fn is_additive(self) -> bool {
        matches!(self, Op::Add | Op::Sub)
    }

    /// The operator that takes this one back, as `- 3` does `+ 3`.
    pub(crate) fn inverse(self) -> Option<Op> {
        match self {
            Op::Add => Some(Op::Sub),
            Op::Sub => Some(Op::Add),
            Op::Mul => Some(Op::Div),
            Op::Div => Some(Op::Mul),
            Op::Pow => None,
        }
    }

    /// The higher, the more tightly it binds.
    pub(crate) fn precedence(self) -> u8 {
        match self {
            Op::Add | Op::Sub => 1,
            Op::Mul | Op::Div => 2,
            Op::Pow => 3,
        }
    }

    /// Whether the operand before this operator needs brackets, if its own last operator is `inner`.
    /// Between equals, powers group from the right and all the others from the left.
    pub(crate) fn brackets_left(self, inner: Option<Op>) -> bool {
        inner.is_some_and(|inner| self == Op::Pow || inner.precedence() < self.precedence())
    }

    /// The same for the operand after it.
    pub(crate) fn brackets_right(self, inner: Option<Op>) -> bool {
        inner.is_some_and(|inner| inner != Op::Pow && inner.precedence() <= self.precedence())
    }

    pub(crate) fn of_symbol(symbol: char) -> Option<Op> {
        Some(match symbol {
            '+' => Op::Add,
            '-' | '−' => Op::Sub,
            '*' | '×' | '·' | 'x' | 'X' => Op::Mul,
            '/' | '÷' => Op::Div,
            '^' => Op::Pow,
            _ => return None,
        })
    }

    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Op::Add => "+",
            Op::Sub => "-",
            Op::Mul => "*",
            Op::Div => "/",
            Op::Pow => "^",
        }
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.symbol())
    }
}

impl FromStr for Op {
    type Err = Error;

    fn from_str(text: &str) -> Result<Op, Error> {
        let op = text.trim().replace("**", "^").parse().ok().and_then(Op::of_symbol);
        op.ok_or_else(|| bad_input!("{} is not one of the operators + - * / ^", quoted(text)))
    }
}
