//! A census in *sections* of hands, which a checkpoint keeps and shards take in turns.

use std::fmt::Display;
use std::str::FromStr;

use hashbrown::HashMap;

use crate::error::Limited;
use crate::limits::Shard;

pub(super) struct Sections<'r> {
    shard: &'r Shard,
    list: String,
    /// The hands of a whole section.
    length: usize,
    /// The counts of each noted section, as text, by its first hand.
    noted: HashMap<usize, String>,
}

/// What is to be done about the next hands.
pub(super) enum Section {
    /// Count so many.
    Due(usize),
    /// Pass over so many, which are another shard's.
    Left(usize),
    Noted {
        by_hand: Vec<u32>,
        by_target: Vec<u64>,
    },
}

impl Sections<'_> {
    pub fn new(shard: &Shard, list: String, hands: usize, seconds_per_hand: f64) -> Sections<'_> {
        /// Each section is noted with a count for every target, so they should be few.
        const FEWEST_SECTIONS: usize = 128;
        const MOST_SECONDS: f64 = 10.0;
        let length =
            (hands / FEWEST_SECTIONS).min((MOST_SECONDS / seconds_per_hand) as usize).max(1);
        let by_start = |note: String| {
            let (start, counts) = note.split_once(':')?;
            Some((start.parse().ok()?, counts.to_owned()))
        };
        let noted = shard.notebook.notes(&list).into_iter().filter_map(by_start).collect();
        Sections { shard, list, length, noted }
    }

    pub fn any_is_due(&self, mut start: usize, hands: usize, targets: usize) -> bool {
        while start < hands {
            start += match self.at(start, hands, targets) {
                Section::Due(_) => return true,
                Section::Left(length) => length,
                Section::Noted { by_hand, .. } => by_hand.len(),
            }
        }
        false
    }

    /// The section that starts at a hand. A noted one may have any length.
    pub fn at(&self, start: usize, hands: usize, targets: usize) -> Section {
        let noted = self.noted.get(&start).and_then(|counts| counts.split_once(':'));
        let length = (self.length - start % self.length).min(hands - start);
        match noted.and_then(|(by_hand, by_target)| {
            counts(by_hand, hands - start).zip(counts(by_target, targets))
        }) {
            Some((by_hand, by_target)) if by_target.len() == targets => {
                Section::Noted { by_hand, by_target }
            }
            _ if self.shard.has_turn((start / self.length) as u64) => Section::Due(length),
            _ => Section::Left(length),
        }
    }

    pub fn note(
        &self,
        start: usize,
        by_hand: &[u32],
        by_target: impl Iterator<Item = u64>,
    ) -> Limited<()> {
        let note = format!("{start}:{}:{}", text(by_hand), text(&Vec::from_iter(by_target)));
        self.shard.notebook.note(&self.list, note)
    }
}

/// Counts with commas between them, and `0*500` for 500 zeros in a row.
fn text<T: Display + PartialEq>(counts: &[T]) -> String {
    let word = |equal: &[T]| match equal {
        [count] => count.to_string(),
        _ => format!("{}*{}", equal[0], equal.len()),
    };
    Vec::from_iter(counts.chunk_by(T::eq).map(word)).join(",")
}

/// Reads a [`text`] that has at most so many counts, and at least one.
fn counts<T: FromStr + Clone>(text: &str, most: usize) -> Option<Vec<T>> {
    let mut counts = Vec::new();
    for word in text.split(',') {
        let (count, times) = word.split_once('*').unwrap_or((word, "1"));
        let times = times.parse().ok().filter(|times| (1..=most - counts.len()).contains(times))?;
        counts.extend(std::iter::repeat_n(count.parse().ok()?, times));
    }
    Some(counts)
}
