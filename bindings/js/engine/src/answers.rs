//! One function for each question that the page asks.

use make24::{Distinct, Expr, Node, Number, Part, Puzzle, Rules, Selection, Solver};
use serde_json::{Value, json};

use crate::deals::{deal, level, usual_deal};
use crate::explore::{compare, enumeration, fill, reach, tables};
use crate::play::{check, position};
use crate::request::{Answer, Fault, Request, stated, texts};

pub fn answer(question: &str, request: &Request, solver: &Solver) -> Answer {
    match question {
        "deal" => return deal(request, solver),
        "options" => return Ok(options(request.rules()?)),
        "usual deal" => return Ok(usual_deal(request.rules()?)),
        _ => {}
    }
    let puzzle = &request.puzzle()?;
    match question {
        "read" => Ok(stated(
            puzzle.rules(),
            json!({ "cards": texts(puzzle.hand()), "target": puzzle.target().to_string() }),
        )),
        "level" => level(puzzle, request, solver),
        "solve" => Ok(solver.solve(puzzle)?.map(|found| solution(&found, puzzle)).into()),
        "nearest" => Ok(solver.nearest(puzzle)?.map(|found| solution(&found, puzzle)).into()),
        "solutions" => solutions(puzzle, request, solver),
        "simplest" => simplest(puzzle, request, solver),
        "check" => check(puzzle, request),
        "position" => position(puzzle, request, solver),
        "reach" => reach(puzzle, request, solver),
        "tables" => tables(puzzle, solver),
        "fill" => fill(puzzle, solver),
        "enumeration" => enumeration(puzzle, solver),
        "compare" => compare(puzzle, solver),
        _ => Err(Fault { field: None, message: format!("no such question: {question}") }),
    }
}

/// What the name of a game sets. The build asks this, so that the forms need not wait for the engine.
fn options(rules: Rules) -> Value {
    let unary: Vec<String> = rules.unary().map(|unary| unary.to_string()).collect();
    json!({
        "use": rules.uses().to_string(),
        "steps": rules.steps().to_string(),
        "ops": rules.ops().map(|op| op.to_string()).collect::<String>(),
        "join": rules.joins(),
        "unary": if unary.is_empty() { "none".into() } else { unary.join(",") },
        "decimals": rules.decimals().to_string(),
        "maxDigits": rules.max_digits().to_string(),
        "zeroPower": rules.has_zero_power(),
    })
}

fn solution(expression: &Expr, puzzle: &Puzzle) -> Value {
    let lines = puzzle.working(expression).unwrap_or_default();
    json!({
        "distance": expression.value().distance(puzzle.target()).to_string(),
        "steps": texts(lines.iter().map(|(line, _)| format!("{line} = {}", line.value()))),
        "text": expression.to_string(),
        "tree": tree(expression.as_part(), puzzle.rules()),
    })
}

fn tree(expression: Part, rules: Rules) -> Value {
    let mut cards: Vec<Number> = expression.cards().cloned().collect();
    if !rules.is_in_order() {
        cards.sort_unstable();
    }
    let parts = match expression.node() {
        Node::Unary(_, operand) => vec![tree(operand, rules)],
        Node::Binary(left, _, right) => vec![tree(left, rules), tree(right, rules)],
        _ => Vec::new(),
    };
    let step = expression.steps().last().map(ToString::to_string);
    json!({ "cards": texts(cards), "parts": parts, "step": step, "value": expression.value().to_string() })
}

fn solutions(puzzle: &Puzzle, request: &Request, solver: &Solver) -> Answer {
    let all = solver.solutions(puzzle, Distinct::Ideas)?;
    let shown =
        all.iter().take(request.number("limit") as usize).map(|listed| solution(&listed, puzzle));
    Ok(json!({ "count": all.len(), "shown": shown.collect::<Value>() }))
}

/// The simplest expression for each integer from 0 to the highest, or null where there is none.
fn simplest(puzzle: &Puzzle, request: &Request, solver: &Solver) -> Answer {
    let highest = request.number("highest") as i64;
    let wanted = Selection::all().integers().min(0).max(highest);
    let values = solver.values(puzzle.hand(), puzzle.rules(), &wanted)?;
    let text = |target: i64| {
        Ok(Value::from(values.simplest(target)?.map(|simplest| simplest.to_string())))
    };
    (0..=highest).map(text).collect()
}
