//! Meets in the middle, so that one target never needs the large tables.
//!
//! Count the target as one more leaf, and a solution is an unrooted tree. Every such tree has a
//! node whose three branches each hold at most half of the leaves. Two of the branches *make*
//! values. The third holds the target, and *wants* the values that its cards could turn into the
//! target. So for each split into three such parts, the probe combines the two smaller tables and
//! looks the results up in the largest.
//!
//! This finds every solution but those in which one operand swallows the other, as in `0 * x`,
//! and those with a joined number of over half of the leaves. Its callers look for them.
//!
//! Under symmetric rules where any step is legal, sums and products may be *regrouped*. That spares
//! three lookups in four, and the largest tables altogether: see [`Branch`].

mod branch;
mod fingerprint;
mod jobs;
mod node;
mod pair_search;
mod prime;
mod relation;
mod sieve;
#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};

use branch::Branch;
use fearless_simd::Level;
use fingerprint::Stop;
use jobs::{Job, jobs};
pub(super) use node::Node;
use pair_search::PairSearch;
use prime::Prime;
use sieve::Sieve;

use crate::dp::mask::{self, Mask};
use crate::error::Limited;
use crate::limits::{Budget, Parts, lock};
use crate::tables::{Magnitude, Terms, TunedDp};

/// From this many cards, threads pay for their start.
const PARALLEL_CARDS: usize = 9;
/// Tables of this many leaves or more take nearly all the memory.
const LARGE_PART: usize = 5;
/// How many times as fast the sieve handles a pair as a table does. It spaces out the clock checks.
const SIEVE_SPEEDUP: usize = 64;
/// The probe's share of a proof. The rest is for the solutions that it leaves out.
const SHARE: f64 = 0.97;

/// The choices that change how the probe works, but not whether it finds a solution.
#[derive(Clone, Copy)]
pub(super) struct Setup {
    level: Level,
    prime: Prime,
    regroups: bool,
}

impl Setup {
    pub fn new(regroups: bool) -> Setup {
        Setup { level: Level::new(), prime: Prime::FIRST, regroups }
    }

    /// The most leaves of a branch with a table, in a puzzle of so many cards.
    pub fn largest_table(self, cards: usize) -> usize {
        cards.div_ceil(2) - usize::from(self.regroups)
    }
}

/// The node of a solution that uses all of two or more cards. The target must be a leaf of `tables`.
pub(super) fn find<M: Magnitude>(
    tables: &TunedDp<M>,
    mut setup: Setup,
    parts: &Parts,
    budget: &Budget,
) -> Limited<Option<Node>> {
    let largest_table = setup.largest_table(tables.leaves().len() - 1);
    let _span = budget.gauge().span(SHARE);
    let mut first_job = 0;
    loop {
        let kept = (0..=tables.index(tables.all())).map(|_| OnceLock::new()).collect();
        let probe = Probe { tables, kept, sieves: Mutex::default(), largest_table, setup, budget };
        match probe.run(parts, &mut first_job) {
            Ok(node) => return Ok(node),
            Err(Stop::Limit(limit)) => return Err(limit),
            Err(Stop::PrimeDivides) => setup.prime = setup.prime.next(),
        }
    }
}

struct Probe<'p, M: Magnitude> {
    tables: &'p TunedDp<M>,
    kept: Vec<OnceLock<Arc<Branch>>>,
    /// Those of finished jobs. Fresh memory for each job would cost a fifth of the time.
    sieves: Mutex<Vec<Sieve>>,
    largest_table: usize,
    setup: Setup,
    budget: &'p Budget<'p>,
}

impl<M: Magnitude> Probe<'_, M> {
    /// Runs the jobs from `first_job` on. If the prime fails in one, that becomes the `first_job`.
    fn run(&self, parts: &Parts, first_job: &mut usize) -> Result<Option<Node>, Stop> {
        if self.tables.leaves().len() <= PARALLEL_CARDS {
            // One of the first jobs often has a solution, so the others are not even listed.
            return jobs(self.tables).find_map(|job| self.run_job(&job).transpose()).transpose();
        }
        let (jobs, _lease) = jobs::listed(self.tables, self.budget)?;
        let sizes = jobs.chunk_by(|a, b| mask::size(a.largest) == mask::size(b.largest));
        let sizes: Vec<_> = sizes.map(|jobs| jobs.iter().map(Job::weighed).collect()).collect();
        let kind = if self.setup.regroups { "regrouped probe" } else { "probe" };
        let failed_job = AtomicUsize::new(usize::MAX);
        let found = parts.first_on_threads(kind, &sizes, self.budget, |place| {
            if place < *first_job {
                return Ok(None);
            }
            self.run_job(&jobs[place]).inspect_err(|_| _ = failed_job.fetch_min(place, Relaxed))
        });
        *first_job = failed_job.into_inner();
        found
    }

    fn run_job(&self, job: &Job) -> Result<Option<Node>, Stop> {
        let c = self.branch(job.largest)?;
        if c.len() == 0 {
            // A cap or a rule for steps leaves many tables empty.
            return Ok(None);
        }
        let mut sieve = lock(&self.sieves).pop().unwrap_or_default();
        c.fill_sieve(&mut sieve, self.budget)?;
        for &(few, many) in &job.splits {
            let a = self.branch(few)?;
            let b = self.branch(many)?;
            let pairs = PairSearch {
                branches: [&a, &b, &c],
                with_target: [few, many]
                    .iter()
                    .take_while(|&&part| !self.tables.holds_target(part))
                    .count(),
                sieve: &sieve,
                rules: self.tables.rules(),
                level: self.setup.level,
                pairs_per_check: SIEVE_SPEEDUP * M::PAIRS_PER_CHECK,
                budget: self.budget,
            };
            let found = pairs.search(self.setup.regroups)?;
            if found.is_some() {
                return Ok(found);
            }
        }
        lock(&self.sieves).push(sieve);
        Ok(None)
    }

    /// A table of half the leaves is needed once, so it is built, used and dropped. When memory is
    /// short, so is every large table that no larger one is built from.
    fn branch(&self, mask: Mask) -> Result<Arc<Branch>, Stop> {
        let tables = self.tables;
        let prime = self.setup.prime;
        let budget = self.budget;
        let size = mask::size(mask);
        let kept = &self.kept[tables.index(mask)];
        if let Some(branch) = kept.get() {
            return Ok(branch.clone());
        } else if size > self.largest_table {
            let both = |(few, many)| Ok([self.branch(few)?, self.branch(many)?]);
            let splits = tables.runs().splits(mask).map(both).collect::<Result<_, Stop>>()?;
            return Ok(Branch::of_steps(mask, splits, prime, budget)?.into());
        }
        let is_dropped = 2 * size == tables.leaves().len()
            || (size >= LARGE_PART && budget.is_short_of_memory());
        let table = match is_dropped {
            true => tables.fork_without_keeping(mask, Terms::Any, budget)?,
            false => tables.fork(mask, budget)?.clone(),
        };
        let branch = Arc::new(Branch::of_table(mask, table, prime, budget)?);
        Ok(if is_dropped { branch } else { kept.get_or_init(|| branch).clone() })
    }
}
