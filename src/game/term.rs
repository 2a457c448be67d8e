//! The parts of an answer as it was written.

use super::{Numeral, Op, Unary};

/// Unlike an [`Expr`](super::Expr), a postfix series of these may have a step without a result.
#[derive(Clone)]
pub(crate) enum Term {
    Number(Numeral),
    Op(Op),
    Unary(Unary),
}
