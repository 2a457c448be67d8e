//! Whether a target can be made if a minus sign may also negate.

use crate::error::Limited;
use crate::game::{Number, Op, Position, Steps};
use crate::limits::Budget;
use crate::plan;

/// `None` if nothing was found, and negation could do more under these rules than the search sees.
pub(super) fn is_solvable(
    position: &Position,
    target: &Number,
    allow_negation: bool,
    budget: &Budget,
) -> Limited<Option<bool>> {
    let makes = |target: &Number| plan::target::is_solvable(position, target, budget);
    let (rules, may_negate) =
        (position.rules(), allow_negation && position.rules().allows_result(target));
    if makes(target)? || (may_negate && makes(&-target)?) {
        return Ok(Some(true));
    }
    let is_searched = match rules.steps() {
        _ if !allow_negation => true,
        // No negative number can be made, so there is nothing to negate but a card.
        Steps::Whole | Steps::Natural => !position.numbers().iter().any(Number::is_negative),
        // Every sign can be moved to the front of the expression.
        _ => rules.allows(Op::Add) == rules.allows(Op::Sub) && !rules.allows(Op::Pow),
    };
    Ok(is_searched.then_some(false))
}
