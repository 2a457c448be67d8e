//! The file reader by itself, for the Python package and the fuzzer.

use std::io::Cursor;
use std::path::Path;

use serde_json::value::RawValue;

use super::args::FileArgs;
use super::exit::bad_row;
use super::input::{self, Input, doubts, reply};
use super::output::Cell;
use super::remarks::{Remark, Said};
use crate::{Error, Hand, Number, Rules};

fn file_args(cards_field: Option<String>, target_field: Option<String>) -> FileArgs {
    FileArgs { cards_field: Vec::from_iter(cards_field), target_field, ..FileArgs::default() }
}

/// The hands and targets of a file as `generate --exclude` reads them, or the cause of a failure.
pub fn puzzles_in(
    path: &Path,
    cards_field: Option<String>,
    target_field: Option<String>,
    rules: Rules,
    mut remark: impl FnMut(String),
) -> Result<Vec<(Hand, Option<Number>)>, String> {
    let said = Said::default();
    let once = |made: Remark| {
        if said.is_new(&made) {
            remark(made.to_string());
        }
    };
    input::puzzles_in(path, &file_args(cards_field, target_field), rules, once)
        .map_err(|failure| failure.message.unwrap_or_default())
}

/// The reply in a field that holds JSON, as `check` finds it.
pub fn reply_text(json: String, field: &str) -> Result<String, Error> {
    let cell = Cell::Json(RawValue::from_string(json).map_err(|cause| bad_row!("{cause}"))?);
    reply::text(&cell, field).map(String::from)
}

/// Takes every row as far as a command does before it searches, and drops the results.
pub fn exercise(bytes: &[u8], cards_field: Option<String>, target_field: Option<String>) {
    let (source, args) = (Cursor::new(bytes.to_vec()), file_args(cards_field, target_field));
    let Ok(mut input) = Input::new("", None, Box::new(source), &args) else { return };
    while let Some(rows) = input.batch(64).ok().filter(|rows| !rows.is_empty()) {
        for (_, raw) in rows {
            if let (Ok(row), others) = raw.parse(input.header(), Rules::CLASSIC) {
                drop(row.answer.as_ref().map(|cell| reply::texts(cell, "answer")));
                drop(doubts::about_target(&others));
                drop(doubts::about_answer(&row, &others, None));
            }
        }
    }
}
