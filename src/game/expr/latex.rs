//! An expression in LaTeX.

use super::{Node, Part};
use crate::game::{Number, Op, Steps, Unary};

impl Part<'_> {
    /// As [`Expr::latex`](super::Expr::latex).
    pub fn latex(self) -> String {
        latex(self, true)
    }
}

/// A minus sign may stand bare only if it `leads` the text or a group.
fn latex(part: Part, leads: bool) -> String {
    match part.node() {
        Node::Card(card) if Steps::Whole.allows(card) => card.to_string(),
        // A fraction's bar always means a division, so a card keeps its slash.
        Node::Card(card) => bracketed(&card.to_string()),
        Node::Joined(cards) => digits(cards),
        Node::Decimal { whole, fixed, repeating: [] } => {
            format!("{}.{}", digits(whole), digits(fixed))
        }
        Node::Decimal { whole, fixed, repeating } => {
            format!("{}.{}\\overline{{{}}}", digits(whole), digits(fixed), digits(repeating))
        }
        Node::Unary(Unary::Negate, _) if !leads => bracketed(&part.latex()),
        Node::Unary(Unary::Negate, operand) => {
            let is_bracketed = operand.last_op().is_some_and(|op| op != Op::Div);
            format!("-{}", as_operand(operand, is_bracketed, false))
        }
        Node::Unary(Unary::Sqrt, operand) => format!("\\sqrt{{{}}}", operand.latex()),
        Node::Unary(factorial, operand) => {
            as_atom(operand) + factorial.postfix().unwrap_or_default()
        }
        Node::Binary(left, Op::Div, right) => {
            format!("\\frac{{{}}}{{{}}}", left.latex(), right.latex())
        }
        Node::Binary(base, Op::Pow, exponent) => {
            format!("{}^{{{}}}", as_atom(base), exponent.latex())
        }
        Node::Binary(left, op, right) => {
            // A fraction's bar holds its parts together.
            let loose_op = |part: Part| part.last_op().filter(|&op| op != Op::Div);
            let left = as_operand(left, op.brackets_left(loose_op(left)), leads);
            let right = as_operand(right, op.brackets_right(loose_op(right)), false);
            format!("{left} {} {right}", if op == Op::Mul { "\\times" } else { op.symbol() })
        }
    }
}

fn as_operand(part: Part, is_bracketed: bool, leads: bool) -> String {
    if is_bracketed { bracketed(&part.latex()) } else { latex(part, leads) }
}

/// What stands before a `!` or under an exponent.
fn as_atom(part: Part) -> String {
    as_operand(part, matches!(part.node(), Node::Unary(..) | Node::Binary(..)), false)
}

fn bracketed(latex: &str) -> String {
    format!("\\left({latex}\\right)")
}

fn digits(cards: &[Number]) -> String {
    cards.iter().map(Number::to_string).collect()
}
