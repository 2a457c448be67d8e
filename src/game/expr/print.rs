//! Prints an expression with only the brackets that it needs.

use std::fmt::{self, Write};

use super::{Expr, Node, Part};
use crate::game::{Number, Op, Unary, write_operand};

struct Printer {
    text: String,
    /// Whether braces show the cards where the usual text would read back as other cards.
    is_exact: bool,
}

impl Printer {
    /// A minus sign may stand bare only if it `leads` the text or a bracket.
    fn part(&mut self, part: Part, leads: bool) -> fmt::Result {
        match part.node() {
            Node::Card(card) => write_operand(card, &mut self.text),
            Node::Joined(cards) => self.spelled(|printer| printer.digits(cards)),
            Node::Decimal { whole, fixed, repeating } => {
                self.spelled(|printer| printer.decimal([whole, fixed, repeating]))
            }
            Node::Unary(Unary::Negate, _) if !leads => self.bracketed(part),
            Node::Unary(Unary::Negate, operand) => self.negated(operand),
            Node::Unary(Unary::Sqrt, operand) => {
                self.text.push_str("sqrt");
                self.bracketed(operand)
            }
            Node::Unary(factorial, operand) => {
                // `3!!` is the double factorial, so a repeated one is `(3!)!`.
                let is_bracketed = match operand.node() {
                    Node::Unary(inner, _) => inner.postfix().is_some(),
                    node => matches!(node, Node::Binary(..)),
                };
                self.operand(operand, is_bracketed, false)?;
                self.text.write_str(factorial.postfix().unwrap_or_default())
            }
            Node::Binary(left, op, right) => {
                self.operand(left, op.brackets_left(left.last_op()), leads && op != Op::Pow)?;
                self.text.extend([" ", op.symbol(), " "]);
                self.operand(right, op.brackets_right(right.last_op()), false)
            }
        }
    }

    fn negated(&mut self, operand: Part) -> fmt::Result {
        self.text.push('-');
        match operand.node() {
            // `(-4)` would be the card -4.
            Node::Card(card) if card.is_integer() && !card.is_negative() => {
                self.spelled(|printer| card.write_to(&mut printer.text))
            }
            _ => self.operand(operand, operand.last_op().is_some(), false),
        }
    }

    fn operand(&mut self, part: Part, is_bracketed: bool, leads: bool) -> fmt::Result {
        if is_bracketed { self.bracketed(part) } else { self.part(part, leads) }
    }

    fn bracketed(&mut self, part: Part) -> fmt::Result {
        self.text.push('(');
        match part.node() {
            Node::Card(card) => card.write_to(&mut self.text)?,
            _ => self.part(part, true)?,
        }
        self.text.write_char(')')
    }

    fn spelled(&mut self, write: impl FnOnce(&mut Printer) -> fmt::Result) -> fmt::Result {
        self.text.extend(self.is_exact.then_some('{'));
        write(self)?;
        self.text.extend(self.is_exact.then_some('}'));
        Ok(())
    }

    fn decimal(&mut self, [whole, fixed, repeating]: [&[Number]; 3]) -> fmt::Result {
        self.digits(whole)?;
        self.text.push('.');
        self.digits(fixed)?;
        if !repeating.is_empty() {
            self.text.push('(');
            self.digits(repeating)?;
            self.text.push(')');
        }
        Ok(())
    }

    fn digits(&mut self, cards: &[Number]) -> fmt::Result {
        for (place, card) in cards.iter().enumerate() {
            self.text.extend((self.is_exact && place > 0).then_some(','));
            card.write_to(&mut self.text)?;
        }
        Ok(())
    }
}

impl fmt::Display for Part<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut printer = Printer {
            text: String::with_capacity(8 * self.postfix.len()),
            is_exact: f.alternate(),
        };
        printer.part(*self, true)?;
        f.pad(&printer.text)
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_part().fmt(f)
    }
}

impl fmt::Debug for Part<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Part({self:#})")
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Expr({self:#})")
    }
}
