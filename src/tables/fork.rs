//! `fork` again: the recurrence of `dp/fork.rs`, which is best read first, on quicker values.
//!
//! | there | here |
//! |---|---|
//! | a `Number` | a [`Value`]: a magnitude in machine words, with the signs that it can take |
//! | the six operations, one by one | `combine!`, which gives the five magnitudes that they make |
//! | `rules.step` | the [`Operations`](super::Operations) of the operators, and the [`Filter`](super::Filter) of the other rules |
//! | one hash set | that for a small table, and [`slabs`] for a large one |
//! | every pair | in slabs, only one grouping of each sum and product |

use std::sync::Arc;

use super::{
    Magnitude, RESULTS_PER_PAIR, Split, Terms, TunedDp, TunedTable, Value, combine, slabs,
};
use crate::dp::mask::{self, Mask};
use crate::error::Limited;
use crate::game::Use;
use crate::limits::Budget;

impl<M: Magnitude> TunedDp<M> {
    /// The table of a subset. It is filled once, and then remembered.
    #[inline]
    pub fn fork(&self, mask: Mask, budget: &Budget) -> Limited<&Arc<TunedTable<M>>> {
        match self.recall(mask) {
            Some(table) => Ok(table),
            None => Ok(self.remember(mask, self.fill(mask, Terms::Any, budget)?)),
        }
    }

    /// The same for a table that is needed once, and is too large to keep.
    pub fn fork_without_keeping(
        &self,
        mask: Mask,
        terms: Terms,
        budget: &Budget,
    ) -> Limited<Arc<TunedTable<M>>> {
        self.recall(mask).cloned().map_or_else(|| self.fill(mask, terms, budget), Ok)
    }

    /// The `terms` are those of a table that comes out sorted.
    fn fill(&self, mask: Mask, terms: Terms, budget: &Budget) -> Limited<Arc<TunedTable<M>>> {
        if mask::size(mask) == 1 {
            let mut table = TunedTable::for_pairs(1);
            table.insert(Value::of(self.leaf(mask)));
            return Ok(table.into());
        }

        budget.check_before_splitting(mask::size(mask))?;
        let mut pairs = 0;
        for &split in &self.splits(mask) {
            pairs += self.pairs_of(split, budget)?;
        }
        if slabs::are_faster::<M>(pairs) {
            // The loops of `for_each_result`, reordered so that a large table is written one slab at
            // a time. The splits and each `a` are in `recipe.rs`, and each `b` is in `stream.rs`.
            return Ok(slabs::fill(self, mask, Use::All, terms, budget)?.into());
        }

        if terms == Terms::Lowest && M::HOLDS_FRACTIONS {
            // A table that is only to be read needs no hashing, as sorting it merges the repeats.
            let mut values = Vec::with_capacity(RESULTS_PER_PAIR * pairs);
            self.for_each_allowed(mask, budget, |result| values.push(result))?;
            let mut joined = TunedTable::<M>::for_pairs(2);
            self.joined(mask, budget, |number| joined.insert_number(&number, budget))?;
            values.extend(joined.iter());
            return Ok(TunedTable::sorted_from(&values, terms, budget)?.into());
        }

        let mut table = TunedTable::for_pairs(pairs);
        self.for_each_allowed(
            mask,
            budget,
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            |result| table.insert(result),
        )?;
        // Some rules let 1 and 2 be written as 12.
        self.joined(mask, budget, |joined| table.insert_number(&joined, budget))?;
        table.seal(budget)?;
        Ok(table.into())
    }

    /// Visits each result that a step may make.
    #[inline(always)]
    fn for_each_allowed(
        &self,
        mask: Mask,
        budget: &Budget,
        mut visit: impl FnMut(Value<M>),
    ) -> Limited<()> {
        let filter = self.filter().clone();
        self.for_each_result(
            mask,
            budget,
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            |result| {
                if let Some(result) = filter.apply(result) {
                    visit(result);
                }
            },
        )
    }

    /// How many pairs of values a split has. This fills the tables of its parts.
    #[inline]
    pub fn pairs_of(&self, split: Split, budget: &Budget) -> Limited<usize> {
        Ok(self.fork(split.few, budget)?.len() * self.fork(split.many, budget)?.len())
    }

    /// The search forks into every split, and combines each value of one part with each value of the
    /// other. This visits each result, whether a step may make it or not.
    #[inline]
    pub fn for_each_result(
        &self,
        mask: Mask,
        budget: &Budget,
        mut visit: impl FnMut(Value<M>),
    ) -> Limited<()> {
        // Only the probe has the target among the leaves.
        let is_undoing = self.holds_target(mask);
        for &split in &self.splits(mask) {
            let operations = self.operations(split);
            let few = self.fork(split.few, budget)?;
            let many = self.fork(split.many, budget)?;
            for a in few.iter() {
                budget.spend(many.len())?;
                for b in many.iter() {
                    combine!(operations => &a, &b, is_undoing, |result| visit(result));
                }
            }
            // Powers are not among the five.
            self.extra_results(split, budget, &mut |extra| {
                visit(Value::of(&extra));
                Ok(())
            })?;
        }
        Ok(())
    }
}
