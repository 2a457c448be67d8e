//! The recurrence of [`fork`](crate::dp), on magnitudes in machine words.

use smallvec::SmallVec;

use super::{Magnitude, Memo, Table, Value, combine, slabs};
use crate::dp::mask::{self, Mask};
use crate::error::Limited;
use crate::limits::Budget;

impl<M: Magnitude> Memo<'_, M> {
    /// The values of a subset of the cards, computed once.
    #[inline(always)]
    pub fn table(&self, mask: Mask, budget: &Budget) -> Limited<&Table<M>> {
        match self.recall(mask) {
            Some(table) => Ok(table),
            None => Ok(self.remember(mask, self.fill(mask, budget)?)),
        }
    }

    /// The values of a subset, from those of its parts.
    pub fn fill(&self, mask: Mask, budget: &Budget) -> Limited<Table<M>> {
        if mask::size(mask) == 1 {
            return Ok(self.table_of_leaf(mask));
        }

        let mut parts = SmallVec::<[_; 8]>::new();
        for split in &self.splits(mask) {
            parts.push((self.table(split.few, budget)?, self.table(split.many, budget)?));
        }
        let pairs = parts.iter().map(|(few, many)| few.len() * many.len()).sum();
        if slabs::are_faster(self, pairs) {
            // The loops below, reordered so that a large table is written one slab at a time.
            return slabs::fill(self, mask, budget);
        }

        let mut table = Table::for_pairs(pairs);
        if self.position().is_none() {
            // Symmetric rules need none of the tests in `results`, and small hands feel them.
            let (steps, undoing) = (self.steps(), self.holds_target(mask));
            for (few, many) in parts {
                for a in few.iter() {
                    budget.spend(many.len())?;
                    for b in many.iter() {
                        combine!(&a, &b, undoing, |result| {
                            if let Some(result) = result.allowed(steps) {
                                table.insert(result);
                            }
                        });
                    }
                }
            }
        } else {
            self.results(mask, budget, |result| {
                if let Some(result) = self.filter().apply(result) {
                    table.insert(result);
                }
            })?;
            self.joined(mask, budget, |joined| table.insert_number(&joined, budget))?;
        }
        table.seal(budget)?;
        Ok(table)
    }

    /// Visits the result of each last step of a subset, whether a step may make it or not.
    #[inline(always)]
    pub fn results(
        &self,
        mask: Mask,
        budget: &Budget,
        mut visit: impl FnMut(Value<M>),
    ) -> Limited<()> {
        let undoing = self.holds_target(mask);
        for split in self.splits(mask) {
            let (moves, many) = (self.moves(split), self.table(split.many, budget)?);
            for a in self.table(split.few, budget)?.iter() {
                budget.spend(many.len())?;
                for b in many.iter() {
                    combine!(moves => &a, &b, undoing, |result| visit(result));
                }
            }
            self.extra_results(split, budget, |extra| {
                visit(Value::of(&extra));
                Ok(())
            })?;
        }
        Ok(())
    }
}
