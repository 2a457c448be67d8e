//! One function for each question that the page asks.

use std::fmt::Display;
use std::time::Duration;

use make24::{Distinct, Expr, Generator, Number, Puzzle, Report, Solver, Step, Use};
use serde_json::{Value, json};
use web_time::Instant;

use crate::request::{Fault, Request};

type Answer = Result<Value, Fault>;

pub fn answer(question: &str, request: &Request, solver: &Solver) -> Answer {
    if question == "deal" {
        return deal(request, solver);
    }
    let puzzle = &request.puzzle()?;
    match question {
        "read" => {
            Ok(json!({ "cards": texts(puzzle.hand()), "target": puzzle.target().to_string() }))
        }
        "solve" => Ok(solver.solve(puzzle)?.map(|found| solution(&found, puzzle)).into()),
        "nearest" => Ok(solver.nearest(puzzle)?.map(|found| solution(&found, puzzle)).into()),
        "solutions" => solutions(puzzle, request, solver),
        "check" => {
            let grade = make24::check(puzzle, request.text("answer"));
            // A true claim of no solution has no value, and wins no game.
            let wins = grade.is_correct() && grade.value().is_some();
            Ok(json!({ "correct": wins, "message": grade.to_string() }))
        }
        "position" => position(puzzle, request, solver),
        "reach" => reach(puzzle, request, solver),
        "tables" => tables(puzzle, solver),
        "compare" => compare(puzzle, solver),
        _ => Err(Fault { field: None, message: format!("no such question: {question}") }),
    }
}

fn texts(items: impl IntoIterator<Item = impl Display>) -> Value {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn solution(expression: &Expr, puzzle: &Puzzle) -> Value {
    json!({
        "distance": expression.value().distance(puzzle.target()).to_string(),
        "steps": texts(expression.steps()),
        "text": expression.to_string(),
        "tree": tree(expression),
    })
}

fn tree(expression: &Expr) -> Value {
    let mut cards: Vec<&Number> = expression.cards().collect();
    cards.sort();
    let parts =
        expression.split().map_or(Vec::new(), |(left, _, right)| vec![tree(&left), tree(&right)]);
    json!({ "cards": texts(cards), "parts": parts, "value": expression.value().to_string() })
}

fn solutions(puzzle: &Puzzle, request: &Request, solver: &Solver) -> Answer {
    let all = solver.solutions(puzzle, Distinct::Ideas)?;
    let shown = all.iter().take(request.number("limit") as usize).map(|own| solution(&own, puzzle));
    Ok(json!({ "count": all.len(), "shown": shown.collect::<Value>() }))
}

fn deal(request: &Request, solver: &Solver) -> Answer {
    let generator = Generator::new(request.parsed("deck")?, request.number("size") as usize)
        .targets(request.number("lowest") as i64..=request.number("highest") as i64)
        .difficulty(request.number("easiest")..=request.number("hardest"))
        .rules(request.rules()?)
        .seed(request.number("seed") as u64);
    let deals = generator.generate(solver, request.number("count") as u64)?.map(|generated| {
        let make24::Generated { puzzle, solution, .. } = generated?;
        let (target, solution) = (puzzle.target().to_string(), solution.map(|own| own.to_string()));
        Ok(json!({ "cards": texts(puzzle.hand()), "target": target, "solution": solution }))
    });
    deals.collect()
}

fn position(puzzle: &Puzzle, request: &Request, solver: &Solver) -> Answer {
    let taken = request.texts("taken").map(|step| puzzle.rules().parse_step(step));
    let taken = taken.collect::<Result<Vec<Step>, _>>()?;
    let hints = solver.hints(puzzle, &taken)?;
    Ok(json!({
        "taken": texts(&taken),
        "result": taken.last().map(|step| step.result().to_string()),
        "solvable": hints.solvable,
        "next": texts(&hints.next),
        "fatalStep": hints.fatal_step,
    }))
}

fn reach(puzzle: &Puzzle, request: &Request, solver: &Solver) -> Answer {
    let values = solver.reachable(puzzle.hand(), puzzle.rules())?;
    let targets = request.number("lowest") as i64..=request.number("highest") as i64;
    Ok(targets.filter(|&target| values.contains(target)).collect())
}

/// The table of each different subset. The page asks only about small hands.
fn tables(puzzle: &Puzzle, solver: &Solver) -> Answer {
    const SHOWN: usize = 12;
    let values = solver.reachable(puzzle.hand(), puzzle.rules().with_use(Use::All))?;
    let tables = values.tables().map(|table| {
        let table = table?;
        let sample = table.iter().step_by(table.len().div_ceil(SHOWN).max(1));
        Ok(json!({ "cards": texts(table.hand()), "size": table.len(), "sample": texts(sample) }))
    });
    tables.collect()
}

fn compare(puzzle: &Puzzle, solver: &Solver) -> Answer {
    let solver = solver.clone().time_limit(Duration::from_secs(5));
    // A browser's clock is coarse, so a quick search is repeated.
    let timed = |search: &dyn Fn() -> Report| {
        let (start, report, mut runs) = (Instant::now(), search(), 1);
        while start.elapsed() < Duration::from_millis(40) {
            std::hint::black_box(search());
            runs += 1;
        }
        let seconds = start.elapsed().as_secs_f64() / runs as f64;
        json!({ "finished": report.answer.is_ok(), "work": report.work, "seconds": seconds })
    };
    let (dp, naive) =
        (timed(&|| solver.report(puzzle)), timed(&|| solver.enumerator().report(puzzle)));
    Ok(json!({ "dp": dp, "enumerator": naive }))
}
