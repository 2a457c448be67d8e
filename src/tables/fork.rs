//! The recurrence of [`fork`](crate::dp), on magnitudes in machine words.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Magnitude, TunedDp, TunedTable, Value, combine, slabs};
use crate::dp::mask::{self, Mask};
use crate::error::Limited;
use crate::game::Use;
use crate::limits::Budget;

impl<M: Magnitude> TunedDp<M> {
    /// The values of a subset of the cards, computed once.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn fork(&self, mask: Mask, budget: &Budget) -> Limited<&Arc<TunedTable<M>>> {
        match self.recall(mask) {
            Some(table) => Ok(table),
            None => Ok(self.remember(mask, self.fill(mask, budget)?.into())),
        }
    }

    /// The same, but the memo does not keep a table that it lacks.
    pub fn fork_without_keeping(&self, mask: Mask, budget: &Budget) -> Limited<Arc<TunedTable<M>>> {
        self.recall(mask).cloned().map_or_else(|| Ok(self.fill(mask, budget)?.into()), Ok)
    }

    /// The values of a subset, from those of its parts.
    fn fill(&self, mask: Mask, budget: &Budget) -> Limited<TunedTable<M>> {
        if mask::size(mask) == 1 {
            let mut table = TunedTable::for_pairs(1);
            table.insert(Value::of(self.leaf(mask)));
            return Ok(table);
        }

        if self.position().is_some() {
            return self.fill_under_any_rules(mask, budget);
        }

        let mut splits = SmallVec::<[_; 8]>::new();
        for (few, many) in self.runs().splits(mask) {
            splits.push((self.fork(few, budget)?, self.fork(many, budget)?));
        }
        let pairs = splits.iter().map(|(few, many)| few.len() * many.len()).sum();
        if slabs::are_faster::<M>(pairs) {
            // The loop below, reordered so that a large table is written one slab at a time.
            return slabs::fill(self, mask, Use::All, budget);
        }

        let (steps, undoing) = (self.steps(), self.holds_target(mask));
        let mut table = TunedTable::for_pairs(pairs);
        for (few, many) in splits {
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
        table.seal(budget)?;
        Ok(table)
    }

    /// The same with the tests that only the further rules need, and that small hands would feel.
    #[inline(never)]
    fn fill_under_any_rules(&self, mask: Mask, budget: &Budget) -> Limited<TunedTable<M>> {
        budget.check_before_splitting(mask::size(mask))?;
        let mut pairs = 0;
        for split in &self.splits(mask) {
            pairs += self.fork(split.few, budget)?.len() * self.fork(split.many, budget)?.len();
        }
        if slabs::are_faster::<M>(pairs) {
            return slabs::fill(self, mask, Use::All, budget);
        }
        let mut table = TunedTable::for_pairs(pairs);
        self.results(mask, budget, |result| {
            if let Some(result) = self.filter().apply(result) {
                table.insert(result);
            }
        })?;
        self.joined(mask, budget, |joined| table.insert_number(&joined, budget))?;
        table.seal(budget)?;
        Ok(table)
    }

    /// Visits the result of each last step of a subset, whether a step may make it or not.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn results(
        &self,
        mask: Mask,
        budget: &Budget,
        mut visit: impl FnMut(Value<M>),
    ) -> Limited<()> {
        let undoing = self.holds_target(mask);
        for &split in &self.splits(mask) {
            let (moves, many) = (self.moves(split), self.fork(split.many, budget)?);
            for a in self.fork(split.few, budget)?.iter() {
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
