//! Stored values in ascending order, whichever kind of table holds them.

use std::ops::Range;

use super::Selection;
use crate::game::Number;
use crate::tables::count_while;

/// Ascending *slots*, each for one number. A slot is empty if the cards do not make its number.
pub(crate) trait Sorted: Send + Sync {
    fn slots(&self) -> usize;
    fn number(&self, slot: usize) -> Number;

    /// Whether a slot is filled, and with an integer if only those are wanted.
    fn holds(&self, slot: usize, integers_only: bool) -> bool {
        !integers_only || self.number(slot).is_integer()
    }

    /// How many slots are filled.
    fn count(&self) -> usize {
        self.slots()
    }

    /// How many of the numbers are selected.
    fn count_of(&self, selection: &Selection) -> usize {
        let held = self.between(selection).filter(|&slot| self.holds(slot, selection.integers));
        if *selection == Selection::all() { self.count() } else { held.count() }
    }

    fn contains(&self, number: &Number) -> bool {
        let slot = count_while(self.slots(), |slot| self.number(slot) < *number);
        slot < self.slots() && self.number(slot) == *number
    }

    /// The slots between the ends of a selection.
    fn between(&self, ends: &Selection) -> Range<usize> {
        let below = |min: &Number| count_while(self.slots(), |slot| self.number(slot) < *min);
        let up_to = |max: &Number| count_while(self.slots(), |slot| self.number(slot) <= *max);
        ends.min.as_ref().map_or(0, below)..ends.max.as_ref().map_or(self.slots(), up_to)
    }

    /// The numbers that some slots hold. A dynamic call for each would cost more than making it.
    fn read(&self, slots: Range<usize>, integers_only: bool) -> Vec<Number> {
        slots
            .filter(|&slot| self.holds(slot, integers_only))
            .map(|slot| self.number(slot))
            .collect()
    }
}
