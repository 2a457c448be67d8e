//! Signs that a row without a target is not about the default one.

use super::{DEEPEST, inner_fields, is_graded_already};
use crate::files::{Cell, Others, doubts, json, names};
use crate::{Grade, Grader, Number, Puzzle};

/// The path and the number of a field that may hold another target than the default. The field at
/// the path `graded` is the reply, and holds none.
pub fn hidden_target(fields: &Others, graded: &str) -> Option<(String, Number)> {
    search(fields, Some(graded), DEEPEST)
}

fn search(fields: &Others, graded: Option<&str>, depth: usize) -> Option<(String, Number)> {
    fields.iter().find_map(|(name, cell)| {
        let graded = graded.and_then(|path| json::rest_of_path(path, name));
        let is_value_of_reply = name == "value" && is_graded_already(fields);
        if graded == Some("") || names::is_about_tokens(name) || is_value_of_reply {
            return None;
        }
        if let Some(number) = target_in(name, cell) {
            return Some((name.clone(), number));
        }
        let inner = (depth > 0).then(|| inner_fields(cell))??;
        let (path, number) = search(&inner, graded, depth - 1)?;
        Some((format!("{name}.{path}"), number))
    })
}

fn target_in(name: &str, cell: &Cell) -> Option<Number> {
    let text = cell.as_text();
    let text = text.trim_matches(['[', ']', '"', '\'', ' ']);
    let number = doubts::other_than_default(text)?;
    if names::is_like_a_target(name) {
        return Some(number);
    }
    // Such a `label` or `result` says whether a reply was right, or how good it was.
    let is_a_mark = (matches!(number.to_i64(), Some(-1..=1))
        || (text.contains('.') && !number.is_integer()))
        && !names::normal(name).ends_with("answer");
    (names::is_like_a_reference(name) && !names::is_known(name) && !is_a_mark).then_some(number)
}

/// An answer that makes the last card from all the others suggests that this card is the target.
pub fn makes_last_card(grader: Grader, puzzle: &Puzzle, answer: &str, grade: &Grade) -> bool {
    let Some((last, cards)) = puzzle.hand().cards().split_last() else { return false };
    if grade.value() != Some(last) || last == puzzle.target() || cards.len() < 2 {
        return false;
    }
    let shorter =
        Puzzle::new(cards.to_vec(), last).map(|shorter| shorter.with_rules(puzzle.rules()));
    shorter.is_ok_and(|shorter| grader.check(&shorter, answer).is_correct())
}
