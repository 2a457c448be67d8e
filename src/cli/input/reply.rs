//! The text to grade in a field that may hold chat messages or a list of replies.

use std::borrow::Cow;

use serde_json::Value;

use crate::Error;
use crate::cli::exit::bad_row;
use crate::cli::output::Cell;

/// Of a chat, only the assistant's last message counts, as a prompt often shows an example.
pub fn text(cell: &Cell) -> Result<Cow<'_, str>, Error> {
    let text = cell.as_text();
    if ["[{'role'", "[{'content'"].iter().any(|start| text.starts_with(start)) {
        return Err(bad_row!("the answer holds messages as Python prints them; save them as JSON"));
    }
    let json = text.starts_with(['[', '{']).then(|| serde_json::from_str(&text).ok()).flatten();
    let items = match json {
        Some(Value::Array(items)) => items,
        Some(message) if message.get("role").is_some() => vec![message],
        _ => return Ok(text),
    };
    match items.as_slice() {
        [Value::String(only)] => Ok(only.clone().into()),
        [Value::Object(_), ..] => {
            let is_reply = |message: &&Value| {
                message["role"].as_str().is_some_and(|role| role.eq_ignore_ascii_case("assistant"))
            };
            let reply = items.iter().rfind(is_reply).ok_or_else(|| {
                bad_row!("the answer holds messages, but none has the role assistant")
            })?;
            Ok(content(&reply["content"]).into())
        }
        [Value::String(_) | Value::Array(_), ..] => Err(bad_row!(
            "the answer holds {} replies; choose one by its place, as in --answer-field NAME.0",
            items.len()
        )),
        // Such as `[24]`, which is an expression in brackets.
        _ => Ok(text),
    }
}

/// A text, or a list of parts of which some have one.
fn content(content: &Value) -> String {
    match content {
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        _ => content.as_str().unwrap_or_default().into(),
    }
}
