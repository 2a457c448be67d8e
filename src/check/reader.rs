//! Parses and evaluates one side of an equation in a single pass, taking its numbers from a pool.

use super::MAX_NESTING;
use super::grade::{Fault, Syntax};
use super::token::Token;
use crate::game::{Number, Op, Step, Steps};

/// What the sides of an answer are read against.
#[derive(Clone, Copy)]
pub(super) struct Context<'c> {
    pub text: &'c str,
    /// The cards, or what is left of them after some steps.
    pub pool: &'c [Number],
    pub steps: Steps,
    pub allow_negation: bool,
    /// No longer number is converted, which keeps the time linear.
    pub longest_number: usize,
}

/// What one side comes to.
pub(super) struct Side {
    /// `None` after a division by zero.
    pub value: Option<Number>,
    /// The places in the pool that it uses.
    pub used: u64,
    /// Its gravest fault, and the first of that kind.
    pub fault: Option<Fault>,
}

#[inline]
pub(super) fn read(tokens: &[Token], context: &Context) -> Result<Side, Syntax> {
    let mut reader =
        Reader { rest: tokens, context, used: 0, fault: None, has_value: true, depth: 0 };
    let value = reader.sum()?;
    match reader.rest.first() {
        None => Ok(Side {
            value: reader.has_value.then_some(value),
            used: reader.used,
            fault: reader.fault,
        }),
        Some(Token::Close) => Err(Syntax::Unopened),
        Some(_) => Err(Syntax::MissingOperator),
    }
}

struct Reader<'r> {
    rest: &'r [Token],
    context: &'r Context<'r>,
    used: u64,
    fault: Option<Fault>,
    has_value: bool,
    depth: usize,
}

impl Reader<'_> {
    fn sum(&mut self) -> Result<Number, Syntax> {
        let mut value = self.product()?;
        while let [Token::Op(op @ (Op::Add | Op::Sub)), rest @ ..] = self.rest {
            self.rest = rest;
            let right = self.product()?;
            value = self.apply(value, *op, right);
        }
        Ok(value)
    }

    #[inline(always)]
    fn product(&mut self) -> Result<Number, Syntax> {
        let mut value = self.operand(false)?;
        loop {
            let op = match self.rest {
                [Token::Op(op @ (Op::Mul | Op::Div)), rest @ ..] => {
                    self.rest = rest;
                    *op
                }
                [Token::Open, ..] => Op::Mul,
                _ => return Ok(value),
            };
            let right = self.operand(op == Op::Div)?;
            value = self.apply(value, op, right);
        }
    }

    fn operand(&mut self, is_divisor: bool) -> Result<Number, Syntax> {
        if let Some((number, rest)) = self.literal(self.rest, false, is_divisor)? {
            self.rest = rest;
            self.take(&number);
            return Ok(number);
        }
        let Some((&first, rest)) = self.rest.split_first() else {
            return Err(Syntax::MissingNumber);
        };
        (self.rest, self.depth) = (rest, self.depth + 1);
        let value = match first {
            _ if self.depth > MAX_NESTING => return Err(Syntax::Deep),
            Token::Op(Op::Add) => self.operand(is_divisor)?,
            Token::Op(Op::Sub) => self.negative(is_divisor)?,
            Token::Open => self.bracket()?,
            _ => return Err(Syntax::MissingNumber),
        };
        self.depth -= 1;
        Ok(value)
    }

    #[inline(always)]
    fn bracket(&mut self) -> Result<Number, Syntax> {
        let value = self.sum()?;
        match self.rest {
            [Token::Close, rest @ ..] => self.rest = rest,
            [] => return Err(Syntax::Unclosed),
            _ => return Err(Syntax::MissingOperator),
        }
        Ok(value)
    }

    /// What follows a minus sign: a negative card if there is one, and else a negation.
    fn negative(&mut self, is_divisor: bool) -> Result<Number, Syntax> {
        let literal = match self.rest {
            [Token::Open, inside @ ..] => self
                .literal(inside, true, false)?
                .and_then(|(number, rest)| Some((number, rest.strip_prefix(&[Token::Close])?))),
            rest => self.literal(rest, true, is_divisor)?,
        };
        if let Some((card, rest)) =
            literal.filter(|(card, _)| card.is_negative() && self.find(card).is_some())
        {
            self.rest = rest;
            self.take(&card);
            return Ok(card);
        }
        let value = -self.operand(is_divisor)?;
        if !self.context.allow_negation {
            self.note(Fault::Negation);
        } else if !self.context.steps.allows(&value) {
            self.note(Fault::NegativeStep);
        }
        Ok(value)
    }

    /// The number that these tokens start with. `p/q` is one number if the pool has that card and
    /// the reading changes no value, and else it is a division.
    #[inline(always)]
    fn literal<'t>(
        &self,
        tokens: &'t [Token],
        negated: bool,
        is_divisor: bool,
    ) -> Result<Option<(Number, &'t [Token])>, Syntax> {
        let Some((&first, rest)) = tokens.split_first() else { return Ok(None) };
        let Some(number) = self.number(first)? else { return Ok(None) };
        let number = if negated { -number } else { number };
        if let (
            Token::Digits { end, .. },
            [Token::Op(Op::Div), second @ Token::Digits { start, .. }, after @ ..],
        ) = (first, rest)
            && !is_divisor
            && !self.context.pool.iter().all(Number::is_integer)
            && let Some(denominator) = self.number(*second)?
            && let Some(card) = number.apply(Op::Div, &denominator)
            && !card.is_integer()
            && self.find(&card).is_some()
        {
            // With `1`, `2` and `1/2` all in the hand, the card is the one written as we print it.
            let is_printed_form = *start == end + 1 && card.numerator() == number;
            if is_printed_form || self.find(&number).is_none() || self.find(&denominator).is_none()
            {
                return Ok(Some((card, after)));
            }
        }
        Ok(Some((number, rest)))
    }

    #[inline(always)]
    fn number(&self, token: Token) -> Result<Option<Number>, Syntax> {
        let digits = match token {
            Token::Digits { start, end } => &self.context.text[start as usize..end as usize],
            Token::Face(letter) => return Ok(crate::game::Faces::Rank.of_letter(letter.into())),
            _ => return Ok(None),
        };
        if digits.len() > self.context.longest_number {
            return Err(Syntax::LongNumber);
        }
        if digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(Some(Number::from_digits(digits, "")));
        }
        let digits = digits.replace(',', "");
        let (whole, decimals) = digits.split_once('.').unwrap_or((&digits, ""));
        Ok(Some(Number::from_digits(whole, decimals)))
    }

    #[inline(always)]
    fn find(&self, number: &Number) -> Option<usize> {
        let mut places = self.context.pool.iter().enumerate();
        places.position(|(place, card)| card == number && self.used >> place & 1 == 0)
    }

    #[inline(always)]
    fn take(&mut self, number: &Number) {
        match (self.find(number), &mut self.fault) {
            (Some(place), _) => self.used |= 1 << place,
            (None, Some(Fault::Overused { number: first, used, .. })) => {
                *used += usize::from(first == number)
            }
            (None, _) => {
                let held = self.context.pool.iter().filter(|&card| card == number).count();
                self.note(Fault::Overused { number: number.clone(), used: held + 1, held });
            }
        }
    }

    #[inline(always)]
    fn apply(&mut self, left: Number, op: Op, right: Number) -> Number {
        let Some(result) = left.apply(op, &right) else {
            self.note(Fault::DivisionByZero);
            self.has_value = false;
            return left;
        };
        if !self.context.steps.allows(&result)
            && let Some(step) = Step::new(left, op, right)
        {
            self.note(Fault::Illegal(Box::new(step), self.context.steps));
        }
        result
    }

    fn note(&mut self, fault: Fault) {
        if self.fault.as_ref().is_none_or(|known| fault.verdict() > known.verdict()) {
            self.fault = Some(fault);
        }
    }
}
