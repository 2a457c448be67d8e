//! What a step does, and how that is written.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::error::Error;
use crate::game::{Number, Op, Steps, Surd, Unary};

/// What is done with the operands. Saved games hold its text: `+`, `sqrt`, `join`, or for a decimal
/// a pattern such as `_._(_)`, with a blank for each operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Binary(Op),
    Unary(Unary),
    Join,
    /// How many operands stand before the point, after it, and in the repeating part.
    Decimal([u8; 3]),
}

impl Action {
    pub fn operands(self) -> usize {
        match self {
            Action::Unary(_) => 1,
            Action::Binary(_) | Action::Join => 2,
            Action::Decimal(parts) => parts.into_iter().map(usize::from).sum(),
        }
    }

    pub fn op(self) -> Option<Op> {
        if let Action::Binary(op) = self { Some(op) } else { None }
    }

    /// Writes it with its operands.
    pub fn write(self, operands: &[Surd], out: &mut impl Write) -> fmt::Result {
        match (self, operands) {
            (Action::Binary(op), [left, right]) => {
                write_surd(left, out)?;
                write!(out, " {op} ")?;
                write_surd(right, out)
            }
            (Action::Unary(Unary::Sqrt), [operand]) => write!(out, "sqrt({operand})"),
            (Action::Unary(Unary::Negate), [operand]) => write!(out, "-({operand})"),
            (Action::Unary(factorial), [operand]) => {
                write_surd(operand, out)?;
                out.write_str(factorial.postfix().unwrap_or_default())
            }
            (Action::Join, [left, right]) => write!(out, "join {left} and {right}"),
            _ => {
                let pattern = self.to_string();
                let mut operands = operands.iter();
                out.write_str("write ")?;
                pattern.chars().try_for_each(|symbol| match symbol {
                    '_' => operands.next().map_or(Ok(()), |card| write!(out, "{card}")),
                    _ => out.write_char(symbol),
                })
            }
        }
    }
}

/// A fraction or a negative number goes in parentheses, so that it reads as one number.
pub(crate) fn write_operand(number: &Number, out: &mut impl Write) -> fmt::Result {
    if Steps::Whole.allows(number) { number.write_to(out) } else { write!(out, "({number})") }
}

fn write_surd(operand: &Surd, out: &mut impl Write) -> fmt::Result {
    match operand.as_number() {
        Some(number) => write_operand(number, out),
        None if operand.is_negative() => write!(out, "({operand})"),
        None => write!(out, "{operand}"),
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Binary(op) => op.fmt(f),
            Action::Unary(unary) => unary.fmt(f),
            Action::Join => f.write_str("join"),
            Action::Decimal(parts) => match parts.map(|count| "_".repeat(count.into())) {
                [whole, fixed, repeating] if repeating.is_empty() => write!(f, "{whole}.{fixed}"),
                [whole, fixed, repeating] => write!(f, "{whole}.{fixed}({repeating})"),
            },
        }
    }
}

impl FromStr for Action {
    type Err = Error;

    fn from_str(text: &str) -> Result<Action, Error> {
        let mut parts =
            text.split(['.', '(']).map(|part| u8::try_from(part.matches('_').count()).unwrap_or(0));
        let decimal = Action::Decimal(std::array::from_fn(|_| parts.next().unwrap_or(0)));
        match [Action::Join, decimal].into_iter().find(|action| action.to_string() == text) {
            Some(action) => Ok(action),
            None => text.parse().map(Action::Unary).or_else(|_| text.parse().map(Action::Binary)),
        }
    }
}
