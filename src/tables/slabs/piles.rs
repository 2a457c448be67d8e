//! Many streams make a slab too large for the cache, so it is dealt into piles by key first.

use fearless_simd::{Level, dispatch};

use crate::error::Limited;
use crate::limits::{Budget, Lease};
use crate::tables::{Magnitude, Value};

/// The bits of a key ascend with it, so the piles do too.
pub(super) struct Piles<M> {
    piles: Vec<Vec<Value<M>>>,
    /// A pile holds the keys whose bits, counted from `low`, are equal above this shift.
    shift: u32,
    low: u64,
    keys: Vec<u64>,
    lease: Lease,
}

fn bits(magnitude: &impl Magnitude) -> u64 {
    magnitude.key().to_bits()
}

impl<M: Magnitude> Piles<M> {
    pub fn for_slabs_of(size: usize) -> Self {
        /// The cache holds a slab of up to so many times the ideal size.
        const FEWEST_PILES: usize = 4;
        // Dealing takes one more key for each result, which is dear for big numbers.
        let deals = size >= FEWEST_PILES * M::SLAB_SIZE && !std::mem::needs_drop::<M>();
        let count = if deals { (2 * size / M::SLAB_SIZE).next_power_of_two() } else { 1 };
        let piles = vec![Vec::new(); count];
        let keys = Vec::new();
        Piles { piles, shift: 0, low: 0, keys, lease: Lease::default() }
    }

    /// Spreads the piles between the ends of a slab. One with an open end fills only the first.
    pub fn spread(&mut self, ends: Option<(&M, &M)>) {
        (self.low, self.shift) = match ends {
            Some((low, high)) if self.piles.len() > 1 => {
                let span_bits = u64::BITS - (bits(high) - bits(low)).leading_zeros();
                (bits(low), span_bits.saturating_sub(self.piles.len().ilog2()))
            }
            _ => (0, u64::BITS - 1),
        };
    }

    /// Moves each value to its pile.
    pub fn deal(&mut self, values: &mut Vec<Value<M>>) {
        let Piles { piles, keys, low, shift, .. } = self;
        if let [only] = &mut piles[..] {
            return only.append(values);
        }
        keys.resize(values.len(), 0);
        dispatch!(Level::new(), _ => for (key, value) in keys.iter_mut().zip(&*values) {
            *key = bits(&value.magnitude);
        });
        let piles = &mut piles[..];
        let low = *low;
        let shift = *shift;
        for (value, key) in values.drain(..).zip(keys) {
            piles[((*key - low) >> shift) as usize].push(value);
        }
    }

    /// The piles that have values, ascending.
    pub fn each(&mut self, budget: &Budget) -> Limited<impl Iterator<Item = &mut Vec<Value<M>>>> {
        let room: usize = self.piles.iter().map(Vec::capacity).sum();
        budget.resize(&mut self.lease, room * size_of::<Value<M>>())?;
        Ok(self.piles.iter_mut().filter(|pile| !pile.is_empty()))
    }
}
