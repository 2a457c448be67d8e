//! The gaps of a range, one after another. [`range`](super::range) chooses the methods, and this
//! keeps a checkpoint of what they settle.
//!
//! A hole whose proof is long is searched in parts, which all the shards share. Shorter holes are
//! dealt out whole.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Estimate;
use super::range::{Hole, Range};
use super::settled::Settled;
use crate::error::Limited;
use crate::game::Position;
use crate::limits::{Budget, Shard};
use crate::random::scramble;

pub(crate) struct GapSearch {
    range: Range,
    /// The integers that are not settled yet.
    rest: RangeInclusive<i64>,
    /// All the integers from here up to `rest` can be made, and are not noted yet.
    unnoted: i128,
    /// Whether the integers just before `rest` were taken from the checkpoint.
    has_resumed: bool,
    /// Whether known gaps in a row come at once. One by one, a time limit ends even countless gaps.
    pub by_stretches: bool,
    /// `None` without a checkpoint.
    settled: Option<Settled>,
}

/// What became of some integers. Only a shard among several meets the last two.
#[derive(Clone, Copy, PartialEq, Eq)]
enum GapFinding {
    Made,
    /// Gaps that needed no search of their own.
    KnownGaps,
    Gap,
    /// A short hole of another shard.
    Left,
    /// A long hole, in which this shard's parts have no solution.
    Open,
}

impl GapSearch {
    pub fn new(position: &Position, range: RangeInclusive<i64>, budget: &Budget) -> GapSearch {
        GapSearch {
            range: Range::new(position, range.clone()),
            // A range that was iterated to its end is empty, though its ends are equal.
            unnoted: if range.is_empty() { i128::MAX } else { (*range.start()).into() },
            rest: range,
            has_resumed: false,
            by_stretches: true,
            settled: budget.shard().map(|shard| Settled::new(shard.clone(), position)),
        }
    }

    pub fn rest(&self) -> &RangeInclusive<i64> {
        &self.rest
    }

    pub fn estimate(&self, gaps: usize, budget: &Budget) -> Limited<Estimate> {
        self.range.estimate(gaps, budget)
    }

    /// The next gap, with those that are known to follow it. Progress is that towards so many
    /// `wanted` gaps.
    pub fn next_gaps(
        &mut self,
        wanted: usize,
        budget: &Budget,
    ) -> Limited<Option<RangeInclusive<i64>>> {
        Ok(self.next_unmade(wanted, budget)?.map(|(gaps, _)| gaps))
    }

    /// The gaps among the next so many stretches, as far as they are known without any work.
    pub fn known_gaps(&mut self, stretches: usize, mut visit: impl FnMut(RangeInclusive<i64>)) {
        for _ in 0..stretches {
            let Some(known) = self.rest.clone().next().and_then(|next| self.recall(next)) else {
                break;
            };
            let passed = self.pass(known);
            if known.1 != GapFinding::Made {
                visit(passed);
            }
        }
    }

    /// A shard's part of the work for so many gaps.
    pub fn do_share(mut self, mut wanted: usize, shard: &Shard, budget: &Budget) -> Limited<()> {
        while wanted > 0
            && let Some((gaps, finding)) = self.next_unmade(wanted, budget)?
        {
            let count = match finding {
                GapFinding::Left => 0,
                // A gap that was dealt to this shard stands for one of each of the others too.
                GapFinding::Gap if !is_long(self.range.seconds_per_proof(budget)?) => {
                    shard.count() * u64::from(is_own(shard, *gaps.start()))
                }
                _ => gaps.end().abs_diff(*gaps.start()).saturating_add(1),
            };
            wanted = wanted.saturating_sub(count.try_into().unwrap_or(usize::MAX));
        }
        Ok(())
    }

    fn next_unmade(
        &mut self,
        wanted: usize,
        budget: &Budget,
    ) -> Limited<Option<(RangeInclusive<i64>, GapFinding)>> {
        while let Some(target) = self.rest.clone().next() {
            budget.spend_on_chores(1)?;
            let found = match self.recall(target) {
                Some(known) => known,
                None => self.settle(target, wanted, budget)?,
            };
            let passed = self.pass(found);
            if found.1 != GapFinding::Made {
                return Ok(Some((passed, found.1)));
            }
        }
        self.note_made_before(i128::from(*self.rest.end()) + 1).map(|()| None)
    }

    /// A finding that takes no work, and the last integer that it holds for.
    #[inline]
    fn recall(&mut self, target: i64) -> Option<(i64, GapFinding)> {
        Some(match self.range.recall(target)? {
            true => (target, GapFinding::Made),
            false if self.by_stretches => {
                (self.range.end_of_known_gaps(target), GapFinding::KnownGaps)
            }
            false => (target, GapFinding::KnownGaps),
        })
    }

    /// Takes the integers up to the `last` off the rest.
    #[inline]
    fn pass(&mut self, (last, finding): (i64, GapFinding)) -> RangeInclusive<i64> {
        let first = *self.rest.start();
        let last = last.min(*self.rest.end());
        self.rest = last..=*self.rest.end();
        self.rest.next();
        if finding != GapFinding::Made {
            self.unnoted = i128::from(last) + 1;
        }
        first..=last
    }

    fn settle(
        &mut self,
        target: i64,
        wanted: usize,
        budget: &Budget,
    ) -> Limited<(i64, GapFinding)> {
        budget.gauge().show_target(target);
        self.note_made_before(target.into())?;
        let (Some(settled), Some(shard)) = (&mut self.settled, budget.shard()) else {
            let search = |hole: Hole| hole.is_made(None, budget);
            return Ok((
                target,
                GapFinding::of(self.range.is_made(target, wanted, budget, search)?),
            ));
        };
        settled.note_cover(self.range.covered())?;
        let noted = settled.recall(target);
        // Where a noted stretch ends within a cover, there is a hole, and no need to cover it again.
        let is_a_hole = std::mem::replace(&mut self.has_resumed, noted.is_some())
            && target <= settled.covered();
        self.range.cover_again_up_to(settled.covered());
        let (last, finding) = match noted {
            Some((last, is_made)) => (last, GapFinding::of(is_made)),
            None => (
                target,
                search(&mut self.range, settled, shard, (target, is_a_hole), wanted, budget)?,
            ),
        };
        self.unnoted = i128::from(last) + 1;
        Ok((last, finding))
    }

    fn note_made_before(&mut self, end: i128) -> Limited<()> {
        let first = std::mem::replace(&mut self.unnoted, end);
        match &self.settled {
            Some(settled) if first < end => settled.note(first as i64..=(end - 1) as i64, true),
            _ => Ok(()),
        }
    }
}

impl GapFinding {
    fn of(is_made: bool) -> GapFinding {
        if is_made { GapFinding::Made } else { GapFinding::Gap }
    }
}

/// Settles an integer and notes it, unless that takes other shards too.
fn search(
    range: &mut Range,
    settled: &mut Settled,
    shard: &Arc<Shard>,
    (target, is_a_hole): (i64, bool),
    wanted: usize,
    budget: &Budget,
) -> Limited<GapFinding> {
    let left_before = shard.left();
    let mut is_left = false;
    let in_parts = |hole: Hole| {
        let sharing = Some(shard).filter(|_| is_long(hole.seconds_per_proof));
        is_left = sharing.is_none() && !is_own(shard, target);
        Ok(is_left || hole.is_made(sharing, budget)?)
    };
    let is_made = match is_a_hole {
        true => range.search_hole(target, wanted, budget, in_parts)?,
        false => range.is_made(target, wanted, budget, in_parts)?,
    };
    if is_left {
        return Ok(GapFinding::Left);
    } else if !is_made && shard.left() > left_before {
        settled.catch_up();
        return Ok(settled
            .recall(target)
            .map_or(GapFinding::Open, |(_, is_made)| GapFinding::of(is_made)));
    }
    settled.note(target..=target, is_made).map(|()| GapFinding::of(is_made))
}

fn is_long(seconds_per_proof: f64) -> bool {
    seconds_per_proof >= 0.5
}

/// Holes lie in patterns, such as at the odd integers, so plain turns would be uneven.
fn is_own(shard: &Shard, hole: i64) -> bool {
    shard.has_turn(scramble(hole as u64))
}
