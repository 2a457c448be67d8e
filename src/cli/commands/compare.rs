//! `make24 compare`

use std::time::Duration;

use super::solve::status;
use crate::cli::args::CompareArgs;
use crate::cli::batch;
use crate::cli::exit::{Exit, Failure};
use crate::cli::notation::Notation;
use crate::cli::question::Question;
use crate::cli::session::Session;
use crate::cli::text::put;
use crate::files::{Cell, Cells, Target};
use crate::{Error, Expr, Limit, Method, Puzzle, Report, Solver};

pub fn run(args: CompareArgs) -> Result<Exit, Failure> {
    let session = Session::new(&args.puzzle.common);
    batch::run(&session, &args.puzzle.hands, &Compare { args: &args, session: &session })
}

struct Compare<'c> {
    args: &'c CompareArgs,
    session: &'c Session,
}

/// What one method found, and what that cost.
struct Run {
    found: Result<Found, Error>,
    method: Method,
    work: u64,
    time: Duration,
}

enum Found {
    Solution(Option<Expr>),
    Values(usize),
}

struct Runs {
    enumeration: Run,
    plain: Run,
    tuned: Run,
}

/// The columns of one method: its status, expression, count, work and seconds.
type Names = [&'static str; 5];
const TUNED: Names = ["status", "expression", "count", "work", "seconds"];
const ENUMERATION: Names = [
    "enumerator_status",
    "enumerator_expression",
    "enumerator_count",
    "enumerator_work",
    "enumerator_seconds",
];
const PLAIN: Names =
    ["plain_status", "plain_expression", "plain_count", "plain_work", "plain_seconds"];

impl Run {
    /// The best of several runs, since one run of a few microseconds mostly measures cold caches.
    fn best<T>(found: fn(T) -> Found, search: impl Fn() -> Report<T>) -> Result<Run, Error> {
        const SPARE_TIME: Duration = Duration::from_millis(5);
        const MOST_REPEATS: u128 = 20;
        let Report { answer, method, work, time, .. } = search();
        let repeats = (SPARE_TIME.as_nanos() / time.as_nanos().max(1)).min(MOST_REPEATS);
        let time = (0..repeats).map(|_| search().time).fold(time, Duration::min);
        match answer {
            Err(cancelled @ Error::Limit(Limit::Cancelled)) => Err(cancelled),
            answer => Ok(Run { found: answer.map(found), method, work, time }),
        }
    }

    fn status(&self) -> &'static str {
        match &self.found {
            Ok(Found::Solution(solution)) => status(solution.is_some()),
            Ok(Found::Values(_)) => "counted",
            Err(_) => "unknown",
        }
    }

    fn count(&self) -> Option<usize> {
        if let Ok(Found::Values(count)) = self.found { Some(count) } else { None }
    }

    fn cells(
        &self,
        names: Names,
        notation: Notation,
    ) -> impl Iterator<Item = (&'static str, Cell)> {
        let solution =
            if let Ok(Found::Solution(found)) = &self.found { found.as_ref() } else { None };
        names.into_iter().zip([
            Cell::text(self.status()),
            notation.cell(solution),
            self.count().map_or(Cell::Null, Cell::literal),
            Cell::literal(self.work),
            Cell::literal(self.time.as_secs_f64()),
        ])
    }
}

impl Runs {
    /// How many times as fast the tuned search was as another method, if that finished.
    fn speedup(&self, other: &Run) -> Option<f64> {
        let time = self.tuned.time.max(Duration::from_nanos(1));
        other.found.is_ok().then(|| other.time.div_duration_f64(time))
    }

    /// `None` if the enumerator did not finish, and the others do not differ.
    fn agree(&self) -> Option<bool> {
        let answer = |run: &Run| (run.status(), run.count());
        let differs = |run: &Run| run.found.is_ok() && answer(run) != answer(&self.tuned);
        let agree = !differs(&self.enumeration) && !differs(&self.plain);
        (!agree || self.enumeration.found.is_ok()).then_some(agree)
    }
}

impl Question for Compare<'_> {
    type Answer = Runs;

    fn target(&self) -> Target {
        if self.args.values { Target::Unused } else { self.args.puzzle.target() }
    }

    fn ask(&self, solver: &Solver, puzzle: &Puzzle) -> Result<Runs, Error> {
        let hand = puzzle.hand();
        let rules = puzzle.rules();
        // The three methods have the same calls, but share no trait.
        macro_rules! run {
            ($method:expr) => {
                match self.args.values {
                    true => Run::best(Found::Values, || $method.report_values(hand, rules)),
                    false => Run::best(Found::Solution, || $method.report(puzzle)),
                }?
            };
        }
        let tuned = run!(solver);
        tuned.found.as_ref().map_err(Error::clone)?;
        Ok(Runs { tuned, plain: run!(solver.plain()), enumeration: run!(solver.enumerator()) })
    }

    fn exit(&self, runs: &Runs) -> Exit {
        Exit::of(!matches!(runs.tuned.found, Ok(Found::Solution(None))))
    }

    fn columns(&self) -> Vec<&'static str> {
        let left_out = if self.args.values { "expression" } else { "count" };
        let all = [&["method"][..], &TUNED, &ENUMERATION, &["agree", "speedup"], &PLAIN].concat();
        all.into_iter().filter(|name| !name.ends_with(left_out)).collect()
    }

    fn cells(&self, _: &Puzzle, runs: &Runs) -> Cells {
        let speedup = runs.speedup(&runs.enumeration).map(|times| format!("{times:.2}"));
        let mut cells = vec![("method", Cell::text(runs.tuned.method))];
        cells.extend(
            runs.tuned
                .cells(TUNED, self.session.notation)
                .chain(runs.enumeration.cells(ENUMERATION, self.session.notation)),
        );
        cells.push(("agree", runs.agree().map_or(Cell::Null, Cell::literal)));
        cells.push(("speedup", speedup.map_or(Cell::Null, Cell::literal)));
        cells.extend(runs.plain.cells(PLAIN, self.session.notation));
        let columns = self.columns();
        cells.retain(|(name, _)| columns.contains(name));
        cells
    }

    fn text(&self, puzzle: &Puzzle, runs: &Runs, out: &mut String) {
        put!(out, "{:<15} {:>16} {:>10}  answer", "method", "pairs combined", "time");
        let tuned = format!("tuned ({})", runs.tuned.method);
        for (name, run) in
            [("enumeration", &runs.enumeration), ("plain DP", &runs.plain), (&tuned, &runs.tuned)]
        {
            put!(out, "\n{name:<15} {:>16} {:>10.1?}  ", run.work, run.time);
            match &run.found {
                Ok(Found::Solution(Some(solution))) => {
                    put!(out, "{} = {}", self.session.notation.of(solution), puzzle.target())
                }
                Ok(Found::Solution(None)) => out.push_str("no solution"),
                Ok(Found::Values(count)) => put!(out, "{count} values"),
                Err(error) => put!(out, "unknown: {}", self.session.explain(error)),
            }
        }
        let ratios = [("enumeration", &runs.enumeration), ("the plain DP", &runs.plain)]
            .map(|(name, run)| Some(format!("{:.1} times as fast as {name}", runs.speedup(run)?)));
        let ratios: Vec<String> = ratios.into_iter().flatten().collect();
        if !ratios.is_empty() {
            put!(out, "\nThe tuned search was {}.", ratios.join(", and "));
        }
    }

    fn line(&self, _: &Puzzle, runs: &Runs, out: &mut String) {
        for (run, end) in [(&runs.tuned, "; "), (&runs.enumeration, "; "), (&runs.plain, "")] {
            let found = run.count().map_or(run.status().into(), |count| format!("{count} values"));
            put!(out, "{}: {found}, {} pairs, {:.1?}{end}", run.method, run.work, run.time);
        }
    }
}
