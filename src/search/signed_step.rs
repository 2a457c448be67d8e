//! Recovers the operator behind a match between magnitudes.

use crate::game::{Op, Token};
use crate::tables::{Magnitude, Signs, Value};

/// How `a` and `b` make a wanted number.
pub(super) struct SignedStep {
    /// The sign that `a` must have.
    pub a_sign: Signs,
    /// The sign of the result.
    pub sign: Signs,
    op: Op,
    a_first: bool,
}

impl SignedStep {
    /// Ends a postfix expression that has `b` from `start` to `middle`, and then `a`.
    #[inline]
    pub fn close(&self, postfix: &mut Vec<Token>, start: usize, middle: usize) {
        if self.a_first {
            postfix[start..].rotate_left(middle - start);
        }
        postfix.push(Token::Op(self.op));
    }
}

/// The step that makes a wanted number from `b`, which has one sign, and either sign of `a`.
/// `b` must have come from undoing such a step.
///
/// Positive numbers are preferred, which keeps needless negative steps out of every solution.
pub(super) fn signed_step<M: Magnitude>(
    a: &Value<M>,
    b: &Value<M>,
    wanted: &Value<M>,
) -> SignedStep {
    // Unreduced, `b` still carries the height of `a`, and their product could overflow.
    let x = &a.magnitude;
    let y = &b.magnitude.reduced();
    let goal = &wanted.magnitude;
    let (gap, order) = x.gap(y);
    let is_goal = |magnitude: Option<M>| magnitude.as_ref() == Some(goal);
    let sum_fits = x.plus(y) == *goal;
    let gap_fits = gap == *goal;
    let b_plus = b.signs.meets(Signs::PLUS);
    let sign = |plus: bool| if plus { Signs::PLUS } else { Signs::MINUS };

    for (plus, a_plus) in [(true, true), (true, false), (false, true), (false, false)] {
        if !wanted.signs.meets(sign(plus)) || !a.signs.meets(sign(a_plus)) {
            continue;
        }
        // Whether terms with the magnitudes of `a` and `b` and these signs add up to the goal.
        let adds_up = |a_plus: bool, b_plus: bool| match a_plus == b_plus {
            true => sum_fits && a_plus == plus,
            false => gap_fits && (if order.is_gt() { a_plus } else { b_plus }) == plus,
        };
        let multiplies = (a_plus == b_plus) == plus;
        let (op, a_first) = match () {
            () if adds_up(a_plus, b_plus) => (Op::Add, false),
            () if adds_up(!a_plus, b_plus) => (Op::Sub, false),
            () if adds_up(a_plus, !b_plus) => (Op::Sub, true),
            () if multiplies && x.times(y) == *goal => (Op::Mul, false),
            () if multiplies && is_goal(y.over(x)) => (Op::Div, false),
            () if multiplies && is_goal(x.over(y)) => (Op::Div, true),
            () => continue,
        };
        let a_sign = if a.is_zero() { Signs::BOTH } else { sign(a_plus) };
        return SignedStep { a_sign, sign: sign(plus), op, a_first };
    }
    unreachable!("undoing a step and redoing it are the same six operations")
}
