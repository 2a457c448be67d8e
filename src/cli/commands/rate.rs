//! `make24 rate`

use crate::cli::args::PuzzleArgs;
use crate::cli::batch;
use crate::cli::exit::{Exit, Failure};
use crate::cli::question::Question;
use crate::cli::session::Session;
use crate::cli::text::put;
use crate::files::{Cell, Cells, Target};
use crate::{Error, Puzzle, Solver};

pub fn run(args: PuzzleArgs) -> Result<Exit, Failure> {
    batch::run(&Session::new(&args.common), &args.hands, &Rate(args.target()))
}

struct Rate(Target);

impl Question for Rate {
    type Answer = Option<f64>;

    fn target(&self) -> Target {
        self.0.clone()
    }

    fn ask(&self, solver: &Solver, puzzle: &Puzzle) -> Result<Option<f64>, Error> {
        solver.rate(puzzle)
    }

    fn exit(&self, difficulty: &Option<f64>) -> Exit {
        Exit::of(difficulty.is_some())
    }

    fn is_a_proof(&self, answer: &Self::Answer) -> bool {
        self.exit(answer) == Exit::No
    }

    fn columns(&self) -> Vec<&'static str> {
        vec!["difficulty"]
    }

    fn cells(&self, _: &Puzzle, difficulty: &Option<f64>) -> Cells {
        vec![("difficulty", Cell::difficulty(*difficulty))]
    }

    fn text(&self, _: &Puzzle, difficulty: &Option<f64>, out: &mut String) {
        match difficulty {
            Some(difficulty) => put!(out, "{difficulty:.2}"),
            None => out.push_str("no solution"),
        }
    }
}
