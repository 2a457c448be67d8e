//! The moves and answers of a game.

use make24::{Error, Grade, Hand, Puzzle, Solver, Step, Verdict};
use serde_json::json;

use crate::request::{Answer, Fault, Request, texts};

fn steps(puzzle: &Puzzle, request: &Request) -> Result<Vec<Step>, Error> {
    request.texts("taken").map(|step| puzzle.rules().parse_step(step)).collect()
}

fn with_hand(puzzle: &Puzzle, hand: &Hand) -> Result<Puzzle, Error> {
    Ok(Puzzle::new(hand, puzzle.target())?.with_rules(puzzle.rules()))
}

pub fn position(puzzle: &Puzzle, request: &Request, solver: &Solver) -> Answer {
    let taken = steps(puzzle, request)?;
    if let Some(step) = taken.last() {
        // The grader says which rule a step breaks.
        let alone = with_hand(puzzle, &Hand::new([step.left(), step.right()])?)?;
        let grade = make24::check(&alone, &step.to_string());
        if grade.verdict() == Verdict::IllegalStep {
            return Err(Fault { field: None, message: format!("that {grade}") });
        }
    }
    let hints = solver.hints(puzzle, &taken)?;
    Ok(json!({
        "taken": texts(&taken),
        "result": taken.last().map(|step| step.result().to_string()),
        "solvable": hints.solvable,
        "next": texts(&hints.next),
        "fatalStep": hints.fatal_step,
    }))
}

/// An answer may start from the cards as they were dealt, or from those on the table.
pub fn check(puzzle: &Puzzle, request: &Request) -> Answer {
    // A true claim of no solution has no value, and wins no game.
    let wins = |grade: &Grade| grade.is_correct() && grade.value().is_some();
    let (answer, taken) = (request.text("answer"), request.texts("taken").collect::<Vec<_>>());
    let mut grade = make24::check(puzzle, answer);
    if !wins(&grade) && !taken.is_empty() {
        let went_on = make24::check(puzzle, &format!("{}\n{answer}", taken.join("\n")));
        let table = puzzle.rules().parse_hand(request.text("table"))?;
        let from_table = make24::check(&with_hand(puzzle, &table)?, answer);
        if wins(&went_on) && wins(&from_table) {
            grade = went_on;
        } else if grade.verdict() == Verdict::WrongCards && !wins(&from_table) {
            let message = from_table.to_string().replace("the hand", "what is left");
            return Ok(json!({ "correct": false, "message": message }));
        }
    }
    Ok(json!({ "correct": wins(&grade), "message": grade.to_string() }))
}
