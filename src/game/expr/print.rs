//! Prints an expression with only the brackets that it needs.

use std::fmt::{self, Write};

use super::{Expr, Token};
use crate::game::{Op, Unary, write_operand};

impl Expr {
    /// Writes the subexpression that ends at `end`. A minus sign may stand bare only if it `leads`
    /// the text or a bracket.
    fn write(&self, end: usize, leads: bool, out: &mut String) -> fmt::Result {
        match &self.postfix[end] {
            Token::Card(card) => write_operand(card, out),
            Token::Joined(joined) => write_operand(&joined.value, out),
            Token::Decimal(decimal) => write!(out, "{decimal}"),
            Token::Op(op) => self.write_step(end, *op, leads, out),
            Token::Unary(Unary::Negate) if !leads => self.write_bracketed(end, out),
            Token::Unary(Unary::Negate) => {
                out.push('-');
                self.write_operand(end - 1, self.op_at(end - 1).is_some(), false, out)
            }
            Token::Unary(Unary::Sqrt) => {
                out.push_str("sqrt");
                self.write_bracketed(end - 1, out)
            }
            Token::Unary(Unary::Factorial) => {
                // Elsewhere `3!!` is the double factorial.
                let inner = &self.postfix[end - 1];
                let is_bracketed = matches!(inner, Token::Op(_) | Token::Unary(Unary::Factorial));
                self.write_operand(end - 1, is_bracketed, false, out)?;
                out.write_char('!')
            }
        }
    }

    fn write_step(&self, end: usize, op: Op, leads: bool, out: &mut String) -> fmt::Result {
        let left = self.left_of(end);
        let right = end - 1;
        self.write_operand(left, op.brackets_left(self.op_at(left)), leads && op != Op::Pow, out)?;
        out.extend([" ", op.symbol(), " "]);
        self.write_operand(right, op.brackets_right(self.op_at(right)), false, out)
    }

    fn write_operand(
        &self,
        end: usize,
        is_bracketed: bool,
        leads: bool,
        out: &mut String,
    ) -> fmt::Result {
        if is_bracketed { self.write_bracketed(end, out) } else { self.write(end, leads, out) }
    }

    fn write_bracketed(&self, end: usize, out: &mut String) -> fmt::Result {
        out.push('(');
        match &self.postfix[end] {
            Token::Card(card) => card.write_to(out)?,
            _ => self.write(end, true, out)?,
        }
        out.write_char(')')
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(8 * self.postfix.len());
        self.write(self.postfix.len() - 1, true, &mut text)?;
        f.pad(&text)
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Expr({self})")
    }
}
