//! What `values` and `gaps` print: for one hand a row for each value, and for a file one for each hand.

use std::fmt::Display;

use crate::cli::digits::Lines;
use crate::cli::exit::{Exit, Failure};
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

/// The rows of one hand.
pub struct Rows<'r> {
    session: &'r Session,
    layout: Layout,
    out: String,
}

impl Rows<'_> {
    pub fn new(session: &Session, with_expressions: bool) -> Rows<'_> {
        session.meter.clear();
        session.finish_rows_on_interrupt();
        let columns = ["value", "expression"][..1 + usize::from(with_expressions)].to_vec();
        let layout = Layout::new(session.format, columns, Vec::new());
        Rows { session, out: layout.header(), layout }
    }

    /// Adds a row. At an error, it writes the rows so far and fails.
    pub fn add(&mut self, row: Result<(Number, Option<Expr>), Error>) -> Result<(), Failure> {
        let (value, expression) = match row {
            Ok(row) => row,
            Err(error) => return self.write().and(Err(self.session.failure(error))),
        };
        match (
            self.session.format,
            expression.map(|expression| self.session.notation.of(&expression)),
        ) {
            (Format::Text, None) => put!(&mut self.out, "{value}\n"),
            (Format::Text, Some(expression)) => put!(&mut self.out, "{value} = {expression}\n"),
            (_, expression) => {
                let mut cells = vec![("value", Cell::text(value))];
                cells.extend(expression.map(|expression| ("expression", Cell::Text(expression))));
                self.layout.write(&cells, &[], &mut self.out);
            }
        }
        self.session.write_if_full(&mut self.out)
    }

    pub fn write(&mut self) -> Result<(), Failure> {
        self.session.write(&mut self.out)
    }
}
