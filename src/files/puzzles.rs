//! From rows to puzzles: the target of a row that has none, and the doubts about that.

use std::sync::OnceLock;

use super::row::Row;
use super::{Others, Remark, Target, doubts};
use crate::{Error, Puzzle, Rules};

pub struct PuzzleReader {
    target: Target,
    /// Those of the options.
    pub rules: Rules,
    /// Whether the first row had a target of its own.
    has_target: OnceLock<bool>,
}

impl PuzzleReader {
    pub fn new(target: Target, rules: Rules) -> PuzzleReader {
        PuzzleReader { target, rules, has_target: OnceLock::new() }
    }

    pub fn of(&self, row: &Row) -> Result<Puzzle, Error> {
        let target = match (&row.target, &self.target) {
            (Some(target), _) => target.clone(),
            (None, Target::Given(text)) => row.rules.parse_number(text)?,
            (None, Target::Default | Target::Unused) => Target::DEFAULT.into(),
        };
        Ok(Puzzle::new(&row.hand, target)?.with_rules(row.rules))
    }

    /// Whether a row gets 24 for want of any other target.
    pub fn defaults(&self, row: &Row) -> bool {
        self.target == Target::Default && row.target.is_none()
    }

    /// The choices that were made for one row.
    pub fn remarks(&self, row: &Row, others: &Others) -> impl Iterator<Item = Remark> {
        let about_target = self.defaults(row).then(|| doubts::about_unread_numbers(others));
        row.remarks(self.rules).chain(about_target.flatten())
    }

    /// The puzzle of a file's row, for output that shows it. This refuses a row that seems to be
    /// misread, or remarks on it.
    pub fn with_doubts(
        &self,
        row: &Row,
        others: &Others,
        remark: &dyn Fn(Remark),
    ) -> Result<Puzzle, Error> {
        if self.defaults(row)
            && let Some((path, number)) = doubts::target_elsewhere(others)
        {
            return Err(doubts::target_is_elsewhere(&path, &number));
        }
        self.remarks(row, others).for_each(remark);
        if self.target == Target::Default {
            let has_target = *self.has_target.get_or_init(|| row.target.is_some());
            if has_target != row.target.is_some() || (row.has_target_field && !has_target) {
                remark(Remark::MissingTargets);
            }
        }
        self.of(row)
    }
}
