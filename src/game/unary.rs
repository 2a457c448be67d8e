//! The steps that use no card.

use super::{Domain, Number, named};

/// A step on one number. It prints and parses as `sqrt`, `factorial`, `double-factorial` or `negate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Unary {
    /// `sqrt(x)`, of a number from 0 up. Its result may be a [`Surd`](crate::Surd).
    Sqrt,
    /// `x!`, of a whole number, as far as it has at most [`max_digits`](crate::Rules::max_digits).
    Factorial,
    /// `-x`
    Negate,
    /// `x!!`, which takes every other factor: `6!!` is 6 × 4 × 2, and `0!!` is 1. It has the same bound.
    DoubleFactorial,
}

impl Unary {
    /// The largest number that has a factorial, unless
    /// [`Rules::with_max_digits`](crate::Rules::with_max_digits) says otherwise.
    pub const MAX_FACTORIAL: usize = 69;

    pub(crate) const ALL: [Unary; 4] =
        [Unary::Sqrt, Unary::Factorial, Unary::DoubleFactorial, Unary::Negate];

    /// What a player is told that they may use.
    pub(crate) fn plural(self) -> &'static str {
        match self {
            Unary::Sqrt => "square roots",
            Unary::Factorial => "factorials",
            Unary::DoubleFactorial => "double factorials",
            Unary::Negate => "negation",
        }
    }

    /// Its sign, if that stands after the operand.
    pub(crate) fn postfix(self) -> Option<&'static str> {
        match self {
            Unary::Factorial => Some("!"),
            Unary::DoubleFactorial => Some("!!"),
            Unary::Sqrt | Unary::Negate => None,
        }
    }

    /// What a kind of factorial makes of 0, 1, 2 and so on. The other steps have no such list.
    pub(crate) fn products(self, domain: Domain) -> &'static [Number] {
        match self {
            Unary::Factorial => domain.factorials(),
            Unary::DoubleFactorial => domain.double_factorials(),
            Unary::Sqrt | Unary::Negate => &[],
        }
    }
}

named!(Unary, "a unary step":
    "sqrt" => Sqrt, "factorial" => Factorial, "double-factorial" => DoubleFactorial, "negate" => Negate);
