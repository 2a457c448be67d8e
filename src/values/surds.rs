//! The values of a hand from the tables of surds.

use std::sync::Arc;

use super::{Sorted, Tables};
use crate::dp::ValueSet;
use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::Use;
use crate::limits::Budget;
use crate::surds::Store;

impl Tables for Store {
    fn fill_sorted(
        self: Arc<Self>,
        mask: Mask,
        uses: Use,
        budget: &Budget,
    ) -> Limited<Arc<dyn Sorted>> {
        let mut values = ValueSet::new(budget);
        for subset in self.runs().usable(mask, uses)? {
            self.rationals(subset, budget, |value| values.add(value))?;
        }
        Ok(Arc::new(values.into_table()?))
    }
}
