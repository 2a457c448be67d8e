//! The stream of puzzles: solvable and unsolvable ones in their shares, and each size in turn.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::candidates::{Candidates, MOST_CARDS_BY_DIFFICULTY, MOST_RATED_CARDS};
use super::queue::{Queue, Skipped};
use super::{Generated, Generator, Split};
use crate::error::{Error, Limit, bad_input};
use crate::game::{Hand, Number, Numbering, Use};
use crate::limits::Budget;
use crate::search::ALWAYS_SEARCHED_CARDS;
use crate::solver::Solver;

/// Up to this many candidates, a shortage is found before the first puzzle is handed out.
const FEW_CANDIDATES: u64 = 200_000;

/// The puzzles of a [`Generator`]. It ends after an error.
pub struct Puzzles {
    solver: Solver,
    /// The unsolvable and the solvable puzzles each go through the candidates at their own pace.
    kinds: [Kind; 2],
    unsolvable_share: f64,
    split: Option<Split>,
    made: u64,
    count: u64,
    /// What the numbering took of the first puzzle's time.
    setup: Duration,
}

struct Kind {
    /// One for each size that has puzzles left, with the one whose turn it is in front.
    queues: VecDeque<Queue>,
    ready: VecDeque<Generated>,
    found: u64,
    skipped: Skipped,
}

impl Puzzles {
    pub(super) fn new(
        mut generator: Generator,
        solver: Solver,
        count: u64,
    ) -> Result<Puzzles, Error> {
        let rules = generator.rules;
        generator.deck = generator.deck.with_faces(rules.faces())?;
        validate(&generator)?;

        let generator = Arc::new(generator);
        let start = Instant::now();
        let budget = Budget::for_many_hands(&solver.limits);
        let allow = |bytes| budget.check().and_then(|()| budget.lease(bytes).map(drop));
        let largest =
            Numbering::new(&generator.deck, *generator.sizes.end(), rules.is_in_order(), allow)?;
        let candidates = |size| Candidates::new(generator.clone(), &largest, size).map(Arc::new);
        let sizes = generator.sizes.clone().map(candidates);
        let sizes = sizes.collect::<Result<Vec<_>, _>>()?;
        let in_shard = sizes.iter().map(|candidates| candidates.count).fold(0, u64::saturating_add);
        let kinds = [false, true].map(|solvable| {
            let queues =
                sizes.iter().map(|candidates| Queue::new(candidates.clone(), solvable)).collect();
            Kind { queues, ready: VecDeque::new(), found: 0, skipped: Skipped::default() }
        });
        let mut puzzles = Puzzles {
            solver,
            kinds,
            unsolvable_share: generator.unsolvable,
            split: generator.split,
            made: 0,
            count,
            setup: start.elapsed(),
        };

        if in_shard <= FEW_CANDIDATES && *generator.sizes.end() <= MOST_RATED_CARDS {
            puzzles.stock(true, puzzles.in_all(true))?;
            puzzles.stock(false, puzzles.in_all(false))?;
        } else if count > in_shard {
            let share = match generator.split {
                Some(Split::Train) => ", and the train split has about nine tenths of them",
                Some(Split::Test) => ", and the test split has about a tenth of them",
                None => "",
            };
            return Err(bad_input!(
                "{count} puzzles were asked for, but there are only {in_shard}, solvable or not{share}"
            ));
        }
        Ok(puzzles)
    }

    fn unsolvable_among(&self, first: u64) -> u64 {
        ((first as f64 * self.unsolvable_share + 0.5) as u64).min(first)
    }

    fn in_all(&self, solvable: bool) -> u64 {
        let unsolvable = self.unsolvable_among(self.count);
        if solvable { self.count - unsolvable } else { unsolvable }
    }

    /// Tries candidates until so many of one kind are ready.
    fn stock(&mut self, solvable: bool, wanted: u64) -> Result<(), Error> {
        let kind = &mut self.kinds[usize::from(solvable)];
        while (kind.ready.len() as u64) < wanted {
            let Some(queue) = kind.queues.front_mut() else {
                return Err(self.shortage(solvable));
            };
            match queue.next(&self.solver, std::mem::take(&mut self.setup)).transpose()? {
                Some(generated) => {
                    kind.ready.push_back(generated);
                    kind.found += 1;
                    kind.queues.rotate_left(1);
                }
                None => {
                    kind.skipped.unsettled |= queue.skipped.unsettled;
                    kind.skipped.trivial |= queue.skipped.trivial;
                    kind.queues.pop_front();
                }
            }
        }
        Ok(())
    }

    /// The error for a kind whose candidates have run out.
    fn shortage(&self, solvable: bool) -> Error {
        let Kind { found, skipped, .. } = &self.kinds[usize::from(solvable)];
        if skipped.unsettled {
            return Limit::Cards.into();
        }
        let wanted = self.in_all(solvable);
        let kind = if solvable { "solvable" } else { "unsolvable" };
        let apart = if skipped.trivial { ", apart from the trivial ones," } else { "" };
        let holder =
            self.split.map_or("there are".into(), |split| format!("the {split} split has"));
        bad_input!(
            "{wanted} {kind} puzzles were asked for, but with these options{apart} {holder} only {found}"
        )
    }
}

impl Iterator for Puzzles {
    type Item = Result<Generated, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.made == self.count {
            return None;
        }
        let solvable = self.unsolvable_among(self.made + 1) == self.unsolvable_among(self.made);
        if let Err(error) = self.stock(solvable, 1) {
            self.made = self.count;
            return Some(Err(error));
        }
        self.made += 1;
        self.kinds[usize::from(solvable)].ready.pop_front().map(Ok)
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
    let Generator { sizes, shard: (index, shards), unsolvable, difficulty, solutions, .. } =
        generator;
    let size = sizes.end();
    let smallest = Number::from(0.max(*generator.targets.start()).min(*generator.targets.end()));
    let is_below_the_targets = |&most: &u64| *unsolvable < 1.0 && !smallest.is_within(most);
    if difficulty.is_some() {
        generator.rules.refuse_glyphs("difficulty is")?;
    } else if solutions.is_some() {
        generator.rules.refuse_glyphs("distinct solutions are")?;
    }
    if sizes.is_empty() {
        Err(bad_input!("the range of sizes {}..{size} is empty", sizes.start()))
    } else if sizes.contains(&0) {
        Err(bad_input!("a hand has from 1 to {} cards, not 0", Hand::MAX_CARDS))
    } else if index >= shards {
        Err(bad_input!("there is no shard {index} of {shards}: they are counted from 0"))
    } else if !(0.0..=1.0).contains(unsolvable) {
        Err(bad_input!("the share of unsolvable puzzles must be from 0 to 1, not {unsolvable}"))
    } else if *unsolvable > 0.0 && *size > ALWAYS_SEARCHED_CARDS {
        Err(bad_input!(
            "unsolvable puzzles can be generated only up to {ALWAYS_SEARCHED_CARDS} cards"
        ))
    } else if let Some(range) = difficulty.as_ref().filter(|range| range.is_empty()) {
        Err(bad_input!("the difficulty range {}..{} is empty", range.start(), range.end()))
    } else if difficulty.is_some() && *size > MOST_CARDS_BY_DIFFICULTY {
        Err(bad_input!(
            "puzzles can be chosen by difficulty only up to {MOST_CARDS_BY_DIFFICULTY} cards"
        ))
    } else if solutions.as_ref().is_some_and(|range| range.is_empty() || range.contains(&0)) {
        Err(bad_input!(
            "the range of solutions must not be empty, and must start from 1 or more; puzzles with none are the unsolvable share"
        ))
    } else if let Some(most) = generator.rules.max_step().filter(is_below_the_targets)
        && always_takes_a_step(generator)
    {
        Err(bad_input!("every target is beyond the largest step, which is {most}"))
    } else if let Some(most) = reach(generator).filter(is_below_the_targets)
        // Otherwise a short file may hold only unsolvable puzzles, and is still made.
        && *unsolvable == 0.0
    {
        Err(bad_input!(
            "{size} of these cards make no value above {most}: lower the target, or allow larger cards or more operations"
        ))
    } else if solutions.is_some() && *size > ALWAYS_SEARCHED_CARDS {
        Err(bad_input!("solutions can be counted only up to {} cards", ALWAYS_SEARCHED_CARDS))
    } else {
        Ok(())
    }
}

fn always_takes_a_step(Generator { rules, sizes, .. }: &Generator) -> bool {
    rules.uses() == Use::All && !rules.joins() && *sizes.start() > 1
}

/// A bound on the absolute value of all that a hand makes, where the rules have a simple one.
///
/// Let the cards be integers from `-m` to `m`, and give `p / q` the weight `max(|p|, m * q)`. A card weighs
/// `m`. Each operation at most multiplies the weights, though a sum needs `m >= 2` for that. So `n` cards
/// make no weight above `m^n`, and no value is above its weight.
fn reach(Generator { deck, rules, sizes, .. }: &Generator) -> Option<u64> {
    let card = deck.largest();
    let size = u32::try_from(*sizes.end()).ok()?;
    let facts = rules.facts();
    if !facts.heights_multiply || rules.joins() {
        None
    } else if facts.sizes_add {
        card.checked_mul(size.into())
    } else {
        card.max(2).checked_pow(size)
    }
}
