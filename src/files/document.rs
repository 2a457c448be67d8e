//! The rows of a JSON document: the items of an array, which may lie within objects, or objects
//! that span lines.

use std::io::{self, BufRead, Read};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::columns::Role;
use super::raw::Raw;
use super::source::{LONGEST_ROW, Source, not_utf8};
use super::{Cell, Others, json, names};
use crate::Hand;

/// Whether text starts a document, and not a row on one line such as `["3", "3", "8", "8"]`.
pub fn starts(text: &[u8]) -> bool {
    let Some((opening, rest)) = text.trim_ascii_start().split_first() else { return false };
    let next = rest.iter().position(|byte| !matches!(byte, b' ' | b'\t'));
    match (opening, &rest[next.unwrap_or(rest.len())..]) {
        (b'[' | b'{', [b'\n' | b'\r', ..]) | (b'[', [b'[' | b'{' | b']', ..]) => true,
        (b'[', first @ [b'"', ..]) => {
            let first = String::deserialize(&mut serde_json::Deserializer::from_slice(first));
            first.is_ok_and(|text| text.contains(':') || is_several_cards(&text))
        }
        _ => false,
    }
}

fn is_several_cards(text: &str) -> bool {
    text.parse::<Hand>().is_ok_and(|hand| hand.cards().len() > 1)
}

/// serde_json reads each item. This only steps over what stands between them, so that the items
/// come one at a time.
pub struct Document {
    source: Source,
    line: u64,
    state: State,
    /// The path to the array of rows.
    rows_field: Option<String>,
    /// For each object that is open on the way there, the rest of that path.
    open: Vec<String>,
    /// Whether the outermost of those objects has had its rows.
    has_rows: bool,
    /// The first few fields on the way that are named like a target or rules.
    pub beside_rows: Others,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Outside,
    InArray,
    /// Nothing shows where the next row would start.
    Broken,
}

impl Document {
    pub fn new(source: Source, rows_field: Option<String>) -> Document {
        Document {
            source,
            line: 1,
            state: State::Outside,
            rows_field,
            open: Vec::new(),
            has_rows: false,
            beside_rows: Others::new(),
        }
    }

    /// Whether another row has begun to arrive.
    pub fn is_ready(&self) -> bool {
        !self.source.buffer().iter().all(|&byte| is_gap(byte) || byte == b']' || byte == b'}')
    }

    /// The next row, with the line where it starts.
    pub fn next(&mut self) -> io::Result<Option<(u64, Raw)>> {
        while self.state != State::Broken {
            let next = self.skip_while(is_gap)?;
            let line = self.line;
            if self.state == State::Outside && self.rows_field.is_some() {
                if next.is_none() && self.open.is_empty() {
                    break;
                } else if let Err(cause) = self.toward_rows(next)? {
                    return Ok(Some((line, self.broken(&cause))));
                }
                continue;
            }
            match (self.state, next) {
                (State::Outside, None) => break,
                (State::Outside, Some(b'[')) => self.state = State::InArray,
                (State::InArray, Some(b']')) => self.state = State::Outside,
                (_, None) => return Ok(Some((line, self.broken("the array is never closed")))),
                (_, Some(b'[' | b'{' | b'"')) => return Ok(Some((line, self.item()?))),
                (State::InArray, Some(_)) => {
                    self.skip_while(|byte| !matches!(byte, b',' | b']'))?;
                    return Ok(Some((line, no_hand())));
                }
                _ => return Ok(Some((line, self.broken("text follows its end")))),
            }
            self.source.consume(1);
        }
        Ok(None)
    }

    /// Steps over a brace or a field of the objects around the rows.
    fn toward_rows(&mut self, next: Option<u8>) -> io::Result<Result<(), String>> {
        let field = self.rows_field.clone().unwrap_or_default();
        let no_rows = format!("it has no list of rows in a field named '{field}'");
        match (next, self.open.last().cloned()) {
            (Some(b'{'), None) => (self.open, self.has_rows) = (vec![field], false),
            (Some(b'}'), Some(_)) if self.has_rows || self.open.len() > 1 => drop(self.open.pop()),
            (Some(b'"'), Some(path)) => return self.field(&path),
            (None, _) => return Ok(Err("the object is never closed".into())),
            _ => return Ok(Err(no_rows)),
        }
        self.source.consume(1);
        Ok(Ok(()))
    }

    /// Enters a field that lies on the path, and skips any other.
    fn field(&mut self, path: &str) -> io::Result<Result<(), String>> {
        let name: String = match self.value()? {
            Ok(name) => serde_json::from_str(&name).unwrap_or_default(),
            Err(cause) => return Ok(Err(cause)),
        };
        let next = self.skip_while(|byte| byte.is_ascii_whitespace() || byte == b':')?;
        match (json::rest_of_path(path, &name), next) {
            (Some(""), Some(b'[')) => (self.state, self.has_rows) = (State::InArray, true),
            (Some(rest), Some(b'{')) if !rest.is_empty() => self.open.push(rest.into()),
            (_, Some(b'[' | b'{' | b'"')) => {
                return Ok(self.value()?.map(|value| self.pass_over(name, &value)));
            }
            _ => return self.scalar().map(|value| self.pass_over(name, &value)).map(Ok),
        }
        self.source.consume(1);
        Ok(Ok(()))
    }

    fn pass_over(&mut self, name: String, json: &str) {
        const MOST_KEPT: usize = 16;
        let is_rules = Role::by_name([&name].into_iter()) == [Role::Rules];
        if (is_rules || names::is_like_a_target(&name)) && self.beside_rows.len() < MOST_KEPT {
            self.beside_rows.push((name, Cell::text(json.trim_matches('"'))));
        }
    }

    /// The number, boolean or null that comes next, or the start of a very long one.
    fn scalar(&mut self) -> io::Result<String> {
        const LONGEST: usize = 100;
        let mut text = String::new();
        self.skip_while(|byte| {
            let is_part = !matches!(byte, b',' | b'}');
            text.extend((is_part && text.len() < LONGEST).then_some(char::from(byte)));
            is_part
        })?;
        Ok(text.trim().into())
    }

    fn item(&mut self) -> io::Result<Raw> {
        Ok(match self.value()? {
            Ok(json) if json.trim_matches('"').parse::<crate::Number>().is_ok() => no_hand(),
            Ok(json) => Raw::Json(json),
            Err(cause) => self.broken(&cause),
        })
    }

    /// The string, array or object that comes next, on one line, or else why it cannot be read.
    fn value(&mut self) -> io::Result<Result<String, String>> {
        let mut source = self.source.by_ref().take(LONGEST_ROW as u64);
        let value =
            Box::<RawValue>::deserialize(&mut serde_json::Deserializer::from_reader(&mut source));
        Ok(match value {
            Ok(value) => {
                self.line += value.get().matches('\n').count() as u64;
                // No string spans lines, and the output must have each row on one.
                Ok(value.get().split(['\n', '\r']).map(str::trim).collect())
            }
            Err(cause) if cause.is_io() => return Err(cause.into()),
            Err(cause) if cause.to_string().starts_with("invalid unicode") => {
                return Err(not_utf8(self.line));
            }
            Err(_) if source.limit() == 0 => {
                Err(format!("the row is longer than {} MB", LONGEST_ROW >> 20))
            }
            Err(cause) => Err(format!("{cause} of this row")),
        })
    }

    fn broken(&mut self, cause: &str) -> Raw {
        self.state = State::Broken;
        Raw::Bad(format!("the JSON is not read from here on: {cause}"))
    }

    /// The first byte that is not skipped.
    fn skip_while(&mut self, mut skips: impl FnMut(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            match self.source.fill_buf().map(|buffer| buffer.first().copied()) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(Some(byte)) if skips(byte) => {
                    self.line += u64::from(byte == b'\n');
                    self.source.consume(1);
                }
                next => return next,
            }
        }
    }
}

fn is_gap(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b','
}

fn no_hand() -> Raw {
    Raw::Bad("each item of the array must be a whole hand, such as [3, 3, 8, 8]".into())
}
