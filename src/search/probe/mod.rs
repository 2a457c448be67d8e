//! Meets in the middle, so that one target never needs the large tables.
//!
//! Undoing an operation is again one of the six, so the target is one more card, and a solution is
//! an unrooted tree on all these leaves. Every such tree has a node whose three branches each hold
//! at most half of the leaves. So for each split into three such parts, the probe combines the two
//! smaller tables and looks the results up in the largest.
//!
//! This finds every solution in which nothing is multiplied by zero. `times_zero` finds the others.

mod fingerprint;
mod jobs;
mod node;
mod sieve;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use fearless_simd::Level;
use fingerprint::{Fingerprints, Prime};
use jobs::{Job, jobs};
use node::Node;
use sieve::Sieve;

use crate::dp::mask::{self, Mask};
use crate::error::{Limit, Limited};
use crate::game::{Expr, Number};
use crate::limits::Budget;
use crate::tuned::{Held, Magnitude, Memo, Table, Tier, TunedRules, with_tier};

/// From this many cards, threads pay for their start.
const PARALLEL_CARDS: usize = 9;
/// Tables of this many leaves or more take nearly all the memory.
const LARGE_PART: usize = 5;
/// How many times as fast the sieve handles a pair as a table does. It spaces out the clock checks.
const SIEVE_SPEEDUP: usize = 64;

/// A solution that uses all of three or more sorted cards.
pub(crate) fn solve(
    cards: &[Number],
    target: &Number,
    rules: TunedRules,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    solve_with(cards, target, rules, (Level::new(), Prime::FIRST), budget)
}

/// [`solve`] on a given instruction set and first prime. The answer depends on neither.
pub(crate) fn solve_with(
    cards: &[Number],
    target: &Number,
    rules: TunedRules,
    (level, mut prime): (Level, Prime),
    budget: &Budget,
) -> Limited<Option<Expr>> {
    // Only tables are computed in the tier, and none holds more than half of the leaves.
    let tier = Tier::of(cards.iter().chain([target]), cards.len().div_ceil(2), rules.steps());
    let node = with_tier!(tier, M => {
        let tables = Memo::<M>::with_target(cards, target, rules, budget)?;
        loop {
            let prints = (0..=tables.index(tables.all())).map(|_| OnceLock::new()).collect();
            match (Probe { tables: &tables, prints, prime, level, budget }).run() {
                Ok(node) => break node,
                Err(Stop::Limit(limit)) => return Err(limit),
                Err(Stop::PrimeDivides) => prime = prime.next(),
            }
        }
    });
    node.map(|node| node.expression(cards, target, rules, budget)).transpose()
}

enum Stop {
    Limit(Limit),
    PrimeDivides,
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Stop {
        Stop::Limit(limit)
    }
}

struct Probe<'p, 't, M: Magnitude> {
    tables: &'p Memo<'t, M>,
    prints: Vec<OnceLock<Fingerprints>>,
    prime: Prime,
    level: Level,
    budget: &'p Budget<'p>,
}

type Part<'p, M> = (Held<'p, Table<M>>, Held<'p, Fingerprints>);

impl<M: Magnitude> Probe<'_, '_, M> {
    fn run(&self) -> Result<Option<Node>, Stop> {
        let jobs = jobs(self.tables);
        self.budget.begin_stage(jobs.iter().map(|job| job.weight).sum());
        let run_job = |index: usize| self.meet(&jobs[index]).transpose();
        match self.tables.leaves().len() > PARALLEL_CARDS {
            true => self.budget.threads().first(jobs.len(), run_job).transpose(),
            false => (0..jobs.len()).find_map(run_job).transpose(),
        }
    }

    fn meet(&self, job: &Job) -> Result<Option<Node>, Stop> {
        let (c, c_prints) = self.part(job.largest)?;
        let sieve = Sieve::new(&c_prints, self.prime, self.budget)?;
        for &(few, many) in &job.splits {
            let ((a, a_prints), (b, b_prints)) = (self.part(few)?, self.part(many)?);
            let confirm = |i, j, k| {
                let parts = [(few, &a, i), (many, &b, j), (job.largest, &c, k)];
                let mut parts =
                    parts.map(|(mask, table, place)| (mask, table.get(place).numbers()));
                parts.sort_by_key(|(mask, _)| self.tables.holds_target(*mask));
                Node::joining(parts)
            };
            let rows_per_check = (SIEVE_SPEEDUP * M::PAIRS_PER_CHECK / b.len().max(1)).max(1);
            for start in (0..a.len()).step_by(rows_per_check) {
                let rows = start..a.len().min(start + rows_per_check);
                self.budget.spend(rows.len() * b.len())?;
                if let Some(node) = sieve.sift(self.level, (&a_prints, rows), &b_prints, confirm) {
                    return Ok(Some(node));
                }
            }
        }
        self.budget.advance_stage(job.weight);
        Ok(None)
    }

    /// The table of some leaves, with its fingerprints.
    ///
    /// A table of half the leaves is needed once, so it is built, used and dropped. So are the
    /// largest tables of a hand above eleven cards, and when memory is short, every table that no
    /// larger one is built from.
    fn part(&self, mask: Mask) -> Result<Part<'_, M>, Stop> {
        let (size, leaves) = (mask::size(mask), self.tables.leaves().len());
        let is_dropped_after_use = 2 * size == leaves
            || (size == leaves / 2 && size > LARGE_PART)
            || (size >= LARGE_PART && self.budget.is_short_of_memory());
        let fingerprints = |table: &Table<M>| {
            Fingerprints::of(table, self.prime, self.budget)?.ok_or(Stop::PrimeDivides)
        };
        let kept = &self.prints[self.tables.index(mask)];
        if is_dropped_after_use && kept.get().is_none() {
            let table = match self.tables.recall(mask) {
                Some(table) => Held::Lent(table),
                None => Held::Own(self.tables.fill(mask, self.budget)?),
            };
            let prints = fingerprints(&table)?;
            return Ok((table, Held::Own(prints)));
        }
        let table = self.tables.table(mask, self.budget)?;
        let prints = match kept.get() {
            Some(prints) => prints,
            None => fingerprints(table).map(|prints| kept.get_or_init(|| prints))?,
        };
        Ok((Held::Lent(table), Held::Lent(prints)))
    }
}
