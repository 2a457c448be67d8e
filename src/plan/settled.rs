//! What a checkpoint has of a hand's integers: stretches that can be made, gaps, and how far covers went.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::error::Limited;
use crate::game::Position;
use crate::limits::Shard;

pub(super) struct Settled {
    shard: Arc<Shard>,
    hand: String,
    /// The ends of each stretch, and whether it can be made. The one that starts lowest is last.
    stretches: Vec<(i64, i64, bool)>,
    covered: i64,
}

impl Settled {
    pub fn new(shard: Arc<Shard>, position: &Position) -> Settled {
        let hand = format!("{} {}", position.hand(), position.rules());
        let mut settled = Settled { shard, hand, stretches: Vec::new(), covered: 0 };
        settled.read();
        settled
    }

    /// Takes in what other shards have noted since.
    pub fn catch_up(&mut self) {
        self.shard.notebook.catch_up();
        self.read();
    }

    /// The end of a stretch that holds a target, and whether it can be made. Targets must ascend.
    pub fn recall(&mut self, target: i64) -> Option<(i64, bool)> {
        while self.stretches.pop_if(|&mut (_, last, _)| last < target).is_some() {}
        let &(_, last, is_made) = self.stretches.last().filter(|(first, ..)| *first <= target)?;
        Some((last, is_made))
    }

    pub fn note(&self, stretch: RangeInclusive<i64>, is_made: bool) -> Limited<()> {
        let (first, last) = stretch.into_inner();
        let note = if first == last { first.to_string() } else { format!("{first}..{last}") };
        self.shard.notebook.note(&self.list(if is_made { "integers" } else { "gaps" }), note)
    }

    /// How far the covers of all the runs have gone. That guides the choice of methods, and proves nothing.
    pub fn covered(&self) -> i64 {
        self.covered
    }

    /// What a cover has found is saved at once, as the next one may take minutes.
    pub fn note_cover(&mut self, top: i64) -> Limited<()> {
        if top <= self.covered {
            return Ok(());
        }
        self.covered = top;
        self.shard.notebook.note(&self.list("covers"), top.to_string())?;
        self.shard.notebook.save()
    }

    fn read(&mut self) {
        let notes = |kind: &str| self.shard.notebook.notes(&self.list(kind)).into_iter();
        let stretches = |kind: &str, is_made: bool| {
            notes(kind).filter_map(move |note| {
                let (first, last) = note.split_once("..").unwrap_or((&note, &note));
                Some((first.parse().ok()?, last.parse().ok()?, is_made))
            })
        };
        let mut all: Vec<_> = stretches("integers", true).chain(stretches("gaps", false)).collect();
        all.sort_unstable_by(|a, b| b.cmp(a));
        self.covered = notes("covers").flat_map(|top| top.parse()).fold(0, i64::max);
        self.stretches = all;
    }

    fn list(&self, kind: &str) -> String {
        format!("{kind} of {}", self.hand)
    }
}
