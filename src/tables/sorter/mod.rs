//! Sorts some candidates and merges their repeats, with hardly a branch to mispredict.
//!
//! A radix sort on the leading bits of the float keys does nearly all of the ordering. Rounding
//! keeps order, so only where those bits tie do exact comparisons have to decide.

mod radix;

use fearless_simd::{Level, dispatch};

use super::{Batch, Magnitude, Value};
use crate::error::{Limit, Limited};
use crate::limits::{Budget, Lease};

/// A candidate's *word* is its rank, followed by its place in these low bits.
const PLACE_BITS: u32 = 28;

/// Its buffers serve one list of candidates after another.
#[derive(Default)]
pub(super) struct Sorter {
    words: Vec<u64>,
    spare: Vec<u64>,
    lease: Lease,
}

#[inline(always)]
fn place(word: u64) -> usize {
    (word & ((1 << PLACE_BITS) - 1)) as usize
}

#[inline(always)]
fn have_one_rank(a: u64, b: u64) -> bool {
    (a ^ b) >> PLACE_BITS == 0
}

impl Sorter {
    /// Appends the distinct magnitudes of some values to a batch, ascending, each with all of its signs.
    pub fn append_distinct<M: Magnitude>(
        &mut self,
        values: &[Value<M>],
        distinct: &mut Batch<M>,
        budget: &Budget,
    ) -> Limited<()> {
        if values.is_empty() {
            return Ok(());
        } else if values.len() >> PLACE_BITS != 0 {
            return Err(Limit::Memory);
        } else if values.len() > self.words.len() {
            budget.resize(&mut self.lease, 2 * size_of::<u64>() * values.len())?;
            self.words.resize(values.len(), 0);
            self.spare.resize(values.len() + 1, 0);
        }
        let words = &mut self.words[..values.len()];
        let spare = &mut self.spare[..=values.len()];
        dispatch!(Level::new(), _ => rank(values, words, budget))?;
        radix::sort(words, &mut spare[1..]);
        while !merge_repeats(values, words, spare, distinct) {
            settle_ties(values, words, budget)?;
        }
        Ok(())
    }
}

/// Makes a word for each value. The bits of a non-negative float ascend with it, and a rank is their
/// leading part, counted from the lowest key.
#[inline(always)]
fn rank<M: Magnitude>(values: &[Value<M>], words: &mut [u64], budget: &Budget) -> Limited<()> {
    // Vector units compare only signed words.
    let mut low = i64::MAX;
    let mut high = 0;
    let batch = M::VALUES_PER_CHECK;
    for (words, values) in words.chunks_mut(batch).zip(values.chunks(batch)) {
        if words.len() == batch {
            budget.check()?;
        }
        for (word, value) in words.iter_mut().zip(values) {
            *word = value.magnitude.key().to_bits();
            low = low.min(*word as i64);
            high = high.max(*word as i64);
        }
    }
    let shift = ((high - low) | 1).leading_zeros();
    for (place, word) in words.iter_mut().enumerate() {
        *word = (*word - low as u64) << shift >> PLACE_BITS << PLACE_BITS | place as u64;
    }
    Ok(())
}

/// Appends one value for each rank of some sorted words. If unequal magnitudes share a rank, it
/// appends nothing and returns false.
fn merge_repeats<M: Magnitude>(
    values: &[Value<M>],
    words: &[u64],
    spare: &mut [u64],
    distinct: &mut Batch<M>,
) -> bool {
    // The first word of each rank goes to the front of `spare`. Each repeat goes to the back, with the
    // count of ranks so far in place of its rank. Every word is written to both ends, and stays at
    // the one that moves on. So `spare` has room for one word more.
    let mut kept = 0;
    let mut previous = !words[0];
    radix::in_blocks(words, |seen, word| {
        spare[kept] = word;
        spare[words.len() - (seen - kept)] = (kept as u64) << PLACE_BITS | place(word) as u64;
        kept += usize::from(!have_one_rank(word, previous));
        previous = word;
    });

    let firsts = &spare[..kept];
    let repeats = &spare[kept + 1..];
    let start = distinct.len();
    distinct.magnitudes.extend(firsts.iter().map(|&word| values[place(word)].magnitude.clone()));
    distinct.signs.extend(firsts.iter().map(|&word| values[place(word)].signs));
    let magnitudes = &distinct.magnitudes[start..][..kept];
    let signs = &mut distinct.signs[start..][..kept];
    let mut are_equal = true;
    for &word in repeats {
        let twin = (word >> PLACE_BITS) as usize - 1;
        let repeat = &values[place(word)];
        are_equal &= repeat.magnitude == magnitudes[twin];
        signs[twin] = signs[twin] | repeat.signs;
    }
    if !are_equal {
        distinct.truncate(start);
    }
    are_equal
}

/// Sorts the words of each rank exactly, and gives each magnitude a rank of its own.
fn settle_ties<M: Magnitude>(
    values: &[Value<M>],
    words: &mut [u64],
    budget: &Budget,
) -> Limited<()> {
    let exactly = |a: &u64, b: &u64| values[place(*a)].magnitude.cmp(&values[place(*b)].magnitude);
    let mut rank = 0u64;
    for run in words.chunk_by_mut(|&a, &b| have_one_rank(a, b)) {
        if run.len() > 1 {
            budget.sort(run, &exactly)?;
        }
        for equals in run.chunk_by_mut(|a, b| exactly(a, b).is_eq()) {
            equals.iter_mut().for_each(|word| *word = rank << PLACE_BITS | place(*word) as u64);
            rank += 1;
            if (rank as usize).is_multiple_of(M::VALUES_PER_CHECK) {
                budget.check()?;
            }
        }
    }
    Ok(())
}
