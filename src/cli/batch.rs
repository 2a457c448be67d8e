//! Puts one question to the hand on the command line, or to every hand of a file.

use std::io::IsTerminal;

use super::args::HandArgs;
use super::batches::Batches;
use super::exit::{Exit, Failure};
use super::printer::Printer;
use super::question::Question;
use super::session::Session;
use crate::files::{Others, Row};
use crate::{Error, Hand, Limit, Puzzle};

/// The hand on the command line, or `None` if hands come from a file or standard input.
pub fn single_hand(session: &Session, args: &HandArgs) -> Result<Option<Hand>, Failure> {
    Ok(single_row(session, args)?.map(|row| row.hand))
}

/// The same with its target.
pub fn single_puzzle(
    session: &Session,
    args: &HandArgs,
    question: &impl Question,
) -> Result<Option<Puzzle>, Failure> {
    let puzzles = Printer::new(session, question, None).puzzles;
    single_row(session, args)?.map(|row| puzzles.of(&row).map_err(Failure::bad_input)).transpose()
}

fn single_row(session: &Session, args: &HandArgs) -> Result<Option<Row>, Failure> {
    if args.cards.is_empty() && (args.input.is_some() || !std::io::stdin().is_terminal()) {
        return Ok(None);
    }
    if args.cards.is_empty() {
        return Err(Failure::bad_input(
            "no cards were given; try `make24 3 3 8 8` or `make24 --help`",
        ));
    }
    let row = Row::of_cards(&args.cards.join(" "), session.rules);
    let row = row
        .and_then(|row| row.with_target_from(&args.file.options()))
        .map_err(Failure::bad_input)?;
    row.remarks(session.rules).for_each(|remark| session.remark(remark));
    Ok(Some(row))
}

pub fn run(session: &Session, args: &HandArgs, question: &impl Question) -> Result<Exit, Failure> {
    match single_row(session, args)? {
        Some(row) => one(session, row, question),
        None => many(session, args, question),
    }
}

fn one<Q: Question>(session: &Session, row: Row, question: &Q) -> Result<Exit, Failure> {
    let printer = Printer::new(session, question, None);
    let puzzle = printer.puzzles.of(&row).map_err(Failure::bad_input)?;
    let answer = question.ask(&session.solver, &puzzle);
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
    let mut batches = Batches::open(session, args.input.as_deref(), &args.file)?;
    question.accepts(&batches.input)?;
    let printer = Printer::new(session, question, Some(batches.first_row()));
    let mut out = printer.layout.header();
    let exit = batches.each(|rows, header, tally| {
        let answers = session
            .solver
            .each(rows, |solver, (line, raw)| printer.row(solver, *line, raw, header));
        for ((line, raw), answer) in rows.iter().zip(answers) {
            match answer {
                Ok(text) => out.push_str(&text),
                Err(Error::Limit(Limit::Cancelled)) => break,
                Err(error) => {
                    let (row, others) = raw.parse(header, session.rules);
                    let puzzle = row.and_then(|row| printer.puzzles.of(&row)).ok();
                    printer.error(Some(*line), puzzle.as_ref(), &error, &others, &mut out);
                    tally.note(*line, &error, || printer.explain(puzzle.as_ref(), &error));
                }
            }
        }
        session.write(&mut out)
    })?;
    question.verify(&batches.input).map(|()| exit)
}
