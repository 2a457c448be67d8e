//! A row as text, JSON or cells, and its way to a [`Row`].

use super::columns::{Header, Role};
use super::fields::{hand_of_json, no_field, row_of, without_numpy};
use super::layout::is_formula;
use super::row::Row;
use super::{Cell, Others, bad_row, json};
use crate::{Error, Rules};

/// A row as it was read. The work of parsing it is left to the threads.
pub enum Raw {
    Text(String),
    Json(String),
    Cells(Vec<String>),
    Bad(String),
}

impl Raw {
    pub fn size(&self) -> usize {
        match self {
            Raw::Text(text) | Raw::Json(text) | Raw::Bad(text) => text.len(),
            Raw::Cells(cells) => cells.iter().map(|cell| cell.len() + size_of::<String>()).sum(),
        }
    }

    /// The row, and its other fields, which are kept even if the row is bad.
    pub fn parse(&self, header: &Header, rules: Rules) -> (Result<Row, Error>, Others) {
        let (row, others) = self.as_written(header, rules);
        (row.and_then(|row| row.with_target_from(&header.args)), others)
    }

    fn as_written(&self, header: &Header, rules: Rules) -> (Result<Row, Error>, Others) {
        let args = &header.args;
        let alone = |row| (row, Others::new());
        match self {
            Raw::Text(text) => alone(Row::of_text(text, args, rules)),
            Raw::Bad(cause) => alone(Err(bad_row!("{cause}"))),
            Raw::Json(text) if args.cards_field.is_empty() && text.starts_with(['[', '"']) => {
                let row = match serde_json::from_str::<String>(text) {
                    Ok(line) => Row::of_text(&line, args, rules),
                    Err(_) => hand_of_json(text, rules).map(|hand| Row::of(hand, rules)),
                };
                alone(row.and_then(|row| match args.named_fields().next() {
                    Some(path) => Err(no_field(path)),
                    None => Ok(row),
                }))
            }
            Raw::Json(text) => match json::fields(text) {
                Ok(fields) => {
                    let roles = Role::of_all(fields.iter().map(|(name, _)| name), args);
                    row_of(fields, &roles, args, rules)
                }
                Err(cause) => {
                    let at = text.get(cause.column().saturating_sub(1)..).unwrap_or("");
                    let is_float = at.starts_with("NaN") || at.starts_with("Infinity");
                    let advice =
                        if is_float { "; JSON has no NaN or Infinity, so write null" } else { "" };
                    let cause = cause.to_string().replace("line 1 ", "");
                    alone(Err(bad_row!("not a JSON object on one line: {cause}{advice}")))
                }
            },
            // Such a header may as well be the title of a text.
            Raw::Cells(cells) if header.is_one_hand() && cells.len() == 1 => {
                alone(Row::of_text(&without_numpy(&cells[0]), args, rules))
            }
            Raw::Cells(cells) => {
                let unguarded = |cell: &String| {
                    Cell::text(
                        cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell),
                    )
                };
                let padded = cells.iter().map(unguarded).chain(std::iter::repeat(Cell::text("")));
                let (row, others) = row_of(
                    header.names.iter().cloned().zip(padded).collect(),
                    &header.roles,
                    args,
                    rules,
                );
                let row = header.check_points(cells).and(row);
                let columns = header.names.len();
                match cells.iter().skip(columns).any(|cell| !cell.trim().is_empty()) {
                    true => (
                        Err(bad_row!(
                            "the row has {} fields and the header {columns}; put quotes around a field that holds the separator",
                            cells.len()
                        )),
                        others,
                    ),
                    false => (row, others),
                }
            }
        }
    }
}
