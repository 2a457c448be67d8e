//! Long searches: their estimates, checkpoints and shards.

use std::sync::Arc;

use super::Solver;
use crate::census::Census;
use crate::checkpoint::{Checkpoint, Task};
use crate::error::{Error, Limit, bad_input};
use crate::game::Position;
use crate::limits::{Budget, Shard};
use crate::plan::Estimate;
use crate::plan::gaps::GapSearch;

impl Solver {
    /// Makes [`solve`](Solver::solve), [`is_solvable`](Solver::is_solvable), [`gaps`](Solver::gaps)
    /// and [`census`](Solver::census) note the parts that they finish, and pass over those that are
    /// noted. A part counts only for the very search that it is of.
    ///
    /// There is then no time limit unless one is set, and no search is refused for its time.
    #[must_use]
    pub fn checkpoint(mut self, checkpoint: &Checkpoint) -> Solver {
        self.limits.shard = Some(Arc::new(Shard::new(checkpoint.notebook(), 0, 1)));
        self
    }

    /// Does share `index` of `count` of a checkpoint's task, counted from 0, and saves it there.
    /// It gives no answer. For that, ask a solver that has all the shards' parts: it does any that
    /// are missing.
    ///
    /// A share of [`Task::Gaps`] ends at a hole in which it finds no solution. If another shard has
    /// filled that hole, a further round of shards goes on from there.
    ///
    /// # Errors
    /// [`Error::Input`] unless the index is below the count.
    /// [`Error::Limit`] if the search had to stop.
    pub fn run_shard(&self, checkpoint: &Checkpoint, index: u64, count: u64) -> Result<(), Error> {
        const MOST_SHARDS: u64 = 1_000_000;
        if count > MOST_SHARDS {
            return Err(bad_input!("there may be at most {MOST_SHARDS} shards, not {count}"));
        } else if index >= count {
            return Err(bad_input!("there is no shard {index} of {count}; they count from 0"));
        }
        let mut solver = self.clone();
        let shard = Shard::new(checkpoint.notebook(), index, count);
        let shard = solver.limits.shard.insert(Arc::new(shard)).clone();
        let done = match checkpoint.task().clone() {
            Task::Solve(puzzle) => solver.solve(&puzzle).map(drop),
            Task::Gaps { hand, rules, range, limit } => {
                let position = Position::new(&hand, rules);
                let wanted = limit.unwrap_or(usize::MAX);
                let share = |budget: &Budget| {
                    GapSearch::new(&position, range.clone(), budget)
                        .do_share(wanted, &shard, budget)
                };
                solver.budget(&hand, None, rules)?.or_on_one_thread(share).map_err(Limit::into)
            }
            Task::Census { deck, size, targets, rules } => {
                solver.census(&deck, size, targets, rules).map(drop)
            }
        };
        checkpoint.save().map_err(|_| Limit::Disk)?;
        match done {
            // A complete search is hopeless, but a quick attempt of another shard may succeed.
            Err(Error::Limit(Limit::Cards)) if shard.left() > 0 => Ok(()),
            done => done,
        }
    }

    /// What a task would cost, without searching. For a puzzle that is [`estimate`](Solver::estimate).
    /// For gaps it rests on a guess at the first, and takes the integers after that for gaps too.
    ///
    /// # Errors
    /// [`Error::Limit`] if the search had to stop.
    pub fn estimate_task(&self, task: &Task) -> Result<Estimate, Error> {
        match task.clone() {
            Task::Solve(puzzle) => self.estimate(&puzzle),
            Task::Gaps { hand, rules, range, limit } => {
                let budget = self.budget(&hand, None, rules)?;
                let search = GapSearch::new(&Position::new(&hand, rules), range, &budget);
                Ok(search.estimate(limit.unwrap_or(usize::MAX), &budget)?)
            }
            Task::Census { deck, size, targets, rules } => Census::estimate(
                &deck,
                size,
                &targets,
                rules,
                &Budget::for_many_hands(&self.limits),
            ),
        }
    }
}
