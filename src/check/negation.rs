//! Whether a target can be made if a minus sign may also negate.

use crate::error::Limited;
use crate::game::{Number, Position, Unary};
use crate::limits::Budget;
use crate::plan;

pub(super) fn is_solvable(
    position: &Position,
    target: &Number,
    allow_negation: bool,
    budget: &Budget,
) -> Limited<bool> {
    let rules = position.rules();
    let unary = rules.unary().chain(allow_negation.then_some(Unary::Negate));
    plan::target::is_solvable(&position.with_rules(rules.with_unary(unary)), target, budget)
}
