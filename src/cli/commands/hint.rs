//! `make24 hint`

use hashbrown::HashSet;

use crate::cli::args::{HintArgs, Target};
use crate::cli::batch;
use crate::cli::exit::{Exit, Failure, bad_row};
use crate::cli::input::Row;
use crate::cli::output::{Cell, Cells, put};
use crate::cli::question::Question;
use crate::cli::session::Session;
use crate::{Error, Game, Hints, Move, Puzzle, Rules, Solver, Step, Verdict};

pub fn run(args: HintArgs) -> Result<Exit, Failure> {
    let session = Session::new(&args.puzzle.common);
    if !args.names_places() {
        args.steps(session.rules)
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

    fn steps(&self, rules: Rules) -> Result<Vec<Step>, Error> {
        self.lines().map(|line| rules.parse_step(line)).collect()
    }

    /// Whether the steps are the moves of one game, and not to be read in every possible way.
    fn names_places(&self) -> bool {
        self.lines().any(|line| line.contains("(places") || line.contains("join"))
    }
}

/// `--explain` ends with the verdict, or with the whole expression for its last step's result.
fn is_summary(line: &str, last_step: &str) -> bool {
    let repeats = |(_, result): (&str, &str)| last_step.contains(&format!(" = {result} (left: "));
    line.split_once(':').is_some_and(|(start, _)| start.parse::<Verdict>().is_ok())
        || line.split_once(" = ").is_some_and(repeats)
}

impl Question for HintArgs {
    /// With the steps that were taken, as they print.
    type Answer = (Hints, Vec<String>);

    fn target(&self) -> Target {
        self.puzzle.target()
    }

    fn ask(&self, solver: &Solver, puzzle: &Puzzle, _: &Row) -> Result<Self::Answer, Error> {
        if !self.names_places() {
            let taken = self.steps(puzzle.rules())?;
            return Ok((
                solver.hints(puzzle, &taken)?,
                taken.iter().map(Step::to_string).collect(),
            ));
        }
        let mut game = Game::new(puzzle.clone());
        for (line, number) in self.lines().zip(1..) {
            game.play_text(line).map_err(|cause| bad_row!("step {number}: {cause}"))?;
        }
        Ok((game.hints(solver)?, game.played().iter().map(Move::to_string).collect()))
    }

    fn exit(&self, (hints, _): &Self::Answer) -> Exit {
        Exit::of(hints.solvable)
    }

    fn columns(&self) -> Vec<&'static str> {
        vec!["left", "solvable", "next", "fatal_step", "moves"]
    }

    fn cells(&self, _: &Puzzle, (hints, _): &Self::Answer) -> Cells {
        vec![
            ("left", Cell::cards(&hints.left)),
            ("solvable", Cell::plain(hints.solvable)),
            ("next", Cell::texts(&hints.next)),
            ("fatal_step", hints.fatal_step.map_or(Cell::Null, Cell::plain)),
            ("moves", Cell::texts(&hints.moves)),
        ]
    }

    fn text(&self, _: &Puzzle, (hints, taken): &Self::Answer, out: &mut String) {
        match (hints.solvable, hints.fatal_step) {
            (true, _) => {
                let mut lines: Vec<String> = match self.names_places() {
                    true => hints.moves.iter().map(Move::to_string).collect(),
                    false => {
                        hints.next.iter().map(|step| with_places(step, &hints.moves)).collect()
                    }
                };
                // Equal cards give moves that read the same.
                let mut said = HashSet::new();
                lines.retain(|line| said.insert(line.clone()));
                out.push_str(&if lines.is_empty() { "solved".into() } else { lines.join("\n") });
            }
            (false, Some(step)) => {
                put!(out, "no solution since step {step}: {}", taken[step - 1])
            }
            (false, None) => out.push_str("no solution"),
        }
    }
}

/// A step, with the places of a good move for it where they matter.
fn with_places(step: &Step, moves: &[Move]) -> String {
    let good = moves.iter().find(|good| good.step().as_ref() == Some(step));
    good.map_or_else(|| step.to_string(), Move::to_string)
}
