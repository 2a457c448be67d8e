//! The values of a hand from the plain `fork`.

use std::ops::Range;
use std::sync::Arc;

use super::tables::{Sorted, Tables};
use crate::dp::mask::Mask;
use crate::dp::{Dp, Table, ValueSet};
use crate::error::Limited;
use crate::game::{Exact, Number, Surd, Use};
use crate::limits::Budget;

impl Tables for Dp {
    fn sorted(self: Arc<Self>, mask: Mask, uses: Use, budget: &Budget) -> Limited<Arc<dyn Sorted>> {
        if uses == Use::All {
            Ok(self.fork(mask, budget)?)
        } else {
            rationals(&self, mask, uses, budget)
        }
    }
}

impl Tables for Dp<Surd> {
    fn sorted(self: Arc<Self>, mask: Mask, uses: Use, budget: &Budget) -> Limited<Arc<dyn Sorted>> {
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
    fn count(&self) -> usize {
        self.values().len()
    }

    fn contains(&self, number: &Number) -> bool {
        Table::contains(self, number)
    }

    fn neighbours(&self, target: &Number) -> Vec<Number> {
        let (below, above) =
            self.values().split_at(self.values().partition_point(|held| held < target));
        below.last().into_iter().chain(above.first()).cloned().collect()
    }

    fn slots(&self) -> usize {
        self.count()
    }

    fn next(
        &self,
        slots: &mut Range<usize>,
        integers_only: bool,
        from_back: bool,
    ) -> Option<Number> {
        let wanted = |slot: usize| {
            Some(&self.values()[slot]).filter(|value| !integers_only || value.is_integer())
        };
        if from_back { slots.rev().find_map(wanted) } else { slots.find_map(wanted) }.cloned()
    }
}
