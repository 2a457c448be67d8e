//! Sorts a batch of candidates and merges its repeats, with hardly a branch to mispredict.
//!
//! A radix sort on the leading bits of the float keys does nearly all of the ordering. Rounding
//! keeps order, so only where those bits tie do exact comparisons have to decide.

use fearless_simd::{Level, dispatch};

use super::{Magnitude, Signs, Value};
use crate::error::{Limit, Limited};
use crate::limits::{Budget, Lease};

/// An entry of the order is a candidate's rank, followed by its place in these low bits.
const PLACE_BITS: u32 = 28;
/// Two radix passes sort the leading bits of the ranks.
const DIGIT_BITS: u32 = 10;
const DIGIT_SHIFTS: [u32; 2] = [u64::BITS - 2 * DIGIT_BITS, u64::BITS - DIGIT_BITS];

/// What a candidate takes in `order`, `spare`, `ties`, `signs` and `merged_signs`.
const BYTES_BESIDE_MAGNITUDE: usize = 3 * size_of::<u64>() + 2 * size_of::<Signs>();

/// A batch of candidates. Its buffers serve one batch after another.
pub(super) struct Sorter<M> {
    magnitudes: Vec<M>,
    signs: Vec<Signs>,
    order: Vec<u64>,
    spare: Vec<u64>,
    /// For each repeat, where its twin is in `spare`, and its own place.
    ties: Vec<[u32; 2]>,
    merged_signs: Vec<Signs>,
    lease: Lease,
}

#[inline(always)]
fn place(entry: u64) -> usize {
    (entry & ((1 << PLACE_BITS) - 1)) as usize
}

#[inline(always)]
fn have_one_rank(a: u64, b: u64) -> bool {
    (a ^ b) >> PLACE_BITS == 0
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
            ties: Vec::new(),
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

    /// Makes these the batch, and leaves the vector empty.
    pub fn refill(&mut self, values: &mut Vec<Value<M>>) {
        self.magnitudes.clear();
        self.signs.clear();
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
        dispatch!(Level::new(), _ => self.rank(budget))?;
        self.sort_by_rank();
        let count = loop {
            match self.merge_repeats(budget)? {
                Some(count) => break count,
                None => self.settle_ties(budget)?,
            }
        };
        let magnitudes = self.spare[..count].iter().map(|&entry| &self.magnitudes[place(entry)]);
        Ok((magnitudes, &self.merged_signs[..count]))
    }

    /// Makes an entry for each candidate. The bits of a non-negative float ascend with it, and a
    /// rank is their leading part, counted from the batch's lowest key.
    #[inline(always)]
    fn rank(&mut self, budget: &Budget) -> Limited<()> {
        self.order.resize(self.magnitudes.len(), 0);
        let mut low = u64::MAX;
        let mut high = 0;
        let batch = M::VALUES_PER_CHECK;
        for (entries, magnitudes) in self.order.chunks_mut(batch).zip(self.magnitudes.chunks(batch))
        {
            budget.check()?;
            for (entry, magnitude) in entries.iter_mut().zip(magnitudes) {
                let bits = magnitude.key().to_bits();
                *entry = bits;
                low = low.min(bits);
                high = high.max(bits);
            }
        }
        let shift = (high.wrapping_sub(low) | 1).leading_zeros();
        for (place, entry) in self.order.iter_mut().enumerate() {
            *entry = (*entry - low) << shift >> PLACE_BITS << PLACE_BITS | place as u64;
        }
        Ok(())
    }

    fn sort_by_rank(&mut self) {
        let mut starts = [[0u32; 1 << DIGIT_BITS]; 2];
        for &entry in &self.order {
            starts[0][digit(entry, DIGIT_SHIFTS[0])] += 1;
            starts[1][digit(entry, DIGIT_SHIFTS[1])] += 1;
        }
        self.spare.resize(self.order.len(), 0);
        for (starts, shift) in starts.iter_mut().zip(DIGIT_SHIFTS) {
            starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
            let spare = self.spare.as_mut_slice();
            for &entry in &self.order {
                let start = &mut starts[digit(entry, shift)];
                let at = *start;
                spare[at as usize] = entry;
                *start = at + 1;
            }
            std::mem::swap(&mut self.order, &mut self.spare);
        }

        let order = self.order.as_mut_slice();
        let mut next = 0;
        while let Some(offset) = order[next..].windows(2).position(|pair| pair[1] < pair[0]) {
            let (before, after) = order.split_at(next + offset + 1);
            let ties = |entry: &&u64| (*entry ^ after[0]) >> DIGIT_SHIFTS[0] == 0;
            let start = before.len() - before.iter().rev().take_while(ties).count();
            next = before.len() + after.iter().take_while(ties).count();
            order[start..next].sort_unstable();
        }
    }

    /// Copies one entry of each rank to `spare`, and counts them. `None` if unequal magnitudes
    /// share a rank.
    fn merge_repeats(&mut self, budget: &Budget) -> Limited<Option<usize>> {
        let Some(&first) = self.order.first() else { return Ok(Some(0)) };
        self.ties.resize(self.order.len(), [0; 2]);
        let kept = self.spare.as_mut_slice();
        let ties = self.ties.as_mut_slice();
        let mut last = 0;
        let mut tied = 0;
        let mut previous = first;
        kept[0] = first;
        for &entry in &self.order[1..] {
            // Both are written every time, and stay only if their count moves on.
            let is_tie = have_one_rank(entry, previous);
            ties[tied] = [last as u32, place(previous) as u32];
            last += usize::from(!is_tie);
            tied += usize::from(is_tie);
            kept[last] = entry;
            previous = entry;
        }

        let kept = &kept[..=last];
        let magnitudes = &self.magnitudes[..];
        let signs = &self.signs[..];
        self.merged_signs.clear();
        self.merged_signs.extend(kept.iter().map(|&entry| signs[place(entry)]));
        let merged = self.merged_signs.as_mut_slice();
        for batch in ties[..tied].chunks(M::VALUES_PER_CHECK) {
            budget.check()?;
            for [twin, repeat] in batch.iter().map(|tie| tie.map(|index| index as usize)) {
                if magnitudes[repeat] != magnitudes[place(kept[twin])] {
                    return Ok(None);
                }
                merged[twin] = merged[twin] | signs[repeat];
            }
        }
        Ok(Some(kept.len()))
    }

    /// Sorts the entries of each rank exactly, and gives each magnitude a rank of its own.
    fn settle_ties(&mut self, budget: &Budget) -> Limited<()> {
        let exactly =
            |a: &u64, b: &u64| self.magnitudes[place(*a)].cmp(&self.magnitudes[place(*b)]);
        let mut rank = 0u64;
        for run in self.order.chunk_by_mut(|&a, &b| have_one_rank(a, b)) {
            if run.len() > 1 {
                budget.sort(run, &exactly)?;
            }
            for equals in run.chunk_by_mut(|a, b| exactly(a, b).is_eq()) {
                equals
                    .iter_mut()
                    .for_each(|entry| *entry = rank << PLACE_BITS | place(*entry) as u64);
                rank += 1;
                if (rank as usize).is_multiple_of(M::VALUES_PER_CHECK) {
                    budget.check()?;
                }
            }
        }
        Ok(())
    }
}
