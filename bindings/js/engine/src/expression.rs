//! An expression crosses as two texts, and its parts are worked out when they are asked for.

use make24::{Expr, Node, Part, Puzzle, Rules, Step};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fault::Answer;
use crate::texts;

/// As it prints, and as it reads back exactly.
pub fn written(expression: &Expr) -> Value {
    json!([expression.to_string(), format!("{expression:#}")])
}

pub fn step(step: &Step) -> Value {
    let op = match (step.op(), step.unary()) {
        (Some(op), _) => op.to_string(),
        (_, Some(unary)) => unary.to_string(),
        _ => if step.is_join() { "join" } else { "decimal" }.into(),
    };
    json!({
        "text": step.to_string(),
        "op": op,
        "operands": texts(step.operands()),
        "result": step.result().to_string(),
    })
}

fn tree(part: Part) -> Value {
    let node = part.node();
    let mut fields = match node {
        Node::Unary(unary, operand) => json!({ "op": unary.to_string(), "parts": [tree(operand)] }),
        Node::Binary(left, op, right) => {
            json!({ "op": op.to_string(), "parts": [tree(left), tree(right)] })
        }
        Node::Decimal { whole, repeating, .. } => {
            json!({ "cards": texts(part.cards()), "whole": whole.len(), "repeating": repeating.len() })
        }
        _ => json!({ "cards": texts(part.cards()) }),
    };
    fields["kind"] = node.kind().into();
    fields["text"] = part.to_string().into();
    fields["value"] = part.value().to_string().into();
    fields
}

#[wasm_bindgen]
pub fn describe(exact: &str) -> Answer {
    let expression: Expr = exact.parse()?;
    let described = json!({
        "value": expression.value().to_string(),
        "latex": expression.latex(),
        "steps": expression.steps().iter().map(step).collect::<Value>(),
        "tree": tree(expression.as_part()),
    });
    Ok(described.to_string())
}

#[wasm_bindgen]
pub fn working(exact: &str) -> Answer {
    let expression: Expr = exact.parse()?;
    // These rules allow every expression.
    let rules: Rules = "year-game decimals=repeating max-digits=1000".parse()?;
    let puzzle = Puzzle::new(expression.cards(), 0)?.with_rules(rules);
    let lines = puzzle.working(&expression)?;
    Ok(lines.iter().map(|(line, _)| written(line)).collect::<Value>().to_string())
}
