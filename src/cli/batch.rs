//! Puts one question to the hand on the command line, or to every hand of a file.

use std::io::IsTerminal;
use std::path::Path;
use std::time::{Duration, Instant};

use super::args::HandArgs;
use super::exit::{Exit, Failure, tell};
use super::input::{Input, Row, doubts};
use super::output::Others;
use super::printer::Printer;
use super::question::Question;
use super::session::Session;
use crate::{Error, Hand, Limit};

/// The hand on the command line, or `None` if hands come from a file or standard input.
pub fn single_hand(session: &Session, args: &HandArgs) -> Result<Option<Hand>, Failure> {
    if args.cards.is_empty() && (args.input.is_some() || !std::io::stdin().is_terminal()) {
        return Ok(None);
    }
    if args.cards.is_empty() {
        return Err(Failure::bad_input(
            "no cards were given; try `make24 3 3 8 8` or `make24 --help`",
        ));
    }
    let hand = session.rules.parse_hand(&args.cards.join(" ")).map_err(Failure::bad_input)?;
    session.remark(doubts::about_hand(&hand));
    Ok(Some(hand))
}

pub fn run(session: &Session, args: &HandArgs, question: &impl Question) -> Result<Exit, Failure> {
    match single_hand(session, args)? {
        Some(hand) => one(session, Row::of(hand, session.rules), question),
        None => many(session, args, question),
    }
}

fn one<Q: Question>(session: &Session, row: Row, question: &Q) -> Result<Exit, Failure> {
    let printer = Printer::new(session, question, None);
    let puzzle = printer.puzzle(&row).map_err(Failure::bad_input)?;
    let answer = question.ask(&session.solver, &puzzle, &row);
    session.meter.clear();
    let mut out = printer.layout.header();
    match answer {
        Ok(answer) => {
            printer.answer(&puzzle, &answer, &Others::new(), &mut out);
            session.write(&mut out).map(|()| question.exit(&answer))
        }
        Err(error @ Error::Limit(_)) => {
            printer.error(None, Some(&puzzle), &error, &Others::new(), &mut out);
            session.write(&mut out)?;
            let message = Some(printer.explain(Some(&puzzle), &error));
            Err(Failure { exit: Exit::of_error(&error), message })
        }
        Err(error) => Err(session.failure(error)),
    }
}

pub fn many<Q: Question>(
    session: &Session,
    args: &HandArgs,
    question: &Q,
) -> Result<Exit, Failure> {
    /// Batches grow while they are quick, so that threads stay busy and slow rows appear promptly.
    const QUICK: Duration = Duration::from_millis(100);
    const LARGEST_BATCH: usize = 4096;
    session.finish_rows_on_interrupt();
    let mut input = Input::open(args.input.as_deref().unwrap_or(Path::new("-")), &args.file)?;
    session.remark(input.remark());
    let smallest = session.solver.max_threads();
    let (mut rows, mut size) = (input.batch(smallest)?, smallest);
    let Some((_, first)) = rows.first() else {
        return Err(Failure::bad_input(format!(
            "no cards were given: {} has no hands",
            input.name()
        )));
    };
    question.accepts(&input)?;
    let printer = Printer::new(session, question, Some(input.other_columns(first)));
    let (mut out, mut tally) = (printer.layout.header(), Tally::default());

    while !rows.is_empty() {
        session.meter.rows(tally.rows, input.fraction_read());
        let (started, header) = (Instant::now(), input.header());
        let answers =
            session.solver.each(&rows, |solver, (_, raw)| printer.row(solver, raw, header));
        for ((line, raw), answer) in rows.iter().zip(answers) {
            match answer {
                Ok(text) => out.push_str(&text),
                Err(Error::Limit(Limit::Cancelled)) => break,
                Err(error) => {
                    let (row, others) = raw.parse(header, session.rules);
                    let puzzle = row.and_then(|row| printer.puzzle(&row)).ok();
                    printer.error(Some(*line), puzzle.as_ref(), &error, &others, &mut out);
                    tally.note(*line, &error, || printer.explain(puzzle.as_ref(), &error));
                }
            }
            tally.rows += 1;
        }
        session.write(&mut out)?;
        size = if started.elapsed() < QUICK {
            LARGEST_BATCH.min(2 * size)
        } else {
            smallest.max(size / 4)
        };
        rows = input.batch(size)?;
    }
    session.meter.clear();
    Ok(tally.report())
}

/// The rows of a file that got no answer.
#[derive(Default)]
struct Tally {
    rows: u64,
    /// How many rows were bad and how many hit a limit, each with the first one's message.
    faults: [(u64, String); 2],
}

impl Tally {
    fn note(&mut self, line: u64, error: &Error, message: impl FnOnce() -> String) {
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
