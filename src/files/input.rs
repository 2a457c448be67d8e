//! Files of hands: plain text, CSV, TSV or JSON, told apart by their content.

use std::fs::File;
use std::io::{self, BufRead, Read, Seek};
use std::path::Path;

use super::by_line::ByLine;
use super::detect::Kind;
use super::document::{self, Document};
use super::layout::LATE_FIELDS;
use super::{FileOptions, Format, Header, Others, Raw, Remark, Role, bad_row, source};
use crate::{Error, Hand, Number, Rules};

/// A stream of rows, each with the number of the line where it starts.
pub struct Input {
    name: String,
    /// A regular file, whose position shows the progress. Anything else may make a reader wait.
    file: Option<File>,
    rows: Rows,
    header: Header,
    /// A failure to read, which waits until the rows before it are handed out.
    fault: Option<io::Error>,
}

enum Rows {
    ByLine(ByLine),
    Document(Document),
}

impl Input {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path, args: &FileOptions) -> Result<Input, Error> {
        if path == Path::new("-") {
            let name = "standard input";
            return Input::new(name, None, Box::new(io::stdin()), args)
                .map_err(|cause| unreadable(name, cause));
        }
        let name = path.display().to_string();
        let input = File::open(path).and_then(|file| {
            let regular = file.metadata()?.is_file().then(|| file.try_clone()).transpose()?;
            Input::new(&name, regular, Box::new(file), args)
        });
        input.map_err(|cause| unreadable(&name, cause))
    }

    pub fn new(
        name: &str,
        file: Option<File>,
        bytes: Box<dyn Read>,
        args: &FileOptions,
    ) -> io::Result<Input> {
        let mut source = source::open(bytes)?;
        let may_be_json = matches!(args.input_format, None | Some(Format::Json));
        let is_document =
            args.rows_field.is_some() || (may_be_json && document::starts(source.fill_buf()?));
        let (rows, header) = if is_document {
            let document = Document::new(source, args.rows_field.clone());
            (Rows::Document(document), Header::without_columns(args))
        } else {
            let (lines, header) = ByLine::open(source, file.is_none(), args)?;
            (Rows::ByLine(lines), header)
        };
        Ok(Input { name: name.into(), file, rows, header, fault: None })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The choice that was made about the file as a whole, as far as it has been read.
    pub fn remark(&self) -> Option<Remark> {
        match &self.rows {
            Rows::ByLine(lines) => lines.remark.clone(),
            Rows::Document(document) => {
                let (field, _) = document.beside_rows.first()?;
                Some(Remark::BesideTheRows { field: field.clone() })
            }
        }
    }

    /// The fields of a JSON document that stand beside its rows, and may hold a target or rules.
    pub fn beside_rows(&self) -> Others {
        match &self.rows {
            Rows::ByLine(_) => Others::new(),
            Rows::Document(document) => document.beside_rows.clone(),
        }
    }

    /// Refuses a file whose rows cannot have an `answer`.
    pub fn require_answers(&self, advice: &str) -> Result<(), Error> {
        let has_column =
            self.header.roles.iter().any(|role| matches!(role, Role::Answer | Role::Expression));
        if self.is_json() || self.header.args.answer_field.is_some() || has_column {
            return Ok(());
        }
        Err(bad_row!("{} has no column named answer; {advice}", self.name))
    }

    pub fn fraction_read(&self) -> Option<f64> {
        let mut file = self.file.as_ref()?;
        Some(file.stream_position().ok()? as f64 / file.metadata().ok()?.len().max(1) as f64)
    }

    /// The names of the fields that are passed through, as far as the first row shows.
    pub fn other_columns(&self, first: &Raw) -> Vec<String> {
        if self.is_json() {
            let names =
                first.parse(&self.header, Rules::CLASSIC).1.into_iter().map(|(name, _)| name);
            return names.chain([LATE_FIELDS.into()]).collect();
        }
        let columns = self.header.names.iter().zip(&self.header.roles);
        columns.filter(|(_, role)| role.is_passed_on()).map(|(name, _)| name.clone()).collect()
    }

    /// Up to `most` rows. It waits for the first, but not for others, so that a program which
    /// writes one hand gets its answer. Empty at the end of the input.
    pub fn batch(&mut self, most: usize) -> Result<Vec<(u64, Raw)>, Error> {
        const MOST_BYTES: usize = 4 << 20;
        let mut rows = Vec::new();
        let mut bytes = 0;
        while self.fault.is_none()
            && rows.len() < most
            && bytes < MOST_BYTES
            && (rows.is_empty() || self.is_ready())
        {
            let next = match &mut self.rows {
                Rows::ByLine(lines) => lines.next(&self.header),
                Rows::Document(document) => {
                    document.next().map(|next| next.map(|(line, raw)| (line, Some(raw))))
                }
            };
            match next {
                Ok(None) => break,
                Ok(Some((_, None))) => {}
                Ok(Some((line, Some(raw)))) => {
                    bytes += raw.size();
                    rows.push((line, raw));
                }
                Err(cause) => self.fault = Some(cause),
            }
        }
        if let Some(cause) = self.fault.take_if(|_| rows.is_empty()) {
            return Err(unreadable(&self.name, cause));
        }
        Ok(rows)
    }

    fn is_ready(&self) -> bool {
        self.file.is_some()
            || match &self.rows {
                Rows::ByLine(lines) => lines.is_ready(),
                Rows::Document(document) => document.is_ready(),
            }
    }

    fn is_json(&self) -> bool {
        matches!(self.rows, Rows::Document(_) | Rows::ByLine(ByLine { kind: Kind::Json, .. }))
    }
}

/// The hands and targets of a file. A bad row fails it, as a test set that is only partly kept out
/// does harm.
pub fn puzzles_in(
    path: &Path,
    args: &FileOptions,
    rules: Rules,
    mut remark: impl FnMut(Remark),
) -> Result<Vec<(Hand, Option<Number>)>, Error> {
    let mut input = Input::open(path, args)?;
    let mut rows = Vec::new();
    while let Some((line, raw)) = input.batch(1)?.pop() {
        let row = raw.parse(input.header(), rules).0;
        let row = row
            .and_then(|row| row.refuse_doubtful_cards().map(|()| row))
            .map_err(|cause| bad_row!("{}, line {line}: {cause}", input.name()))?;
        row.remarks(rules).for_each(&mut remark);
        rows.push((row.hand, row.target));
    }
    input.remark().into_iter().for_each(remark);
    Ok(rows)
}

fn unreadable(name: &str, cause: io::Error) -> Error {
    bad_row!("cannot read {name}: {cause}")
}
