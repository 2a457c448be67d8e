//! The values of a hand from the tables of whole numbers.

use std::ops::Range;
use std::sync::Arc;

use super::tables::{Sorted, Tables};
use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::{Number, Use};
use crate::limits::Budget;
use crate::tables::whole::{Whole, WholeTable};

impl Tables for Whole {
    fn sorted(self: Arc<Self>, mask: Mask, uses: Use, budget: &Budget) -> Limited<Arc<dyn Sorted>> {
        Ok(match uses {
            Use::All => self.table(mask, budget)?,
            Use::Any => Arc::new(self.values(mask, uses, u32::MAX, budget)?),
        })
    }
}

impl Sorted for WholeTable {
    fn count(&self) -> usize {
        usize::from(self.has_zero) + self.positives.len()
    }

    fn contains(&self, number: &Number) -> bool {
        number.try_into().is_ok_and(|value| WholeTable::contains(self, value))
    }

    fn neighbours(&self, target: &Number) -> Vec<Number> {
        let split = self.positives.partition_point(|held| Number::from(held) < *target);
        let (below, above) = self.positives.split_at(split);
        let zero = self.has_zero.then_some(&0);
        [zero, below.last(), above.first()].into_iter().flatten().map(Number::from).collect()
    }

    fn slots(&self) -> usize {
        self.count()
    }

    fn next(
        &self,
        slots: &mut Range<usize>,
        _integers_only: bool,
        from_back: bool,
    ) -> Option<Number> {
        let slot = if from_back { slots.next_back() } else { slots.next() }?;
        Some(slot.checked_sub(self.has_zero.into()).map_or(0, |place| self.positives[place]).into())
    }
}
