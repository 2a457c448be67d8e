//! The plain tables under unary steps and decimals, and the way back from a value to its expression.

use super::mask::{self, Mask};
use super::{Dp, Table, ValueSet};
use crate::error::Limited;
use crate::game::{Exact, Expr, Surd, arranged};
use crate::limits::Budget;

impl<V: Exact> Dp<V> {
    /// A table with all that unary steps make of its values.
    #[inline]
    pub(super) fn with_unary_results(&self, table: Table<V>, budget: &Budget) -> Limited<Table<V>> {
        if self.rules().unary().next().is_none() {
            return Ok(table);
        }
        let mut values = ValueSet::new(budget);
        for value in table.iter() {
            let results = self.rules().unary_results(value.clone());
            results.into_iter().try_for_each(|(result, _)| values.add(result))?;
        }
        values.into_table()
    }
}

impl Dp<Surd> {
    /// An expression for a value from all the cards, or from as few as the rules allow.
    pub fn expression(&self, wanted: &Surd, budget: &Budget) -> Limited<Option<Expr>> {
        let subsets = self.runs().usable(self.all(), self.rules().uses())?;
        subsets
            .into_iter()
            .find_map(|subset| self.retrace(subset, wanted, budget).transpose())
            .transpose()
    }

    /// Makes the results of `fork` again, until unary steps lead from one of them to the wanted value.
    fn retrace(&self, mask: Mask, wanted: &Surd, budget: &Budget) -> Limited<Option<Expr>> {
        let rules = self.rules();
        let steps_from = |start: Surd| {
            let mut results = rules.unary_results(start).into_iter();
            results.find(|(result, _)| result == wanted).map(|(_, steps)| steps)
        };
        let mut leaves =
            Vec::from_iter((mask::size(mask) == 1).then(|| Expr::card(self.card(mask).clone())));
        self.position.spell(mask, |cards| {
            leaves.extend(
                Expr::without_a_step(cards, rules).filter(|leaf| steps_from(leaf.surd()).is_some()),
            );
            budget.spend_on_chores(1)
        })?;
        for leaf in leaves {
            if let Some(steps) = steps_from(leaf.surd()) {
                return Ok(Some(steps.into_iter().fold(leaf, Expr::then)));
            }
        }
        for (left, right) in self.splits(mask, budget)? {
            let lefts = self.fork(left, budget)?;
            let rights = self.fork(right, budget)?;
            for (a, b) in lefts.iter().flat_map(|a| rights.iter().map(move |b| (a, b))) {
                budget.spend(1)?;
                for (op, traded) in rules.operations() {
                    let (first, second) = arranged((left, a), (right, b), traded);
                    if let Some(steps) = rules.step(first.1, op, second.1).and_then(steps_from)
                        && let Some(first) = self.retrace(first.0, first.1, budget)?
                        && let Some(second) = self.retrace(second.0, second.1, budget)?
                    {
                        return Ok(Some(
                            steps.into_iter().fold(first.join(op, second), Expr::then),
                        ));
                    }
                }
            }
        }
        Ok(None)
    }
}
