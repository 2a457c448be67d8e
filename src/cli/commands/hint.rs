//! `make24 hint`

use hashbrown::HashSet;

use crate::cli::args::HintArgs;
use crate::cli::batch;
use crate::cli::exit::{Exit, Failure};
use crate::cli::question::Question;
use crate::cli::session::Session;
use crate::cli::text::put;
use crate::files::{Cell, Cells, Format, Target};
use crate::{Error, Hints, Move, Puzzle, Solver, Verdict};

pub fn run(args: HintArgs) -> Result<Exit, Failure> {
    let session = Session::new(&args.puzzle.common);
    // A step that cannot be read is no fault of any one hand of a file.
    for line in args.lines() {
        session
            .rules
            .parse_step(line)
            .map_err(|cause| Failure::bad_input(format!("--after: {cause}")))?;
    }
    batch::run(&session, &args.puzzle.hands, &args)
}

impl HintArgs {
    fn lines(&self) -> impl Iterator<Item = &str> {
        self.taken.iter().flat_map(|text| {
            let mut lines: Vec<&str> = text.trim().split('\n').map(str::trim).collect();
            if matches!(lines[..], [.., step, last] if is_summary(last, step)) {
                lines.pop();
            }
            lines
        })
    }
}

/// `--explain` ends with the verdict, or with the whole expression for its last step's result.
fn is_summary(line: &str, last_step: &str) -> bool {
    let repeats = |(_, result): (&str, &str)| last_step.contains(&format!(" = {result} (left: "));
    line.split_once(':').is_some_and(|(start, _)| start.parse::<Verdict>().is_ok())
        || line.split_once(" = ").is_some_and(repeats)
}

impl Question for HintArgs {
    type Answer = Hints;

    fn target(&self) -> Target {
        self.puzzle.target()
    }

    fn ask(&self, solver: &Solver, puzzle: &Puzzle) -> Result<Hints, Error> {
        solver.hints_after(puzzle, &self.lines().collect::<Vec<_>>())
    }

    fn exit(&self, hints: &Hints) -> Exit {
        Exit::of(hints.solvable)
    }

    /// In CSV, a further column would move those that follow it.
    fn is_a_proof(&self, answer: &Self::Answer) -> bool {
        self.exit(answer) == Exit::No
    }

    fn columns(&self) -> Vec<&'static str> {
        let moves = (self.puzzle.common.format != Format::Csv).then_some("moves");
        ["left", "solvable", "next", "fatal_step"].into_iter().chain(moves).collect()
    }

    fn cells(&self, _: &Puzzle, hints: &Hints) -> Cells {
        vec![
            ("left", Cell::cards(hints.left.iter())),
            ("solvable", Cell::literal(hints.solvable)),
            ("next", Cell::texts(&hints.next)),
            ("fatal_step", hints.fatal_step.map_or(Cell::Null, Cell::literal)),
            ("moves", Cell::texts(distinct(hints.moves.iter()))),
        ]
    }

    fn text(&self, puzzle: &Puzzle, hints: &Hints, out: &mut String) {
        if let Some(number) = hints.fatal_step {
            let line = self.lines().nth(number - 1).unwrap_or_default();
            let step = puzzle
                .rules()
                .parse_step(line)
                .map_or_else(|_| line.into(), |step| step.to_string());
            put!(out, "no solution since step {number}: {step}");
        } else if !hints.solvable {
            out.push_str("no solution");
        } else if hints.is_won(puzzle) {
            out.push_str("solved");
        } else if hints.next.is_empty() {
            out.push_str("solvable, by one of too many decimals to list");
        } else {
            out.push_str(&with_places(hints).join("\n"));
        }
    }
}

/// Equal cards give moves that read the same.
fn distinct<'m>(moves: impl Iterator<Item = &'m Move>) -> Vec<String> {
    let mut said = HashSet::new();
    moves.map(Move::to_string).filter(|text| said.insert(text.clone())).collect()
}

/// Each next step as `--after` reads it, with the places of its moves where they matter.
fn with_places(hints: &Hints) -> Vec<String> {
    let mut lines = Vec::new();
    for step in &hints.next {
        match distinct(hints.moves.iter().filter(|good| good.step() == step)) {
            // It belongs to another reading of the steps so far.
            none if none.is_empty() => lines.push(step.to_string()),
            moves => lines.extend(moves),
        }
    }
    lines
}
