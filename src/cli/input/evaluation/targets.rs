//! Signs that a row without a target is not about the default one.

use crate::cli::input::{doubts, json, names};
use crate::cli::output::{Cell, Others};
use crate::{Grade, Grader, Number, Puzzle};

/// The path and the number of a field that may hold another target than the default. The field at
/// the path `graded` is the reply, and holds none.
pub fn hidden_target(fields: &Others, graded: &str) -> Option<(String, Number)> {
    const DEEPEST: usize = 5;
    search(fields, Some(graded), DEEPEST)
}

fn search(fields: &Others, graded: Option<&str>, depth: usize) -> Option<(String, Number)> {
    fields.iter().find_map(|(name, cell)| {
        let graded = graded.and_then(|path| json::rest_of_path(path, name));
        // An API's counts of tokens have a total.
        if graded == Some("") || name == "usage" {
            return None;
        }
        if let Some(number) = target_in(name, cell) {
            return Some((name.clone(), number));
        }
        let text = cell.as_text();
        let holds_objects = cell.is_object() || (text.starts_with('[') && text.contains('{'));
        let inner = (depth > 0 && holds_objects).then(|| json::fields(&text))?.ok()?;
        let (path, number) = search(&inner, graded, depth - 1)?;
        Some((format!("{name}.{path}"), number))
    })
}

fn target_in(name: &str, cell: &Cell) -> Option<Number> {
    let text = cell.as_text();
    let number = || doubts::other_than_default(text.trim_matches(['[', ']', '"', '\'', ' ']));
    if names::is_like_a_target(name) {
        return number();
    }
    // A `label` or a `result` of 0 or 1 says whether a reply was right.
    let is_a_result =
        |number: &Number| number.is_integer() && !matches!(number.to_i64(), Some(0 | 1));
    names::is_like_a_reference(name).then(number)?.filter(is_a_result)
}

/// An answer that makes the last card from all the others suggests that this card is the target.
pub fn makes_last_card(grader: Grader, puzzle: &Puzzle, answer: &str, grade: &Grade) -> bool {
    let Some((last, cards)) = puzzle.hand().cards().split_last() else { return false };
    if grade.value() != Some(last) || last == puzzle.target() || cards.len() < 2 {
        return false;
    }
    let shorter = Puzzle::new(cards.to_vec(), last).map(|own| own.with_rules(puzzle.rules()));
    shorter.is_ok_and(|shorter| grader.check(&shorter, answer).is_correct())
}
