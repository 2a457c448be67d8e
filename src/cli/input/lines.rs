//! Lines of text from a file in any usual encoding, with any line ending.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The longest row that is read, in bytes.
pub const LONGEST_ROW: usize = 32 << 20;

pub struct Line {
    pub number: u64,
    /// `None` if the line is longer than [`LONGEST_ROW`].
    pub text: Option<String>,
}

pub struct Lines {
    source: BufReader<Box<dyn Read>>,
    /// Lines that were read and put back.
    ahead: VecDeque<Line>,
    count: u64,
    /// The last line ended in a carriage return, so a line feed may belong to it.
    after_return: bool,
    /// How much of the file has been read, and how many of its bytes a character takes.
    consumed: u64,
    width: u64,
}

impl Lines {
    pub fn new(source: Box<dyn Read>) -> io::Result<Lines> {
        const BUFFER: usize = 1 << 17;
        let mut source = BufReader::with_capacity(BUFFER, source);
        let utf16: Option<&'static Encoding> = match *source.fill_buf()? {
            [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
                return refuse("a workbook or a zip archive");
            }
            [0x1F, 0x8B, ..] => return refuse("compressed with gzip"),
            [b'P', b'A', b'R', b'1', ..] => return refuse("a Parquet file"),
            [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => return refuse("in UTF-32"),
            [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
            [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
            _ => None,
        };
        if utf16.is_some() {
            let decoded = DecodeReaderBytesBuilder::new().encoding(utf16).build(source);
            source = BufReader::with_capacity(BUFFER, Box::new(decoded));
        }
        let width = if utf16.is_some() { 2 } else { 1 };
        Ok(Lines {
            source,
            ahead: VecDeque::new(),
            count: 0,
            after_return: false,
            consumed: 0,
            width,
        })
    }

    pub fn consumed(&self) -> u64 {
        self.consumed * self.width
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
        let (mut bytes, mut length) = (Vec::new(), 0);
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
            self.consumed += used as u64;
            match (end, used) {
                (None, 0) if length == 0 => return Ok(None),
                (None, 1..) => {}
                _ => break,
            }
        }
        self.count += 1;
        Ok(Some(Line { number: self.count, text: (length <= LONGEST_ROW).then(|| decode(bytes)) }))
    }
}

fn refuse<T>(what: &str) -> io::Result<T> {
    Err(io::Error::other(format!("it is {what}; save it as text, CSV or JSON Lines in UTF-8")))
}

/// What is not UTF-8 most likely comes from a spreadsheet on Windows.
fn decode(bytes: Vec<u8>) -> String {
    let mut text = String::from_utf8(bytes).unwrap_or_else(|invalid| {
        WINDOWS_1252.decode_without_bom_handling(invalid.as_bytes()).0.into_owned()
    });
    // Files that were joined have byte-order marks in the middle, and DOS ends one with Ctrl-Z.
    if text.starts_with(['\u{FEFF}', '\u{1A}']) {
        text.remove(0);
    }
    text
}
