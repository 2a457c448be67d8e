//! The fields of a row of JSON.

use std::fmt;

use serde::Deserializer as _;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::cli::output::{Cell, Others};

/// The fields of a JSON object in their order. Numbers stay text, so that none is rounded.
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
                let json = value.get();
                let cell = match json.as_bytes() {
                    b"null" => Cell::Null,
                    [b'"', ..] => serde_json::from_str(json)
                        .map_or_else(|_| Cell::Json(value.to_owned()), Cell::Text),
                    _ => Cell::Json(value.to_owned()),
                };
                fields.push((name, cell));
            }
            Ok(fields)
        }
    }

    let mut reader = serde_json::Deserializer::from_str(text);
    let fields = reader.deserialize_map(Fields)?;
    reader.end().map(|()| fields)
}
