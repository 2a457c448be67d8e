//! `make24 compare`

use std::time::Duration;

use super::solve::status;
use crate::cli::args::PuzzleArgs;
use crate::cli::batch::{self, Question};
use crate::cli::exit::{Exit, Failure};
use crate::cli::input::Row;
use crate::cli::output::{Cell, Cells, put};
use crate::cli::session::Session;
use crate::{Error, Limit, Number, Puzzle, Report, Solver};

pub fn run(args: PuzzleArgs) -> Result<Exit, Failure> {
    let session = Session::new(&args.common);
    batch::run(&session, &args.hands, &Compare { target: &args.target, session: &session })
}

struct Compare<'c> {
    target: &'c Number,
    session: &'c Session,
}

/// The best of several runs, since one run of a few microseconds mostly measures cold caches.
fn best(run: impl Fn() -> Report) -> Report {
    let mut best = run();
    let repeats = (Duration::from_millis(5).as_nanos() / best.time.as_nanos().max(1)).min(20);
    best.time = (0..repeats).map(|_| run().time).fold(best.time, Duration::min);
    best
}

fn status_of(report: &Report) -> &'static str {
    report.answer.as_ref().map_or("unknown", |answer| status(answer.is_some()))
}

/// How many times as fast the DP was, if both finished.
fn speedup([dp, naive]: &[Report; 2]) -> Option<f64> {
    naive.answer.is_ok().then(|| naive.time.div_duration_f64(dp.time.max(Duration::from_nanos(1))))
}

impl Question for Compare<'_> {
    type Answer = [Report; 2];

    fn target(&self) -> Option<&Number> {
        Some(self.target)
    }

    fn ask(&self, solver: &Solver, puzzle: &Puzzle, _: &Row) -> Result<[Report; 2], Error> {
        let dp = best(|| solver.report(puzzle));
        dp.answer.clone()?;
        let naive = best(|| solver.enumerator().report(puzzle));
        match naive.answer {
            Err(cancelled @ Error::Limit(Limit::Cancelled)) => Err(cancelled),
            _ => Ok([dp, naive]),
        }
    }

    fn exit(&self, [dp, _]: &[Report; 2]) -> Exit {
        Exit::of(matches!(dp.answer, Ok(Some(_))))
    }

    fn columns(&self) -> Vec<&'static str> {
        [&["method"][..], &DP, &NAIVE, &["agree", "speedup"]].concat()
    }

    fn cells(&self, _: &Puzzle, reports: &[Report; 2]) -> Cells {
        let mut cells = vec![("method", Cell::text(reports[0].method))];
        for (names, report) in [DP, NAIVE].into_iter().zip(reports) {
            cells.extend(names.into_iter().zip([
                Cell::text(status_of(report)),
                Cell::text_or_null(report.answer.clone().ok().flatten()),
                Cell::plain(report.work),
                Cell::plain(report.time.as_secs_f64()),
            ]));
        }
        let agree = status_of(&reports[0]) == status_of(&reports[1]);
        let speedup = speedup(reports);
        cells.push(("agree", speedup.map_or(Cell::Null, |_| Cell::plain(agree))));
        cells.push((
            "speedup",
            speedup.map_or(Cell::Null, |times| Cell::plain(format_args!("{times:.2}"))),
        ));
        cells
    }

    fn text(&self, puzzle: &Puzzle, reports: &[Report; 2], out: &mut String) {
        put!(out, "{:<12} {:>16} {:>10}  answer", "method", "pairs combined", "time");
        let names = [format!("DP ({})", reports[0].method), reports[1].method.to_string()];
        for (name, report) in names.iter().zip(reports) {
            put!(out, "\n{name:<12} {:>16} {:>10.1?}  ", report.work, report.time);
            match &report.answer {
                Ok(Some(expression)) => put!(out, "{expression} = {}", puzzle.target()),
                Ok(None) => out.push_str("no solution"),
                Err(error) => put!(out, "unknown: {}", self.session.explain(error)),
            }
        }
        if let Some(times) = speedup(reports) {
            put!(out, "\nThe DP was {times:.1} times as fast.");
        }
    }

    fn line(&self, _: &Puzzle, reports: &[Report; 2], out: &mut String) {
        for (report, end) in reports.iter().zip(["; ", ""]) {
            let Report { method, work, time, .. } = report;
            put!(out, "{method}: {}, {work} pairs, {time:.1?}{end}", status_of(report));
        }
    }
}

const DP: [&str; 4] = ["status", "expression", "work", "seconds"];
const NAIVE: [&str; 4] =
    ["enumerator_status", "enumerator_expression", "enumerator_work", "enumerator_seconds"];
