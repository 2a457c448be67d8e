//! A checkpoint as text: a header, and then lines that each stand by themselves.
//!
//! ```text
//! make24 checkpoint 1
//! 0c4d29a1 solve 3 7 11 13 17 19 23 29 31 37 : 1000000007 classic
//! 5be1c40e folds of 3 7 11 13 17 19 23 29 31 37 : 1000000007 classic = 0 1 2
//! ```
//!
//! After the question, a line has a checksum, the name of a list, and some notes. The checksum covers the question too,
//! so a line that is torn, damaged or copied from another question's file does not count.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

const TITLE: &str = "make24 checkpoint ";
const VERSION: &str = "1";

/// The notes of each list.
pub(super) type Notes = BTreeMap<String, BTreeSet<String>>;

/// Why a text has no notes for a question.
pub(super) enum Misfit {
    /// It is no checkpoint, or its header is damaged.
    Foreign,
    Version(String),
    Question(String),
}

pub(super) fn header(question: &str) -> String {
    format!("{TITLE}{VERSION}\n{} {question}\n", checksum(question, ""))
}

pub(super) fn lines(question: &str, notes: &Notes) -> String {
    let mut text = String::new();
    for (list, notes) in notes {
        let line = format!("{list} = {}", Vec::from_iter(notes.iter().cloned()).join(" "));
        _ = writeln!(text, "{} {line}", checksum(question, &line));
    }
    text
}

/// Adds the notes of a text to others, and counts its damaged lines.
pub(super) fn read(text: &str, question: &str, notes: &mut Notes) -> Result<usize, Misfit> {
    let mut lines = text.split_inclusive('\n');
    let mut whole_line = || Some(lines.next()?.strip_suffix('\n')?.trim_end());
    match whole_line().and_then(|title| title.strip_prefix(TITLE)).ok_or(Misfit::Foreign)? {
        VERSION => {}
        other => return Err(Misfit::Version(other.into())),
    }
    match whole_line().and_then(|line| line.split_once(' ')).ok_or(Misfit::Foreign)? {
        (sum, asked) if sum != checksum(asked, "") => return Err(Misfit::Foreign),
        (_, asked) if asked == question => {}
        (_, other) => return Err(Misfit::Question(other.into())),
    }
    let mut damaged = 0;
    for line in lines {
        let line = line.trim_end().split_once(' ');
        let line = line.filter(|(sum, line)| *sum == checksum(question, line));
        match line.and_then(|(_, line)| line.rsplit_once(" = ")) {
            Some((list, words)) => {
                notes.entry(list.into()).or_default().extend(words.split(' ').map(String::from))
            }
            None => damaged += 1,
        }
    }
    Ok(damaged)
}

fn checksum(question: &str, line: &str) -> String {
    format!("{:08x}", crc32fast::hash(format!("{question}\n{line}").as_bytes()))
}
