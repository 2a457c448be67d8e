//! Reads an expression as it prints. Answers in any other notation are the grader's job.

use std::str::FromStr;

use super::{Expr, Token};
use crate::error::{Error, bad_input, quoted};
use crate::game::{Hand, Number, Op, Undefined};

/// More brackets than any hand needs, and few enough for the stack.
const MOST_NESTED: usize = 4 * Hand::MAX_CARDS;

impl FromStr for Expr {
    type Err = Error;

    /// A bracket that holds only a fraction in lowest terms or a negative number, with no spaces,
    /// is a card: `(1/2) * (-3)` has two.
    fn from_str(text: &str) -> Result<Expr, Error> {
        let rest = &text.replace("**", "^");
        let mut parser = Parser { rest, postfix: Vec::new(), cards: 0, depth: 0 };
        let outcome = parser.chain(0).and_then(|_| match parser.rest.trim() {
            "" => Ok(()),
            _ => Err(parser.expected("an operator")),
        });
        outcome.map_err(|cause| bad_input!("{} is not an expression: {cause}", quoted(text)))?;
        Ok(Expr::from_postfix(parser.postfix))
    }
}

struct Parser<'t> {
    rest: &'t str,
    postfix: Vec<Token>,
    cards: usize,
    depth: usize,
}

impl<'t> Parser<'t> {
    /// Operands with the operators between them that bind at least so tightly. Returns their value.
    fn chain(&mut self, precedence: u8) -> Result<Number, Error> {
        let mut value = self.operand()?;
        loop {
            let mut symbols = self.rest.trim_start().chars();
            let op = symbols.next().and_then(Op::of_symbol);
            let Some(op) = op.filter(|op| op.precedence() >= precedence) else { return Ok(value) };
            self.rest = symbols.as_str();
            let right = self.chain(op.precedence() + u8::from(op != Op::Pow))?;
            value = value
                .apply(op, &right)
                .ok_or_else(|| bad_input!("it {}", Undefined::of(&value, op, &right)))?;
            self.postfix.push(Token::Op(op));
        }
    }

    fn operand(&mut self) -> Result<Number, Error> {
        self.rest = self.rest.trim_start();
        let Some(inside) = self.rest.strip_prefix('(') else {
            let is_digit = |c: char| c.is_ascii_digit() || c == '.';
            let rest = self.rest.trim_start_matches(is_digit);
            return match &self.rest[..self.rest.len() - rest.len()] {
                "" => Err(self.expected("a number")),
                digits => self.card(digits.parse()?, rest),
            };
        };
        if let Some((text, rest)) = inside.split_once(')')
            && let Ok(card) = text.parse::<Number>()
            && card.to_string() == text
        {
            return self.card(card, rest);
        }
        if self.depth == MOST_NESTED {
            return Err(bad_input!("it nests more than {MOST_NESTED} brackets"));
        }
        (self.rest, self.depth) = (inside, self.depth + 1);
        let value = self.chain(0)?;
        let rest = self.rest.trim_start().strip_prefix(')');
        self.rest = rest.ok_or_else(|| self.expected("an operator or a closing bracket"))?;
        self.depth -= 1;
        Ok(value)
    }

    fn expected(&self, what: &str) -> Error {
        match self.rest.trim() {
            "" => bad_input!("{what} is missing at the end"),
            rest => bad_input!("{what} is missing before {}", quoted(rest)),
        }
    }

    fn card(&mut self, card: Number, rest: &'t str) -> Result<Number, Error> {
        (self.rest, self.cards) = (rest, self.cards + 1);
        if self.cards > Hand::MAX_CARDS {
            return Err(bad_input!("it has more than {} cards", Hand::MAX_CARDS));
        }
        self.postfix.push(Token::Card(card.clone()));
        Ok(card)
    }
}
