//! The rows of a JSON document: the items of an array, or objects that span lines.

use std::io::{self, BufRead, Read};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::raw::Raw;
use super::source::{LONGEST_ROW, Source};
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
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Outside,
    InArray,
    /// Nothing shows where the next row would start.
    Broken,
}

impl Document {
    pub fn new(source: Source) -> Document {
        Document { source, line: 1, state: State::Outside }
    }

    /// Whether another row has begun to arrive.
    pub fn is_ready(&self) -> bool {
        !self.source.buffer().iter().all(|&byte| is_gap(byte) || byte == b']')
    }

    /// The next row, with the line where it starts.
    pub fn next(&mut self) -> io::Result<Option<(u64, Raw)>> {
        while self.state != State::Broken {
            let (next, line) = (self.skip_while(is_gap)?, self.line);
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

    fn item(&mut self) -> io::Result<Raw> {
        let mut source = self.source.by_ref().take(LONGEST_ROW as u64);
        let item =
            Box::<RawValue>::deserialize(&mut serde_json::Deserializer::from_reader(&mut source));
        match item {
            Ok(item) => {
                self.line += item.get().matches('\n').count() as u64;
                // No string spans lines, and the output must have each row on one.
                let json: String = item.get().split(['\n', '\r']).map(str::trim).collect();
                let is_card = json.trim_matches('"').parse::<crate::Number>().is_ok();
                Ok(if is_card { no_hand() } else { Raw::Json(json) })
            }
            Err(cause) if cause.is_io() => Err(cause.into()),
            Err(_) if source.limit() == 0 => {
                Ok(self.broken(&format!("the row is longer than {} MB", LONGEST_ROW >> 20)))
            }
            Err(cause) => Ok(self.broken(&format!("{cause} of this row"))),
        }
    }

    fn broken(&mut self, cause: &str) -> Raw {
        self.state = State::Broken;
        Raw::Bad(format!("the JSON is not read from here on: {cause}"))
    }

    /// The first byte that is not skipped.
    fn skip_while(&mut self, skips: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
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
