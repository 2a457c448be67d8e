//! Rows of named cells, written as JSON Lines or CSV.

use std::borrow::Cow;
use std::fmt::Display;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::args::Format;
use crate::Number;

#[derive(Clone)]
pub enum Cell {
    Null,
    Text(String),
    /// JSON as it stands: a count, a boolean, or a field of the input.
    Json(Box<RawValue>),
    /// A JSON array, which CSV shows with this separator.
    List(Vec<Cell>, &'static str),
}

impl Cell {
    pub fn text(value: impl Display) -> Cell {
        Cell::Text(value.to_string())
    }

    /// A number or a boolean, with just the digits that it prints.
    pub fn plain(value: impl Display) -> Cell {
        RawValue::from_string(value.to_string()).map_or(Cell::Null, Cell::Json)
    }

    pub fn text_or_null(value: Option<impl Display>) -> Cell {
        value.map_or(Cell::Null, Cell::text)
    }

    /// Always with decimals, so that tools which infer types see a float.
    pub fn difficulty(difficulty: Option<f64>) -> Cell {
        difficulty.map_or(Cell::Null, |difficulty| Cell::plain(format_args!("{difficulty:.2}")))
    }

    pub fn cards(cards: impl IntoIterator<Item = impl Display>) -> Cell {
        Cell::List(cards.into_iter().map(Cell::text).collect(), " ")
    }

    pub fn texts(items: impl IntoIterator<Item = impl Display>) -> Cell {
        Cell::List(items.into_iter().map(Cell::text).collect(), "; ")
    }

    /// Whether it is a JSON object, as it stands or stored as text, unlike the set `{3, 3, 8, 8}`.
    pub fn is_object(&self) -> bool {
        self.as_text().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
    }

    pub fn as_text(&self) -> Cow<'_, str> {
        match self {
            Cell::Null => "".into(),
            Cell::Text(text) => text.into(),
            Cell::Json(json) => json.get().into(),
            Cell::List(items, separator) => {
                items.iter().map(Cell::as_text).collect::<Vec<_>>().join(separator).into()
            }
        }
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Cell::Null => serializer.serialize_none(),
            Cell::Text(text) => text.serialize(serializer),
            Cell::Json(json) => json.serialize(serializer),
            Cell::List(items, _) => items.serialize(serializer),
        }
    }
}

/// A command's own cells in one row.
pub type Cells = Vec<(&'static str, Cell)>;

/// The fields of an input row that are passed through.
pub type Others = Vec<(String, Cell)>;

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
        let own = self.columns.iter().map(|&column| {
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
        write_csv(own.chain(passed), out);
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

pub fn json_object<'c>(fields: impl Iterator<Item = (Cow<'c, str>, &'c Cell)>) -> String {
    let mut json = serde_json::Serializer::new(Vec::with_capacity(128));
    json.collect_map(fields).expect("the names are strings, and a vector takes every write");
    String::from_utf8(json.into_inner()).expect("JSON is UTF-8")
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

/// `write!` to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($text:tt)*) => {{
        let _ = std::fmt::Write::write_fmt($out, format_args!($($text)*));
    }};
}
pub(crate) use put;
