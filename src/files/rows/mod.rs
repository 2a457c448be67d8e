//! The command's reader of fields, for the Python package, which hands it each row as JSON.

mod scorer;
mod truth;

use std::sync::{Mutex, PoisonError};

pub use scorer::Scorer;

pub use crate::files::evaluation::Style;
use crate::files::evaluation::{Case, Evaluation};
pub use crate::files::json::rest_of_path;
pub use crate::files::reply::Reply;
use crate::files::{
    Cell, FileOptions, Header, Others, PuzzleReader, Raw, Remark, Role, Said, Target, names, reply,
};
use crate::{Error, Grade, Hand, Number, Rules, Solver};

pub struct RowReader {
    header: Header,
    evaluation: Evaluation,
    said: Said,
    remarks: Mutex<Vec<String>>,
}

impl RowReader {
    /// The `target` is for the rows that have none.
    pub fn new(
        options: &FileOptions,
        target: Option<Number>,
        rules: Rules,
        style: Style,
    ) -> RowReader {
        let target = target.map_or(Target::Default, |target| Target::Given(target.to_string()));
        RowReader {
            evaluation: Evaluation::new(
                PuzzleReader::new(target, rules),
                style,
                options.answer_field.clone(),
                "row",
            ),
            header: Header::without_columns(options),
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

    fn rules(&self) -> Rules {
        self.evaluation.puzzles.rules
    }

    /// The cards of a row, and its target if it has one.
    pub fn hand_and_target(&self, json: String) -> Result<(Hand, Option<Number>), Error> {
        let row = Raw::Json(json).parse(&self.header, self.rules()).0?;
        row.refuse_doubtful_cards()?;
        row.remarks(self.rules()).for_each(|remark| self.remark(remark));
        Ok((row.hand, row.target))
    }

    /// The grade of the reply in a row of a table, or if `is_list` of each of its replies. A grade
    /// fails if a limit left its claim open.
    pub fn grades(
        &self,
        solver: &Solver,
        place: u64,
        json: String,
        is_list: bool,
    ) -> Result<Vec<Result<Grade, Error>>, Error> {
        let (case, replies) = self.replies(place, json, is_list)?;
        Ok(replies.iter().map(|reply| self.evaluation.grade(solver, &case, reply)).collect())
    }

    fn replies(
        &self,
        place: u64,
        json: String,
        is_list: bool,
    ) -> Result<(Case, Vec<Reply>), Error> {
        let (row, fields) = Raw::Json(json).parse(&self.header, self.rules());
        let row = row?;
        let case = self.evaluation.case(place, &row, &fields, &|remark| self.remark(remark))?;
        let field = self.evaluation.answer_field();
        let replies = match row.answer.unwrap_or(Cell::Null) {
            Cell::Null if is_list => Vec::new(),
            cell if is_list => reply::all(&cell, field, true, &fields)?,
            Cell::Text(text) => vec![Reply::of_text(text).in_row(&fields, field)],
            cell => vec![reply::one(&cell, field)?.in_row(&fields, field)],
        };
        Ok((case, replies))
    }

    /// Fails if one of the rows so far may be misread, and so the others too.
    pub fn refuse_if_misread(&self) -> Result<(), Error> {
        self.evaluation.first_misread().map_or(Ok(()), Err)
    }

    /// Fails if all the rows together show that some were graded by a wrong guess.
    pub fn verify(&self) -> Result<(), Error> {
        self.evaluation.verify(&Others::new())
    }
}

/// Whether the name of a field suggests a hand or a target.
pub fn may_be_read(name: &String) -> bool {
    Role::by_name([name].into_iter()) != [Role::Other]
        || names::is_like_a_target(name)
        || names::is_like_a_reference(name)
}
