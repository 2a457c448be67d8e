//! The values of a hand from the plain `fork`.

use std::sync::Arc;

use super::{Sorted, Tables};
use crate::dp::mask::Mask;
use crate::dp::{Dp, Table, ValueSet};
use crate::error::Limited;
use crate::game::{Exact, Number, Surd, Use};
use crate::limits::Budget;

impl Tables for Dp {
    fn fill_sorted(
        self: Arc<Self>,
        mask: Mask,
        uses: Use,
        budget: &Budget,
    ) -> Limited<Arc<dyn Sorted>> {
        if uses == Use::All {
            Ok(self.fork(mask, budget)?)
        } else {
            rationals(&self, mask, uses, budget)
        }
    }
}

impl Tables for Dp<Surd> {
    fn fill_sorted(
        self: Arc<Self>,
        mask: Mask,
        uses: Use,
        budget: &Budget,
    ) -> Limited<Arc<dyn Sorted>> {
        rationals(&self, mask, uses, budget)
    }
}

/// The rational values of all the subsets that may be used.
fn rationals<V: Exact>(
    dp: &Dp<V>,
    mask: Mask,
    uses: Use,
    budget: &Budget,
) -> Limited<Arc<dyn Sorted>> {
    let mut union = ValueSet::new(budget);
    for subset in dp.runs().usable(mask, uses)? {
        for value in dp.fork(subset, budget)?.iter() {
            if let (number, 0) = value.parts() {
                union.add(number.clone())?;
            }
        }
    }
    Ok(Arc::new(union.into_table()?))
}

impl Sorted for Table {
    fn slots(&self) -> usize {
        self.values().len()
    }

    fn number(&self, slot: usize) -> Number {
        self.values()[slot].clone()
    }
}
