//! Undoing a step: from its result and one operand to the other operand.

use smallvec::SmallVec;

use super::{Number, Op, Rules, arranged};

/// Where a missing operand must be.
pub(crate) enum Operand {
    Among(SmallVec<[Number; 2]>),
    /// The known operand settles the result alone, as 0 does in a product.
    Any,
}

impl Op {
    /// The step that gives the `x` in `known op x = result`, or if `traded` in `x op known = result`.
    /// It is `result op' known`, or if it is traded too `known op' result`. Powers have none.
    pub(crate) fn undoing(self, traded: bool) -> Option<(Op, bool)> {
        match self {
            // `known - x = result` gives `x = known - result`.
            Op::Sub | Op::Div if !traded => Some((self, true)),
            // `known + x = result` gives `x = result - known`.
            _ => self.inverse().map(|inverse| (inverse, false)),
        }
    }

    /// The candidates for that `x`. Taking the step with one shows whether it really is an operand.
    #[inline]
    pub(crate) fn undo(self, known: &Number, traded: bool, result: &Number) -> Operand {
        let Some((op, known_first)) = self.undoing(traded) else {
            return if traded { bases(known, result) } else { exponents(known, result) };
        };
        if op == Op::Div && known.is_zero() && result.is_zero() {
            return Operand::Any;
        }
        let (left, right) = arranged(result, known, known_first);
        Operand::Among(left.apply(op, right).into_iter().collect())
    }
}

impl Rules {
    /// Whether `a op b`, or if `traded` `b op a`, is a legal step that makes a result.
    pub(crate) fn makes(
        self,
        a: &Number,
        (op, traded): (Op, bool),
        b: &Number,
        result: &Number,
    ) -> bool {
        let (left, right) = arranged(a, b, traded);
        self.allows(op) && left.makes(op, right, result, self.domain) && self.allows_result(result)
    }
}

/// The `x` in `base ^ x = result`.
fn exponents(base: &Number, result: &Number) -> Operand {
    match result.logarithm(base) {
        Some(exponent) => either_sign(Some(exponent)),
        // Some rules have `0 ^ 0 = 1`.
        None if base.is_zero() && *result == Number::ONE => either_sign(Some(Number::ZERO)),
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
