//! From rows to puzzles: the target of a row that has none, and the doubts about that.

use std::sync::OnceLock;

use super::columns::Header;
use super::raw::Raw;
use super::row::Row;
use super::{doubts, reply};
use crate::cli::args::Target;
use crate::cli::exit::bad_row;
use crate::cli::output::Others;
use crate::cli::remarks::Remark;
use crate::{Error, Puzzle, Rules};

pub struct Puzzles {
    target: Target,
    /// Those of the options.
    pub rules: Rules,
    /// Whether the first row had a target of its own.
    has_target: OnceLock<bool>,
}

/// A row that is to be scored.
pub struct Replies {
    pub puzzle: Puzzle,
    pub has_default_target: bool,
    pub replies: Vec<String>,
    pub fields: Others,
    /// Whether its format tells texts from numbers, as JSON does and CSV does not.
    pub has_types: bool,
}

impl Puzzles {
    pub fn new(target: Target, rules: Rules) -> Puzzles {
        Puzzles { target, rules, has_target: OnceLock::new() }
    }

    pub fn of(&self, row: &Row) -> Result<Puzzle, Error> {
        let target = match (&row.target, &self.target) {
            (Some(own), _) => own.clone(),
            (None, Target::Given(text)) => row.rules.parse_number(text)?,
            (None, Target::Default | Target::Unused) => Target::DEFAULT.into(),
        };
        Ok(Puzzle::new(&row.hand, target)?.with_rules(row.rules))
    }

    /// Whether a row gets 24 for want of any other target.
    pub fn defaults(&self, row: &Row) -> bool {
        self.target == Target::Default && row.target.is_none()
    }

    /// The puzzle of a file's row. It refuses a row that seems to be misread, or remarks on it.
    pub fn with_doubts(
        &self,
        row: &Row,
        others: &Others,
        remark: &dyn Fn(Remark),
    ) -> Result<Puzzle, Error> {
        row.remarks(self.rules).for_each(remark);
        if self.defaults(row) {
            doubts::about_target(others)?.into_iter().for_each(remark);
        }
        if self.target == Target::Default {
            let has_target = *self.has_target.get_or_init(|| row.target.is_some());
            if has_target != row.target.is_some() || (row.has_target_field && !has_target) {
                remark(Remark::MissingTargets);
            }
        }
        self.of(row)
    }

    /// The same with the row's replies, of which its answer may hold several.
    pub fn with_replies(
        &self,
        raw: &Raw,
        header: &Header,
        remark: &dyn Fn(Remark),
    ) -> Result<Replies, Error> {
        let (row, fields) = raw.parse(header, self.rules);
        let (row, field) = (row?, header.args.answer_field.as_deref());
        doubts::about_answer(&row, &fields, field)?.into_iter().for_each(remark);
        let puzzle = self.with_doubts(&row, &fields, remark)?;
        let no_answer = || bad_row!("the row has no field named answer; give --answer-field");
        let answer = row.answer.as_ref().ok_or_else(no_answer)?;
        let has_types = matches!(raw, Raw::Json(_));
        let mut replies = reply::texts(answer, field.unwrap_or("answer"), has_types)?;
        // A generation that failed must not raise the accuracy.
        replies.extend(replies.is_empty().then(String::new));
        Ok(Replies { puzzle, has_default_target: self.defaults(&row), replies, fields, has_types })
    }
}
