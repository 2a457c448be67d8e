//! Refutes a target that is far too long for the cards, without any search.

use crate::game::{Number, Op, Rules};

/// Whether the target's height, `|p| + q`, is above the product of the cards' heights.
///
/// The height of a result is at most the product of its operands' heights, and no height is below
/// 1, so that product bounds all that any of the cards make. Powers and joins have no such bound.
pub(crate) fn refutes(cards: &[Number], target: &Number, rules: Rules) -> bool {
    if rules.allows(Op::Pow) || rules.joins() {
        return false;
    }
    let height = |number: &Number| number.numerator().abs() + number.denominator();
    let (needed, mut bound) = (height(target), Number::ONE);
    cards.iter().all(|card| {
        bound = &bound * height(card);
        bound < needed
    })
}
