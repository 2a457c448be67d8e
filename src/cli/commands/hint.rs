//! `make24 hint`

use crate::cli::args::HintArgs;
use crate::cli::batch::{self, Question};
use crate::cli::exit::{Exit, Failure};
use crate::cli::input::Row;
use crate::cli::output::{Cell, Cells, put};
use crate::cli::session::Session;
use crate::{Error, Hints, Number, Puzzle, Solver};

pub fn run(args: HintArgs) -> Result<Exit, Failure> {
    batch::run(&Session::new(&args.puzzle.common), &args.puzzle.hands, &args)
}

impl Question for HintArgs {
    type Answer = Hints;

    fn target(&self) -> Option<&Number> {
        Some(&self.puzzle.target)
    }

    fn ask(&self, solver: &Solver, puzzle: &Puzzle, _: &Row) -> Result<Hints, Error> {
        solver.hints(puzzle, &self.taken)
    }

    fn exit(&self, hints: &Hints) -> Exit {
        Exit::of(hints.solvable)
    }

    fn columns(&self) -> Vec<&'static str> {
        vec!["left", "solvable", "next", "fatal_step"]
    }

    fn cells(&self, _: &Puzzle, hints: &Hints) -> Cells {
        vec![
            ("left", Cell::cards(&hints.left)),
            ("solvable", Cell::plain(hints.solvable)),
            ("next", Cell::texts(&hints.next)),
            ("fatal_step", hints.fatal_step.map_or(Cell::Null, Cell::plain)),
        ]
    }

    fn text(&self, _: &Puzzle, hints: &Hints, out: &mut String) {
        match (hints.solvable, hints.fatal_step) {
            (true, _) if hints.next.is_empty() => out.push_str("solved"),
            (true, _) => out.push_str(
                &hints.next.iter().map(|step| step.to_string()).collect::<Vec<_>>().join("\n"),
            ),
            (false, Some(step)) => {
                put!(out, "no solution since step {step}: {}", self.taken[step - 1])
            }
            (false, None) => out.push_str("no solution"),
        }
    }
}
