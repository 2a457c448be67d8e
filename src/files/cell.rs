//! The value of one field of a row.

use std::borrow::Cow;
use std::fmt::Display;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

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
    pub fn literal(value: impl Display) -> Cell {
        RawValue::from_string(value.to_string()).map_or(Cell::Null, Cell::Json)
    }

    pub fn text_or_null(value: Option<impl Display>) -> Cell {
        value.map_or(Cell::Null, Cell::text)
    }

    /// Always with decimals, so that tools which infer types see a float.
    pub fn difficulty(difficulty: Option<f64>) -> Cell {
        difficulty.map_or(Cell::Null, |difficulty| Cell::literal(format_args!("{difficulty:.2}")))
    }

    pub fn cards(cards: impl IntoIterator<Item = impl Display>) -> Cell {
        Cell::List(cards.into_iter().map(Cell::text).collect(), " ")
    }

    pub fn texts(items: impl IntoIterator<Item = impl Display>) -> Cell {
        Cell::List(items.into_iter().map(Cell::text).collect(), "; ")
    }

    pub fn object<'n>(fields: impl IntoIterator<Item = (impl Into<Cow<'n, str>>, Cell)>) -> Cell {
        let fields: Vec<(Cow<str>, Cell)> =
            fields.into_iter().map(|(name, cell)| (name.into(), cell)).collect();
        Cell::literal(json_object(fields.iter().map(|(name, cell)| (name.clone(), cell))))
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

pub fn json_object<'c>(fields: impl Iterator<Item = (Cow<'c, str>, &'c Cell)>) -> String {
    let mut json = serde_json::Serializer::new(Vec::with_capacity(128));
    json.collect_map(fields).expect("the names are strings, and a vector takes every write");
    String::from_utf8(json.into_inner()).expect("JSON is UTF-8")
}
