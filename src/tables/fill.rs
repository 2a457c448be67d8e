//! The recurrence of [`fork`](crate::dp), on magnitudes in machine words.

use smallvec::SmallVec;

use super::{Magnitude, Memo, Table, combine, slabs};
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

        let mut splits = SmallVec::<[_; 8]>::new();
        for (left, right) in self.runs().splits(mask) {
            splits.push((self.table(left, budget)?, self.table(right, budget)?));
        }

        let (steps, undoing) = (self.steps(), self.holds_target(mask));
        let pairs = splits.iter().map(|(left, right)| left.len() * right.len()).sum();
        if slabs::are_faster::<M>(pairs) {
            // The loop below, reordered so that a large table is written one slab at a time.
            return slabs::fill(self, mask, budget);
        }

        let mut table = Table::for_pairs(pairs);
        for (left, right) in splits {
            for a in left.iter() {
                budget.spend(right.len())?;
                for b in right.iter() {
                    combine!(&a, &b, undoing, |result| {
                        if let Some(result) = result.allowed(steps) {
                            table.insert(result);
                        }
                    });
                }
            }
        }
        table.seal(budget)?;
        Ok(table)
    }
}
