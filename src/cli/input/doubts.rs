//! Signs that a row may mean something other than what was read.
//!
//! A strong sign refuses the row, and a weak one gives a remark. Neither changes the reading.

use super::json;
use super::row::Row;
use crate::cli::args::Target;
use crate::cli::exit::bad_row;
use crate::cli::output::{Cell, Others};
use crate::cli::remarks::Remark;
use crate::{Error, Grade, Grader, Number, Puzzle};

/// The fields that make24 writes, those of a prompt, and the usual names of a row's number.
const KNOWN: &str = "count difficulty distance expression expressions line message moves next puzzles \
    rules solutions solvable steps values input instruction problem prompt question temperature \
    # column_1 id idx index no no. rank row seed unnamed:_0";
/// The last words of names such as `response_id`, which say something about another field.
const ENDINGS: &str = "at date id len length ms reached seconds time tokens";

/// For a row that gets the default target.
pub fn about_target(others: &Others) -> Result<Option<Remark>, Error> {
    if let Some((path, number)) = target_elsewhere(others) {
        return Err(bad_row!(
            "the row has no target, but the field {path:?} holds {number}; \
             give --target-field {}, or -t {}",
            as_argument(&path),
            Target::DEFAULT
        ));
    }
    let is_unread = |(name, cell): &&(String, Cell)| {
        other_than_default(cell).is_some()
            || (normal(name) == "targets" && cell.as_text().starts_with('['))
    };
    let unread = unknown(others).filter(is_unread);
    let fields: Vec<String> = unread.map(|(name, _)| name.clone()).collect();
    Ok((!fields.is_empty()).then_some(Remark::UnreadNumbers { fields }))
}

/// For a graded row that got the default target. An answer that makes the last card from all the
/// others suggests that this card is the target.
pub fn about_last_card(
    grader: Grader,
    puzzle: &Puzzle,
    answer: &str,
    grade: &Grade,
) -> Option<Remark> {
    let (last, cards) = puzzle.hand().cards().split_last()?;
    if grade.value() != Some(last) || last == puzzle.target() || cards.len() < 2 {
        return None;
    }
    let shorter = Puzzle::new(cards.to_vec(), last).ok()?.with_rules(puzzle.rules());
    grader.check(&shorter, answer).is_correct().then(|| Remark::LastCardAsTarget(last.clone()))
}

/// For a row that is graded, though no field was `named` for that.
pub fn about_answer(
    row: &Row,
    others: &Others,
    named: Option<&str>,
) -> Result<Option<Remark>, Error> {
    if row.answer.is_none() || named.is_some() {
        return Ok(None);
    }
    let is_reply = |(name, _): &&(String, Cell)| is_named_like_a_reply(name);
    let is_arithmetic = |(_, cell): &&(String, Cell)| {
        let text = cell.as_text();
        let has_operator = text.contains(['+', '*', '×', '÷', '(']) || text.contains(" - ");
        has_operator && !cell.is_object() && text.contains(|c: char| c.is_ascii_digit())
    };
    let mut ungraded = unknown(others).filter(|(name, cell)| {
        normal(name) != "answer" && !matches!(cell.as_text().as_ref(), "true" | "false")
    });
    match ungraded.clone().find(is_reply) {
        Some((name, _)) if row.is_reference => Err(bad_row!(
            "the row has both an expression and {name:?}; \
             give --answer-field {}, or --answer-field expression",
            as_argument(name)
        )),
        reply => {
            let field = reply.or_else(|| ungraded.find(is_arithmetic));
            Ok(field.map(|(name, _)| Remark::UngradedText { field: name.clone() }))
        }
    }
}

fn unknown(others: &Others) -> impl Iterator<Item = &(String, Cell)> + Clone {
    others.iter().filter(|(name, _)| {
        let name = normal(name);
        let ending = name.rsplit_once('_').map(|(_, last)| last);
        !KNOWN.split(' ').any(|known| known == name)
            && !ENDINGS.split(' ').any(|known| Some(known) == ending)
    })
}

/// In lower case, with `_` between its words, and without the `input_` that make24 may have added.
fn normal(name: &str) -> String {
    name.trim().trim_start_matches("input_").to_ascii_lowercase().replace([' ', '-'], "_")
}

fn as_argument(name: &str) -> String {
    if name.contains(char::is_whitespace) { format!("{name:?}") } else { name.into() }
}

fn other_than_default(cell: &Cell) -> Option<Number> {
    let text = cell.as_text();
    // Letters such as A and K are numbers too, but as a field they are more likely a label.
    let number = text.ends_with(|c: char| c.is_ascii_digit()).then(|| text.parse().ok())??;
    (number != Number::from(Target::DEFAULT)).then_some(number)
}

pub fn is_named_like_a_reply(name: &str) -> bool {
    const REPLIES: &str =
        "answer attempt chat completion conversation generat messages output pred repl resp";
    let normal = normal(name);
    REPLIES.split(' ').any(|word| normal.contains(word))
}

/// As `Targets`, `goal` and `target_number` are, and `target_length` is not.
pub fn is_named_like_a_target(name: &str) -> bool {
    let normal = normal(name);
    let stem = normal.trim_end_matches("value").trim_end_matches("number");
    let stem = stem.trim_end_matches('_').trim_end_matches('s');
    ["target", "goal", "ground_truth"].iter().any(|word| stem.ends_with(word))
}

/// The path and the number of a field that is named like a target, and does not hold 24.
pub fn target_elsewhere(others: &Others) -> Option<(String, Number)> {
    named_like_a_target(others, json::DEEPEST)
}

fn named_like_a_target(fields: &Others, depth: usize) -> Option<(String, Number)> {
    fields.iter().find_map(|(name, cell)| {
        let text = cell.as_text();
        if depth > 0 && text.starts_with('{') {
            let (path, number) = named_like_a_target(&json::fields(&text).ok()?, depth - 1)?;
            return Some((format!("{name}.{path}"), number));
        }
        let number = is_named_like_a_target(name).then(|| other_than_default(cell))??;
        Some((name.clone(), number))
    })
}
