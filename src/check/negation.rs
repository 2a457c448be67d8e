//! Whether a target can be made if a minus sign may also negate.

use crate::error::Limited;
use crate::game::{Number, Op, Position, Steps, Unary};
use crate::limits::Budget;
use crate::plan;

pub(super) fn is_solvable(
    position: &Position,
    target: &Number,
    allow_negation: bool,
    budget: &Budget,
) -> Limited<bool> {
    let (rules, makes) =
        (position.rules(), |target: &Number| plan::target::is_solvable(position, target, budget));
    let needs_no_search = match rules.steps() {
        _ if !allow_negation => return makes(target),
        _ if rules.has_glyphs() => false,
        // No negative number can be made, so there is nothing to negate but a card.
        Steps::Whole | Steps::Natural => !position.numbers().iter().any(Number::is_negative),
        // Every sign can be moved to the front of the expression.
        _ => rules.allows(Op::Add) == rules.allows(Op::Sub) && !rules.allows(Op::Pow),
    };
    if needs_no_search {
        return Ok(makes(target)? || (rules.allows_result(target) && makes(&-target)?));
    }
    let negating = rules.with_unary(rules.unary().chain([Unary::Negate]));
    plan::target::is_solvable(&position.with_rules(negating), target, budget)
}
