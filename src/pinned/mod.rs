//! The frozen order of methods, which decides *which* solution is shown: in generated files, and
//! by `solve` for up to six cards. Nothing new goes here.
//!
//! A generated file shows the first solution found, and above eleven cards it leaves out the
//! puzzles for which the quick attempts find none. So nothing here may change: not the order, not
//! the constants, and not the work that the methods count. *Whether* there is a solution is not
//! frozen, and `plan/` may settle that first in any way.

mod asymmetric;
mod symmetric;

use crate::error::Limited;
use crate::game::{Expr, Number, Position};
use crate::limits::Budget;
use crate::tables::SymmetricRules;

pub(crate) use symmetric::solve as solve_sorted;

/// The solution that every release finds, or a proof of none. Above eleven cards it fails with
/// [`Limit::Cards`](crate::Limit::Cards) if the quick attempts do, whatever the limits are.
pub(crate) fn solve(
    position: &Position,
    target: &Number,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    match SymmetricRules::of(position.rules()) {
        Some(rules) => symmetric::solve(position.numbers(), target, rules, budget),
        None => asymmetric::solve(position, target, budget),
    }
}
