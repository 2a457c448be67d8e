//! From a value back to an expression that makes it.
//!
//! Tables hold no expressions. To see how 3, 4 and 6 make 18, take a split, such as 6 with 3 and 4,
//! and undo each operation: 3 and 4 would have to make 12, 24, -12, 3, 108 or 1/3. Their table has
//! 12, and that is retraced in the same way. So one target never needs the last, largest table.
//! Where the table of a part would cost too much as well, all six values are retraced without it.

use hashbrown::HashSet;

use super::mask::{self, Mask};
use super::{Dp, Effort};
use crate::error::Limited;
use crate::game::{Expr, Number};
use crate::limits::{Budget, Lease};

/// A search for expressions, which remembers where it has failed.
pub(crate) struct Retracer<'r> {
    dp: &'r Dp,
    /// Larger subsets get no table.
    largest_table: usize,
    dead_ends: HashSet<(Mask, Number)>,
    heap_bytes: usize,
    budget: &'r Budget<'r>,
    lease: Lease,
}

impl Dp {
    /// An expression for a value from all the cards, or from as few as the rules allow. It fills
    /// the table of every part that it looks at.
    pub fn expression(&self, wanted: &Number, budget: &Budget) -> Limited<Option<Expr>> {
        let mut retracer = Retracer::new(self, usize::MAX, budget);
        for subset in self.runs().usable(self.all(), self.rules().uses())? {
            if self.memo.recall(subset).is_none_or(|table| table.contains(wanted))
                && let Some(found) = retracer.retrace(subset, wanted)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}

impl<'r> Retracer<'r> {
    /// Searching fewer cards again is quicker than remembering them.
    const REMEMBERED_CARDS: usize = 4;

    /// With the tables that pay for subsets of so many cards.
    pub fn for_cards(dp: &'r Dp, cards: usize, budget: &'r Budget) -> Self {
        Retracer::new(dp, Effort::largest_table(cards), budget)
    }

    fn new(dp: &'r Dp, largest_table: usize, budget: &'r Budget) -> Self {
        Retracer {
            dp,
            largest_table,
            dead_ends: HashSet::new(),
            heap_bytes: 0,
            budget,
            lease: Lease::default(),
        }
    }

    /// An expression for a value from all the cards of a subset, or a proof that there is none.
    pub fn retrace(&mut self, mask: Mask, wanted: &Number) -> Limited<Option<Expr>> {
        let dp = self.dp;
        let budget = self.budget;
        let standing = dp.as_it_stands(mask, wanted, budget)?;
        if standing.is_some() || self.dead_ends.contains(&(mask, wanted.clone())) {
            return Ok(standing);
        }
        let effort = Effort { largest_table: self.largest_table, wants_all: false };
        let found = dp.last_steps(mask, wanted, effort, budget, |step| {
            let Some(other) = self.retrace(step.other.0, step.other.1)? else { return Ok(None) };
            let known = self.retrace(step.known.0, step.known.1)?;
            Ok(known
                .map(|known| step.arranged(known, other))
                .map(|(left, right)| left.join(step.op, right)))
        })?;
        if found.is_none() && mask != dp.all() && mask::size(mask) >= Self::REMEMBERED_CARDS {
            self.dead_ends.insert((mask, wanted.clone()));
            self.heap_bytes += wanted.heap_bytes();
            // The set doubles when it grows.
            budget
                .resize(&mut self.lease, 3 * self.dead_ends.allocation_size() + self.heap_bytes)?;
        }
        Ok(found)
    }
}
