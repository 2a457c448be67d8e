//! Tells a file's format from its first lines.

use super::columns::{CARD_FIELDS, Header};
use super::delimited::{self, Splitter};
use super::raw::Raw;
use super::{FileOptions, Format, document};
use crate::{Hand, Rules};

pub enum Kind {
    Text,
    Json,
    Delimited(Box<Splitter>),
}

pub struct Start {
    pub kind: Kind,
    pub header: Header,
    /// How many lines come before the data.
    pub skipped: usize,
}

pub fn start(lines: &[&str], args: &FileOptions) -> Result<Start, String> {
    let start = match args.input_format {
        Some(Format::Text) => Start::of(Kind::Text, args),
        Some(Format::Json) => Start::of(Kind::Json, args),
        Some(Format::Csv) | None => guess(lines, args)?,
    };
    let mut named = args.cards_field.iter().chain(args.named_fields());
    match (&start.kind, named.next()) {
        (Kind::Text, Some(field)) => Err(format!("it has no header with a field named '{field}'")),
        (Kind::Text, None) if args.input_format == Some(Format::Csv) => {
            Err(format!("it has no header that names the cards: {CARD_FIELDS}"))
        }
        _ => Ok(start),
    }
}

fn guess(lines: &[&str], args: &FileOptions) -> Result<Start, String> {
    let mut start = Start::of(Kind::Text, args);
    for (place, &line) in lines.iter().enumerate().filter(|(_, line)| !is_blank(line)) {
        let opening: String = line.chars().filter(|c| !c.is_whitespace()).take(2).collect();
        if start.skipped == 0 && document::starts([line, "\n"].concat().as_bytes()) {
            return Err("a JSON document must start the file, with nothing before it".into());
        } else if start.is_row(line) {
            break;
        } else if opening == "{\"" && args.input_format.is_none() {
            return Ok(Start { skipped: start.skipped, ..Start::of(Kind::Json, args) });
        }
        // A title may read "PuzzleReader" too, so the last header before the data wins. But a bad row
        // such as `A,A,4,x` is no header, though columns may be named by letters.
        let header =
            delimited::header(line, args).filter(|_| !is_comment(line) || line.starts_with("#,"));
        match header.filter(|(header, _)| {
            start.skipped == 0 || header.names.iter().all(|name| name.parse::<Hand>().is_err())
        }) {
            Some((header, delimiter)) => {
                start = Start {
                    kind: Kind::Delimited(Box::new(Splitter::new(delimiter))),
                    header,
                    skipped: place + 1,
                };
            }
            None if start.header.names.len() > 1 => break,
            None => {}
        }
    }
    let is_header =
        |pair: &&[&str]| !is_comment(pair[0]) && delimited::is_unknown_header(pair[0], pair[1]);
    match lines.windows(2).take(3).find(is_header) {
        Some(pair) if start.skipped == 0 && args.cards_field.is_empty() => {
            let visible = pair[0].replace(char::is_control, " ");
            Err(format!("its header '{visible:.60}' names no cards: {CARD_FIELDS}"))
        }
        _ => Ok(start),
    }
}

impl Start {
    fn of(kind: Kind, args: &FileOptions) -> Start {
        Start { kind, header: Header::without_columns(args), skipped: 0 }
    }

    /// Whether a line is a hand, going by what has been found so far. One number may be a title.
    fn is_row(&mut self, line: &str) -> bool {
        let raw = match &mut self.kind {
            Kind::Delimited(splitter) => {
                let cells = splitter.feed(line);
                splitter.reset();
                Raw::Cells(cells.unwrap_or_default())
            }
            // A header of numbers, such as `,0,1,2,3`, reads as a hand too.
            _ if delimited::header(line, &self.header.args).is_some_and(|(header, _)| {
                header.names.iter().any(|name| name.parse::<u32>().is_ok())
            }) =>
            {
                return false;
            }
            _ => Raw::Text(line.into()),
        };
        raw.parse(&self.header, Rules::CLASSIC).0.is_ok_and(|row| {
            row.hand.cards().len() + usize::from(self.header.args.target_last) > 1
                || self.skipped > 0
        })
    }
}

/// An empty row, or the fence of a Markdown code block.
pub fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '|'))
        || is_empty_quotes(line)
        || line.starts_with("```")
}

fn is_empty_quotes(line: &str) -> bool {
    line.split([',', ';', '\t', '|']).all(|cell| cell == "\"\"")
}

pub fn is_comment(line: &str) -> bool {
    ["#", "//"].iter().any(|mark| line.trim_start().starts_with(mark))
}
