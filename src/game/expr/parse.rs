//! Reads an expression as it prints. Answers in any other notation are the grader's job.

use std::str::FromStr;

use super::{Expr, Token};
use crate::error::{Error, bad_input, quoted};
use crate::game::{Decimal, Domain, Hand, Joined, Number, Op, Rules, Surd, Unary, Undefined};

// Both are more than any hand needs, and few enough for the stack.
const MOST_NESTED: usize = 4 * Hand::MAX_CARDS;
const MOST_UNARY_STEPS: usize = 1000;

impl FromStr for Expr {
    type Err = Error;

    /// A bracket that holds only a fraction in lowest terms or a negative number, with no spaces,
    /// is a card: `(1/2) * (-3)` has two.
    fn from_str(text: &str) -> Result<Expr, Error> {
        match Expr::read(text)? {
            (expression, value) if value.as_number().is_some() => Ok(expression),
            (_, value) => Err(bad_input!("{} makes {value}, which is not rational", quoted(text))),
        }
    }
}

impl FromStr for Surd {
    type Err = Error;

    fn from_str(text: &str) -> Result<Surd, Error> {
        text.parse::<Number>().map(Surd::from).or_else(|_| Ok(Expr::read(text)?.1))
    }
}

impl Expr {
    fn read(text: &str) -> Result<(Expr, Surd), Error> {
        let rest = &text.replace("**", "^").replace('√', "sqrt");
        let mut parser = Parser { rest, postfix: Vec::new(), cards: 0, depth: 0 };
        let value = parser.chain(0).and_then(|value| match parser.rest.trim() {
            "" => Ok(value),
            _ => Err(parser.expected("an operator")),
        });
        let value =
            value.map_err(|cause| bad_input!("{} is not an expression: {cause}", quoted(text)))?;
        Ok((Expr::from_postfix(parser.postfix), value))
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
    fn chain(&mut self, precedence: u8) -> Result<Surd, Error> {
        let mut value = self.operand()?;
        loop {
            let mut symbols = self.rest.trim_start().chars();
            let op = symbols.next().and_then(Op::of_symbol);
            let Some(op) = op.filter(|op| op.precedence() >= precedence) else { return Ok(value) };
            self.rest = symbols.as_str();
            let right = self.chain(op.precedence() + u8::from(op != Op::Pow))?;
            value = value.apply(op, &right, Domain::WIDEST).ok_or_else(|| {
                bad_input!("it {}", Undefined::of(&value, op, &right, Rules::WIDEST))
            })?;
            self.postfix.push(Token::Op(op));
        }
    }

    /// `-2 ^ 2` negates the power, and `sqrt(9)!` is 3!.
    fn operand(&mut self) -> Result<Surd, Error> {
        if self.eat("-") {
            let value = self.nested(|parser| parser.chain(Op::Pow.precedence()))?;
            return self.unary(Unary::Negate, &value);
        }
        let mut value = self.atom()?;
        while self.eat("!") {
            let unary = if self.eat("!") { Unary::DoubleFactorial } else { Unary::Factorial };
            value = self.unary(unary, &value)?;
        }
        Ok(value)
    }

    fn atom(&mut self) -> Result<Surd, Error> {
        if self.eat("sqrt") {
            let value = self.nested(Parser::atom)?;
            return self.unary(Unary::Sqrt, &value);
        } else if self.eat("{") {
            return self.in_braces();
        } else if !self.eat("(") {
            return self.digits();
        } else if let Some((text, rest)) = self.rest.split_once(')')
            && let Ok(card) = text.parse::<Number>()
            && card.to_string() == text
        {
            return self.card(card, rest);
        }
        let value = self.nested(|parser| parser.chain(0))?;
        if self.eat(")") {
            Ok(value)
        } else {
            Err(self.expected("an operator or a closing bracket"))
        }
    }

    /// What follows a `{`: one card, or cards that are joined or have a point, with commas between them.
    fn in_braces(&mut self) -> Result<Surd, Error> {
        let spelled =
            self.rest.split_once('}').and_then(|(inside, rest)| Some((spelled(inside)?, rest)));
        let (token, rest) =
            spelled.ok_or_else(|| self.expected("a list of cards such as {4,4}"))?;
        self.leaf(token, rest)
    }

    fn digits(&mut self) -> Result<Surd, Error> {
        let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let with_bracket =
            self.rest.split_inclusive(')').next().filter(|text| text.len() <= Number::MAX_DIGITS);
        if let Some(text) = with_bracket.filter(|_| rest.starts_with('('))
            && let Some([whole, fixed, repeating]) = Decimal::parts_of(text)
        {
            return self.card(Decimal::value_of(whole, fixed, repeating), &self.rest[text.len()..]);
        }
        match &self.rest[..self.rest.len() - rest.len()] {
            "" => Err(self.expected("a number")),
            digits => self.card(digits.parse()?, rest),
        }
    }

    fn nested(&mut self, read: fn(&mut Self) -> Result<Surd, Error>) -> Result<Surd, Error> {
        if self.depth == MOST_NESTED {
            return Err(bad_input!("it nests more than {MOST_NESTED} brackets"));
        }
        self.depth += 1;
        let value = read(self)?;
        self.depth -= 1;
        Ok(value)
    }

    fn unary(&mut self, unary: Unary, operand: &Surd) -> Result<Surd, Error> {
        self.postfix.push(Token::Unary(unary));
        if self.postfix.len() > 2 * self.cards + MOST_UNARY_STEPS {
            return Err(bad_input!("it has more than {MOST_UNARY_STEPS} unary steps"));
        }
        operand
            .apply_unary(unary, Domain::WIDEST)
            .ok_or_else(|| bad_input!("it {}", Undefined::of_unary(unary, operand, Rules::WIDEST)))
    }

    fn eat(&mut self, start: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn expected(&self, what: &str) -> Error {
        match self.rest.trim() {
            "" => bad_input!("{what} is missing at the end"),
            rest => bad_input!("{what} is missing before {}", quoted(rest)),
        }
    }

    fn card(&mut self, card: Number, rest: &'t str) -> Result<Surd, Error> {
        self.leaf(Token::Card(card), rest)
    }

    fn leaf(&mut self, token: Token, rest: &'t str) -> Result<Surd, Error> {
        self.rest = rest;
        self.cards += token.cards().len();
        if self.cards > Hand::MAX_CARDS {
            return Err(bad_input!("it has more than {} cards", Hand::MAX_CARDS));
        }
        let value = token.number().cloned().unwrap_or(Number::ZERO);
        self.postfix.push(token);
        Ok(value.into())
    }
}

/// `4`, `4,4` or `1.2,3(4)`
fn spelled(text: &str) -> Option<Token> {
    if text.len() > Number::MAX_DIGITS + 2 * Hand::MAX_CARDS {
        return None;
    }
    let cards = |list: &str| -> Option<Vec<Number>> {
        list.split_terminator(',').map(|card| card.parse().ok().filter(Joined::takes)).collect()
    };
    let Some((whole, after_point)) = text.split_once('.') else {
        return match cards(text)?.as_slice() {
            [card] => Some(Token::Card(card.clone())),
            several => Joined::new(several.into()).map(|joined| Token::Joined(joined.into())),
        };
    };
    let (fixed, repeating) = match after_point.split_once('(') {
        Some((fixed, rest)) => (fixed, rest.strip_suffix(')')?),
        None => (after_point, ""),
    };
    let parts = [cards(whole)?, cards(fixed)?, cards(repeating)?];
    let point = parts[0].len();
    let decimal = Decimal::new(&parts.concat(), point, point + parts[1].len(), Rules::FOUR_FOURS)?;
    Some(Token::Decimal(decimal.into()))
}
