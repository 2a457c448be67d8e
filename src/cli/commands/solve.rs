//! `make24 solve`

use crate::cli::args::SolveArgs;
use crate::cli::exit::{Exit, Failure};
use crate::cli::notation::{Notation, tree};
use crate::cli::question::Question;
use crate::cli::session::Session;
use crate::cli::text::put;
use crate::cli::{batch, long};
use crate::files::{Cell, Cells, Format, Target};
use crate::{Error, ErrorKind, Expr, Number, Puzzle, Solver, Task};

pub fn run(args: SolveArgs) -> Result<Exit, Failure> {
    let answer = |session: &Session| batch::run(session, &args.puzzle.hands, &args);
    long::with_session(&args.puzzle.common, &args.long, |session| task(session, &args), answer)
}

/// What `--estimate` and `--checkpoint` are about.
fn task(session: &Session, args: &SolveArgs) -> Result<Task, Failure> {
    if args.all || args.count || args.nearest {
        return Err(long::only_for("one solution, and not for --all, --count or --nearest"));
    }
    let puzzle = batch::single_puzzle(session, &args.puzzle.hands, args)?;
    puzzle.map(Task::Solve).ok_or_else(long::needs_one_hand)
}

pub fn status(solved: bool) -> &'static str {
    if solved { "solved" } else { "unsolvable" }
}

pub struct Answer {
    /// A solution, the simplest if they were counted, or the expression for the nearest value.
    best: Option<Expr>,
    solved: bool,
    listed: Vec<Expr>,
    count: usize,
}

impl SolveArgs {
    fn notation(&self) -> Notation {
        self.puzzle.common.notation
    }

    /// Each line of an expression's working, with the numbers that are left after it.
    fn explanation(&self, expression: &Expr, puzzle: &Puzzle) -> Vec<String> {
        let lines = puzzle.working(expression).unwrap_or_default().into_iter();
        lines
            .map(|(line, left)| {
                format!("{} = {} (left: {left})", self.notation().of(&line), line.value())
            })
            .collect()
    }

    fn show(&self, expression: &Expr, value: &Number, puzzle: &Puzzle, out: &mut String) {
        if self.explain {
            self.explanation(expression, puzzle).iter().for_each(|line| put!(out, "{line}\n"));
        }
        put!(out, "{} = {value}", self.notation().of(expression));
    }
}

impl Question for SolveArgs {
    type Answer = Answer;

    fn target(&self) -> Target {
        self.puzzle.target()
    }

    fn ask(&self, solver: &Solver, puzzle: &Puzzle) -> Result<Answer, Error> {
        if self.all || self.count {
            // Text shows no count, so it need not find them all.
            let solutions = match self.limit.filter(|_| self.puzzle.common.format == Format::Text) {
                Some(limit) => solver.first_solutions(puzzle, self.distinct, limit.max(1))?,
                None => solver.solutions(puzzle, self.distinct)?,
            };
            let shown = if self.all { self.limit.unwrap_or(usize::MAX) } else { 0 };
            let best = solutions.iter().next();
            let listed = solutions.iter().take(shown).collect();
            return Ok(Answer { solved: best.is_some(), best, listed, count: solutions.len() });
        }
        let best = if self.nearest { solver.nearest(puzzle)? } else { solver.solve(puzzle)? };
        let solved =
            best.as_ref().is_some_and(|best| !self.nearest || best.value() == *puzzle.target());
        Ok(Answer { best, solved, listed: Vec::new(), count: 0 })
    }

    fn exit(&self, answer: &Answer) -> Exit {
        Exit::of(answer.solved)
    }

    fn advice(&self, solver: &Solver, puzzle: &Puzzle, error: &Error) -> Option<String> {
        match error.kind() {
            ErrorKind::Cards if self.all || self.count => {
                Some("; all the solutions can be found for up to 11 cards".into())
            }
            ErrorKind::Cards => solver.estimate(puzzle).ok().map(|cost| {
                format!("; it would take {cost}, which --time-limit and --memory-limit must allow")
            }),
            _ => None,
        }
    }

    fn is_a_proof(&self, answer: &Self::Answer) -> bool {
        self.exit(answer) == Exit::No
    }

    fn columns(&self) -> Vec<&'static str> {
        let optional = [
            ("value", self.nearest),
            ("distance", self.nearest),
            ("steps", self.explain),
            ("tree", self.explain && self.puzzle.common.format == Format::Json),
            ("solutions", self.all),
            ("count", self.all || self.count),
        ];
        let optional = optional.into_iter().filter_map(|(name, shown)| shown.then_some(name));
        ["status", "expression"].into_iter().chain(optional).collect()
    }

    fn cells(&self, puzzle: &Puzzle, answer: &Answer) -> Cells {
        let best = answer.best.as_ref();
        let cell = |name| match name {
            "status" => Cell::text(status(answer.solved)),
            "expression" => self.notation().cell(best),
            "value" => Cell::text_or_null(best.map(Expr::value)),
            "distance" => {
                Cell::text_or_null(best.map(|best| best.value().distance(puzzle.target())))
            }
            "steps" => best.map_or(Cell::Null, |best| Cell::texts(self.explanation(best, puzzle))),
            "tree" => best.map_or(Cell::Null, |best| tree(best.as_part())),
            "solutions" => {
                Cell::texts(answer.listed.iter().map(|solution| self.notation().of(solution)))
            }
            _ => Cell::literal(answer.count),
        };
        self.columns().into_iter().map(|name| (name, cell(name))).collect()
    }

    fn text(&self, puzzle: &Puzzle, answer: &Answer, out: &mut String) {
        let target = puzzle.target();
        match &answer.best {
            _ if self.count => put!(out, "{}", answer.count),
            None => out.push_str("no solution"),
            Some(_) if self.all => {
                for (place, solution) in answer.listed.iter().enumerate() {
                    out.extend((place > 0).then_some(if self.explain { "\n\n" } else { "\n" }));
                    self.show(solution, target, puzzle, out);
                }
            }
            Some(solution) if answer.solved => self.show(solution, target, puzzle, out),
            Some(nearest) => {
                let value = nearest.value();
                put!(
                    out,
                    "no solution; the nearest value is {value}, off by {}\n",
                    value.distance(target)
                );
                self.show(nearest, &value, puzzle, out);
            }
        }
    }
}
