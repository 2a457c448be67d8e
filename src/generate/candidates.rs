//! The candidates of one shard and size, each of which can be looked at by itself.
//!
//! As a rule they are the deck's puzzles, shuffled. But a few cards reach few targets of a wide
//! range, and most of those candidates would fail. So there the *hands* are shuffled, and taken in
//! rounds: in round `k` a hand gives the `k`th of its own targets, in an order of its own.

use std::ops::RangeInclusive;
use std::sync::Arc;

use dashu_base::DivRem;
use dashu_int::UBig;

use super::shuffle::Shuffle;
use super::{Generated, Generator};
use crate::error::Error;
use crate::game::{Hand, Numbering, Position, Puzzle, range_len};
use crate::limits::Budget;
use crate::plan;
use crate::random::scramble;
use crate::search::ALWAYS_SEARCHED_CARDS;
use crate::solutions::Distinct;
use crate::solver::Solver;
use crate::values::TargetFlags;

/// Puzzles with more cards than this are rated only where they are chosen by difficulty. Generated
/// files depend on that.
pub(super) const MOST_RATED_CARDS: usize = 6;
/// Each card more makes a rating ten times as slow.
pub(super) const MOST_CARDS_BY_DIFFICULTY: usize = 7;

/// The hands that are quick to sweep, and the numbers of targets for which a sweep pays.
const SIZES_IN_ROUNDS: RangeInclusive<usize> = 2..=4;
const TARGETS_IN_ROUNDS: RangeInclusive<u128> = 8..=20_000;

pub(super) struct Candidates {
    generator: Arc<Generator>,
    pub size: usize,
    /// How many candidates there are, or `u64::MAX` for more than can ever be tried.
    pub count: u64,
    /// How many of them make a round. Once a whole round is spent, so are all the later ones.
    pub round: u64,
    numbering: Numbering,
    /// The unsolvable and the solvable puzzles each have an order of their own.
    shuffles: [Shuffle; 2],
    /// What a shuffled number is divided by to give a hand and a target. `None` goes in rounds.
    targets: Option<UBig>,
}

pub(super) enum Candidate {
    Taken(Box<Generated>),
    Rejected,
    /// It needs no step.
    Trivial,
    /// No solution was found, and there are too many cards for a proof. Every run skips the same.
    Unsettled,
    /// The hand has no more targets of the wanted kind.
    Spent,
}

impl Candidates {
    pub fn new(
        generator: Arc<Generator>,
        largest: &Numbering,
        size: usize,
    ) -> Result<Candidates, Error> {
        let numbering = largest.of_size(size);
        let count = range_len(&generator.targets)?;
        let (index, shards) = generator.shard;
        let goes_in_rounds = SIZES_IN_ROUNDS.contains(&size) && TARGETS_IN_ROUNDS.contains(&count);
        let targets = (!goes_in_rounds).then(|| UBig::from(count));
        let shuffled = numbering.count() * targets.as_ref().unwrap_or(&UBig::ONE);
        let round =
            u64::try_from(&shuffled).unwrap_or(u64::MAX).saturating_sub(index).div_ceil(shards);
        let candidates = round.saturating_mul(if goes_in_rounds { count as u64 } else { 1 });
        let shuffles =
            [!generator.seed, generator.seed].map(|seed| Shuffle::new(shuffled.clone(), seed));
        Ok(Candidates { generator, size, count: candidates, round, numbering, shuffles, targets })
    }

    /// The candidate at a place, which is taken if it is of the wanted kind.
    pub fn candidate(
        &self,
        solver: &Solver,
        place: u64,
        solvable: bool,
    ) -> Result<Candidate, Error> {
        let Some((hand, target)) = self.puzzle_at(solver, place, solvable)? else {
            return Ok(Candidate::Spent);
        };
        let generator = &self.generator;
        let puzzle = Puzzle::new(&hand, target)?.with_rules(generator.rules);
        if generator.excluded.contains(&puzzle) || !generator.is_in_split(&puzzle) {
            return Ok(Candidate::Rejected);
        }
        if solvable && generator.skips_as_trivial(&puzzle) {
            return Ok(Candidate::Trivial);
        }

        let position = Position::new(&hand, generator.rules);
        let budget = solver.budget_for(&puzzle)?;
        let solution = if !solvable {
            if plan::target::is_solvable(&position, puzzle.target(), &budget)? {
                return Ok(Candidate::Rejected);
            }
            None
        } else if self.size <= ALWAYS_SEARCHED_CARDS {
            let found = plan::target::solve_from(&position, puzzle.target(), &budget)?;
            let Some(found) = found else { return Ok(Candidate::Rejected) };
            Some(found)
        } else {
            let found = plan::fixed_effort::solve(&position, puzzle.target(), &budget)?;
            let Some(found) = found else { return Ok(Candidate::Unsettled) };
            Some(found)
        };
        if let Some(range) = generator.solutions.as_ref().filter(|_| solvable)
            && !range.contains(&solver.solutions(&puzzle, Distinct::Ideas)?.len())
        {
            return Ok(Candidate::Rejected);
        }
        let rates = solvable
            && (generator.difficulty.is_some()
                || (generator.rated
                    && !generator.rules.has_glyphs()
                    && self.size <= MOST_RATED_CARDS));
        let difficulty = if rates { solver.rate(&puzzle)? } else { None };
        Ok(match generator.difficulty.as_ref().zip(difficulty) {
            Some((range, difficulty)) if !range.contains(&difficulty) => Candidate::Rejected,
            _ => Candidate::Taken(Box::new(Generated { puzzle, solution, difficulty })),
        })
    }

    fn puzzle_at(
        &self,
        solver: &Solver,
        place: u64,
        solvable: bool,
    ) -> Result<Option<(Hand, i64)>, Error> {
        let Generator { deck, targets, rules, seed, shard: (index, shards), .. } = &*self.generator;
        let round = place / self.round;
        let turn = place % self.round * shards + index;
        let shuffle = &self.shuffles[usize::from(solvable)];
        let hand_of = |number| deck.hand(&self.numbering.hand(number));
        if let Some(count) = &self.targets {
            let (hand, offset) = shuffle.at(turn).div_rem(count);
            let target = targets.start().wrapping_add_unsigned(offset.try_into().unwrap_or(0));
            return Ok(Some((hand_of(hand), target)));
        }

        solver.limits.check_cancelled()?;
        let hand = hand_of(shuffle.at(turn));
        let hits = if rules.has_glyphs() { plan::census::hits_in_range } else { TargetFlags::of };
        let mut hits =
            hits(&Position::new(&hand, *rules), targets, &Budget::for_many_hands(&solver.limits))?;
        let flags = hits.flags();
        let count = flags.iter().map(|&hit| u32::from(hit == solvable)).sum::<u32>();
        if round >= count.into() {
            return Ok(None);
        }
        let pick = Shuffle::new(count.into(), seed ^ scramble(turn)).at(round);
        let mut wanted = flags.iter().enumerate().filter(|&(_, &hit)| hit == solvable);
        let offset = wanted.nth(pick.try_into().unwrap_or(0)).map(|(offset, _)| offset as i64);
        Ok(offset.map(|offset| (hand, targets.start() + offset)))
    }
}
