//! What the fields around a reply say about how it was generated.

use serde_json::Value;

use super::{Cell, Others, json, names};
use crate::Thinking;

#[derive(Clone, Copy, Default)]
pub struct Origin {
    /// The server has taken the thinking out of the reply, and put it into a field of its own.
    pub has_separate_thinking: bool,
    pub prompt_opens_thinking: bool,
    /// Whether a limit ended the reply, or `None` if no field says why it ended.
    pub is_cut_off: Option<bool>,
}

impl Origin {
    /// What a chat message or an API's choice says beside its text.
    pub fn of_message(message: &Value) -> Origin {
        let mut origin = Origin::default();
        for (name, value) in message.as_object().into_iter().flatten() {
            origin.add_field(name, value.as_str().unwrap_or(""), true);
        }
        let is_thinking = |part: &Value| part["type"] == "thinking" || part["type"] == "reasoning";
        let parts = message["content"].as_array().or(message.as_array());
        origin.has_separate_thinking |= parts.is_some_and(|parts| parts.iter().any(is_thinking));
        origin
    }

    pub fn add(&mut self, other: Origin) {
        self.has_separate_thinking |= other.has_separate_thinking;
        self.prompt_opens_thinking |= other.prompt_opens_thinking;
        self.is_cut_off = self.is_cut_off.max(other.is_cut_off);
    }

    /// Outside a message, a field `reasoning` may as well hold a reference.
    fn add_field(&mut self, name: &str, text: &str, is_in_message: bool) {
        /// The reasons that the common servers give for a reply that they have cut short.
        const LIMITS: [&str; 6] =
            ["length", "max_token", "max_output", "context_window", "content_filter", "abort"];
        if text.trim().is_empty() {
            return;
        }
        if is_separate_thinking(name)
            || (is_in_message && ["reasoning", "thinking"].contains(&name))
        {
            self.has_separate_thinking = true;
        } else if is_finish_reason(name) {
            let reason = text.to_ascii_lowercase();
            let is_limit = LIMITS.iter().any(|limit| reason.contains(limit));
            self.is_cut_off = self.is_cut_off.max(Some(is_limit));
        }
    }
}

/// What a row says about its replies.
#[derive(Default)]
pub struct RowOrigin {
    of_all: Origin,
    /// From lists such as `finish_reasons`, which have an item for each reply.
    of_each: Vec<Origin>,
    /// The reply that a path such as `replies.1` picks from a list.
    picked: Option<usize>,
}

impl RowOrigin {
    /// Reads a row, and each object on the `path` to its replies.
    pub fn of(fields: &Others, path: &str) -> RowOrigin {
        let picked = path.rsplit('.').find_map(|part| part.parse().ok());
        let mut origin = RowOrigin { picked, ..RowOrigin::default() };
        origin.add_object(fields, path);
        origin
    }

    /// The origin of the reply at a place among the row's replies.
    pub fn at(&self, place: usize) -> Origin {
        let mut origin = self.of_all;
        origin.add(self.of_each.get(self.picked.unwrap_or(place)).copied().unwrap_or_default());
        origin
    }

    fn add_object(&mut self, fields: &Others, path: &str) {
        for (name, cell) in fields {
            let text = cell.as_text();
            let inner = || json::fields(&text).unwrap_or_default();
            match json::rest_of_path(path, name) {
                Some("") => {}
                Some(rest) => self.add_object(&inner(), rest),
                None if name.contains("meta") && cell.is_object() => self.add_object(&inner(), ""),
                None if is_a_prompt(name) => {
                    self.of_all.prompt_opens_thinking |= opens_thinking(cell)
                }
                None if text.starts_with('[')
                    && (is_separate_thinking(name) || is_finish_reason(name)) =>
                {
                    self.add_list(name, &inner())
                }
                None => self.of_all.add_field(name, &text, path == "content"),
            }
        }
    }

    fn add_list(&mut self, name: &str, items: &Others) {
        self.of_each.resize(items.len().max(self.of_each.len()), Origin::default());
        for (origin, (_, item)) in self.of_each.iter_mut().zip(items) {
            origin.add_field(name, &item.as_text(), false);
        }
    }
}

fn is_separate_thinking(name: &str) -> bool {
    names::normal(name).trim_end_matches('s').ends_with("reasoning_content")
}

fn is_finish_reason(name: &str) -> bool {
    const ENDINGS: [&str; 5] =
        ["finish_reason", "finishreason", "stop_reason", "done_reason", "incomplete_detail"];
    let name = names::normal(name);
    ENDINGS.iter().any(|ending| name.trim_end_matches('s').ends_with(ending))
}

fn is_a_prompt(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_named = |word: &&str| name.ends_with(word) || name.starts_with(word);
    !is_finish_reason(&name)
        && ["prompt", "input", "query", "question", "arguments"].iter().any(is_named)
}

/// A prompt is a text, or messages or arguments of which one is the text that the reply goes on from.
fn opens_thinking(prompt: &Cell) -> bool {
    fn has_such_text(json: &Value) -> bool {
        match json {
            Value::String(text) => Thinking::is_opened_by(text),
            Value::Array(items) => items.iter().any(has_such_text),
            Value::Object(fields) => fields.values().any(has_such_text),
            _ => false,
        }
    }
    match prompt {
        Cell::Json(json) => serde_json::from_str(json.get()).is_ok_and(|json| has_such_text(&json)),
        _ => Thinking::is_opened_by(&prompt.as_text()),
    }
}
