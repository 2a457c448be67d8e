//! The last steps by which a subset may make a wanted value.

use super::Dp;
use super::mask::{self, Mask};
use crate::error::Limited;
use crate::game::{Number, Op, Operand, arranged};
use crate::limits::Budget;

/// A legal step that gives the wanted value.
pub(crate) struct LastStep<'s> {
    /// The smaller part of a split, and a value from its table.
    pub known: (Mask, &'s Number),
    /// The other part, and the value that it has to make. If it has a table, it does.
    pub other: (Mask, &'s Number),
    pub op: Op,
    /// Whether the known value comes after the operator.
    traded: bool,
}

impl LastStep<'_> {
    /// What belongs before the operator, and what after it.
    pub fn arranged<T>(&self, known: T, other: T) -> (T, T) {
        arranged(known, other, self.traded)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// Larger subsets get no table, if that can be avoided.
    pub largest_table: usize,
    /// Where many operands will do, as in `0 * x`, whether each is visited or only one.
    pub wants_all: bool,
}

impl Effort {
    /// The size of the largest subsets of so many cards whose tables save more than they cost.
    pub fn largest_table(cards: usize) -> usize {
        cards.saturating_sub(3).max(cards / 2)
    }
}

impl Dp {
    /// Visits each last step, until `visit` finds something.
    pub fn last_steps<T>(
        &self,
        mask: Mask,
        wanted: &Number,
        effort: Effort,
        budget: &Budget,
        mut visit: impl FnMut(LastStep) -> Limited<Option<T>>,
    ) -> Limited<Option<T>> {
        let rules = self.rules();
        if !rules.allows_result(wanted) {
            return Ok(None);
        }
        let mut splits = self.splits(mask, budget)?;
        // A solution may turn up before the largest tables are needed, so those come last.
        let missing = |part: Mask| {
            mask::size(part) <= effort.largest_table && self.memo.recall(part).is_none()
        };
        if mask::size(mask) > Dp::CHEAP_CARDS {
            splits.sort_by_cached_key(|&(left, right)| {
                let cost = |part: Mask| usize::from(missing(part)) * mask::size(part);
                cost(left).max(cost(right))
            });
        }

        for (left, right) in splits {
            let few_is_right = mask::size(right) < mask::size(left);
            let (few, many) = arranged(left, right, few_is_right);
            let is_tabled = mask::size(many) <= effort.largest_table;
            let others = is_tabled.then(|| self.fork(many, budget)).transpose()?;
            for known in self.fork(few, budget)?.positive_first() {
                budget.spend(1)?;
                for (op, traded) in rules
                    .operations()
                    .map(|(op, traded)| (op, traded || (few_is_right && rules.is_in_order())))
                {
                    let fits = |other: &Number| rules.makes(known, (op, traded), other, wanted);
                    let mut operands = match op.undo(known, traded, wanted) {
                        Operand::Among(some) => some,
                        Operand::Any => self.values_that_fit(many, fits, effort, budget)?.into(),
                    };
                    operands.retain(|other| {
                        others.as_ref().is_none_or(|table| table.contains(other)) && fits(other)
                    });
                    for other in &operands {
                        if let Some(found) = visit(LastStep {
                            known: (few, known),
                            other: (many, other),
                            op,
                            traded,
                        })? {
                            return Ok(Some(found));
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    /// A value of a subset that passes a test. Where most do, it needs no large table.
    pub fn some_value(
        &self,
        mask: Mask,
        fits: impl Fn(&Number) -> bool,
        budget: &Budget,
    ) -> Limited<Option<Number>> {
        let effort = Effort { largest_table: 0, wants_all: false };
        Ok(self.values_that_fit(mask, fits, effort, budget)?.pop())
    }

    /// All the values of a subset that pass a test, or just one of them.
    fn values_that_fit(
        &self,
        mask: Mask,
        fits: impl Fn(&Number) -> bool,
        effort: Effort,
        budget: &Budget,
    ) -> Limited<Vec<Number>> {
        if !effort.wants_all && mask::size(mask) > effort.largest_table {
            // Nearly any value will do, so the most even split usually spares the large table.
            if let Some((left, right)) = mask::most_even(self.splits(mask, budget)?) {
                let rights = self.fork(right, budget)?;
                for a in self.fork(left, budget)?.positive_first() {
                    budget.spend(rights.values().len())?;
                    let results =
                        |b| self.rules().ops().filter_map(move |op| self.rules().step(a, op, b));
                    if let Some(found) = rights.positive_first().flat_map(results).find(&fits) {
                        return Ok(vec![found]);
                    }
                }
            }
        }
        let mut found = Vec::new();
        for value in self.fork(mask, budget)?.positive_first() {
            budget.spend_on_chores(1)?;
            found.extend(fits(value).then(|| value.clone()));
            if !effort.wants_all && !found.is_empty() {
                break;
            }
        }
        Ok(found)
    }
}
