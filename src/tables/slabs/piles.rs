//! Many streams make a slab too large for the cache, so it is dealt into piles by key first.

use std::ops::RangeInclusive;

use fearless_simd::{Level, dispatch};

use super::stream::Stream;
use crate::error::Limited;
use crate::game::Steps;
use crate::limits::{Budget, Lease};
use crate::tables::{Magnitude, Value};

/// The bits of a key ascend with it, so the piles do too.
pub(super) struct Piles<M> {
    piles: Vec<Vec<Value<M>>>,
    /// A pile holds the keys whose bits, counted from `low`, are equal above this shift. The first
    /// and the last also hold all that lies beyond.
    shift: u32,
    low: u64,
    /// The results of short streams wait here, so that their keys are worked out in vector lanes.
    waiting: Vec<Value<M>>,
    pile_of_each: Vec<u32>,
    lease: Lease,
}

impl<M: Magnitude> Piles<M> {
    pub fn for_slabs_of(size: usize) -> Self {
        // Dealing takes one more key for each result, which is dear for big numbers.
        let is_dear = std::mem::needs_drop::<M>();
        let count = if is_dear { 1 } else { (size / M::PILE_SIZE).next_power_of_two() };
        Piles {
            piles: vec![Vec::new(); count],
            shift: 0,
            low: 0,
            waiting: Vec::new(),
            pile_of_each: Vec::new(),
            lease: Lease::default(),
        }
    }

    /// Empties the piles, and spreads them over the keys that most of a slab has.
    pub fn spread(&mut self, keys: RangeInclusive<f64>) {
        self.piles.iter_mut().for_each(Vec::clear);
        self.low = keys.start().to_bits();
        let span_bits = u64::BITS - (keys.end().to_bits() - self.low).leading_zeros();
        self.shift = span_bits.saturating_sub(self.piles.len().ilog2());
    }

    /// Adds the results of a stream, as far as they pass a filter.
    #[inline]
    pub fn add(&mut self, mut stream: Stream<M>, filter: Option<Steps>) {
        /// Finding where a pile ends takes as long as dealing so many results.
        const LONG_RUN: usize = 12;
        const MOST_WAITING: usize = 1024;
        let last = self.piles.len() - 1;
        if stream.len() < LONG_RUN * last {
            stream.copy_to(&mut self.waiting, filter);
            if self.waiting.len() >= MOST_WAITING {
                self.deal_waiting();
            }
            return;
        }
        // A long stream is in order already, so it is cut where the piles end.
        for (pile, values) in self.piles[..last].iter_mut().enumerate() {
            let end = self.low + ((pile as u64 + 1) << self.shift);
            let end = f64::from_bits(end.min(f64::INFINITY.to_bits()));
            stream.split_off_below_key(end).copy_to(values, filter);
        }
        stream.copy_to(&mut self.piles[last], filter);
    }

    fn deal_waiting(&mut self) {
        let Piles { piles, waiting, pile_of_each, low, shift, .. } = self;
        let low = *low as i64;
        let shift = *shift;
        let last = piles.len() as i64 - 1;
        pile_of_each.resize(waiting.len(), 0);
        dispatch!(Level::new(), _ => for (pile, value) in pile_of_each.iter_mut().zip(&*waiting) {
            let above = (value.magnitude.key().to_bits() as i64 - low).max(0) as u64;
            *pile = ((above >> shift) as i64).min(last) as u32;
        });
        let piles = &mut piles[..];
        for (value, &pile) in waiting.drain(..).zip(&*pile_of_each) {
            piles[pile as usize].push(value);
        }
    }

    /// The piles, ascending.
    pub fn each(&mut self, budget: &Budget) -> Limited<&[Vec<Value<M>>]> {
        self.deal_waiting();
        let room: usize = self.piles.iter().map(Vec::capacity).sum();
        let heap: usize =
            self.piles.iter().flatten().map(|value| value.magnitude.heap_bytes()).sum();
        // The distinct values will take up to as much again.
        budget.resize(&mut self.lease, 2 * room * size_of::<Value<M>>() + heap)?;
        Ok(&self.piles)
    }
}
