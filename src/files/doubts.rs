//! Signs that a row may have another target than the default.
//!
//! A strong sign refuses the row, and a weak one gives a remark. Neither changes the reading.

use super::names::{self, as_argument};
use super::{Others, Remark, Target, bad_row, json};
use crate::{Error, Number};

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
        let number = names::is_like_a_target(name).then(|| other_than_default(&text))??;
        Some((name.clone(), number))
    })
}

pub fn target_is_elsewhere(path: &str, number: &Number) -> Error {
    bad_row!(
        "the row has no target, but the field {path:?} holds {number}; \
         give --target-field {}, or -t {}",
        as_argument(path),
        Target::DEFAULT
    )
}

/// The weak sign: numbers in fields whose names say nothing.
pub fn about_unread_numbers(others: &Others) -> Option<Remark> {
    let lists = others
        .iter()
        .filter(|(name, cell)| cell.as_text().starts_with('[') && names::normal(name) == "targets");
    let names = unread_numbers(others).map(|(name, _)| name).chain(lists.map(|(name, _)| name));
    let fields: Vec<String> = names.cloned().collect();
    (!fields.is_empty()).then_some(Remark::UnreadNumbers { fields })
}

/// The fields whose names say nothing, and that hold a number other than the default target.
pub fn unread_numbers(others: &Others) -> impl Iterator<Item = (&String, Number)> {
    let numbers =
        others.iter().filter_map(|(name, cell)| Some((name, other_than_default(&cell.as_text())?)));
    numbers.filter(|(name, _)| !names::is_known(name))
}

pub fn other_than_default(text: &str) -> Option<Number> {
    // Letters such as A and K are numbers too, but as a field they are more likely a label.
    let number = text.ends_with(|c: char| c.is_ascii_digit()).then(|| text.parse().ok())??;
    (number != Number::from(Target::DEFAULT)).then_some(number)
}
