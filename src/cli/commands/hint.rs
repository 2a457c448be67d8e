//! `make24 hint`

use crate::cli::args::{HintArgs, Target};
use crate::cli::batch;
use crate::cli::exit::{Exit, Failure};
use crate::cli::input::Row;
use crate::cli::output::{Cell, Cells, put};
use crate::cli::question::Question;
use crate::cli::session::Session;
use crate::{Error, Hints, Puzzle, Rules, Solver, Step, Verdict};

pub fn run(args: HintArgs) -> Result<Exit, Failure> {
    let session = Session::new(&args.puzzle.common);
    args.steps(session.rules).map_err(|cause| Failure::bad_input(format!("--after: {cause}")))?;
    batch::run(&session, &args.puzzle.hands, &args)
}

impl HintArgs {
    fn steps(&self, rules: Rules) -> Result<Vec<Step>, Error> {
        let mut steps = Vec::new();
        for text in &self.taken {
            let mut lines: Vec<&str> = text.trim().split('\n').map(str::trim).collect();
            if matches!(lines[..], [.., step, last] if is_summary(last, step)) {
                lines.pop();
            }
            for line in lines {
                steps.push(rules.parse_step(line)?);
            }
        }
        Ok(steps)
    }
}

/// `--explain` ends with the verdict, or with the whole expression for its last step's result.
fn is_summary(line: &str, last_step: &str) -> bool {
    let repeats = |(_, result): (&str, &str)| last_step.contains(&format!(" = {result} (left: "));
    line.split_once(':').is_some_and(|(start, _)| start.parse::<Verdict>().is_ok())
        || line.split_once(" = ").is_some_and(repeats)
}

impl Question for HintArgs {
    type Answer = (Hints, Vec<Step>);

    fn target(&self) -> Target {
        self.puzzle.target()
    }

    fn ask(&self, solver: &Solver, puzzle: &Puzzle, _: &Row) -> Result<Self::Answer, Error> {
        let taken = self.steps(puzzle.rules())?;
        Ok((solver.hints(puzzle, &taken)?, taken))
    }

    fn exit(&self, (hints, _): &Self::Answer) -> Exit {
        Exit::of(hints.solvable)
    }

    fn columns(&self) -> Vec<&'static str> {
        vec!["left", "solvable", "next", "fatal_step"]
    }

    fn cells(&self, _: &Puzzle, (hints, _): &Self::Answer) -> Cells {
        vec![
            ("left", Cell::cards(&hints.left)),
            ("solvable", Cell::plain(hints.solvable)),
            ("next", Cell::texts(&hints.next)),
            ("fatal_step", hints.fatal_step.map_or(Cell::Null, Cell::plain)),
        ]
    }

    fn text(&self, _: &Puzzle, (hints, taken): &Self::Answer, out: &mut String) {
        match (hints.solvable, hints.fatal_step) {
            (true, _) if hints.next.is_empty() => out.push_str("solved"),
            (true, _) => out.push_str(
                &hints.next.iter().map(|step| step.to_string()).collect::<Vec<_>>().join("\n"),
            ),
            (false, Some(step)) => {
                put!(out, "no solution since step {step}: {}", taken[step - 1])
            }
            (false, None) => out.push_str("no solution"),
        }
    }
}
