//! The rows of a file whose replies are graded.
//!
//! `solve` shows the cards and the target that it has read, so a guess about a row does no harm there.
//! Here a guess would disappear into a verdict or an accuracy, so a row or a file in doubt is refused.

mod record;
mod rivals;
mod sightings;
pub mod targets;
mod thinking;

use std::sync::{Mutex, MutexGuard, PoisonError};

use record::{OtherNumber, Record};
use thinking::ThinkingSign;

use super::columns::Header;
use super::puzzles::PuzzleReader;
use super::raw::Raw;
use super::reply::{self, Reply};
use super::row::Row;
use super::{doubts, json};
use crate::files::{Cell, Others, Remark, bad_row};
use crate::{Error, Grade, Grader, Number, Puzzle, Solver};

/// How the user has asked for replies to be graded.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub allow_negation: bool,
    pub strict: bool,
    /// Whether the prompt opened the thinking, or `None` if the user has not said.
    pub starts_thinking: Option<bool>,
}

impl Style {
    /// The grader for one reply of a file.
    pub fn grader(self, reply: &Reply) -> Grader {
        let starts_thinking = self.starts_thinking_in(reply);
        let is_cut_off = reply.origin.is_cut_off == Some(true);
        Grader::new()
            .allow_negation(self.allow_negation)
            .strict(self.strict)
            .starts_thinking(starts_thinking == Some(true))
            .may_start_thinking(starts_thinking.is_none() && is_cut_off)
            .cut_off(is_cut_off)
    }

    /// Whether a reply begins in the midst of thinking, or `None` if nothing tells.
    pub fn starts_thinking_in(self, reply: &Reply) -> Option<bool> {
        if reply.origin.has_separate_thinking {
            return Some(false);
        }
        self.starts_thinking.or(reply.origin.prompt_opens_thinking.then_some(true))
    }
}

pub struct Evaluation {
    pub puzzles: PuzzleReader,
    pub style: Style,
    /// What the options call the field of replies.
    answer_field: Option<String>,
    record: Mutex<Record>,
}

/// The puzzle of one row, and what the record keeps about the row.
pub struct Case {
    pub puzzle: Puzzle,
    place: u64,
    has_default_target: bool,
    /// In a row without a target, the fields with a number that may be one.
    unread_numbers: Vec<(String, Number)>,
    /// Each model has a chat template of its own.
    model: String,
}

/// A row with all its replies.
pub struct Samples {
    pub case: Case,
    pub replies: Vec<Reply>,
    pub fields: Others,
    /// Whether its format tells texts from numbers, as JSON does and CSV does not.
    pub has_types: bool,
}

impl Evaluation {
    /// `unit` is what a message calls the place of a row: "line" or "row".
    pub fn new(
        puzzles: PuzzleReader,
        style: Style,
        answer_field: Option<String>,
        unit: &'static str,
    ) -> Evaluation {
        Evaluation { puzzles, style, answer_field, record: Mutex::new(Record::new(unit)) }
    }

    pub fn answer_field(&self) -> &str {
        self.answer_field.as_deref().unwrap_or("answer")
    }

    /// Fails if the row is in doubt.
    pub fn case(
        &self,
        place: u64,
        row: &Row,
        fields: &Others,
        remark: &dyn Fn(Remark),
    ) -> Result<Case, Error> {
        let puzzle = self.puzzles.of(row)?;
        let has_default_target = self.puzzles.defaults(row);
        self.refuse_if_misread(row, fields, &puzzle)
            .inspect_err(|doubt| self.record().note_misread(place, doubt))?;
        if has_default_target && row.has_target_field {
            return Err(bad_row!("the target is empty; fill it in, or give -t for all such rows"));
        }
        row.refuse_doubtful_cards()?;
        self.puzzles.remarks(row, fields).for_each(remark);
        // A line of text that has no target shows that it means the usual one.
        if !fields.is_empty() {
            self.note_target(place, row);
        }
        self.record().has_given_rules |= !row.has_own_rules();
        let unread_numbers = has_default_target.then(|| doubts::unread_numbers(fields));
        let unread_numbers = unread_numbers.into_iter().flatten();
        let unread_numbers = unread_numbers.filter(|(name, _)| {
            *name != self.answer_field() && !(*name == "value" && is_graded_already(fields))
        });
        let unread_numbers = unread_numbers.map(|(name, number)| (name.clone(), number)).collect();
        Ok(Case { puzzle, place, has_default_target, unread_numbers, model: model_of(fields) })
    }

    /// Keeps what [`verify`](Evaluation::verify) needs to tell that only some rows have a target.
    pub fn note_target(&self, place: u64, row: &Row) {
        match &row.target {
            Some(target) => self.record().note_own_target(place, target),
            None if self.puzzles.defaults(row) => self.record().note_default_target(place),
            None => {}
        }
    }

    fn refuse_if_misread(&self, row: &Row, fields: &Others, puzzle: &Puzzle) -> Result<(), Error> {
        if row.answer.is_some() && self.answer_field.is_none() {
            rivals::refuse_other_replies(row, fields, puzzle)?;
        }
        if self.puzzles.defaults(row)
            && let Some((path, number)) = targets::hidden_target(fields, self.answer_field())
        {
            return Err(doubts::target_is_elsewhere(&path, &number));
        }
        Ok(())
    }

    /// The case of a row whose answer may hold several replies.
    pub fn samples(
        &self,
        place: u64,
        raw: &Raw,
        header: &Header,
        remark: &dyn Fn(Remark),
    ) -> Result<Samples, Error> {
        let (row, fields) = raw.parse(header, self.puzzles.rules);
        let row = row?;
        let case = self.case(place, &row, &fields, remark)?;
        let no_answer = || bad_row!("the row has no field named answer; give --answer-field");
        let answer = row.answer.as_ref().ok_or_else(no_answer)?;
        let has_types = matches!(raw, Raw::Json(_));
        let mut replies = reply::all(answer, self.answer_field(), has_types, &fields)?;
        // A generation that failed must not raise the accuracy.
        replies.extend(replies.is_empty().then(Reply::default));
        Ok(Samples { case, replies, fields, has_types })
    }

    pub fn grade(&self, solver: &Solver, case: &Case, reply: &Reply) -> Result<Grade, Error> {
        if self.style.starts_thinking_in(reply).is_none()
            && let Some(sign) = ThinkingSign::of(reply, &case.puzzle, self.style)
        {
            self.record().note_thinking(case.place, &case.model, sign);
        }
        let grader = self.style.grader(reply);
        let grade = grader.check_with(solver, &case.puzzle, &reply.text)?;
        if case.has_default_target {
            self.note_what_is_made(case, grader, reply, &grade);
        }
        Ok(grade)
    }

    /// Replies that often make one of their row's other numbers show that it is the target.
    fn note_what_is_made(&self, case: &Case, grader: Grader, reply: &Reply, grade: &Grade) {
        let is_made =
            |(_, number): &&(String, Number)| grade.is_miss() && grade.value() == Some(number);
        if grade.is_correct() {
            self.record().note_correct_by_default();
        } else if let Some((field, _)) = case.unread_numbers.iter().find(is_made) {
            self.record().note_other_number(case.place, OtherNumber::Field(field.clone()));
        } else if targets::makes_last_card(grader, &case.puzzle, &reply.text, grade) {
            self.record().note_other_number(case.place, OtherNumber::LastCard);
        }
    }

    /// The first row that was refused as it may be misread. The other rows then may be, too.
    pub fn first_misread(&self) -> Option<Error> {
        self.record().first_misread()
    }

    /// Fails if the rows together, with the fields `beside` the list of them, show that some were
    /// graded by a wrong guess.
    pub fn verify(&self, beside: &Others) -> Result<(), Error> {
        self.record().verify(beside, self.puzzles.rules)
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Whether a row has the fields that grading adds.
fn is_graded_already(fields: &Others) -> bool {
    fields.iter().any(|(name, _)| name == "verdict")
}

/// How many levels of nested objects are searched for a target or a reply.
const DEEPEST: usize = 5;

fn inner_fields(cell: &Cell) -> Option<Others> {
    let text = cell.as_text();
    match text.as_bytes() {
        // pandas writes an object into CSV as Python prints it.
        [b'{', b'\'', ..] => json::fields(&text.replace('\'', "\"")).ok(),
        [b'{' | b'[', ..] if text.contains('{') => json::fields(&text).ok(),
        _ => None,
    }
}

fn model_of(fields: &Others) -> String {
    let names_model = |name: &str| {
        ["model", "model_name", "model_id"].iter().any(|known| known.eq_ignore_ascii_case(name))
    };
    let model =
        fields.iter().find(|(name, cell)| names_model(name) && matches!(cell, Cell::Text(_)));
    model.map(|(_, cell)| cell.as_text().into()).unwrap_or_default()
}
