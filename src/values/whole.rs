//! The values of a hand from the tables of whole numbers.

use std::sync::Arc;

use super::{Sorted, Tables};
use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::{Number, Use};
use crate::limits::Budget;
use crate::tables::whole::{Whole, WholeTable};

impl Tables for Whole {
    fn fill_sorted(
        self: Arc<Self>,
        mask: Mask,
        uses: Use,
        budget: &Budget,
    ) -> Limited<Arc<dyn Sorted>> {
        Ok(match uses {
            Use::All => self.table(mask, budget)?,
            Use::Any => Arc::new(self.values(mask, uses, u32::MAX, budget)?),
        })
    }
}

impl Sorted for WholeTable {
    fn slots(&self) -> usize {
        usize::from(self.has_zero) + self.positives.len()
    }

    fn number(&self, slot: usize) -> Number {
        slot.checked_sub(self.has_zero.into()).map_or(0, |place| self.positives[place]).into()
    }
}
