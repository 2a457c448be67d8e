//! `make24 fewest`

use crate::cli::args::FewestArgs;
use crate::cli::exit::{Exit, Failure};
use crate::cli::notation::Notation;
use crate::cli::quantities::integers;
use crate::cli::session::Session;
use crate::cli::text::put;
use crate::files::{Cell, Format, Layout};
use crate::{Fewest, Hand, Limit};

const COLUMNS: [&str; 5] = ["target", "status", "count", "expression", "at_least"];

pub fn run(args: FewestArgs) -> Result<Exit, Failure> {
    let session = Session::new(&args.common);
    let solver = &session.solver;
    let rules = session.rules;
    let cards = rules.parse_hand(&args.cards.join(" ")).map_err(Failure::bad_input)?;
    session.finish_rows_on_interrupt();
    let answers = match rules.parse_number(&args.target) {
        Ok(target) => solver.fewest(&cards, rules, [target]),
        Err(_) => {
            solver.fewest(&cards, rules, integers(&args.target, rules).map_err(Failure::bad_input)?)
        }
    };
    let answers = answers.map_err(|error| session.failure(error))?;
    session.meter.clear();
    let layout = Layout::new(session.format, COLUMNS.into(), Vec::new());
    let mut out = layout.header();
    for answer in &answers {
        match session.format {
            Format::Text => text(answer, session.notation, &mut out),
            _ => layout.write(&cells(answer, session.notation), &[], &mut out),
        }
    }
    session.write(&mut out)?;
    match answers.iter().find_map(|answer| answer.stopped_by) {
        None => Ok(Exit::Yes),
        Some(Limit::Cards) => {
            let message = format!("the search ends at {} cards", Hand::MAX_CARDS);
            Err(Failure { exit: Exit::Limit, message: Some(message) })
        }
        Some(limit) => Err(session.failure(limit.into())),
    }
}

fn cells(answer: &Fewest, notation: Notation) -> Vec<(&'static str, Cell)> {
    let cells = [
        Cell::text(&answer.target),
        Cell::text(if answer.is_proved() { "solved" } else { "unknown" }),
        answer.count().map_or(Cell::Null, Cell::literal),
        notation.cell(answer.expression.as_ref()),
        Cell::literal(answer.at_least),
    ];
    COLUMNS.into_iter().zip(cells).collect()
}

fn text(answer: &Fewest, notation: Notation, out: &mut String) {
    let Fewest { target, at_least, .. } = answer;
    match answer.expression.as_ref().map(|best| notation.of(best)).zip(answer.count()) {
        Some((best, 1)) => put!(out, "{target} = {best} (1 card)\n"),
        Some((best, count)) if answer.is_proved() => {
            put!(out, "{target} = {best} ({count} cards)\n")
        }
        Some((best, count)) => put!(
            out,
            "{target} = {best} ({count} cards; the fewest is unknown, and at least {at_least})\n"
        ),
        None => put!(out, "{target}: unknown; it takes at least {at_least} cards\n"),
    }
}
