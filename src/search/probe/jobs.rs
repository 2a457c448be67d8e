//! The splits of the leaves into three branches.

use crate::dp::mask::{self, Mask};
use crate::error::Limited;
use crate::limits::{Budget, Lease, Weighed};
use crate::tables::{Magnitude, TunedDp};

/// A largest part, and each way to split the other leaves in two.
pub(super) struct Job {
    pub largest: Mask,
    pub splits: Vec<(Mask, Mask)>,
}

/// Every split of the leaves into three parts of at most half, once each, small tables first.
pub(super) fn jobs<M: Magnitude>(tables: &TunedDp<M>) -> impl Iterator<Item = Job> {
    let leaves = tables.leaves().len();
    // If one branch holds exactly half of the leaves, so do the other two together. Either half
    // could be the largest part, so only the one without the target is tried. That is enough with
    // regrouping too: see step 6 of the proof in `docs/proofs.md`.
    let is_spare_half =
        move |largest: Mask| 2 * mask::size(largest) == leaves && tables.holds_target(largest);
    (leaves.div_ceil(3)..=leaves / 2)
        .flat_map(|size| parts(tables, size))
        .filter(move |&largest| !is_spare_half(largest))
        .map(|largest| Job::new(tables, largest))
        .filter(|job| !job.splits.is_empty())
}

/// All the [`jobs`] at once. With many equal cards or empty tables, listing them is most of the work.
pub(super) fn listed<M: Magnitude>(
    tables: &TunedDp<M>,
    budget: &Budget,
) -> Limited<(Vec<Job>, Lease)> {
    let mut listed = Vec::new();
    let mut bytes = 0;
    let mut lease = Lease::default();
    for job in jobs(tables) {
        bytes += size_of::<Job>() + size_of_val(&job.splits[..]);
        budget.resize(&mut lease, bytes)?;
        budget.check()?;
        listed.push(job);
    }
    Ok((listed, lease))
}

/// The parts of one size that a branch can hold.
fn parts<M: Magnitude>(tables: &TunedDp<M>, size: usize) -> Vec<Mask> {
    let leaves = tables.leaves().len();
    if !tables.rules().is_in_order() {
        return tables.runs().subsets_of_size(leaves, size).collect();
    }
    // The leaves form a ring, with the target between the last card and the first.
    let arc = |start: usize| mask::first(size) << start | mask::first(size) >> (leaves - start);
    (0..leaves).map(|start| arc(start) & tables.all()).collect()
}

impl Job {
    fn new<M: Magnitude>(tables: &TunedDp<M>, largest: Mask) -> Job {
        let rank = |mask: Mask| (mask::size(mask), mask);
        let mut splits = Vec::new();
        for split in &tables.splits(tables.runs().without(tables.all(), largest)) {
            if rank(split.few).max(rank(split.many)) <= rank(largest) {
                splits.push((split.few, split.many));
            }
        }
        Job { largest, splits }
    }

    /// A checkpoint knows a job by its largest part. Its weight is roughly the pairs to combine.
    pub fn weighed(&self) -> Weighed {
        /// About how many magnitudes so many unrelated leaves make, and the factor for each further one.
        const TYPICAL: [f64; 7] = [0.0, 1.0, 5.0, 48.0, 700.0, 12_000.0, 260_000.0];
        const VALUES_PER_LEAF: f64 = 25.0;
        /// Putting one value into a sieve takes as long as sifting this many pairs.
        const PAIRS_PER_SIEVED_VALUE: f64 = 20.0;
        let typical = |mask: Mask| {
            let listed = mask::size(mask).min(TYPICAL.len() - 1);
            (listed..mask::size(mask)).fold(TYPICAL[listed], |values, _| VALUES_PER_LEAF * values)
        };
        let pairs: f64 = self.splits.iter().map(|&(few, many)| typical(few) * typical(many)).sum();
        Weighed { id: self.largest, weight: pairs + PAIRS_PER_SIEVED_VALUE * typical(self.largest) }
    }
}
