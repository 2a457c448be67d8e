//! What `values` and `gaps` print: for one hand a row for each value, and for a file one for each hand.

use std::fmt::Display;

use crate::cli::digits::Lines;
use crate::cli::exit::{Exit, Failure};
use crate::cli::notation::Notation;
use crate::cli::session::Session;
use crate::cli::text::put;
use crate::files::{Cell, Format, Layout};
use crate::{Error, Expr, Hand, Number};

/// A file's row is built in memory, so it lists no more values than this.
pub const LONGEST_ROW: usize = 30_000;

pub fn too_long(count: impl Display) -> Error {
    Error::Input(format!(
        "{count} values are too many for one row; use --count, narrow the range, or give the hand on the command line"
    ))
}

pub fn count(session: &Session, hand: &Hand, count: impl Display) -> Result<Exit, Failure> {
    session.meter.clear();
    let layout = Layout::new(session.format, vec!["cards", "count"], Vec::new());
    let mut out = layout.header();
    match session.format {
        Format::Text => put!(&mut out, "{count}\n"),
        _ => layout.write(
            &[("cards", Cell::cards(hand)), ("count", Cell::literal(count))],
            &[],
            &mut out,
        ),
    }
    session.write(&mut out).map(|()| Exit::Yes)
}

/// What [`Rows`] would write for bare values in text, several times as fast.
pub fn lines(
    session: &Session,
    values: impl Iterator<Item = Result<Number, Error>>,
) -> Result<Exit, Failure> {
    const LINES_PER_WRITE: usize = 4096;
    session.meter.clear();
    session.finish_rows_on_interrupt();
    let mut lines = Lines::default();
    for (value, count) in values.zip(1usize..) {
        match value {
            Ok(ref value) => lines.push(value),
            Err(error) => {
                return session.write_bytes(lines.text()).and(Err(session.failure(error)));
            }
        }
        if count.is_multiple_of(LINES_PER_WRITE) {
            session.write_bytes(lines.text())?;
            lines.text().clear();
        }
    }
    session.write_bytes(lines.text()).map(|()| Exit::Yes)
}

/// A value, with what was asked about it.
pub struct Entry {
    pub value: Number,
    pub ways: Option<Number>,
    pub expression: Option<Expr>,
}

impl Entry {
    /// As `24 = 8 / (3 - 8 / 3): 4`, or the parts of that which it has.
    pub fn put(&self, notation: Notation, out: &mut String) {
        put!(out, "{}", self.value);
        if let Some(expression) = &self.expression {
            put!(out, " = {}", notation.of(expression));
        }
        if let Some(ways) = &self.ways {
            put!(out, ": {ways}");
        }
    }
}

impl From<Number> for Entry {
    fn from(value: Number) -> Entry {
        Entry { value, ways: None, expression: None }
    }
}

/// The rows of one hand.
pub struct Rows<'r> {
    session: &'r Session,
    layout: Layout,
    out: String,
}

impl<'r> Rows<'r> {
    /// The columns are `value`, and those of `ways` and `expression` that the entries have.
    pub fn new(session: &'r Session, columns: Vec<&'static str>) -> Self {
        session.meter.clear();
        session.finish_rows_on_interrupt();
        let layout = Layout::new(session.format, columns, Vec::new());
        Rows { session, out: layout.header(), layout }
    }

    /// Adds a row. At an error, it writes the rows so far and fails.
    pub fn add(&mut self, entry: Result<Entry, Error>) -> Result<(), Failure> {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => return self.write().and(Err(self.session.failure(error))),
        };
        if self.session.format == Format::Text {
            entry.put(self.session.notation, &mut self.out);
            self.out.push('\n');
        } else {
            let Entry { value, ways, expression } = entry;
            let expression = expression.map(|expression| self.session.notation.of(&expression));
            let mut cells = vec![("value", Cell::text(value))];
            cells.extend(expression.map(|expression| ("expression", Cell::Text(expression))));
            cells.extend(ways.map(|ways| ("ways", Cell::literal(ways))));
            self.layout.write(&cells, &[], &mut self.out);
        }
        self.session.write_if_full(&mut self.out)
    }

    pub fn write(&mut self) -> Result<(), Failure> {
        self.session.write(&mut self.out)
    }
}
