//! Files of hands: plain text, CSV, TSV or JSON Lines, told apart by their content.

mod delimited;
mod lines;
mod row;

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use delimited::Splitter;
use lines::{LONGEST_ROW, Line, Lines};
pub use row::{Header, Raw, Row};

use super::exit::Failure;
use super::output::LATE_FIELDS;
use crate::Hand;

enum Kind {
    Text,
    Json,
    Delimited(Box<Splitter>),
}

/// A stream of rows, each with the number of the line where it starts.
pub struct Input {
    name: String,
    /// The size of a regular file. Anything else may make a reader wait.
    size: Option<u64>,
    lines: Lines,
    peeked: VecDeque<Line>,
    kind: Kind,
    header: Header,
}

impl Input {
    /// How far down a header may be, under titles and notes.
    const TITLE_LINES: usize = 30;

    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Input, Failure> {
        if path == Path::new("-") {
            return Input::new("standard input".into(), None, Box::new(io::stdin()));
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|cause| unreadable(&name, cause))?;
        let size = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
        Input::new(name, size, Box::new(file))
    }

    pub fn new(name: String, size: Option<u64>, source: Box<dyn Read>) -> Result<Input, Failure> {
        let lines = Lines::new(source).map_err(|cause| unreadable(&name, cause))?;
        let (peeked, header) = (VecDeque::new(), Header::default());
        let mut input = Input { name, size, lines, peeked, kind: Kind::Text, header };
        input.detect_kind().map_err(|cause| unreadable(&input.name, cause))?;
        Ok(input)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Whether rows can have an `answer`.
    pub fn may_have_answers(&self) -> bool {
        matches!(self.kind, Kind::Json)
            || self
                .header
                .roles
                .iter()
                .any(|role| matches!(role, row::Role::Answer | row::Role::Expression))
    }

    pub fn fraction_read(&self) -> Option<f64> {
        self.size.map(|size| self.lines.consumed() as f64 / size.max(1) as f64)
    }

    /// The names of the fields that are passed through, as far as the first row shows.
    pub fn other_columns(&self, first: &Raw) -> Vec<String> {
        if let Kind::Json = self.kind {
            let names = first.parse(&self.header).1.into_iter().map(|(name, _)| name);
            return names.chain([LATE_FIELDS.into()]).collect();
        }
        let columns = self.header.names.iter().zip(&self.header.roles);
        columns.filter(|(_, role)| role.is_passed_on()).map(|(name, _)| name.clone()).collect()
    }

    /// Up to `most` rows. It waits for the first, but not for others, so that a program which
    /// writes one hand gets its answer. Empty at the end of the input.
    pub fn batch(&mut self, most: usize) -> Result<Vec<(u64, Raw)>, Failure> {
        const MOST_BYTES: usize = 4 << 20;
        let (mut rows, mut bytes) = (Vec::new(), 0);
        while rows.len() < most && bytes < MOST_BYTES && (rows.is_empty() || self.is_ready()) {
            let fail = |input: &Input, cause| unreadable(&input.name, cause);
            let Some(line) = self.line().map_err(|cause| fail(self, cause))? else { break };
            let number = line.number;
            if let Some(raw) = self.row_from(line).map_err(|cause| fail(self, cause))? {
                bytes += raw.size();
                rows.push((number, raw));
            }
        }
        Ok(rows)
    }

    fn is_ready(&self) -> bool {
        self.size.is_some() || !self.peeked.is_empty() || self.lines.is_ready()
    }

    fn line(&mut self) -> io::Result<Option<Line>> {
        self.peeked.pop_front().map_or_else(|| self.lines.next(), |line| Ok(Some(line)))
    }

    /// The row that starts on this line, or `None` for an empty row or a comment.
    fn row_from(&mut self, line: Line) -> io::Result<Option<Raw>> {
        let too_long = || Raw::Bad(format!("the row is longer than {} MB", LONGEST_ROW >> 20));
        let Some(mut text) = line.text else { return Ok(Some(too_long())) };
        if is_blank(&text) {
            return Ok(None);
        }
        let mut size = text.len();
        loop {
            let splitter = match &mut self.kind {
                Kind::Delimited(splitter) => splitter,
                _ if is_comment(&text) => return Ok(None),
                Kind::Text => return Ok(Some(Raw::Text(text))),
                Kind::Json => return Ok(Some(Raw::Json(text))),
            };
            if let Some(cells) = splitter.feed(&text) {
                // Files that were joined repeat their header.
                let names = self.header.names.iter();
                let repeats = cells.iter().map(|cell| cell.trim()).take(names.len()).eq(names);
                return Ok((!repeats).then_some(Raw::Cells(cells)));
            }
            let next =
                self.peeked.pop_front().map_or_else(|| self.lines.next(), |line| Ok(Some(line)))?;
            let Some(next) = next.and_then(|line| line.text).filter(|_| size <= LONGEST_ROW) else {
                splitter.reset();
                return Ok(Some(Raw::Bad("a quote that opens in this row is never closed".into())));
            };
            (size, text) = (size + next.len() + 1, next);
        }
    }

    /// Looks at the first lines, but never waits for more than one that has text.
    fn detect_kind(&mut self) -> io::Result<()> {
        while self.peeked.len() < Input::TITLE_LINES {
            if !self.peeked.is_empty() && self.size.is_none() && !self.lines.is_ready() {
                break;
            }
            let Some(line) = self.lines.next()? else { break };
            if !self.peeked.is_empty() || !line.text.as_deref().is_some_and(is_blank) {
                self.peeked.push_back(line);
            }
        }
        let texts: Vec<&str> =
            self.peeked.iter().map(|line| line.text.as_deref().unwrap_or("")).collect();
        let mut found = None;
        for (place, &text) in texts.iter().enumerate().filter(|(_, text)| !is_blank(text)) {
            let start: String = text.chars().filter(|c| !c.is_whitespace()).take(2).collect();
            if matches!(start.as_str(), "[" | "[{" | "[[" | "{") && place == 0 {
                let advice = "it is one JSON document; JSON Lines, with one object a line, is needed (`jq -c '.[]'` converts a list)";
                return Err(io::Error::other(advice));
            } else if start == "{\"" {
                self.kind = Kind::Json;
                return Ok(());
            } else if text.parse::<Hand>().is_ok_and(|hand| hand.cards().len() > 1) {
                break;
            } else if let Some((header, delimiter)) =
                delimited::header(text).filter(|_| !is_comment(text) || text.starts_with("#,"))
            {
                // A title may read "Puzzles" too, so the last header before the data wins.
                found = Some((place, header, delimiter));
            } else if found.as_ref().is_some_and(|(_, header, _)| header.names.len() > 1) {
                break;
            }
        }
        if found.is_none()
            && let Some(pair) = texts
                .windows(2)
                .take(3)
                .find(|pair| !is_comment(pair[0]) && delimited::is_unknown_header(pair[0], pair[1]))
        {
            let (header, advice) = (crate::error::quoted(pair[0]), row::CARD_FIELDS);
            return Err(io::Error::other(format!("its header {header} names no cards: {advice}")));
        }
        if let Some((place, header, delimiter)) = found {
            self.peeked.drain(..=place);
            (self.kind, self.header) =
                (Kind::Delimited(Box::new(Splitter::new(delimiter))), header);
        }
        Ok(())
    }
}

/// An empty row, or the fence of a Markdown code block.
fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '|'))
        || is_empty_quotes(line)
        || line.starts_with("```")
}

fn is_empty_quotes(line: &str) -> bool {
    line.split([',', ';', '\t', '|']).all(|cell| cell == "\"\"")
}

fn is_comment(line: &str) -> bool {
    ["#", "//"].iter().any(|mark| line.trim_start().starts_with(mark))
}

fn unreadable(name: &str, cause: io::Error) -> Failure {
    Failure::bad_input(format!("cannot read {name}: {cause}"))
}
