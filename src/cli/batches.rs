//! The rows of a file in batches, and a tally of those that get no answer.

use std::path::Path;
use std::time::{Duration, Instant};

use super::args::FileArgs;
use super::exit::{Exit, Failure, tell};
use super::session::Session;
use crate::files::{Header, Input, Raw};
use crate::{Error, Rules};

/// Batches grow while they are quick, so that threads stay busy and slow rows appear promptly.
const QUICK: Duration = Duration::from_millis(100);
const LARGEST_BATCH: usize = 4096;

pub struct Batches<'s> {
    session: &'s Session,
    pub input: Input,
    /// The next batch, with the line of each row. The first is not empty.
    rows: Vec<(u64, Raw)>,
}

/// What the header of CSV output needs to know of a file.
#[derive(Default)]
pub struct FirstRow {
    /// The names of the fields that are passed through.
    pub other_columns: Vec<String>,
    /// Whether the rows bring rules of their own.
    pub has_rules: bool,
}

impl<'s> Batches<'s> {
    /// Without a path, it reads standard input.
    pub fn open(
        session: &'s Session,
        path: Option<&Path>,
        args: &FileArgs,
    ) -> Result<Self, Failure> {
        session.finish_rows_on_interrupt();
        let mut input = Input::open(path.unwrap_or(Path::new("-")), &args.options())
            .map_err(Failure::bad_input)?;
        input.remark().into_iter().for_each(|remark| session.remark(remark));
        let rows = input.batch(session.solver.max_threads()).map_err(Failure::bad_input)?;
        if rows.is_empty() {
            let name = input.name();
            return Err(Failure::bad_input(format!("no cards were given: {name} has no hands")));
        }
        Ok(Batches { session, input, rows })
    }

    pub fn first_row(&self) -> FirstRow {
        let (_, raw) = &self.rows[0];
        let (row, _) = raw.parse(self.input.header(), Rules::CLASSIC);
        let has_rules = row.is_ok_and(|row| row.rules != Rules::CLASSIC)
            || self.input.header().args.rules_field.is_some();
        FirstRow { other_columns: self.input.other_columns(raw), has_rules }
    }

    /// Works through the file, and then reports the rows that were noted in the tally.
    pub fn each(
        &mut self,
        mut work: impl FnMut(&[(u64, Raw)], &Header, &mut Tally) -> Result<(), Failure>,
    ) -> Result<Exit, Failure> {
        let Batches { session, input, rows } = self;
        let smallest = session.solver.max_threads();
        let mut size = smallest;
        let mut tally = Tally::default();
        while !rows.is_empty() {
            session.meter.rows(tally.rows, input.fraction_read());
            let started = Instant::now();
            work(rows, input.header(), &mut tally)?;
            tally.rows += rows.len() as u64;
            size = if started.elapsed() < QUICK {
                LARGEST_BATCH.min(2 * size)
            } else {
                smallest.max(size / 4)
            };
            *rows = input.batch(size).map_err(Failure::bad_input)?;
        }
        session.meter.clear();
        input.remark().into_iter().for_each(|remark| session.remark(remark));
        Ok(tally.report())
    }
}

/// The rows of a file that got no answer.
#[derive(Default)]
pub struct Tally {
    rows: u64,
    /// How many rows were bad and how many hit a limit, each with the first one's message.
    faults: [(u64, String); 2],
}

impl Tally {
    pub fn note(&mut self, line: u64, error: &Error, message: impl FnOnce() -> String) {
        let (count, first) = &mut self.faults[usize::from(matches!(error, Error::Limit(_)))];
        if *count == 0 {
            *first = format!("line {line}: {}", message());
        }
        *count += 1;
    }

    fn report(&self) -> Exit {
        let kinds = [("bad", Exit::BadInput), ("unknown", Exit::Limit)];
        let mut worst = Exit::Yes;
        for ((count, first), (kind, exit)) in
            self.faults.iter().zip(kinds).filter(|((n, _), _)| *n > 0)
        {
            tell(format_args!(
                "make24: {count} of {} rows {kind}; the first is {first}",
                self.rows
            ));
            worst = worst.max(exit);
        }
        worst
    }
}
