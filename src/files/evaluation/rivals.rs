//! Signs that `answer` or `expression` is the reference solution, and another field the reply.

use super::{DEEPEST, inner_fields, is_graded_already};
use crate::files::names::as_argument;
use crate::files::{Cell, Others, Row, bad_row, names, reply};
use crate::{Error, Grader, Puzzle};

/// For a row that is graded, though no option has named the field of replies.
pub fn refuse_other_replies(row: &Row, fields: &Others, puzzle: &Puzzle) -> Result<(), Error> {
    let graded = if row.is_reference { "expression" } else { "answer" };
    let is_bare = |cell: &Cell| !cell.as_text().contains(|c: char| c.is_ascii_lowercase());
    // Beside a reply in words, or in what `check --explain` writes, a `solution` is a reference.
    let is_surely_a_reference = |cell: &Cell| match &row.answer {
        Some(answer) if !row.is_reference => is_bare(cell) || !is_bare(answer),
        _ => is_graded_already(fields),
    };
    let may_be_rival = |name: &str, cell: &Cell| {
        let is_passed_over = names::normal(name) == graded
            || names::is_known(name)
            || (names::is_like_thinking(name) && !names::is_like_a_reply(name))
            || (names::is_like_a_reference(name) && is_surely_a_reference(cell));
        let may_be_reply = row.is_reference || !is_a_figure(cell);
        !is_passed_over && may_be_reply
    };
    match path_of_a_reply(fields, puzzle, &may_be_rival, DEEPEST) {
        Some(path) => Err(bad_row!(
            "the row has both an {graded} and {path:?}, and either may be the reply; \
             give --answer-field {}, or --answer-field {graded}",
            as_argument(&path)
        )),
        None => Ok(()),
    }
}

/// The members of a record, such as verl's `extra_info`, are judged like the fields of the row.
fn path_of_a_reply(
    fields: &Others,
    puzzle: &Puzzle,
    may_be_rival: &dyn Fn(&str, &Cell) -> bool,
    depth: usize,
) -> Option<String> {
    let mut candidates = fields.iter().filter(|(name, cell)| may_be_rival(name, cell));
    candidates.find_map(|(name, cell)| {
        let is_a_record = depth > 0 && !names::is_like_a_reply(name) && !is_a_message(cell);
        match inner_fields(cell).filter(|_| is_a_record) {
            Some(members) => path_of_a_reply(&members, puzzle, may_be_rival, depth - 1)
                .map(|path| format!("{name}.{path}")),
            None => holds_a_reply(name, cell, puzzle).then(|| name.clone()),
        }
    })
}

fn is_a_message(cell: &Cell) -> bool {
    cell.as_text().contains("role")
}

fn is_a_figure(cell: &Cell) -> bool {
    cell.as_text().parse::<f64>().is_ok()
}

/// By its name, which holds for a generation that failed too, or as it tries to solve the puzzle.
fn holds_a_reply(name: &str, cell: &Cell, puzzle: &Puzzle) -> bool {
    let text = cell.as_text();
    let is_named = names::is_like_a_reply(name) && !names::is_like_a_reference(name);
    let has_arithmetic = text.contains(['+', '-', '*', '/', '×', '÷', '\\']);
    if !(is_named || has_arithmetic) || text.to_ascii_lowercase().parse::<bool>().is_ok() {
        return false;
    }
    // Messages without one from the assistant are a prompt.
    match reply::all(cell, name, false, &Others::new()) {
        Ok(replies) => {
            is_named || replies.iter().any(|reply| Grader::new().is_a_try(puzzle, &reply.text))
        }
        Err(_) if is_a_message(cell) => false,
        Err(_) => is_named || Grader::new().is_a_try(puzzle, &text),
    }
}
