//! The text to grade in a field that may hold chat messages or a list of replies.

use serde_json::Value;

use super::origin::{Origin, RowOrigin};
use super::{Cell, Others, bad_row, json};
use crate::Error;

/// A text to grade.
#[derive(Clone, Default)]
pub struct Reply {
    pub text: String,
    pub origin: Origin,
}

impl Reply {
    pub fn of_text(text: impl Into<String>) -> Reply {
        Reply { text: text.into(), origin: Origin::default() }
    }

    /// As a generation that failed is.
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// With what a chat message or an API's choice says about it.
    fn within(mut self, object: &Value) -> Reply {
        self.origin.add(Origin::of_message(object));
        self
    }

    /// With what its row says about it, where it is the only reply in the row's `field`.
    pub fn in_row(mut self, fields: &Others, field: &str) -> Reply {
        self.origin.add(RowOrigin::of(fields, field).at(0));
        self
    }
}

/// The reply in a cell. Of a chat, only the assistant's last message counts, as a prompt often shows
/// an example.
pub fn one(cell: &Cell, field: &str) -> Result<Reply, Error> {
    let text = cell.as_text();
    let is_python_list = text.starts_with("['") && text.ends_with("']") && text.contains("', '");
    if is_python_list || ["[{'role'", "[{'content'"].iter().any(|start| text.starts_with(start)) {
        return Err(bad_row!("the answer holds a list as Python prints it; save it as JSON"));
    }
    let json = text.starts_with(['[', '{']).then(|| serde_json::from_str(&text).ok()).flatten();
    match json.as_ref().map(|json| of_json(json, field)).transpose()?.flatten() {
        Some(reply) => Ok(reply),
        // A model may well reply in JSON, but a field that is an object holds more than a reply.
        None if matches!(cell, Cell::Json(_)) && text.contains('{') => Err(bad_row!(
            "the answer is an object; give the path to its text, as in --answer-field {field}.text"
        )),
        None => Ok(Reply::of_text(text)),
    }
}

/// The replies in a field of a row, which may hold several: texts, chats, or OpenAI's `choices`. Only
/// a file without types, such as CSV, stores a list as text.
pub fn all(
    cell: &Cell,
    field: &str,
    has_types: bool,
    fields: &Others,
) -> Result<Vec<Reply>, Error> {
    const DEEPEST: usize = 4;
    let mut replies = Vec::new();
    gather(cell, field, has_types, DEEPEST, &mut replies)?;
    let row = RowOrigin::of(fields, field);
    replies.iter_mut().enumerate().for_each(|(place, reply)| reply.origin.add(row.at(place)));
    Ok(replies)
}

fn gather(
    cell: &Cell,
    field: &str,
    has_types: bool,
    depth: usize,
    replies: &mut Vec<Reply>,
) -> Result<(), Error> {
    let is_text = matches!(cell, Cell::Text(_));
    let may_be_list = depth > 0 && !(is_text && has_types) && cell.as_text().starts_with('[');
    let items = may_be_list.then(|| json::fields(&cell.as_text()).ok()).flatten();
    // A text such as `[]` is one reply.
    let are_replies = |items: &Others| {
        (items.len() > 1 || !is_text) && items.iter().all(|(_, item)| is_a_reply(item))
    };
    match (items.filter(are_replies), one(cell, field)) {
        (Some(items), _) => {
            for (place, item) in items {
                gather(&item, &format!("{field}.{place}"), true, depth - 1, replies)?;
            }
        }
        // What a model writes is never the file's fault.
        (None, Err(_)) if is_text && has_types => replies.push(Reply::of_text(cell.as_text())),
        (None, reply) => replies.push(reply?),
    }
    Ok(())
}

/// Whether an item of a list is a reply of its own, unlike a message or a part of one.
fn is_a_reply(item: &Cell) -> bool {
    let Cell::Json(json) = item else { return true };
    let is_choice =
        |item: Value| role(&item).is_none() && item["type"].is_null() && item.is_object();
    json.get().starts_with('[') || serde_json::from_str(json.get()).is_ok_and(is_choice)
}

/// `None` if it has no known shape, such as `[24]`, which is an expression in brackets.
fn of_json(json: &Value, field: &str) -> Result<Option<Reply>, Error> {
    match json {
        Value::String(text) => Ok(Some(Reply::of_text(text))),
        Value::Object(_) if role(json).is_some() => last_reply(std::slice::from_ref(json)),
        Value::Object(_) if json["text"].is_string() => {
            Ok(Some(Reply::of_text(content(json)).within(json)))
        }
        Value::Object(_) if role(&json["message"]).is_some() => {
            Ok(of_json(&json["message"], field)?.map(|reply| reply.within(json)))
        }
        Value::Object(fields) if fields.len() == 1 => {
            let only = fields.iter().next();
            only.map_or(Ok(None), |(name, inner)| of_json(inner, &format!("{field}.{name}")))
        }
        Value::Array(items) => match items.as_slice() {
            [first, ..] if role(first).is_some() => last_reply(items),
            [first, ..] if first["type"].is_string() => {
                Ok(Some(Reply::of_text(content(json)).within(json)))
            }
            [only] => of_json(only, &format!("{field}.0")),
            [Value::String(_) | Value::Array(_), ..] => Err(bad_row!(
                "the answer holds {} replies; choose one by its place, as in --answer-field {field}.0",
                items.len()
            )),
            _ => Ok(None),
        },
        _ => Ok(None),
    }
}

fn role(message: &Value) -> Option<&str> {
    message["role"].as_str().or(message["from"].as_str())
}

/// A message that only calls a tool has no text, and is passed over.
fn last_reply(messages: &[Value]) -> Result<Option<Reply>, Error> {
    const ROLES: [&str; 3] = ["assistant", "gpt", "model"];
    let is_reply = |role: &str| ROLES.iter().any(|known| known.eq_ignore_ascii_case(role));
    let mut replies =
        messages.iter().filter(|message| role(message).is_some_and(is_reply)).peekable();
    if replies.peek().is_none() {
        return Err(bad_row!("the answer holds messages, but none has the role assistant"));
    }
    let reply = |message: &Value| {
        let text = ["content", "parts", "value"].map(|key| content(&message[key])).concat();
        Reply::of_text(text).within(message)
    };
    Ok(Some(replies.map(reply).rfind(|reply| !reply.text.is_empty()).unwrap_or_default()))
}

/// A text, or parts of which some are texts and others thinking or pictures.
fn content(json: &Value) -> String {
    match json {
        Value::String(text) => text.clone(),
        Value::Array(parts) => {
            parts.iter().map(content).collect::<Vec<_>>().join("\n").trim().into()
        }
        Value::Object(_) if json["type"].as_str().is_none_or(|kind| kind.ends_with("text")) => {
            content(&json["text"])
        }
        _ => String::new(),
    }
}
