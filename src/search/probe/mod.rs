//! Meets in the middle, so that one target never needs the large tables.
//!
//! Undoing an operation is again one of the six, so the target is one more card, and a solution is
//! an unrooted tree on all these leaves. Every such tree has a node whose three branches each hold
//! at most half of the leaves. So for each split into three such parts, the probe combines the two
//! smaller tables and looks the results up in the largest.
//!
//! This finds every solution in which nothing is multiplied by zero. `times_zero` finds the others.

mod fingerprint;
mod sieve;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use fearless_simd::Level;
use fingerprint::{Fingerprints, Prime};
use sieve::Sieve;

use crate::dp::mask::{self, Mask};
use crate::error::{Limit, Limited};
use crate::game::{Expr, Number, Op, SIX, arranged};
use crate::limits::Budget;
use crate::search::{exhaustive, walk};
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

/// A largest part, and each way to split the other leaves in two.
struct Job {
    largest: Mask,
    splits: Vec<(Mask, Mask)>,
    /// Roughly the pairs to combine, for progress reports.
    weight: u64,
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

/// Every split of the leaves into three parts of at most half, once each, small tables first.
fn jobs<M: Magnitude>(tables: &Memo<M>) -> Vec<Job> {
    /// About how many magnitudes so many unrelated leaves make.
    const TYPICAL: [u64; 7] = [0, 1, 5, 48, 700, 12_000, 260_000];
    /// Putting one value into a sieve takes as long as sifting this many pairs.
    const PAIRS_PER_SIEVED_VALUE: u64 = 20;
    let (runs, all, leaves) = (tables.runs(), tables.all(), tables.leaves().len());
    let rank = |mask: Mask| (mask::size(mask), mask);
    let typical = |mask: Mask| TYPICAL[mask::size(mask).min(TYPICAL.len() - 1)];

    let mut jobs = Vec::new();
    for size in leaves.div_ceil(3)..=leaves / 2 {
        // If one branch holds exactly half of the leaves, so do the other two together. Either
        // half could be the largest part, so only the one without the target is tried.
        let is_spare_half = |&largest: &Mask| 2 * size == leaves && tables.holds_target(largest);
        for largest in runs.subsets_of_size(leaves, size).filter(|largest| !is_spare_half(largest))
        {
            let splits = runs.splits(runs.without(all, largest));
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

/// Where the three branches of a solution meet: `left op right` makes `joint`, and from there the
/// `other` cards make the target.
struct Node {
    left: (Mask, Number),
    op: Op,
    right: (Mask, Number),
    joint: Number,
    others: Mask,
}

impl Node {
    /// The exact test of a fingerprint match. The part that holds the target comes last.
    fn joining<I>([(x_mask, xs), (y_mask, ys), (others, wanted)]: [(Mask, I); 3]) -> Option<Node>
    where
        I: Iterator<Item = Number> + Clone,
    {
        for joint in wanted {
            for (x, y) in xs.clone().flat_map(|x| ys.clone().map(move |y| (x.clone(), y))) {
                for (op, traded) in SIX {
                    let (left, right) = arranged((x_mask, x.clone()), (y_mask, y.clone()), traded);
                    if left.1.apply(op, &right.1).as_ref() == Some(&joint) {
                        return Some(Node { left, op, right, joint, others });
                    }
                }
            }
        }
        None
    }

    /// Each branch is a small puzzle that is known to have a solution.
    fn expression(
        self,
        cards: &[Number],
        target: &Number,
        rules: TunedRules,
        budget: &Budget,
    ) -> Limited<Expr> {
        let branch = |cards: &[Number], value: &Number| -> Limited<Expr> {
            let found = match cards.len() {
                ..=walk::MOST_CARDS => walk::solve(cards, value, rules, budget)?,
                _ => exhaustive::solve(cards, value, rules, budget)?,
            };
            Ok(found.expect("a table holds only what its cards can make"))
        };
        let left = branch(&mask::pick(cards, self.left.0), &self.left.1)?;
        let right = branch(&mask::pick(cards, self.right.0), &self.right.1)?;
        let mut others = mask::pick(cards, self.others & mask::first(cards.len()));
        others.push(self.joint);
        others.sort_unstable();
        Ok(branch(&others, target)?.graft([left.join(self.op, right)]))
    }
}
