//! The puzzles of one size that are solvable, or those that are not: candidates in shuffled order,
//! filtered on all threads.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::Generated;
use super::candidates::{Candidate, Candidates};
use crate::error::{Error, Limit};
use crate::solver::Solver;

/// What is worth handing to several threads.
const SMALLEST_BATCH: u64 = 8;

/// Each card past the fourth makes a hand about four times as slow, up to the sizes that are folded.
fn largest_batch(cards: usize) -> u64 {
    const OF_FOUR_CARDS: u64 = 8192;
    const OF_MANY_CARDS: u64 = 16;
    (OF_FOUR_CARDS / 4u64.saturating_pow(cards.saturating_sub(4) as u32)).max(OF_MANY_CARDS)
}

pub(super) struct Queue {
    candidates: Arc<Candidates>,
    solvable: bool,
    /// A failure waits for its turn too, since what lies beyond the last puzzle must not matter.
    ready: VecDeque<Result<Generated, Error>>,
    tried: u64,
    /// How many of the latest candidates, in a row, were spent.
    spent: u64,
    pub skipped: Skipped,
}

/// The kinds of candidates that were skipped, and that a message about a shortage must own up to.
#[derive(Clone, Copy, Default)]
pub(super) struct Skipped {
    /// One that may be a puzzle all the same.
    pub unsettled: bool,
    pub trivial: bool,
}

impl Queue {
    pub fn new(candidates: Arc<Candidates>, solvable: bool) -> Queue {
        Queue {
            candidates,
            solvable,
            ready: VecDeque::new(),
            tried: 0,
            spent: 0,
            skipped: Skipped::default(),
        }
    }

    /// The next puzzle, or `None` if there are no more. Some of its time may be `spent` already.
    pub fn next(&mut self, solver: &Solver, spent: Duration) -> Option<Result<Generated, Error>> {
        let mut hurried = None;
        while self.ready.is_empty()
            && self.tried < self.candidates.count
            && self.spent < self.candidates.round
        {
            // The time limit holds for all the candidates on the way to one puzzle.
            let solver = hurried
                .get_or_insert_with(|| Solver { limits: solver.limits.shared_from_now(spent) });
            if solver.limits.is_past_deadline() {
                return Some(Err(Limit::Time.into()));
            }
            self.try_batch(solver);
        }
        self.ready.pop_front()
    }

    fn try_batch(&mut self, solver: &Solver) {
        let candidates = &*self.candidates;
        let solvable = self.solvable;
        // Batches grow with the work done so far.
        let smallest = if solver.max_threads() == 1 { 1 } else { SMALLEST_BATCH };
        let size = self.tried.clamp(smallest, largest_batch(candidates.size));
        let places: Vec<u64> = (self.tried..candidates.count).take(size as usize).collect();
        for found in
            solver.each(&places, |solver, &place| candidates.candidate(solver, place, solvable))
        {
            if matches!(found, Err(Error::Limit(Limit::Time))) && !self.ready.is_empty() {
                // This one belongs to a later puzzle, which has its own time.
                return;
            }
            self.tried += 1;
            self.spent = if matches!(found, Ok(Candidate::Spent)) { self.spent + 1 } else { 0 };
            match found {
                Ok(Candidate::Taken(generated)) => self.ready.push_back(Ok(*generated)),
                Ok(Candidate::Rejected | Candidate::Spent) => {}
                Ok(Candidate::Trivial) => self.skipped.trivial = true,
                Ok(Candidate::Unsettled) => self.skipped.unsettled = true,
                Err(error) => self.ready.push_back(Err(error)),
            }
        }
    }
}
