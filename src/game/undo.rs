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
            (Op::Pow, false) => return exponents(known, result),
            (Op::Pow, true) => return bases(known, result),
        };
        Operand::Among(operand.into_iter().collect())
    }
}

/// The `x` in `base ^ x = result`.
fn exponents(base: &Number, result: &Number) -> Operand {
    match result.logarithm(base) {
        Some(exponent) => either_sign(Some(exponent)),
        None if base.abs() == result.abs() => Operand::Any,
        None => either_sign(None),
    }
}

/// The `x` in `x ^ exponent = result`.
fn bases(exponent: &Number, result: &Number) -> Operand {
    match result.abs() {
        _ if exponent.is_zero() && *result == Number::ONE => Operand::Any,
        size if size.is_zero() || size == Number::ONE => either_sign(Some(size)),
        size => either_sign(size.root(exponent)),
    }
}

fn either_sign(size: Option<Number>) -> Operand {
    let negative = size.as_ref().filter(|size| !size.is_zero()).map(|size| -size);
    Operand::Among(size.into_iter().chain(negative).collect())
}
