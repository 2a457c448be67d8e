//! Lines of text with any line ending.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use super::source::{LONGEST_ROW, Source, not_utf8};

pub struct Line {
    pub number: u64,
    /// `None` if the line is longer than [`LONGEST_ROW`].
    pub text: Option<String>,
}

pub struct Lines {
    source: Source,
    /// Lines that were read and put back.
    ahead: VecDeque<Line>,
    count: u64,
    /// The last line ended in a carriage return, so a line feed may belong to it.
    after_return: bool,
}

impl Lines {
    pub fn new(source: Source) -> Lines {
        Lines { source, ahead: VecDeque::new(), count: 0, after_return: false }
    }

    /// Whether another line can be read without waiting for the writer.
    pub fn is_ready(&self) -> bool {
        let buffer = self.source.buffer();
        let skipped = usize::from(self.after_return && buffer.first() == Some(&b'\n'));
        !self.ahead.is_empty() || buffer[skipped..].iter().any(|byte| matches!(byte, b'\n' | b'\r'))
    }

    /// Makes these the next lines.
    pub fn put_back(&mut self, lines: Vec<Line>) {
        lines.into_iter().rev().for_each(|line| self.ahead.push_front(line));
    }

    pub fn next(&mut self) -> io::Result<Option<Line>> {
        if let Some(line) = self.ahead.pop_front() {
            return Ok(Some(line));
        }
        let mut bytes = Vec::new();
        let mut length = 0;
        loop {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            let skipped = usize::from(self.after_return && buffer.first() == Some(&b'\n'));
            let end = buffer[skipped..].iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let text = &buffer[skipped..end.map_or(buffer.len(), |end| skipped + end)];
            length += text.len();
            if length <= LONGEST_ROW {
                bytes.extend_from_slice(text);
            }
            self.after_return = end.is_some_and(|end| buffer[skipped + end] == b'\r');
            let used = skipped + text.len() + usize::from(end.is_some());
            self.source.consume(used);
            match (end, used) {
                (None, 0) if length == 0 => return Ok(None),
                (None, 1..) => {}
                _ => break,
            }
        }
        self.count += 1;
        let text =
            (length <= LONGEST_ROW).then(|| text_of(bytes).ok_or_else(|| not_utf8(self.count)));
        Ok(Some(Line { number: self.count, text: text.transpose()? }))
    }
}

/// `None` unless the bytes are text in UTF-8. No text has the zero bytes that UTF-16 is full of.
fn text_of(bytes: Vec<u8>) -> Option<String> {
    let mut text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'))?;
    // Files that were joined have byte-order marks in the middle, and DOS ends one with Ctrl-Z.
    if text.starts_with(['\u{FEFF}', '\u{1A}']) {
        text.remove(0);
    }
    Some(text)
}
