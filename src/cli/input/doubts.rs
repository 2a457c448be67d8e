//! Signs that a row may mean something other than what was read.
//!
//! A strong sign refuses the row, and a weak one gives a remark. Neither changes the reading.

use super::json;
use crate::cli::args::Target;
use crate::cli::exit::bad_row;
use crate::cli::output::{Cell, Others};
use crate::cli::remarks::Remark;
use crate::{Error, Hand, Number};

/// The fields that make24 writes, and the usual names of a row's number.
const NEITHER_TARGET_NOR_REPLY: [&str; 23] = [
    "answer",
    "count",
    "difficulty",
    "distance",
    "expression",
    "expressions",
    "line",
    "message",
    "next",
    "rules",
    "solutions",
    "steps",
    "value",
    "values",
    "",
    "#",
    "column_1",
    "id",
    "idx",
    "index",
    "rank",
    "row",
    "unnamed: 0",
];

/// `4878` is more likely to be four cards than one.
pub fn about_hand(hand: &Hand) -> Option<Remark> {
    match hand.cards() {
        [card] if card.to_i64().is_some_and(|card| card > 100) => {
            Some(Remark::LoneCard(card.clone()))
        }
        _ => None,
    }
}

/// For a row that gets the default target.
pub fn about_target(others: &Others) -> Result<Option<Remark>, Error> {
    /// verl has its target in `reward_model.ground_truth.target`.
    const DEEPEST: usize = 2;
    if let Some((path, number)) = named_like_a_target(others, DEEPEST) {
        return Err(bad_row!(
            "the row has no target, but the field {path:?} holds {number}; \
             give --target-field {path}, or -t {}",
            Target::DEFAULT
        ));
    }
    let unread = unknown(others).find(|(_, cell)| other_than_default(cell).is_some());
    Ok(unread.map(|(name, _)| Remark::UnreadNumber { field: name.clone() }))
}

/// For a row whose `answer` is graded or, with `is_reference`, its `expression`.
pub fn about_answer(others: &Others, is_reference: bool) -> Result<Option<Remark>, Error> {
    const REPLIES: [&str; 11] = [
        "answer",
        "attempt",
        "chat",
        "completion",
        "conversation",
        "generat",
        "messages",
        "output",
        "predict",
        "repl",
        "response",
    ];
    let mut texts = unknown(others).filter(|(_, cell)| {
        let text = cell.as_text();
        !matches!(text.as_ref(), "true" | "false") && text.parse::<Number>().is_err()
    });
    let is_arithmetic = |cell: &Cell| {
        let text = cell.as_text();
        let has_operator = text.contains(['+', '*', '×', '÷', '(']) || text.contains(" - ");
        has_operator && text.contains(|c: char| c.is_ascii_digit())
    };
    let field = match texts.clone().find(|(name, _)| mentions(name, &REPLIES)) {
        Some((name, _)) if is_reference => {
            return Err(bad_row!(
                "the row has both an expression and {name:?}; \
                 give --answer-field {name}, or --answer-field expression"
            ));
        }
        None if is_reference => texts.find(|(_, cell)| is_arithmetic(cell)),
        reply => reply,
    };
    Ok(field.map(|(name, _)| Remark::UngradedText { field: name.clone() }))
}

fn unknown(others: &Others) -> impl Iterator<Item = &(String, Cell)> + Clone {
    others.iter().filter(|(name, _)| {
        let name = name.trim().trim_start_matches("input_");
        !NEITHER_TARGET_NOR_REPLY.iter().any(|known| known.eq_ignore_ascii_case(name))
    })
}

fn mentions(name: &str, words: &[&str]) -> bool {
    let name = name.to_ascii_lowercase();
    words.iter().any(|word| name.contains(word))
}

fn other_than_default(cell: &Cell) -> Option<Number> {
    let text = cell.as_text();
    // Letters such as A and K are numbers too, but as a field they are more likely a label.
    let number = text.ends_with(|c: char| c.is_ascii_digit()).then(|| text.parse().ok())??;
    (number != Number::from(Target::DEFAULT)).then_some(number)
}

fn named_like_a_target(fields: &Others, depth: usize) -> Option<(String, Number)> {
    fields.iter().find_map(|(name, cell)| {
        let text = cell.as_text();
        if depth > 0 && text.starts_with('{') {
            let (path, number) = named_like_a_target(&json::fields(&text).ok()?, depth - 1)?;
            return Some((format!("{name}.{path}"), number));
        }
        let number = mentions(name, &["target", "goal"]).then(|| other_than_default(cell))??;
        Some((name.clone(), number))
    })
}
