//! Meets in the middle, so that one target never needs the large tables.
//!
//! Undoing an operation is again one of the six, so the target is one more card, and a solution is
//! an unrooted tree on all these leaves. Every such tree has a node whose three branches each hold
//! at most half of the leaves. So for each split into three such parts, the probe combines the two
//! smaller tables and looks the results up in the largest.
//!
//! This finds every solution in which nothing is multiplied by zero. `times_zero` finds the others.
//!
//! Where any step is legal, sums and products may be *regrouped*. That spares three lookups in
//! four, and the largest tables altogether: see [`Branch`].

mod branch;
mod fingerprint;
mod jobs;
mod meeting;
mod node;
mod prime;
mod relation;
mod sieve;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use branch::Branch;
use fearless_simd::Level;
use fingerprint::Stop;
use jobs::{Job, jobs};
use meeting::Meeting;
use node::Node;
use prime::Prime;

use crate::dp::mask::{self, Mask};
use crate::error::Limited;
use crate::game::{Expr, Number, Steps};
use crate::limits::Budget;
use crate::tables::{Held, Magnitude, Memo, SymmetricRules, Tier, with_tier};

/// From this many cards, threads pay for their start.
const PARALLEL_CARDS: usize = 9;
/// From this many cards, regrouping saves more than it costs.
const REGROUPED_CARDS: usize = 8;
/// Tables of this many leaves or more take nearly all the memory.
const LARGE_PART: usize = 5;
/// How many times as fast the sieve handles a pair as a table does. It spaces out the clock checks.
const SIEVE_SPEEDUP: usize = 64;

/// The choices that change how the probe works, but not whether it finds a solution.
#[derive(Clone, Copy)]
struct Setup {
    level: Level,
    prime: Prime,
    regroups: bool,
}

/// A solution that uses all of three or more sorted cards.
pub(crate) fn solve(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let regroups =
        rules.steps() == Steps::Any && !rules.is_pinned() && cards.len() >= REGROUPED_CARDS;
    let setup = Setup { level: Level::new(), prime: Prime::FIRST, regroups };
    solve_with(cards, target, rules, setup, budget)
}

fn solve_with(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    mut setup: Setup,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    // Only tables are computed in the tier.
    let largest_table = cards.len().div_ceil(2) - usize::from(setup.regroups);
    let tier = Tier::of(cards.iter().chain([target]), largest_table, rules.steps());
    let node = with_tier!(tier, M => {
        let tables = Memo::<M>::with_target(cards, target, rules, budget)?;
        loop {
            let kept = (0..=tables.index(tables.all())).map(|_| OnceLock::new()).collect();
            match (Probe { tables: &tables, kept, largest_table, setup, budget }).run() {
                Ok(node) => break node,
                Err(Stop::Limit(limit)) => return Err(limit),
                Err(Stop::PrimeDivides) => setup.prime = setup.prime.next(),
            }
        }
    });
    node.map(|node| node.expression(cards, target, rules, budget)).transpose()
}

struct Probe<'p, 't, M: Magnitude> {
    tables: &'p Memo<'t, M>,
    kept: Vec<OnceLock<Box<Branch<'p>>>>,
    largest_table: usize,
    setup: Setup,
    budget: &'p Budget<'p>,
}

impl<M: Magnitude> Probe<'_, '_, M> {
    fn run(&self) -> Result<Option<Node>, Stop> {
        let jobs = jobs(self.tables);
        self.budget.begin_stage(jobs.iter().map(|job| job.weight).sum());
        let run_job = |index: usize| self.run_job(&jobs[index]).transpose();
        match self.tables.leaves().len() > PARALLEL_CARDS {
            true => self.budget.threads().first(jobs.len(), run_job).transpose(),
            false => (0..jobs.len()).find_map(run_job).transpose(),
        }
    }

    fn run_job(&self, job: &Job) -> Result<Option<Node>, Stop> {
        let c = self.branch(job.largest)?;
        let sieve = c.sieve(self.budget)?;
        for &(few, many) in &job.splits {
            let (a, b) = (self.branch(few)?, self.branch(many)?);
            let meeting = Meeting {
                branches: [&a, &b, &c],
                with_target: [few, many]
                    .iter()
                    .take_while(|&&own| !self.tables.holds_target(own))
                    .count(),
                sieve: &sieve,
                level: self.setup.level,
                pairs_per_check: SIEVE_SPEEDUP * M::PAIRS_PER_CHECK,
                budget: self.budget,
            };
            let found =
                if self.setup.regroups { meeting.regrouped() } else { meeting.lowest_match() }?;
            if found.is_some() {
                return Ok(found);
            }
        }
        self.budget.advance_stage(job.weight);
        Ok(None)
    }

    /// A table of half the leaves is needed once, so it is built, used and dropped. When memory is
    /// short, so is every large table that no larger one is built from.
    fn branch(&self, mask: Mask) -> Result<Held<'_, Branch<'_>>, Stop> {
        let (tables, prime, budget) = (self.tables, self.setup.prime, self.budget);
        let (size, kept) = (mask::size(mask), &self.kept[tables.index(mask)]);
        if let Some(branch) = kept.get() {
            return Ok(Held::Lent(branch));
        }
        if size > self.largest_table {
            let both = |(few, many)| Ok([self.branch(few)?, self.branch(many)?]);
            let splits = tables.runs().splits(mask).map(both).collect::<Result<_, Stop>>()?;
            return Ok(Held::Own(Branch::of_steps(mask, splits, prime, budget)?));
        }
        if 2 * size == tables.leaves().len() || (size >= LARGE_PART && budget.is_short_of_memory())
        {
            let table = match tables.recall(mask) {
                Some(table) => Held::Lent(table),
                None => Held::Own(tables.fill(mask, budget)?),
            };
            return Ok(Held::Own(Branch::of_table(mask, table, prime, budget)?));
        }
        let branch =
            Branch::of_table(mask, Held::Lent(tables.table(mask, budget)?), prime, budget)?;
        Ok(Held::Lent(kept.get_or_init(|| Box::new(branch))))
    }
}
