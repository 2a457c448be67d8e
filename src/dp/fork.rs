//! The subset DP, the heart of make24.
//!
//! What some cards can make does not depend on the other cards, so it is worked out only once. A
//! subset of the cards is a *mask*, with one bit for each card, and its *table* is the set of values
//! that it can make using every one of its cards. For the cards 3, 4 and 6, from bit 0 up:
//!
//! ```text
//! fork(0b001) = {3}
//! fork(0b011) = {3} with {4} = {-1, 3/4, 1, 4/3, 7, 12}
//! fork(0b111) = fork(0b001) with fork(0b110),
//!           and fork(0b010) with fork(0b101),
//!           and fork(0b100) with fork(0b011)
//! ```
//!
//! This plain form is the definition. It serves every rule, and `Solver::plain()` runs it. Otherwise
//! `plan/` picks one of the faster methods, which are all tested against it. `retrace.rs` finds the
//! expression behind a value.

use std::sync::Arc;

use super::mask::{self, Mask, Splits};
use super::{Dp, Table, ValueSet};
use crate::error::Limited;
use crate::game::Exact;
use crate::game::Op::{Add, Div, Mul, Pow, Sub};
use crate::limits::Budget;

impl<V: Exact> Dp<V> {
    /// The table of a subset.
    ///
    /// The last step of any expression joins two parts of the subset. So the search forks into
    /// every split, and combines each value of one part with each value of the other.
    ///
    /// Subsets with the same cards share one *canonical* mask: of equal cards, it takes the first.
    /// The search fails only at a limit of its `budget`: time, memory, or being cancelled.
    pub fn fork(&self, mask: Mask, budget: &Budget) -> Limited<Arc<Table<V>>> {
        debug_assert_eq!(mask, self.runs.canonical(mask));
        if let Some(table) = self.memo.recall(mask) {
            return Ok(table);
        }

        let rules = self.rules();
        let mut values = ValueSet::new(budget);
        // One card is worth itself, and some rules let 1 and 2 be written as 12 or 1.2.
        self.without_a_step(mask, |value| values.add(value.into()))?;
        for (left, right) in self.splits(mask, budget)? {
            let lefts = self.fork(left, budget)?;
            let rights = self.fork(right, budget)?;
            for a in lefts.iter() {
                for b in rights.iter() {
                    // A step has no result if it divides by zero, or if the rules forbid it.
                    // The classic rules forbid powers, which leaves the six operations.
                    values.insert(rules.step(a, Add, b));
                    values.insert(rules.step(a, Sub, b));
                    values.insert(rules.step(a, Mul, b));
                    values.insert(rules.step(a, Div, b));
                    values.insert(rules.step(a, Pow, b));
                    if !rules.is_in_order() {
                        values.insert(rules.step(b, Sub, a));
                        values.insert(rules.step(b, Div, a));
                        values.insert(rules.step(b, Pow, a));
                    }
                    values.end_pair()?;
                }
            }
        }

        // A root, a factorial or a negation uses no card, so its result is in the same table.
        let table = self.with_unary_results(values.into_table()?, budget)?;
        Ok(self.memo.remember(mask, table))
    }

    /// Each way to part a subset in two, once, as canonical masks. One card has none.
    pub(super) fn splits(&self, mask: Mask, budget: &Budget) -> Limited<Splits> {
        budget.check_before_splitting(mask::size(mask))?;
        self.runs.splits_under(self.rules(), mask)
    }
}
