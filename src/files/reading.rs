//! The file reader by itself, for the Python package and the fuzzer.

use std::io::Cursor;
use std::path::Path;

use serde_json::value::RawValue;

use super::evaluation::{Evaluation, Style};
use super::reply::Reply;
use super::{Cell, FileOptions, Input, PuzzleReader, Remark, Said, Target, bad_row, reply};
use crate::{Error, Hand, Number, Rules};

/// The hands and targets of a file as `generate --exclude` reads them.
pub fn puzzles_in(
    path: &Path,
    options: &FileOptions,
    rules: Rules,
    mut remark: impl FnMut(String),
) -> Result<Vec<(Hand, Option<Number>)>, Error> {
    let said = Said::default();
    let once = |made: Remark| {
        if said.is_new(&made) {
            remark(made.to_string());
        }
    };
    super::puzzles_in(path, options, rules, once)
}

/// The reply in a field that holds JSON, as `check` finds it.
pub fn reply_in(json: String) -> Result<Reply, Error> {
    let cell = Cell::Json(RawValue::from_string(json).map_err(|cause| bad_row!("{cause}"))?);
    reply::one(&cell, "answer")
}

/// Takes every row as far as a command does before it searches, and drops the results.
pub fn exercise(bytes: &[u8], options: &FileOptions) {
    let answer_field = options.answer_field.clone();
    let source = Box::new(Cursor::new(bytes.to_vec()));
    let Ok(mut input) = Input::new("", None, source, options) else { return };
    let puzzles = PuzzleReader::new(Target::Default, Rules::CLASSIC);
    let evaluation = Evaluation::new(puzzles, Style::default(), answer_field, "line");
    while let Some(rows) = input.batch(64).ok().filter(|rows| !rows.is_empty()) {
        for (line, raw) in rows {
            drop(evaluation.samples(line, &raw, input.header(), &drop));
        }
    }
}
