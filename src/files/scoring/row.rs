//! Grades the replies of one row, and finds the group that they belong to.

use std::sync::{Mutex, PoisonError};

use hashbrown::HashMap;

use super::bands::Key;
use crate::files::evaluation::{Evaluation, Samples};
use crate::files::{Cell, json};
use crate::{Error, Expr, Limit, Puzzle, Solver, Verdict};

/// What a row can be grouped by where it has no field of that name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fact {
    Size,
    Solvable,
    Difficulty,
    Target,
    Cards,
    Rules,
}

impl Fact {
    fn named(name: &str) -> Option<Fact> {
        Some(match name.to_ascii_lowercase().as_str() {
            "size" => Fact::Size,
            "solvable" => Fact::Solvable,
            "difficulty" => Fact::Difficulty,
            "target" => Fact::Target,
            "cards" => Fact::Cards,
            "rules" => Fact::Rules,
            _ => return None,
        })
    }
}

/// A fact, and the text of the puzzle that it is about.
type Question = (Fact, Box<str>);

pub struct RowGrader {
    by: Vec<String>,
    finds_solutions: bool,
    /// The facts that took a search, so that the samples of a puzzle share one.
    searched: Mutex<HashMap<Question, Result<Key, Error>>>,
}

/// The graded replies of one row.
pub struct GradedRow {
    pub puzzle: Puzzle,
    /// For each field to group by. `None` if the row has no such field.
    pub keys: Vec<Option<Key>>,
    pub verdicts: Vec<Verdict>,
    /// What its correct replies count as. `None` if that was not asked for, or a limit was reached.
    pub solutions: Option<Vec<Expr>>,
    /// The first limit that left a verdict, a key or the solutions unknown.
    pub limit: Option<Error>,
}

impl RowGrader {
    pub fn new(by: Vec<String>, finds_solutions: bool) -> RowGrader {
        RowGrader { by, finds_solutions, searched: Mutex::default() }
    }

    pub fn grade(
        &self,
        solver: &Solver,
        evaluation: &Evaluation,
        row: &Samples,
    ) -> Result<GradedRow, Error> {
        let Samples { case, replies, fields, .. } = row;
        let puzzle = case.puzzle.arranged();
        let mut limit = None;
        let mut keys = Vec::new();
        for name in &self.by {
            keys.push(match (json::at_path(fields, name)?, Fact::named(name)) {
                (Some(cell), _) => Some(Key::of(&cell, row.has_types)),
                (None, Some(fact)) => Some(
                    known(self.fact(solver, &puzzle, fact), &mut limit)?.unwrap_or(Key::Missing),
                ),
                (None, None) => None,
            });
        }
        let mut verdicts = Vec::new();
        let mut solutions = self.finds_solutions.then(Vec::new);
        for reply in replies {
            let grade = known(evaluation.grade(solver, case, reply), &mut limit)?;
            let verdict = grade.map_or(Verdict::Unknown, |grade| grade.verdict());
            verdicts.push(verdict);
            if let Some(found) = solutions.as_mut().filter(|_| verdict == Verdict::Correct) {
                let grader = evaluation.style.grader(reply);
                match known(grader.solution(solver, &puzzle, &reply.text), &mut limit)? {
                    Some(solution) => found.extend(solution),
                    None => solutions = None,
                }
            }
        }
        Ok(GradedRow { puzzle, keys, verdicts, solutions, limit })
    }

    fn fact(&self, solver: &Solver, puzzle: &Puzzle, fact: Fact) -> Result<Key, Error> {
        let search: fn(&Solver, &Puzzle) -> Result<Key, Error> = match fact {
            Fact::Size => return Ok(Key::number(puzzle.hand().cards().len() as f64)),
            Fact::Target => return Ok(Key::of(&Cell::text(puzzle.target()), true)),
            Fact::Cards => return Ok(Key::Text(puzzle.hand().to_string())),
            Fact::Rules => return Ok(Key::Text(puzzle.rules().to_string())),
            Fact::Solvable => |solver, puzzle| solver.is_solvable(puzzle).map(Key::Flag),
            Fact::Difficulty => {
                |solver, puzzle| Ok(Key::of(&Cell::difficulty(solver.rate(puzzle)?), true))
            }
        };
        let searched = || self.searched.lock().unwrap_or_else(PoisonError::into_inner);
        let question = (fact, puzzle.to_string().into());
        if let Some(answer) = searched().get(&question) {
            return answer.clone();
        }
        let answer = search(solver, puzzle);
        searched().insert(question, answer.clone());
        answer
    }
}

/// `None` if a limit stopped the search. The reply still counts, so that no score is flattered.
fn known<T>(answer: Result<T, Error>, limit: &mut Option<Error>) -> Result<Option<T>, Error> {
    match answer {
        Err(error @ Error::Limit(kind)) if kind != Limit::Cancelled => {
            limit.get_or_insert(error);
            Ok(None)
        }
        answer => answer.map(Some),
    }
}
