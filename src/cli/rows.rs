//! The command's reader of fields, for the Python package, which hands it each row as JSON.

use std::sync::{Mutex, PoisonError};

use super::args::{FileArgs, Format, Target};
use super::exit::bad_row;
use super::input::puzzles::{Puzzles, Replies};
use super::input::{self, Header, Raw, Role, Row, doubts, json, reply};
use super::output::{Cell, Others};
use super::remarks::{Remark, Said};
use super::scoring::{Groups, Marker};
use crate::{Error, Grader, Hand, Number, Puzzle, Rules, Solver};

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

    /// Of some names of fields, those that may hold a part of the puzzle. It fails if none has the cards.
    pub fn puzzle_fields(&self, names: &[String]) -> Result<Vec<String>, Error> {
        let roles = Role::of_all(names.iter(), &self.header.args);
        if !roles.iter().any(|role| role.holds_cards()) {
            return Err(bad_row!(
                "no field holds the cards: {}; found {names:?}",
                input::CARD_FIELDS
            ));
        }
        let is_needed = |(name, role): &(&String, Role)| {
            !role.is_passed_on() || *role == Role::Rules || doubts::is_named_like_a_target(name)
        };
        Ok(names.iter().zip(roles).filter(is_needed).map(|(name, _)| name.clone()).collect())
    }

    /// The cards of a row, and its target if it has one.
    pub fn hand_and_target(&self, json: String) -> Result<(Hand, Option<Number>), Error> {
        let row = Raw::Json(json).parse(&self.header, self.puzzles.rules).0?;
        row.remarks(self.puzzles.rules).for_each(|remark| self.remark(remark));
        Ok((row.hand, row.target))
    }

    /// The puzzle in what a trainer passes, or `None` if its cards are null, as in a row of another
    /// task. A trainer cannot name fields, so one that is named like a target is taken for it.
    pub fn ground_truth(&self, json: &str) -> Result<Option<Puzzle>, Error> {
        let all = json::fields(json).map_err(|cause| bad_row!("{cause}"))?;
        let has_cards = |fields: &Others| self.roles(fields).iter().any(|role| role.holds_cards());
        // Where data sets are mixed, a row has the fields of the others too.
        let mut fields = all.clone();
        fields.retain(|(_, cell)| !matches!(cell, Cell::Null));
        if has_cards(&all) && !has_cards(&fields) {
            return Ok(None);
        }
        let mut roles = self.roles(&fields);
        if !roles.contains(&Role::Target) {
            let places: Vec<usize> =
                (0..fields.len()).filter(|&at| may_be_target(&fields[at])).collect();
            match places[..] {
                [] => {}
                [place] => roles[place] = Role::Target,
                _ => {
                    let names: Vec<&String> = places.iter().map(|&at| &fields[at].0).collect();
                    return Err(bad_row!(
                        "the fields {names:?} may each hold the target; name one of them target"
                    ));
                }
            }
        }
        let row = input::row_of(fields, &roles, &self.header.args, self.puzzles.rules).0?;
        if row.target.is_none() && (row.has_target_field || all.iter().any(may_be_target)) {
            return Err(bad_row!("the target is empty in the row {json:.200}"));
        }
        row.remarks(self.puzzles.rules).for_each(|remark| self.remark(remark));
        self.puzzles.of(&row).map(Some)
    }

    fn roles(&self, fields: &Others) -> Vec<Role> {
        Role::of_all(fields.iter().map(|(name, _)| name), &self.header.args)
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
        let replies = match &row {
            Row { answer: None | Some(Cell::Null), .. } if is_list => Ok(Vec::new()),
            Row { answer: Some(cell), .. } if is_list => reply::texts(cell, field),
            Row { answer, .. } => reply::text(answer.as_ref().unwrap_or(&Cell::Null), field)
                .map(|text| vec![text.into()]),
        };
        puzzle.and_then(|puzzle| Ok((puzzle, replies?))).map_err(Unread::Row)
    }

    fn to_be_scored(&self, raw: &Raw) -> Result<Replies, Error> {
        self.puzzles.with_replies(raw, &self.header, &|remark| self.remark(remark))
    }
}

/// A goal may as well be an instruction.
fn may_be_target((name, cell): &(String, Cell)) -> bool {
    let is_numeric = cell.as_text().chars().all(|c| c.is_ascii_digit() || "-./ []".contains(c));
    doubts::is_named_like_a_target(name) && (is_numeric || name.to_lowercase().contains("target"))
}

/// Whether the name of a field suggests a hand, a target or a reply.
pub fn may_be_read(name: &String) -> bool {
    Role::by_name([name].into_iter()) != [Role::Other]
        || doubts::is_named_like_a_target(name)
        || doubts::is_named_like_a_reply(name)
}

/// Whether a dotted path starts in a field, and what is then left of it.
pub fn rest_of_path<'p>(path: &'p str, field: &str) -> Option<&'p str> {
    json::rest_of_path(path, field)
}

/// `make24 score` for rows that come a batch at a time.
pub struct Scorer {
    marker: Marker,
    groups: Groups,
    shows_solutions: bool,
    rows: u64,
}

impl Scorer {
    pub fn new(grader: Grader, by: Vec<String>, solutions: bool) -> Scorer {
        let (groups, marker) = (Groups::new(&by), Marker::new(grader, by, solutions));
        Scorer { marker, groups, shows_solutions: solutions, rows: 0 }
    }

    /// It stops at the first row that cannot be read, and says which that is, counted from 0.
    pub fn add(
        &mut self,
        solver: &Solver,
        reader: &RowReader,
        rows: Vec<String>,
    ) -> Result<(), Error> {
        let rows: Vec<Raw> = rows.into_iter().map(Raw::Json).collect();
        let mark = |solver: &Solver, raw: &Raw| {
            self.marker.mark(solver, &reader.to_be_scored(raw)?, &|remark| reader.remark(remark))
        };
        for marked in solver.each(&rows, mark) {
            match marked {
                Ok(marked) => drop(self.groups.add(marked)),
                Err(Error::Input(cause)) => return Err(bad_row!("row {}: {cause}", self.rows)),
                Err(error) => return Err(error),
            }
            self.rows += 1;
        }
        Ok(())
    }

    /// As `make24 score --format json` prints it.
    pub fn table(self, tries: &[u64]) -> Result<String, Error> {
        self.groups.check_fields()?;
        Ok(self.groups.table(tries, self.shows_solutions).written(Format::Json))
    }
}
