//! The command's reader of fields, for the Python package, which hands it each row as JSON.

mod scorer;
mod truth;

use std::sync::{Mutex, PoisonError};

pub use scorer::Scorer;

use super::args::{FileArgs, Target};
use super::exit::bad_row;
pub use super::input::json::rest_of_path;
use super::input::puzzles::Puzzles;
use super::input::{Header, Raw, Role, doubts, reply};
use super::output::Cell;
use super::remarks::{Remark, Said};
use crate::{Error, Hand, Number, Puzzle, Rules};

/// The options of the command that say where the parts of a row are.
#[derive(Clone, Default)]
pub struct FieldNames {
    pub cards: Option<String>,
    pub target: Option<String>,
    pub answer: Option<String>,
    pub rules: Option<String>,
    pub rows: Option<String>,
    pub target_last: bool,
}

impl From<FieldNames> for FileArgs {
    fn from(
        FieldNames { cards, target, answer, rules, rows, target_last }: FieldNames,
    ) -> FileArgs {
        FileArgs {
            input_format: None,
            cards_field: cards.iter().flat_map(|list| list.split(',')).map(String::from).collect(),
            target_field: target,
            answer_field: answer,
            rules_field: rules,
            rows_field: rows,
            target_last,
        }
    }
}

/// Why a row gives no replies to grade.
pub enum Unread {
    Row(Error),
    /// The target seems to be in this field, so the other rows would be misread too.
    TargetElsewhere(String),
}

pub struct RowReader {
    header: Header,
    puzzles: Puzzles,
    said: Said,
    remarks: Mutex<Vec<String>>,
}

impl RowReader {
    /// The `target` is for the rows that have none.
    pub fn new(names: FieldNames, target: Option<Number>, rules: Rules) -> RowReader {
        let target = target.map_or(Target::Default, |own| Target::Given(own.to_string()));
        RowReader {
            header: Header::without_columns(&names.into()),
            puzzles: Puzzles::new(target, rules),
            said: Said::default(),
            remarks: Mutex::default(),
        }
    }

    /// The remarks since the last call. Each kind is made once.
    pub fn take_remarks(&self) -> Vec<String> {
        std::mem::take(&mut self.remarks.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn remark(&self, remark: Remark) {
        if self.said.is_new(&remark) {
            self.remarks.lock().unwrap_or_else(PoisonError::into_inner).push(remark.to_string());
        }
    }

    /// The cards of a row, and its target if it has one.
    pub fn hand_and_target(&self, json: String) -> Result<(Hand, Option<Number>), Error> {
        let row = Raw::Json(json).parse(&self.header, self.puzzles.rules).0?;
        row.remarks(self.puzzles.rules).for_each(|remark| self.remark(remark));
        Ok((row.hand, row.target))
    }

    /// The puzzle of a row of a table and its reply, or if `is_list` all its replies. A table has
    /// its target in every row or in none, so an empty one is a fault.
    pub fn replies(&self, json: String, is_list: bool) -> Result<(Puzzle, Vec<String>), Unread> {
        let (row, fields) = Raw::Json(json).parse(&self.header, self.puzzles.rules);
        let row = row.map_err(Unread::Row)?;
        if self.puzzles.defaults(&row) {
            if row.has_target_field {
                return Err(Unread::Row(bad_row!("the target is empty")));
            } else if let Some((path, _)) = doubts::target_elsewhere(&fields) {
                return Err(Unread::TargetElsewhere(path));
            }
        }
        let puzzle = self.puzzles.with_doubts(&row, &fields, &|remark| self.remark(remark));
        let field = self.header.args.answer_field.as_deref().unwrap_or("answer");
        let replies = match row.answer.unwrap_or(Cell::Null) {
            Cell::Null if is_list => Ok(Vec::new()),
            cell if is_list => reply::texts(&cell, field, true),
            Cell::Text(text) => Ok(vec![text]),
            cell => reply::text(&cell, field).map(|text| vec![text.into()]),
        };
        puzzle.and_then(|puzzle| Ok((puzzle, replies?))).map_err(Unread::Row)
    }
}

/// Whether the name of a field suggests a hand, a target or a reply.
pub fn may_be_read(name: &String) -> bool {
    Role::by_name([name].into_iter()) != [Role::Other]
        || doubts::is_named_like_a_target(name)
        || doubts::is_named_like_a_reply(name)
}
