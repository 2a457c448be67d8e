//! The file reader by itself, for the Python package and the fuzzer.

use std::io::Cursor;
use std::path::Path;

use serde_json::value::RawValue;

use super::args::Target;
use super::exit::bad_row;
use super::input::evaluation::{Evaluation, Style};
use super::input::puzzles::Puzzles;
use super::input::reply::{self, Reply};
use super::input::{self, Input};
use super::output::Cell;
use super::remarks::{Remark, Said};
use super::rows::FieldNames;
use crate::{Error, Hand, Number, Rules};

/// The hands and targets of a file as `generate --exclude` reads them, or the cause of a failure.
pub fn puzzles_in(
    path: &Path,
    names: FieldNames,
    rules: Rules,
    mut remark: impl FnMut(String),
) -> Result<Vec<(Hand, Option<Number>)>, String> {
    let said = Said::default();
    let once = |made: Remark| {
        if said.is_new(&made) {
            remark(made.to_string());
        }
    };
    input::puzzles_in(path, &names.into(), rules, once)
        .map_err(|failure| failure.message.unwrap_or_default())
}

/// The reply in a field that holds JSON, as `check` finds it.
pub fn reply_in(json: String) -> Result<Reply, Error> {
    let cell = Cell::Json(RawValue::from_string(json).map_err(|cause| bad_row!("{cause}"))?);
    reply::one(&cell, "answer")
}

/// Takes every row as far as a command does before it searches, and drops the results.
pub fn exercise(bytes: &[u8], names: FieldNames) {
    let answer_field = names.answer.clone();
    let source = Box::new(Cursor::new(bytes.to_vec()));
    let Ok(mut input) = Input::new("", None, source, &names.into()) else { return };
    let puzzles = Puzzles::new(Target::Default, Rules::CLASSIC);
    let evaluation = Evaluation::new(puzzles, Style::default(), answer_field, "line");
    while let Some(rows) = input.batch(64).ok().filter(|rows| !rows.is_empty()) {
        for (line, raw) in rows {
            drop(evaluation.samples(line, &raw, input.header(), &drop));
        }
    }
}
