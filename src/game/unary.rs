//! The steps that use no card.

use super::named;

/// A step on one number. It prints and parses as `sqrt`, `factorial` or `negate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Unary {
    /// `sqrt(x)`, of a number from 0 up. Its result may be a [`Surd`](crate::Surd).
    Sqrt,
    /// `x!`, of a whole number up to [`Unary::MAX_FACTORIAL`].
    Factorial,
    /// `-x`
    Negate,
}

impl Unary {
    /// The largest number that has a factorial. That of 70 has over 100 digits.
    pub const MAX_FACTORIAL: usize = 69;

    pub(crate) const ALL: [Unary; 3] = [Unary::Sqrt, Unary::Factorial, Unary::Negate];

    /// What a player is told that they may use.
    pub(crate) fn plural(self) -> &'static str {
        match self {
            Unary::Sqrt => "square roots",
            Unary::Factorial => "factorials",
            Unary::Negate => "negation",
        }
    }
}

named!(Unary, "a unary step": "sqrt" => Sqrt, "factorial" => Factorial, "negate" => Negate);
