//! Which targets of a range a hand reaches: its last step, marked and not stored.

use std::ops::RangeInclusive;

use super::magnitude::Magnitude;
use super::table::Table;
use super::value::{Signs, Value, combine};
use crate::rules::Steps;

/// A flag for each target of a range.
pub(crate) struct Hits {
    low: i64,
    /// One more flag takes all the misses, so that marking needs no branch.
    flags: Vec<bool>,
}

impl Hits {
    pub fn new(targets: &RangeInclusive<i64>) -> Hits {
        let count = targets.end().abs_diff(*targets.start()) as usize + 1;
        Hits { low: *targets.start(), flags: vec![false; count + 1] }
    }

    pub fn flags(&mut self) -> &mut [bool] {
        let count = self.flags.len() - 1;
        &mut self.flags[..count]
    }

    /// Marks the values of a table.
    pub fn mark_table<M: Magnitude>(&mut self, table: &Table<M>) {
        table.iter().for_each(|value| self.mark(&value));
    }

    #[inline(always)]
    fn mark<M: Magnitude>(&mut self, value: &Value<M>) {
        let Some(magnitude) = value.magnitude.to_u64() else { return };
        let misses = self.flags.len() - 1;
        let mut mark = |number: i128| {
            let place = usize::try_from(number - i128::from(self.low)).unwrap_or(misses);
            self.flags[place.min(misses)] = true;
        };
        if value.signs.meets(Signs::PLUS) {
            mark(magnitude.into());
        }
        if value.signs.meets(Signs::MINUS) {
            mark(-i128::from(magnitude));
        }
    }

    /// Marks all that one step makes of two tables.
    pub fn mark_steps<M: Magnitude>(&mut self, few: &Table<M>, many: &Table<M>, steps: Steps) {
        for a in few.iter() {
            for b in many.iter() {
                combine(
                    &a,
                    &b,
                    false,
                    #[inline(always)]
                    |result| {
                        if let Some(result) = result.allowed(steps) {
                            self.mark(&result);
                        }
                    },
                );
            }
        }
    }
}
