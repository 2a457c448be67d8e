//! What the fields around a reply say about how it was generated.

use serde_json::Value;

use super::json;
use crate::Thinking;
use crate::cli::output::{Cell, Others};

#[derive(Clone, Copy, Default)]
pub struct Origin {
    /// The server has taken the thinking out of the reply, and put it into a field of its own.
    pub has_separate_thinking: bool,
    pub prompt_opens_thinking: bool,
    /// Whether a limit ended the reply, or `None` if no field says why it ended.
    pub is_cut_off: Option<bool>,
}

impl Origin {
    /// Adds what a row says, and each object on the `path` to its replies. Where the row has several
    /// replies, a list such as `finish_reasons` has an item for the `place` of each.
    pub fn add_row(&mut self, fields: &Others, path: &str, place: usize) {
        for (name, cell) in fields {
            let text = cell.as_text();
            let inner = || json::fields(&text).unwrap_or_default();
            match json::rest_of_path(path, name) {
                Some("") => {}
                Some(rest) => self.add_row(&inner(), rest, place),
                // The blank cell of a CSV file stands for null.
                None if text.is_empty() => {}
                None if name.contains("meta") && cell.is_object() => {
                    self.add_row(&inner(), "", place)
                }
                None if is_about_the_reply(name) && text.starts_with('[') => {
                    let item = inner().into_iter().nth(place).map(|(_, item)| item);
                    let item = item.filter(|item| !matches!(item, Cell::Null));
                    item.into_iter().for_each(|item| self.add_field(name, &item.as_text()));
                }
                None => {
                    self.add_field(name, &text);
                    self.prompt_opens_thinking |=
                        is_a_prompt(name) && Thinking::is_opened_by(&text);
                }
            }
        }
    }

    /// Adds what a chat message or an API's choice says beside its text.
    pub fn add_object(&mut self, object: &Value) {
        for (name, value) in object.as_object().into_iter().flatten() {
            let Some(text) = value.as_str() else { continue };
            self.add_field(name, text);
            // In a row, fields of these names may as well hold a reference.
            self.has_separate_thinking |= ["reasoning", "thinking"].contains(&name.as_str());
        }
        let is_thinking = |part: &Value| part["type"] == "thinking" || part["type"] == "reasoning";
        let parts = object["content"].as_array().or(object.as_array());
        self.has_separate_thinking |= parts.is_some_and(|parts| parts.iter().any(is_thinking));
    }

    fn add_field(&mut self, name: &str, text: &str) {
        /// The reasons that the common servers give for a reply that they have cut short.
        const LIMITS: [&str; 5] =
            ["length", "max_token", "max_output", "context_window", "content_filter"];
        if is_separate_thinking(name) {
            self.has_separate_thinking = true;
        } else if is_finish_reason(name) {
            let reason = text.to_ascii_lowercase();
            let is_limit = LIMITS.iter().any(|limit| reason.contains(limit));
            self.is_cut_off = self.is_cut_off.max(Some(is_limit));
        }
    }
}

fn is_about_the_reply(name: &str) -> bool {
    is_separate_thinking(name) || is_finish_reason(name)
}

fn is_separate_thinking(name: &str) -> bool {
    name.trim_end_matches('s').eq_ignore_ascii_case("reasoning_content")
}

fn is_finish_reason(name: &str) -> bool {
    const NAMES: [&str; 5] =
        ["finish_reason", "finishReason", "finish reason", "stop_reason", "done_reason"];
    NAMES.iter().any(|known| known.eq_ignore_ascii_case(name.trim_end_matches('s')))
}

fn is_a_prompt(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["prompt", "input", "query", "question"].iter().any(|word| name.contains(word))
}
