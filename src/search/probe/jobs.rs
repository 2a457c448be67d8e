//! The splits of the leaves into three branches.

use crate::dp::mask::{self, Mask};
use crate::tables::{Magnitude, Memo};

/// A largest part, and each way to split the other leaves in two.
pub(super) struct Job {
    pub largest: Mask,
    pub splits: Vec<(Mask, Mask)>,
    /// Roughly the pairs to combine, for progress reports.
    pub weight: u64,
}

/// Every split of the leaves into three parts of at most half, once each, small tables first.
pub(super) fn jobs<M: Magnitude>(tables: &Memo<M>) -> Vec<Job> {
    /// About how many magnitudes so many unrelated leaves make.
    const TYPICAL: [u64; 7] = [0, 1, 5, 48, 700, 12_000, 260_000];
    /// Putting one value into a sieve takes as long as sifting this many pairs.
    const PAIRS_PER_SIEVED_VALUE: u64 = 20;
    let (runs, all, leaves) = (tables.runs(), tables.all(), tables.leaves().len());
    let rank = |mask: Mask| (mask::size(mask), mask);
    let typical = |mask: Mask| TYPICAL[mask::size(mask).min(TYPICAL.len() - 1)];
    let parts = |size: usize| -> Vec<Mask> {
        if !tables.rules().is_in_order() {
            return runs.subsets_of_size(leaves, size).collect();
        }
        // The leaves form a ring, with the target between the last card and the first.
        let arc = |start: usize| {
            (mask::first(size) << start | mask::first(size) >> (leaves - start)) & all
        };
        (0..leaves).map(arc).collect()
    };

    let mut jobs = Vec::new();
    for size in leaves.div_ceil(3)..=leaves / 2 {
        // If one branch holds exactly half of the leaves, so do the other two together. Either
        // half could be the largest part, so only the one without the target is tried. That is
        // enough with regrouping too: see step 6 of the proof in `docs/design.md`.
        let is_spare_half = |&largest: &Mask| 2 * size == leaves && tables.holds_target(largest);
        for largest in parts(size).into_iter().filter(|largest| !is_spare_half(largest)) {
            let splits = tables.splits(runs.without(all, largest));
            let splits = splits.into_iter().map(|split| (split.few, split.many));
            let splits: Vec<_> =
                splits.filter(|&(few, many)| rank(few).max(rank(many)) <= rank(largest)).collect();
            let pairs: u64 = splits.iter().map(|&(few, many)| typical(few) * typical(many)).sum();
            if !splits.is_empty() {
                let weight = pairs + PAIRS_PER_SIEVED_VALUE * typical(largest);
                jobs.push(Job { largest, splits, weight });
            }
        }
    }
    jobs
}
