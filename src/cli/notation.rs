//! The forms in which an expression is shown.

use clap::ValueEnum;

use crate::files::Cell;
use crate::{Expr, Node, Part};

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Notation {
    #[default]
    Text,
    Latex,
}

impl Notation {
    pub fn of(self, expression: &Expr) -> String {
        match self {
            Notation::Text => expression.to_string(),
            Notation::Latex => expression.latex(),
        }
    }

    pub fn cell(self, expression: Option<&Expr>) -> Cell {
        expression.map_or(Cell::Null, |expression| Cell::Text(self.of(expression)))
    }
}

/// An expression as nested objects.
pub fn tree(part: Part) -> Cell {
    let node = part.node();
    let step = |op: Cell, parts: &[Part]| {
        [("op", op), ("parts", Cell::List(parts.iter().copied().map(tree).collect(), " "))]
    };
    let mut fields = vec![("kind", Cell::text(node.kind())), ("value", Cell::text(part.value()))];
    match node {
        Node::Unary(unary, operand) => fields.extend(step(Cell::text(unary), &[operand])),
        Node::Binary(left, op, right) => fields.extend(step(Cell::text(op), &[left, right])),
        _ => fields.push(("cards", Cell::cards(part.cards()))),
    }
    if let Node::Decimal { whole, repeating, .. } = node {
        fields.push(("whole", Cell::literal(whole.len())));
        fields.push(("repeating", Cell::literal(repeating.len())));
    }
    Cell::object(fields)
}
