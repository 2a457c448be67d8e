//! A list of ascending integers, counted against the budget.

use super::{Selected, Sorted};
use crate::error::Limited;
use crate::game::Number;
use crate::limits::{Budget, Lease};

#[derive(Default)]
pub(crate) struct Listed {
    integers: Vec<i64>,
    lease: Lease,
}

impl Listed {
    /// The selected values that are integers of one word.
    pub fn of(selected: &Selected, budget: &Budget) -> Limited<Listed> {
        let mut listed = Listed::default();
        for index in 0..selected.pieces.pieces() {
            let piece = selected.pieces.clone().piece(index, budget)?;
            piece
                .filter_map(|value| value.to_i64())
                .try_for_each(|integer| listed.push(integer, budget))?;
        }
        Ok(listed)
    }

    pub fn collect(ascending: impl Iterator<Item = i64>, budget: &Budget) -> Limited<Listed> {
        let mut listed = Listed::default();
        ascending.into_iter().try_for_each(|integer| listed.push(integer, budget))?;
        Ok(listed)
    }

    /// These integers and those of another list.
    pub fn with(mut self, other: &Listed, budget: &Budget) -> Limited<Listed> {
        if !other.integers.is_empty() {
            // The sort merges the two runs, in a buffer of its own.
            budget.resize(
                &mut self.lease,
                2 * size_of::<i64>() * (self.integers.len() + other.integers.len()),
            )?;
            self.integers.extend(&other.integers);
            self.integers.sort();
            self.integers.dedup();
        }
        Ok(self)
    }

    pub fn integers(&self) -> &[i64] {
        &self.integers
    }

    pub(crate) fn push(&mut self, integer: i64, budget: &Budget) -> Limited<()> {
        if self.integers.len().is_power_of_two() {
            budget.resize(&mut self.lease, 2 * size_of_val(&self.integers[..]))?;
        }
        self.integers.push(integer);
        Ok(())
    }
}

impl Sorted for Listed {
    fn slots(&self) -> usize {
        self.integers.len()
    }

    fn number(&self, slot: usize) -> Number {
        self.integers[slot].into()
    }
}
