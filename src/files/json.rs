//! The fields of a row of JSON, and paths into them.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer as _;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Cell, Others, bad_row};
use crate::Error;

/// How many objects deep a field is looked for. verl has `reward_model.ground_truth.target`.
pub const DEEPEST: usize = 2;

/// The fields of a JSON object in their order, or the items of an array, named 0, 1 and so on.
/// Numbers stay text, so that none is rounded.
pub fn fields(text: &str) -> serde_json::Result<Others> {
    struct Fields;

    impl<'de> Visitor<'de> for Fields {
        type Value = Others;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Others, A::Error> {
            let mut fields = Others::new();
            while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
                fields.push((name, cell(value)));
            }
            Ok(fields)
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Others, A::Error> {
            let mut fields = Others::new();
            while let Some(value) = items.next_element()? {
                fields.push((fields.len().to_string(), cell(value)));
            }
            Ok(fields)
        }
    }

    let mut reader = serde_json::Deserializer::from_str(text);
    let fields = reader.deserialize_any(Fields)?;
    reader.end().map(|()| fields)
}

fn cell(value: &RawValue) -> Cell {
    match value.get().as_bytes() {
        b"null" => Cell::Null,
        [b'"', ..] => serde_json::from_str(value.get())
            .map_or_else(|_| Cell::Json(value.to_owned()), Cell::Text),
        _ => Cell::Json(value.to_owned()),
    }
}

/// What is left of a dotted path after a field's name, which may have dots itself.
pub fn rest_of_path<'p>(path: &'p str, name: &str) -> Option<&'p str> {
    let (start, rest) = path.split_at_checked(name.trim().len())?;
    let rest = if rest.is_empty() { rest } else { rest.strip_prefix('.')? };
    start.eq_ignore_ascii_case(name.trim()).then_some(rest)
}

/// The cell at a dotted path. It also reaches into JSON that is stored as text, as in CSV.
pub fn at_path<'f>(fields: &'f Others, path: &str) -> Result<Option<Cow<'f, Cell>>, Error> {
    let mut found = None;
    for (name, cell) in fields {
        let here = match rest_of_path(path, name) {
            None => None,
            Some("") => Some(Cow::Borrowed(cell)),
            Some(rest) => {
                let inner = self::fields(&cell.as_text()).unwrap_or_default();
                at_path(&inner, rest)?.map(|cell| Cow::Owned(cell.into_owned()))
            }
        };
        if here.is_some() && found.is_some() {
            return Err(bad_row!("two fields are named '{path}'"));
        }
        found = found.or(here);
    }
    Ok(found)
}
