//! The parts of an answer as it was written.

use super::{Number, Op};

/// Unlike an [`Expr`](super::Expr), a postfix series of these may negate, or divide by zero.
#[derive(Clone)]
pub(crate) enum Term {
    Number(Number),
    Op(Op),
    Negation,
}
