//! `make24 compare`

use std::time::Duration;

use crate::cli::args::CompareArgs;
use crate::cli::batch;
use crate::cli::exit::{Exit, Failure};
use crate::cli::question::Question;
use crate::cli::session::Session;
use crate::cli::text::put;
use crate::files::{Cell, Cells, Target};
use crate::{Approach, Comparison, Error, Found, Number, Puzzle, Report, Solver};

pub fn run(args: CompareArgs) -> Result<Exit, Failure> {
    let session = Session::new(&args.puzzle.common);
    let compare = Compare { args: &args, session: &session };
    match args.growth {
        true => super::growth::run(&compare),
        false => batch::run(&session, &args.puzzle.hands, &compare),
    }
}

pub struct Compare<'c> {
    pub args: &'c CompareArgs,
    pub session: &'c Session,
}

/// The columns of one method: its status, expression, count, work and seconds.
fn columns_of(approach: Approach) -> [&'static str; 5] {
    match approach {
        Approach::Tuned => ["status", "expression", "count", "work", "seconds"],
        Approach::Plain => {
            ["plain_status", "plain_expression", "plain_count", "plain_work", "plain_seconds"]
        }
        Approach::Enumerator => [
            "enumerator_status",
            "enumerator_expression",
            "enumerator_count",
            "enumerator_work",
            "enumerator_seconds",
        ],
    }
}

/// What a table calls a method.
pub fn title(approach: Approach, report: &Report<Found>) -> String {
    match approach {
        Approach::Enumerator => "enumeration".into(),
        Approach::Plain => "plain DP".into(),
        Approach::Tuned => format!("tuned ({})", report.method),
    }
}

/// What a sentence calls it.
fn name(approach: Approach) -> &'static str {
    match approach {
        Approach::Enumerator => "enumeration",
        Approach::Plain => "the plain DP",
        Approach::Tuned => "the tuned search",
    }
}

/// The answer on one row, without any expression.
pub fn outcome(report: &Report<Found>) -> String {
    report.count().map_or(report.status().into(), |count| format!("{count} values"))
}

/// The most tuned method that finished, or else the limit of the most tuned that ran.
pub fn best(comparison: &Comparison) -> Result<(Approach, &Report<Found>), Error> {
    let mut limits =
        comparison.reports.iter().filter_map(|(_, report)| report.answer.clone().err());
    comparison.finished().next_back().ok_or_else(|| limits.next_back().expect("some method ran"))
}

/// How many times as fast one method was as another.
fn speedup(subject: &Report<Found>, other: &Report<Found>) -> f64 {
    let shortest = Duration::from_nanos(1);
    other.time.max(shortest).div_duration_f64(subject.time.max(shortest))
}

fn speedup_in_words(speedup: f64) -> String {
    match speedup {
        1.05.. => format!("{speedup:.1} times as fast as"),
        0.95.. => "about as fast as".into(),
        _ => format!("{:.1} times slower than", 1.0 / speedup),
    }
}

/// `None` if no two methods differ, but the most naive one did not finish or had no other beside it.
fn agree(comparison: &Comparison) -> Option<bool> {
    let outcomes: Vec<String> = comparison.finished().map(|(_, report)| outcome(report)).collect();
    let agree = outcomes.iter().all(|outcome| *outcome == outcomes[0]);
    let is_checked = outcomes.len() > 1 && comparison.reports[0].1.answer.is_ok();
    (!agree || is_checked).then_some(agree)
}

impl Compare<'_> {
    pub fn approaches(&self) -> &[Approach] {
        if self.args.methods.is_empty() { Approach::ALL } else { &self.args.methods }
    }

    pub fn target_of<'p>(&self, puzzle: &'p Puzzle) -> Option<&'p Number> {
        (!self.args.values).then(|| puzzle.target())
    }

    fn cells_of(&self, report: Option<&Report<Found>>) -> [Cell; 5] {
        let Some(report) = report else {
            return [Cell::text("skipped"), Cell::Null, Cell::Null, Cell::Null, Cell::Null];
        };
        [
            Cell::text(report.status()),
            self.session.notation.cell(report.solution()),
            report.count().map_or(Cell::Null, Cell::literal),
            Cell::literal(report.work),
            Cell::literal(report.time.as_secs_f64()),
        ]
    }

    fn answer_in_words(&self, puzzle: &Puzzle, report: &Report<Found>) -> String {
        match &report.answer {
            Ok(Found::Solution(Some(solution))) => {
                format!("{} = {}", self.session.notation.of(solution), puzzle.target())
            }
            Ok(Found::Solution(None)) => "no solution".into(),
            Ok(Found::Values(_)) => outcome(report),
            Err(error) => format!("unknown: {}", self.session.explain(error)),
        }
    }
}

impl Question for Compare<'_> {
    type Answer = Comparison;

    fn target(&self) -> Target {
        if self.args.values { Target::Unused } else { self.args.puzzle.target() }
    }

    fn ask(&self, solver: &Solver, puzzle: &Puzzle) -> Result<Comparison, Error> {
        let target = self.target_of(puzzle);
        let comparison =
            solver.compare(puzzle.hand(), puzzle.rules(), target, self.approaches())?;
        best(&comparison)?;
        Ok(comparison)
    }

    fn exit(&self, comparison: &Comparison) -> Exit {
        match best(comparison) {
            Ok((_, report)) => Exit::of(report.answer != Ok(Found::Solution(None))),
            Err(error) => Exit::of_error(&error),
        }
    }

    fn is_a_proof(&self, answer: &Self::Answer) -> bool {
        self.exit(answer) == Exit::No
    }

    fn columns(&self) -> Vec<&'static str> {
        let runs = |approach: Approach| self.approaches().contains(&approach);
        let chosen = |approach| columns_of(approach).into_iter().filter(move |_| runs(approach));
        let mut columns = Vec::from_iter(runs(Approach::Tuned).then_some("method"));
        columns.extend(chosen(Approach::Tuned).chain(chosen(Approach::Enumerator)));
        columns.extend(["agree", "speedup"].into_iter().chain(chosen(Approach::Plain)));
        let left_out = if self.args.values { "expression" } else { "count" };
        columns.retain(|name| !name.ends_with(left_out));
        columns
    }

    fn cells(&self, _: &Puzzle, comparison: &Comparison) -> Cells {
        let finished = |approach| comparison.of(approach).filter(|report| report.answer.is_ok());
        let both = finished(Approach::Tuned).zip(finished(Approach::Enumerator));
        let speedup = both.map(|(tuned, enumerator)| format!("{:.2}", speedup(tuned, enumerator)));
        let method = comparison.of(Approach::Tuned).map(|tuned| tuned.method);
        let mut cells = vec![
            ("method", Cell::text_or_null(method)),
            ("agree", agree(comparison).map_or(Cell::Null, Cell::literal)),
            ("speedup", speedup.map_or(Cell::Null, Cell::literal)),
        ];
        for &approach in Approach::ALL {
            let values = self.cells_of(comparison.of(approach));
            cells.extend(columns_of(approach).into_iter().zip(values));
        }
        let cell = |column| cells.iter().find(|(name, _)| *name == column).cloned();
        self.columns().into_iter().filter_map(cell).collect()
    }

    fn text(&self, puzzle: &Puzzle, comparison: &Comparison, out: &mut String) {
        put!(out, "{:<16} {:>16} {:>10}  answer", "method", "pairs combined", "time");
        for (approach, report) in &comparison.reports {
            let title = title(*approach, report);
            let answer = self.answer_in_words(puzzle, report);
            put!(out, "\n{title:<16} {:>16} {:>10.1?}  {answer}", report.work, report.time);
        }
        let Ok((most_tuned, tuned_report)) = best(comparison) else { return };
        let others = comparison.finished().filter(|(approach, _)| *approach != most_tuned);
        let ratios = others.map(|(approach, other)| {
            format!("{} {}", speedup_in_words(speedup(tuned_report, other)), name(approach))
        });
        let ratios: Vec<String> = ratios.collect();
        if !ratios.is_empty() {
            let subject = name(most_tuned).replacen("the", "The", 1);
            put!(out, "\n{subject} was {}.", ratios.join(", and "));
        }
    }

    fn line(&self, _: &Puzzle, comparison: &Comparison, out: &mut String) {
        let order = [Approach::Tuned, Approach::Enumerator, Approach::Plain];
        let reports = order.into_iter().filter_map(|approach| comparison.of(approach));
        let texts = reports.map(|report| {
            let Report { method, work, time, .. } = report;
            format!("{method}: {}, {work} pairs, {time:.1?}", outcome(report))
        });
        out.push_str(&texts.collect::<Vec<_>>().join("; "));
    }
}

#[cfg(test)]
mod tests {
    use super::speedup_in_words;

    #[test]
    fn a_slower_method_is_called_slower() {
        let words = [3.0, 1.01, 0.25].map(speedup_in_words);
        assert_eq!(words, ["3.0 times as fast as", "about as fast as", "4.0 times slower than"]);
    }
}
