//! Rows of named cells, written as JSON Lines or CSV.

use std::borrow::Cow;

use super::cell::json_object;
use super::{Cell, Format};
use crate::Number;

/// Where CSV puts the fields that its header, made from the first row, has no column for.
pub const LATE_FIELDS: &str = "other_fields";

/// The shape of a command's JSON and CSV output.
pub struct Layout {
    format: Format,
    columns: Vec<&'static str>,
    other_columns: Vec<String>,
}

impl Layout {
    pub fn new(format: Format, columns: Vec<&'static str>, other_columns: Vec<String>) -> Layout {
        Layout { format, columns, other_columns }
    }

    /// The first line of the output, which only CSV has.
    pub fn header(&self) -> String {
        let mut out = String::new();
        if self.format == Format::Csv {
            let others = self.other_columns.iter();
            let others = others.map(|name| self.free_name(name, self.other_columns.iter()));
            write_csv(self.columns.iter().map(|&name| name.into()).chain(others), &mut out);
        }
        out
    }

    pub fn write(&self, cells: &[(&str, Cell)], others: &[(String, Cell)], out: &mut String) {
        if self.format != Format::Csv {
            let names = || others.iter().map(|(name, _)| name);
            let others = others.iter().map(|(name, cell)| (self.free_name(name, names()), cell));
            out.push_str(&json_object(
                cells.iter().map(|(name, cell)| ((*name).into(), cell)).chain(others),
            ));
            return out.push('\n');
        }
        let ours = self.columns.iter().map(|&column| {
            cells.iter().find(|(name, _)| *name == column).map_or("".into(), |(_, c)| c.as_text())
        });
        let mut unplaced: Vec<_> = others.iter().collect();
        let passed = self.other_columns.iter().map(|column| {
            match unplaced.iter().position(|(name, _)| name == column) {
                Some(place) => unplaced.remove(place).1.as_text(),
                None if column == LATE_FIELDS && !unplaced.is_empty() => {
                    json_object(unplaced.iter().map(|(name, cell)| (name.into(), cell))).into()
                }
                None => "".into(),
            }
        });
        write_csv(ours.chain(passed), out);
    }

    /// An input field that has the name of one of ours is kept as `input_NAME`.
    fn free_name<'n>(
        &self,
        name: &'n str,
        taken: impl Iterator<Item = &'n String> + Clone,
    ) -> Cow<'n, str> {
        if !self.columns.contains(&name) {
            return name.into();
        }
        let mut name = format!("input_{name}");
        while taken.clone().any(|other| *other == name) {
            name.insert_str(0, "input_");
        }
        name.into()
    }
}

/// Whether a spreadsheet would run this text. An apostrophe in front prevents that.
pub fn is_formula(text: &str) -> bool {
    let starts_one =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let is_number =
        || text.ends_with(|c: char| c.is_ascii_digit()) && text.parse::<Number>().is_ok();
    starts_one && !is_number()
}

pub fn write_csv<'c>(cells: impl Iterator<Item = Cow<'c, str>>, out: &mut String) {
    for (place, cell) in cells.enumerate() {
        out.extend((place > 0).then_some(','));
        let guard = if is_formula(&cell) { "'" } else { "" };
        // Some spreadsheets also split at semicolons and tabs.
        if cell.contains([',', '"', '\n', '\r', ';', '\t']) {
            out.extend(["\"", guard, &cell.replace('"', "\"\""), "\""]);
        } else {
            out.extend([guard, &cell]);
        }
    }
    out.push('\n');
}
