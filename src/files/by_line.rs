//! The rows of the formats that are read a line at a time: text, CSV, TSV and JSON Lines.

use std::io;

use super::columns::Header;
use super::detect::{self, Kind, is_blank, is_comment};
use super::lines::{Line, Lines};
use super::raw::Raw;
use super::source::{LONGEST_ROW, Source};
use super::{FileOptions, Remark, delimited};

/// How far down a header may be, under titles and notes.
const TITLE_LINES: usize = 30;

pub struct ByLine {
    lines: Lines,
    /// The lines before this one were searched for a closing quote in vain. Doing that again for
    /// each of them would take quadratic time.
    searched_to: u64,
    pub kind: Kind,
    pub remark: Option<Remark>,
}

impl ByLine {
    /// Looks at the first lines, but never waits while one of them may be owed an answer.
    pub fn open(
        source: Source,
        may_wait: bool,
        args: &FileOptions,
    ) -> io::Result<(ByLine, Header)> {
        let needs_no_answer = |line: &Line| {
            line.text.as_deref().is_some_and(|text| {
                is_blank(text) || is_comment(text) || delimited::header(text, args).is_some()
            })
        };
        let mut lines = Lines::new(source);
        let mut first = Vec::new();
        while first.len() < TITLE_LINES
            && (!may_wait || lines.is_ready() || first.iter().all(needs_no_answer))
            && let Some(line) = lines.next()?
        {
            if !first.is_empty() || !line.text.as_deref().is_some_and(is_blank) {
                first.push(line);
            }
        }
        let texts: Vec<&str> =
            first.iter().map(|line| line.text.as_deref().unwrap_or("")).collect();
        let start = detect::start(&texts, args).map_err(io::Error::other)?;
        let is_guessed_text = matches!(start.kind, Kind::Text) && args.input_format.is_none();
        let first_row = texts.iter().find(|text| !is_comment(text) && !is_blank(text));
        let may_be_header = first_row.is_some_and(|first| delimited::is_counting(first));
        let remark = (is_guessed_text && may_be_header).then_some(Remark::CountingFirstLine);
        lines.put_back(first.split_off(start.skipped));
        Ok((ByLine { lines, searched_to: 0, kind: start.kind, remark }, start.header))
    }

    pub fn is_ready(&self) -> bool {
        self.lines.is_ready()
    }

    /// The number of the next line, and the row that starts on it, if one does.
    pub fn next(&mut self, header: &Header) -> io::Result<Option<(u64, Option<Raw>)>> {
        let Some(line) = self.lines.next()? else { return Ok(None) };
        Ok(Some((line.number, self.row_from(line, header)?)))
    }

    /// The row that starts on this line, or `None` for an empty row or a comment.
    fn row_from(&mut self, line: Line, header: &Header) -> io::Result<Option<Raw>> {
        let too_long = || Raw::Bad(format!("the row is longer than {} MB", LONGEST_ROW >> 20));
        let Some(text) = line.text else { return Ok(Some(too_long())) };
        let splitter = match &mut self.kind {
            _ if is_blank(&text) => return Ok(None),
            Kind::Delimited(splitter) => splitter,
            _ if is_comment(&text) => return Ok(None),
            Kind::Text => return Ok(Some(Raw::Text(text))),
            Kind::Json => return Ok(Some(Raw::Json(text))),
        };
        let mut cells = splitter.feed(&text);
        let mut more = Vec::new();
        let mut size = text.len();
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
        let names = header.names.iter();
        let repeats = cells.iter().map(|cell| cell.trim()).take(names.len()).eq(names);
        Ok((!repeats).then_some(Raw::Cells(cells)))
    }
}
