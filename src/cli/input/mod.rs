//! Files of hands: plain text, CSV, TSV or JSON Lines, told apart by their content.

mod columns;
mod delimited;
mod detect;
pub mod doubts;
mod json;
mod lines;
pub mod reply;
mod row;
mod text_row;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use columns::Header;
use columns::Role;
use detect::{Kind, is_blank, is_comment};
use lines::{LONGEST_ROW, Line, Lines};
pub use row::{Raw, Row};

use super::args::FileArgs;
use super::exit::Failure;
use super::output::LATE_FIELDS;
use super::remarks::Remark;
use crate::Rules;

/// A stream of rows, each with the number of the line where it starts.
pub struct Input {
    name: String,
    /// The size of a regular file. Anything else may make a reader wait.
    size: Option<u64>,
    lines: Lines,
    /// The lines before this one were searched for a closing quote in vain. Doing that again for
    /// each of them would take quadratic time.
    searched_to: u64,
    kind: Kind,
    header: Header,
    remark: Option<Remark>,
}

impl Input {
    /// How far down a header may be, under titles and notes.
    const TITLE_LINES: usize = 30;

    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path, args: &FileArgs) -> Result<Input, Failure> {
        if path == Path::new("-") {
            return Input::new("standard input".into(), None, Box::new(io::stdin()), args);
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|cause| unreadable(&name, cause))?;
        let size = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
        Input::new(name, size, Box::new(file), args)
    }

    pub fn new(
        name: String,
        size: Option<u64>,
        source: Box<dyn Read>,
        args: &FileArgs,
    ) -> Result<Input, Failure> {
        let lines = Lines::new(source).map_err(|cause| unreadable(&name, cause))?;
        let header = Header::without_columns(args);
        let mut input =
            Input { name, size, lines, searched_to: 0, kind: Kind::Text, header, remark: None };
        input.detect_kind().map_err(|cause| unreadable(&input.name, cause))?;
        Ok(input)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The choice that was made about the file as a whole.
    pub fn remark(&self) -> Option<Remark> {
        self.remark.clone()
    }

    /// Whether rows can have an `answer`.
    pub fn may_have_answers(&self) -> bool {
        matches!(self.kind, Kind::Json)
            || self.header.args.answer_field.is_some()
            || self.header.roles.iter().any(|role| matches!(role, Role::Answer | Role::Expression))
    }

    pub fn fraction_read(&self) -> Option<f64> {
        self.size.map(|size| self.lines.consumed() as f64 / size.max(1) as f64)
    }

    /// The names of the fields that are passed through, as far as the first row shows.
    pub fn other_columns(&self, first: &Raw) -> Vec<String> {
        if let Kind::Json = self.kind {
            let names =
                first.parse(&self.header, Rules::CLASSIC).1.into_iter().map(|(name, _)| name);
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
            let Some(line) = self.lines.next().map_err(|cause| fail(self, cause))? else { break };
            let number = line.number;
            if let Some(raw) = self.row_from(line).map_err(|cause| fail(self, cause))? {
                bytes += raw.size();
                rows.push((number, raw));
            }
        }
        Ok(rows)
    }

    fn is_ready(&self) -> bool {
        self.size.is_some() || self.lines.is_ready()
    }

    /// The row that starts on this line, or `None` for an empty row or a comment.
    fn row_from(&mut self, line: Line) -> io::Result<Option<Raw>> {
        let too_long = || Raw::Bad(format!("the row is longer than {} MB", LONGEST_ROW >> 20));
        let Some(text) = line.text else { return Ok(Some(too_long())) };
        let splitter = match &mut self.kind {
            _ if is_blank(&text) => return Ok(None),
            Kind::Delimited(splitter) => splitter,
            _ if is_comment(&text) => return Ok(None),
            Kind::Text => return Ok(Some(Raw::Text(text))),
            Kind::Json => return Ok(Some(Raw::Json(text))),
        };
        let (mut cells, mut more, mut size) = (splitter.feed(&text), Vec::new(), text.len());
        while cells.is_none() && size <= LONGEST_ROW && line.number >= self.searched_to {
            let Some(next) = self.lines.next()? else { break };
            let text = next.text.as_deref().filter(|text| splitter.may_go_on_with(text));
            size += text.map_or(LONGEST_ROW + 1, |text| text.len() + size_of::<Line>());
            cells = text.and_then(|text| splitter.feed(text));
            more.push(next);
        }
        let Some(cells) = cells else {
            // The quote was a stray one, and the lines after it are rows of their own.
            splitter.reset();
            self.searched_to = more.last().map_or(self.searched_to, |last| last.number);
            self.lines.put_back(more);
            return Ok(Some(Raw::Bad("a quote that opens in this row is never closed".into())));
        };
        // Files that were joined repeat their header.
        let names = self.header.names.iter();
        let repeats = cells.iter().map(|cell| cell.trim()).take(names.len()).eq(names);
        Ok((!repeats).then_some(Raw::Cells(cells)))
    }

    /// Looks at the first lines, but never waits while one of them may be owed an answer.
    fn detect_kind(&mut self) -> io::Result<()> {
        let args = &self.header.args;
        let needs_no_answer = |line: &Line| {
            line.text.as_deref().is_some_and(|text| {
                is_blank(text) || is_comment(text) || delimited::header(text, args).is_some()
            })
        };
        let mut first = Vec::new();
        while first.len() < Input::TITLE_LINES
            && (self.is_ready() || first.iter().all(needs_no_answer))
            && let Some(line) = self.lines.next()?
        {
            if !first.is_empty() || !line.text.as_deref().is_some_and(is_blank) {
                first.push(line);
            }
        }
        let texts: Vec<&str> =
            first.iter().map(|line| line.text.as_deref().unwrap_or("")).collect();
        let start = detect::start(&texts, args).map_err(io::Error::other)?;
        let is_guessed_text = matches!(start.kind, Kind::Text) && args.input_format.is_none();
        if is_guessed_text && texts.first().is_some_and(|first| delimited::is_counting(first)) {
            self.remark = Some(Remark::CountingFirstLine);
        }
        self.lines.put_back(first.split_off(start.skipped));
        (self.kind, self.header) = (start.kind, start.header);
        Ok(())
    }
}

fn unreadable(name: &str, cause: io::Error) -> Failure {
    Failure::bad_input(format!("cannot read {name}: {cause}"))
}
