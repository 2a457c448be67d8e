//! `make24 compare --growth`

use std::time::Duration;

use super::compare::{Compare, best, outcome, title};
use crate::cli::batch;
use crate::cli::exit::{Exit, Failure};
use crate::cli::printer::Printer;
use crate::cli::text::put;
use crate::files::{Format, Others};
use crate::{Comparison, Puzzle};

/// The bars start here, and grow by so many marks for each factor of ten.
const NO_BAR: Duration = Duration::from_nanos(100);
const MARKS_PER_TENFOLD: f64 = 4.0;

pub fn run(compare: &Compare) -> Result<Exit, Failure> {
    let session = compare.session;
    let puzzle = batch::single_puzzle(session, &compare.args.puzzle.hands, compare)?;
    let puzzle =
        puzzle.ok_or_else(|| Failure::bad_input("--growth is for one hand on the command line"))?;
    session.finish_rows_on_interrupt();
    let printer = Printer::new(session, compare, None);
    let mut out = if session.format == Format::Text { heading() } else { printer.layout.header() };
    let target = compare.target_of(&puzzle);
    let rules = puzzle.rules();
    for comparison in session.solver.growth(puzzle.hand(), rules, target, compare.approaches()) {
        let comparison = comparison.map_err(|error| session.failure(error))?;
        if session.format == Format::Text {
            put_rows(&comparison, &mut out);
        } else {
            let part =
                Puzzle::new(&comparison.hand, puzzle.target()).map_err(Failure::bad_input)?;
            printer.answer(&part.with_rules(rules), &comparison, &Others::new(), &mut out);
        }
        session.meter.clear();
        session.write(&mut out)?;
        best(&comparison).map_err(|error| session.failure(error))?;
    }
    Ok(Exit::Yes)
}

fn heading() -> String {
    let scale = format!("{MARKS_PER_TENFOLD} marks for each factor of ten");
    format!("cards  {:<16} {:<16} {:>14} {:>9}  {scale}\n", "method", "answer", "pairs", "time")
}

fn put_rows(comparison: &Comparison, out: &mut String) {
    let cards = comparison.hand.cards().len();
    for (approach, report) in &comparison.reports {
        let tenfolds = report.time.div_duration_f64(NO_BAR).log10();
        let bar = "#".repeat((MARKS_PER_TENFOLD * tenfolds).round().max(1.0) as usize);
        let title = title(*approach, report);
        let answer = outcome(report);
        put!(out, "{cards:>5}  {title:<16} {answer:<16} ");
        put!(out, "{:>14} {:>9.1?}  {bar}\n", report.work, report.time);
    }
}
