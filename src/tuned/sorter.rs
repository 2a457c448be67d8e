//! Sorts a batch of candidates and merges its repeats, with hardly a branch to mispredict.
//!
//! A radix sort on the leading bits of the float keys does nearly all of the ordering. Exact
//! comparisons then check it, finish it where keys tie, and decide what is a repeat.

use super::{Magnitude, Signs, Value};
use crate::error::{Limit, Limited};
use crate::limits::{Budget, Lease};

/// An entry of the order is a candidate's rank, followed by its place in these low bits.
const PLACE_BITS: u32 = 28;
/// Two radix passes sort the leading bits of the ranks.
const DIGIT_BITS: u32 = 10;
const DIGIT_SHIFTS: [u32; 2] = [u64::BITS - 2 * DIGIT_BITS, u64::BITS - DIGIT_BITS];

/// What a candidate takes in `order`, `spare`, `signs` and `merged_signs`.
const BYTES_BESIDE_MAGNITUDE: usize = 2 * size_of::<u64>() + 2 * size_of::<Signs>();

/// A batch of candidates. Its buffers serve one batch after another.
pub(super) struct Sorter<M> {
    magnitudes: Vec<M>,
    signs: Vec<Signs>,
    order: Vec<u64>,
    spare: Vec<u64>,
    merged_signs: Vec<Signs>,
    lease: Lease,
}

#[inline(always)]
fn place(entry: u64) -> usize {
    (entry & ((1 << PLACE_BITS) - 1)) as usize
}

#[inline(always)]
fn digit(entry: u64, shift: u32) -> usize {
    (entry >> shift) as usize & ((1 << DIGIT_BITS) - 1)
}

impl<M: Magnitude> Sorter<M> {
    pub fn new() -> Self {
        Sorter {
            magnitudes: Vec::new(),
            signs: Vec::new(),
            order: Vec::new(),
            spare: Vec::new(),
            merged_signs: Vec::new(),
            lease: Lease::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.signs.len()
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value<M>) {
        self.magnitudes.push(value.magnitude);
        self.signs.push(value.signs);
    }

    pub fn clear(&mut self) {
        self.magnitudes.clear();
        self.signs.clear();
    }

    /// Makes these the batch, and leaves the vector empty.
    pub fn refill(&mut self, values: &mut Vec<Value<M>>) {
        self.clear();
        self.signs.extend(values.iter().map(|value| value.signs));
        self.magnitudes.extend(values.drain(..).map(|value| value.magnitude));
    }

    /// The batch's distinct magnitudes, ascending, and their signs.
    pub fn distinct(
        &mut self,
        budget: &Budget,
    ) -> Limited<(impl ExactSizeIterator<Item = &M> + Clone, &[Signs])> {
        let heap: usize = self.magnitudes.iter().map(M::heap_bytes).sum();
        let bytes = heap + self.len() * (size_of::<M>() + BYTES_BESIDE_MAGNITUDE);
        budget.resize(&mut self.lease, bytes)?;
        if self.len() >> PLACE_BITS != 0 {
            return Err(Limit::Memory);
        }
        self.sort_by_rank(budget)?;
        let count = loop {
            match self.merge_repeats(budget)? {
                Some(count) => break count,
                None => self.settle_ties(budget)?,
            }
        };
        let magnitudes = self.spare[..count].iter().map(|&entry| &self.magnitudes[place(entry)]);
        Ok((magnitudes, &self.merged_signs[..count]))
    }

    /// The bits of a non-negative float ascend with it. A rank is their leading part, counted
    /// from the batch's lowest key.
    fn sort_by_rank(&mut self, budget: &Budget) -> Limited<()> {
        self.order.resize(self.magnitudes.len(), 0);
        let (mut low, mut high, batch) = (u64::MAX, 0, M::VALUES_PER_CHECK);
        for (entries, magnitudes) in self.order.chunks_mut(batch).zip(self.magnitudes.chunks(batch))
        {
            budget.check()?;
            for (entry, magnitude) in entries.iter_mut().zip(magnitudes) {
                let bits = magnitude.key().to_bits();
                (*entry, low, high) = (bits, low.min(bits), high.max(bits));
            }
        }
        let shift = (high.wrapping_sub(low) | 1).leading_zeros();
        let mut starts = [[0u32; 1 << DIGIT_BITS]; 2];
        for (entry, index) in self.order.iter_mut().zip(0..) {
            let ranked = (*entry - low) << shift >> PLACE_BITS << PLACE_BITS | index;
            starts[0][digit(ranked, DIGIT_SHIFTS[0])] += 1;
            starts[1][digit(ranked, DIGIT_SHIFTS[1])] += 1;
            *entry = ranked;
        }
        self.spare.resize(self.order.len(), 0);
        for (starts, shift) in starts.iter_mut().zip(DIGIT_SHIFTS) {
            starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
            let spare = self.spare.as_mut_slice();
            for &entry in &self.order {
                let start = &mut starts[digit(entry, shift)];
                let at = *start;
                (spare[at as usize], *start) = (entry, at + 1);
            }
            std::mem::swap(&mut self.order, &mut self.spare);
        }

        let (order, mut next) = (self.order.as_mut_slice(), 0);
        while let Some(offset) = order[next..].windows(2).position(|pair| pair[1] < pair[0]) {
            let (before, after) = order.split_at(next + offset + 1);
            let ties = |entry: &&u64| (*entry ^ after[0]) >> DIGIT_SHIFTS[0] == 0;
            let start = before.len() - before.iter().rev().take_while(ties).count();
            next = before.len() + after.iter().take_while(ties).count();
            order[start..next].sort_unstable();
        }
        Ok(())
    }

    /// Copies one entry for each magnitude to `spare`, and counts them. `None` if the order turns
    /// out not to be exact yet.
    fn merge_repeats(&mut self, budget: &Budget) -> Limited<Option<usize>> {
        let Some(&first) = self.order.first() else { return Ok(Some(0)) };
        self.merged_signs.resize(self.order.len(), Signs::NONE);
        let (magnitudes, signs) = (self.magnitudes.as_slice(), self.signs.as_slice());
        let (kept, kept_signs) = (self.spare.as_mut_slice(), self.merged_signs.as_mut_slice());
        let (mut last, mut merged, mut previous) = (0, Signs::NONE, &magnitudes[place(first)]);
        for batch in self.order.chunks(M::VALUES_PER_CHECK) {
            budget.check()?;
            for &entry in batch {
                let magnitude = &magnitudes[place(entry)];
                let step = magnitude.cmp(previous);
                if step.is_lt() {
                    return Ok(None);
                }
                // A repeat overwrites its twin, with the signs of both.
                last += usize::from(step.is_ne());
                merged = signs[place(entry)] | merged.when(step.is_eq());
                (kept[last], kept_signs[last], previous) = (entry, merged, magnitude);
            }
        }
        Ok(Some(last + 1))
    }

    fn settle_ties(&mut self, budget: &Budget) -> Limited<()> {
        let runs = self.order.chunk_by_mut(|a, b| (a ^ b) >> PLACE_BITS == 0);
        let exactly =
            |a: &u64, b: &u64| self.magnitudes[place(*a)].cmp(&self.magnitudes[place(*b)]);
        runs.filter(|run| run.len() > 1).try_for_each(|run| budget.sort(run, &exactly))
    }
}
