//! Undoing a step: from its result and one operand to the other operand.

use smallvec::SmallVec;

use super::{Number, Op};

/// Where a missing operand must be. Taking the step with it shows whether it really is one.
pub(crate) enum Operand {
    Among(SmallVec<[Number; 2]>),
    /// The known operand settles the result alone, as 0 does in a product.
    Any,
}

impl Op {
    /// The `x` in `known op x = result`, or if `traded` in `x op known = result`.
    #[inline]
    pub(crate) fn undo(self, known: &Number, traded: bool, result: &Number) -> Operand {
        let operand = match (self, traded) {
            (Op::Add, _) => Some(result - known),
            (Op::Sub, false) => Some(known - result),
            (Op::Sub, true) => Some(result + known),
            (Op::Mul, _) | (Op::Div, false) if known.is_zero() && result.is_zero() => {
                return Operand::Any;
            }
            (Op::Mul, _) => result.apply(Op::Div, known),
            (Op::Div, false) => known.apply(Op::Div, result),
            (Op::Div, true) => Some(result * known),
        };
        Operand::Among(operand.into_iter().collect())
    }
}
