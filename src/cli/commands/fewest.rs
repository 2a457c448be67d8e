//! `make24 fewest`

use super::solve::status;
use crate::cli::args::FewestArgs;
use crate::cli::exit::{Exit, Failure};
use crate::cli::quantities::integers;
use crate::cli::session::Session;
use crate::cli::text::put;
use crate::files::{Cell, Format, Layout};
use crate::{Fewest, Hand, Limit, Solver};

pub fn run(args: FewestArgs) -> Result<Exit, Failure> {
    let session = Session::new(&args.common);
    let solver = &session.solver;
    let rules = session.rules;
    let cards = rules.parse_hand(&args.cards.join(" ")).map_err(Failure::bad_input)?;
    let failure = |error| session.failure(error);
    session.finish_rows_on_interrupt();
    if let Ok(target) = rules.parse_number(&args.target) {
        let answers = solver.fewest(&cards, rules, [target]).map_err(failure)?;
        let is_solvable = !answers.iter().any(Fewest::is_unsolvable);
        return print(&session, &args, answers.into_iter()).map(|()| Exit::of(is_solvable));
    }
    let range = integers(&args.target, rules).map_err(Failure::bad_input)?;
    let ask = if args.count { Solver::fewest_counts } else { Solver::fewest_in };
    let table = ask(solver, &cards, rules, range).map_err(failure)?;
    print(&session, &args, table.iter()).map(|()| Exit::Yes)
}

/// Fails after the last row, if a limit left a target unsettled.
fn print(
    session: &Session,
    args: &FewestArgs,
    answers: impl Iterator<Item = Fewest>,
) -> Result<(), Failure> {
    session.meter.clear();
    let mut columns = vec!["target", "status", "count", "expression", "at_least"];
    columns.retain(|&column| column != "expression" || !args.count);
    let layout = Layout::new(session.format, columns, Vec::new());
    let mut out = layout.header();
    let mut stopped_by = None;
    for answer in answers {
        let expression = answer.expression.as_ref().filter(|_| !args.count);
        let expression = expression.map(|best| session.notation.of(best));
        match session.format {
            Format::Text => text(&answer, expression, &mut out),
            _ => layout.write(&cells(&answer, (!args.count).then_some(expression)), &[], &mut out),
        }
        stopped_by = stopped_by.or(answer.stopped_by);
        // After Ctrl-C, the rows still say what was found.
        match session.write_if_full(&mut out) {
            Err(Failure { exit: Exit::Interrupted, .. }) | Ok(()) => {}
            failed => return failed,
        }
    }
    session.write(&mut out)?;
    session.name_bounds(session.rules);
    match stopped_by {
        None => Ok(()),
        Some(Limit::Cards) => {
            let message = format!("the search ends at {} cards", Hand::MAX_CARDS);
            Err(Failure { exit: Exit::Limit, message: Some(message) })
        }
        Some(limit) => Err(session.failure(limit.into())),
    }
}

/// The outer `None` leaves out the column of the expression.
fn cells(answer: &Fewest, expression: Option<Option<String>>) -> Vec<(&'static str, Cell)> {
    let status = if answer.stopped_by.is_some() { "unknown" } else { status(answer.is_proved()) };
    let at_least = Some(answer.at_least).filter(|_| !answer.is_unsolvable());
    let mut cells = vec![
        ("target", Cell::text(&answer.target)),
        ("status", Cell::text(status)),
        ("count", answer.count().map_or(Cell::Null, Cell::literal)),
    ];
    cells.extend(expression.map(|expression| ("expression", Cell::text_or_null(expression))));
    cells.push(("at_least", at_least.map_or(Cell::Null, Cell::literal)));
    cells
}

fn text(answer: &Fewest, expression: Option<String>, out: &mut String) {
    let Fewest { target, at_least, .. } = answer;
    let cards = match answer.count() {
        None if answer.is_unsolvable() => return put!(out, "{target}: no solution\n"),
        None => return put!(out, "{target}: unknown; it takes at least {at_least} cards\n"),
        Some(1) => "1 card".into(),
        Some(count) if answer.is_proved() => format!("{count} cards"),
        Some(count) => format!("{count} cards; the fewest is unknown, and at least {at_least}"),
    };
    match expression {
        Some(best) => put!(out, "{target} = {best} ({cards})\n"),
        None => put!(out, "{target}: {cards}\n"),
    }
}
