//! Prints an expression with only the brackets that it needs.

use std::fmt;

use super::{Expr, Token};
use crate::game::{Op, write_operand};

impl Expr {
    fn write(&self, end: usize, bracketed: bool, out: &mut String) -> fmt::Result {
        let op = match &self.postfix[end] {
            Token::Card(card) => return write_operand(card, out),
            Token::Joined(joined) => return write_operand(&joined.value, out),
            Token::Op(op) => *op,
        };
        let (left, right) = (self.start_of(end - 1) - 1, end - 1);
        // Between equals, powers group from the right and all the others from the left.
        let is_looser = |inner: Op, on_left: bool| {
            inner.precedence() < op.precedence()
                || (inner.precedence() == op.precedence() && on_left == (op == Op::Pow))
        };
        out.extend(bracketed.then_some('('));
        self.write(left, self.op_at(left).is_some_and(|inner| is_looser(inner, true)), out)?;
        out.extend([" ", op.symbol(), " "]);
        self.write(right, self.op_at(right).is_some_and(|inner| is_looser(inner, false)), out)?;
        out.extend(bracketed.then_some(')'));
        Ok(())
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(8 * self.postfix.len());
        self.write(self.postfix.len() - 1, false, &mut text)?;
        f.pad(&text)
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Expr({self})")
    }
}
