//! The stream of puzzles: candidates in shuffled order, filtered on all threads.

use std::collections::VecDeque;
use std::fmt;

use web_time::Instant;

use super::source::{Candidate, MOST_RATED_CARDS, Source};
use super::{Generated, Generator};
use crate::error::{Error, Limit, bad_input};
use crate::search::exhaustive;
use crate::solver::Solver;

/// Up to this many candidates, a shortage is found before the first puzzle is handed out.
const FEW_CANDIDATES: u64 = 200_000;

const SMALLEST_BATCH: u64 = 8;

/// Each card past the fourth makes a hand about four times as slow, up to the sizes that are folded.
fn largest_batch(cards: usize) -> u64 {
    const OF_FOUR_CARDS: u64 = 8192;
    const OF_MANY_CARDS: u64 = 16;
    (OF_FOUR_CARDS / 4u64.saturating_pow(cards.saturating_sub(4) as u32)).max(OF_MANY_CARDS)
}

/// The puzzles of a [`Generator`]. It ends after an error.
pub struct Puzzles {
    source: Source,
    solver: Solver,
    /// The unsolvable and the solvable puzzles each go through the candidates at their own pace.
    queues: [Queue; 2],
    made: u64,
    count: u64,
}

#[derive(Default)]
struct Queue {
    ready: VecDeque<Generated>,
    tried: u64,
    found: u64,
    /// How many of the latest candidates, in a row, were spent.
    spent: u64,
}

impl Puzzles {
    pub(super) fn new(generator: Generator, solver: Solver, count: u64) -> Result<Puzzles, Error> {
        validate(&generator)?;
        let source = Source::new(generator)?;
        let in_shard = source.candidates;
        let mut puzzles = Puzzles { source, solver, queues: Default::default(), made: 0, count };

        let is_small =
            in_shard <= FEW_CANDIDATES && puzzles.source.generator.size <= MOST_RATED_CARDS;
        if is_small {
            let unsolvable = puzzles.unsolvable_among(count);
            puzzles.stock(true, count - unsolvable)?;
            puzzles.stock(false, unsolvable)?;
        } else if count > in_shard {
            return Err(bad_input!(
                "{count} puzzles were asked for, but there are only {in_shard}, solvable or not"
            ));
        }
        Ok(puzzles)
    }

    fn unsolvable_among(&self, first: u64) -> u64 {
        ((first as f64 * self.source.generator.unsolvable + 0.5) as u64).min(first)
    }

    /// Tries candidates until so many of one kind are ready.
    fn stock(&mut self, solvable: bool, wanted: u64) -> Result<(), Error> {
        let unsolvable = self.unsolvable_among(self.count);
        let in_all = if solvable { self.count - unsolvable } else { unsolvable };
        let (source, queue) = (&self.source, &mut self.queues[usize::from(solvable)]);
        let mut last_find = None;
        while (queue.ready.len() as u64) < wanted {
            if queue.tried == source.candidates || queue.spent >= source.round {
                let kind = if solvable { "solvable" } else { "unsolvable" };
                let found = queue.found;
                return Err(bad_input!(
                    "{in_all} {kind} puzzles were asked for, but with these options there are only {found}"
                ));
            }
            if last_find.get_or_insert_with(Instant::now).elapsed() > self.solver.limits.hand_time()
            {
                return Err(Limit::Time.into());
            }
            // Batches grow with the work done so far.
            let size = queue
                .tried
                .clamp(SMALLEST_BATCH, largest_batch(source.generator.size))
                .min(source.candidates - queue.tried);
            let places: Vec<u64> = (queue.tried..queue.tried + size).collect();
            for found in self
                .solver
                .each(&places, |solver, &place| source.candidate(solver, place, solvable))
            {
                let found = match found {
                    // What lies beyond the last puzzle must not matter, as batches may vary.
                    _ if queue.found == in_all => return Ok(()),
                    Err(_) if queue.ready.len() as u64 >= wanted => return Ok(()),
                    found => found?,
                };
                queue.tried += 1;
                queue.spent = if matches!(found, Candidate::Spent) { queue.spent + 1 } else { 0 };
                if let Candidate::Taken(generated) = found {
                    queue.ready.push_back(*generated);
                    (queue.found, last_find) = (queue.found + 1, None);
                }
            }
        }
        Ok(())
    }
}

impl Iterator for Puzzles {
    type Item = Result<Generated, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.made == self.count {
            return None;
        }
        let solvable = self.unsolvable_among(self.made + 1) == self.unsolvable_among(self.made);
        if self.queues[usize::from(solvable)].ready.is_empty()
            && let Err(error) = self.stock(solvable, 1)
        {
            self.made = self.count;
            return Some(Err(error));
        }
        self.made += 1;
        self.queues[usize::from(solvable)].ready.pop_front().map(Ok)
    }

    /// An error may end it early.
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.count - self.made;
        (usize::from(left > 0), left.try_into().ok())
    }
}

impl fmt::Debug for Puzzles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzles")
            .field("made", &self.made)
            .field("count", &self.count)
            .finish_non_exhaustive()
    }
}

fn validate(generator: &Generator) -> Result<(), Error> {
    let Generator { size, shard: (index, shards), unsolvable, difficulty, .. } = generator;
    if index >= shards {
        Err(bad_input!("there is no shard {index} of {shards}: they are counted from 0"))
    } else if !(0.0..=1.0).contains(unsolvable) {
        Err(bad_input!("the share of unsolvable puzzles must be from 0 to 1, not {unsolvable}"))
    } else if *unsolvable > 0.0 && *size > exhaustive::MOST_CARDS {
        Err(bad_input!(
            "an unsolvable puzzle needs a proof, which is limited to {} cards",
            exhaustive::MOST_CARDS
        ))
    } else if let Some(range) = difficulty.as_ref().filter(|range| range.is_empty()) {
        Err(bad_input!("the difficulty range {}..{} is empty", range.start(), range.end()))
    } else if difficulty.is_some() && *size > MOST_RATED_CARDS {
        Err(bad_input!("puzzles can be chosen by difficulty only up to {MOST_RATED_CARDS} cards"))
    } else {
        Ok(())
    }
}
