//! A large table at rest. Its small integers lie so close that a bit for each takes less room than
//! a list of those that are there.

use super::WholeTable;
use crate::error::Limited;
use crate::limits::{Budget, Lease};

pub(super) struct Packed {
    has_zero: bool,
    /// A bit for each integer from 0 up.
    words: Vec<u64>,
    /// The larger values, ascending.
    rest: Vec<u32>,
    count: usize,
    pub largest: u64,
    _lease: Lease,
}

impl Packed {
    pub fn of(table: &WholeTable, budget: &Budget) -> Limited<Packed> {
        let values = &table.positives;
        let count = table.positives.len();
        let words_for =
            |dense: usize| values[..dense].last().map_or(0, |&last| last as usize / 64 + 1);
        let bytes =
            |dense: usize| size_of::<u64>() * words_for(dense) + size_of_val(&values[dense..]);
        let dense = (0..=count).step_by(256).min_by_key(|&dense| bytes(dense)).unwrap_or(0);
        let _lease = budget.lease(bytes(dense))?;
        let mut words = vec![0; words_for(dense)];
        values[..dense].iter().for_each(|&value| words[value as usize / 64] |= 1 << (value % 64));
        let has_zero = table.has_zero;
        let largest = table.largest();
        Ok(Packed { has_zero, words, rest: values[dense..].to_vec(), count, largest, _lease })
    }

    pub fn unpacked(&self, budget: &Budget) -> Limited<WholeTable> {
        let _lease = budget.lease(self.count * size_of::<u32>())?;
        let mut positives = Vec::with_capacity(self.count);
        push_set_bits(&self.words, &mut positives);
        positives.extend_from_slice(&self.rest);
        Ok(WholeTable { has_zero: self.has_zero, positives, _lease })
    }
}

/// Appends the places of the set bits.
#[inline]
pub(super) fn push_set_bits(words: &[u64], places: &mut Vec<u32>) {
    for (word, first) in words.iter().zip(0u64..).filter(|(word, _)| **word != 0) {
        let mut rest = *word;
        while rest != 0 {
            places.push(64 * first as u32 + rest.trailing_zeros());
            rest &= rest - 1;
        }
    }
}
