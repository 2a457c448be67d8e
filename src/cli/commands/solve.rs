//! `make24 solve`

use crate::cli::args::SolveArgs;
use crate::cli::batch::{self, Question};
use crate::cli::exit::{Exit, Failure};
use crate::cli::input::Row;
use crate::cli::output::{Cell, Cells, put};
use crate::cli::session::Session;
use crate::{Error, Expr, Number, Puzzle, Solver};

pub fn run(args: SolveArgs) -> Result<Exit, Failure> {
    batch::run(&Session::new(&args.puzzle.common), &args.puzzle.hands, &args)
}

pub fn status(solved: bool) -> &'static str {
    if solved { "solved" } else { "unsolvable" }
}

impl Question for SolveArgs {
    type Answer = Option<Expr>;

    fn target(&self) -> Option<&Number> {
        Some(&self.puzzle.target)
    }

    fn ask(&self, solver: &Solver, puzzle: &Puzzle, _: &Row) -> Result<Option<Expr>, Error> {
        solver.solve(puzzle)
    }

    fn exit(&self, answer: &Option<Expr>) -> Exit {
        Exit::of(answer.is_some())
    }

    fn columns(&self) -> Vec<&'static str> {
        vec!["status", "expression"]
    }

    fn cells(&self, _: &Puzzle, answer: &Option<Expr>) -> Cells {
        vec![
            ("status", Cell::text(status(answer.is_some()))),
            ("expression", Cell::text_or_null(answer.as_ref())),
        ]
    }

    fn text(&self, puzzle: &Puzzle, answer: &Option<Expr>, out: &mut String) {
        match answer {
            Some(expression) => put!(out, "{expression} = {}", puzzle.target()),
            None => out.push_str("no solution"),
        }
    }
}
