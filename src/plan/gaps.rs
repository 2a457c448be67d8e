//! The gaps of a range, one after another. [`range`](super::range) chooses the methods, and this
//! keeps a checkpoint of what they settle.
//!
//! A hole whose proof is long is searched in parts, which all the shards share. A shard that finds
//! nothing in its own takes the hole for a gap. Shorter holes are dealt out whole, and a shard takes
//! those of the others for filled.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::range::{Hole, Range};
use super::{Estimate, target};
use crate::error::Limited;
use crate::game::Position;
use crate::limits::{Budget, Shard};
use crate::random::scramble;

pub(crate) struct GapSearch {
    range: Range,
    /// The integers that are not settled yet.
    rest: RangeInclusive<i64>,
    /// All the integers from here up to `rest` can be made, and are not noted yet.
    unnoted: i64,
    notes: Notes,
}

/// What a checkpoint has of a hand: stretches of integers that can be made, and gaps.
struct Notes {
    made_list: String,
    gap_list: String,
    /// Each stretch with whether it can be made. The one that starts lowest is last.
    stretches: Option<Vec<(i64, i64, bool)>>,
}

impl GapSearch {
    /// A proof of fewer seconds is one part.
    const LONG_PROOF: f64 = 0.5;

    pub fn new(position: &Position, range: RangeInclusive<i64>, budget: &Budget) -> GapSearch {
        let name = |kind: &str| match budget.shard() {
            Some(_) => format!("{kind} of {} {}", position.hand(), position.rules()),
            None => String::new(),
        };
        GapSearch {
            range: Range::new(position, range.clone()),
            unnoted: *range.start(),
            rest: range,
            notes: Notes { made_list: name("integers"), gap_list: name("gaps"), stretches: None },
        }
    }

    pub fn rest(&self) -> &RangeInclusive<i64> {
        &self.rest
    }

    pub fn estimate(&self, gaps: usize, budget: &Budget) -> Limited<Estimate> {
        self.range.estimate(gaps, budget)
    }

    /// The next gap. Progress is that towards so many `wanted` gaps.
    pub fn next_gap(&mut self, wanted: usize, budget: &Budget) -> Limited<Option<i64>> {
        while let Some(target) = self.rest.clone().next() {
            budget.spend(1)?;
            let (last, is_made) = match self.range.recall(target) {
                Some(is_made) => (target, is_made),
                None => self.settle(target, wanted, budget)?,
            };
            self.pass(last.min(*self.rest.end()), is_made);
            if !is_made {
                return Ok(Some(target));
            }
        }
        Ok(None)
    }

    /// The gaps among the next integers, as far as they are known without any work.
    pub fn known_gaps(&mut self, integers: usize, mut visit: impl FnMut(i64)) {
        for target in self.rest.clone().take(integers) {
            let Some(is_made) = self.range.recall(target) else { break };
            self.pass(target, is_made);
            if !is_made {
                visit(target);
            }
        }
    }

    /// A shard's part of the work for so many gaps.
    pub fn do_share(mut self, mut wanted: usize, shard: &Shard, budget: &Budget) -> Limited<()> {
        let shards = usize::try_from(shard.count()).unwrap_or(usize::MAX);
        while wanted > 0
            && let Some(gap) = self.next_gap(wanted, budget)?
        {
            // A gap that was dealt to this shard stands for one of each of the others.
            let is_dealt = self.range.seconds_per_proof(budget)? < GapSearch::LONG_PROOF;
            let gaps = if is_dealt { shards * usize::from(is_own(shard, gap)) } else { 1 };
            wanted = wanted.saturating_sub(gaps);
        }
        Ok(())
    }

    #[inline]
    fn pass(&mut self, last: i64, is_made: bool) {
        self.rest = last..=*self.rest.end();
        self.rest.next();
        if !is_made {
            self.unnoted = last.saturating_add(1);
        }
    }

    /// Whether the integers from a target up to the one that is returned can be made.
    fn settle(&mut self, target: i64, wanted: usize, budget: &Budget) -> Limited<(i64, bool)> {
        budget.gauge().show_target(target);
        let Some(shard) = budget.shard() else {
            let search = |hole: Hole| target::is_solvable(hole.position, hole.target, budget);
            return Ok((target, self.range.is_made(target, wanted, budget, search)?));
        };
        if self.unnoted < target {
            self.notes.note(shard, self.unnoted, target - 1, true)?;
        }
        let (last, is_made) = match self.notes.recall(shard, target) {
            Some(noted) => noted,
            None => (target, self.search(target, wanted, shard, budget)?),
        };
        self.unnoted = last.saturating_add(1);
        Ok((last, is_made))
    }

    /// Settles an integer and notes it, unless that takes other shards too.
    fn search(
        &mut self,
        target: i64,
        wanted: usize,
        shard: &Arc<Shard>,
        budget: &Budget,
    ) -> Limited<bool> {
        let (left, mut is_passed_over) = (shard.left(), false);
        let is_made = self.range.is_made(target, wanted, budget, |hole| {
            let is_long = hole.seconds_per_proof >= GapSearch::LONG_PROOF;
            is_passed_over = !is_long && !is_own(shard, target);
            let shard = Some(shard).filter(|_| is_long);
            Ok(is_passed_over
                || target::is_solvable_in_parts(hole.position, hole.target, shard, budget)?)
        })?;
        if !is_made && shard.left() > left {
            shard.notebook.catch_up();
            self.notes.stretches = None;
            return Ok(self.notes.recall(shard, target).is_some_and(|(_, is_made)| is_made));
        } else if !is_passed_over {
            self.notes.note(shard, target, target, is_made)?;
        }
        Ok(is_made)
    }
}

/// Holes lie in patterns, such as at the odd integers, so plain turns would be uneven.
fn is_own(shard: &Shard, hole: i64) -> bool {
    shard.has_turn(scramble(hole as u64))
}

impl Notes {
    fn note(&self, shard: &Shard, first: i64, last: i64, is_made: bool) -> Limited<()> {
        let list = if is_made { &self.made_list } else { &self.gap_list };
        let note = if first == last { first.to_string() } else { format!("{first}..{last}") };
        shard.notebook.note(list, note)
    }

    /// The end of a noted stretch that holds a target, and whether it can be made. Targets ascend.
    fn recall(&mut self, shard: &Shard, target: i64) -> Option<(i64, bool)> {
        let read = |list: &str, is_made: bool| {
            shard.notebook.notes(list).into_iter().filter_map(move |note| {
                let (first, last) = note.split_once("..").unwrap_or((&note, &note));
                Some((first.parse().ok()?, last.parse().ok()?, is_made))
            })
        };
        let stretches = self.stretches.get_or_insert_with(|| {
            let mut all: Vec<_> =
                read(&self.made_list, true).chain(read(&self.gap_list, false)).collect();
            all.sort_unstable_by(|a, b| b.cmp(a));
            all
        });
        while stretches.pop_if(|&mut (_, last, _)| last < target).is_some() {}
        let &(_, last, is_made) = stretches.last().filter(|(first, ..)| *first <= target)?;
        Some((if is_made { last } else { target }, is_made))
    }
}
