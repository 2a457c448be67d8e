//! Parses and evaluates one side of an equation in a single pass, taking its numbers from a pool.

use super::MAX_NESTING;
use super::grade::{Fault, Syntax};
use super::layouts::Layouts;
use super::token::Token;
use crate::game::{Number, Op, Puzzle, Rules, Step, Term, Undefined};

/// What the sides of an answer are read against.
#[derive(Clone, Copy)]
pub(super) struct Context<'c> {
    pub text: &'c str,
    pub puzzle: &'c Puzzle,
    /// The cards, or what is left of them after some steps.
    pub pool: &'c [Number],
    pub rules: Rules,
    /// Where the cards lie, if they may be joined or must keep their order.
    pub layouts: Option<&'c Layouts<'c>>,
    /// Whether this is the last statement of a whole answer.
    pub must_finish: bool,
    pub keeps_terms: bool,
    pub allow_negation: bool,
}

/// What one side comes to.
#[derive(Clone)]
pub(super) struct Side {
    /// `None` after a step that has no result.
    pub value: Option<Number>,
    /// The places in the pool that it uses.
    pub used: u64,
    /// In postfix order, if the context keeps them.
    pub terms: Vec<Term>,
    /// Its gravest fault, and the first of that kind.
    pub fault: Option<Fault>,
    /// The value of another side of its equation, if that differs.
    pub misstated: Option<Number>,
}

impl Side {
    /// What the writer goes on with.
    #[inline]
    pub fn result(&self) -> Option<&Number> {
        self.misstated.as_ref().or(self.value.as_ref())
    }

    /// As in `8 / 3 = 2.67`.
    #[inline]
    pub fn is_rounded(&self) -> bool {
        self.misstated.as_ref().zip(self.value.as_ref()).is_some_and(|(stated, value)| {
            !stated.is_integer() && ((stated - value) * Number::from(10)).abs() < Number::ONE
        })
    }

    pub fn numbers(&self) -> Vec<Number> {
        numbers_of(&self.terms)
    }
}

fn numbers_of(terms: &[Term]) -> Vec<Number> {
    let number =
        |term: &Term| if let Term::Number(number) = term { Some(number.clone()) } else { None };
    terms.iter().filter_map(number).collect()
}

#[inline]
pub(super) fn read(tokens: &[Token], context: &Context) -> Result<Side, Syntax> {
    let mut reader = Reader {
        rest: tokens,
        context,
        used: 0,
        terms: Vec::new(),
        fault: None,
        has_value: true,
        depth: 0,
    };
    let value = reader.sum()?;
    match reader.rest.first() {
        None => {
            context.layouts.map_or(Ok(()), |layouts| reader.match_with(layouts))?;
            let Reader { has_value, used, terms, fault, .. } = reader;
            Ok(Side { value: has_value.then_some(value), used, terms, fault, misstated: None })
        }
        Some(Token::Close) => Err(Syntax::Unopened),
        Some(_) => Err(Syntax::MissingOperator),
    }
}

impl Context<'_> {
    #[inline(always)]
    pub fn number(&self, token: Token) -> Result<Option<Number>, Syntax> {
        let digits = match token {
            Token::Digits { start, end } => &self.text[start as usize..end as usize],
            Token::Face { letter, .. } => {
                return Ok(self.rules.faces().of_letter(letter.into()));
            }
            _ => return Ok(None),
        };
        if let &[digit] = digits.as_bytes() {
            return Ok(Some(u32::from(digit - b'0').into()));
        }
        match digits.parse::<u32>() {
            Ok(small) => Ok(Some(small.into())),
            Err(_) => self.other_number(digits).map(Some),
        }
    }

    /// A number far longer than the cards can make is not converted, which keeps the time linear.
    #[cold]
    fn other_number(&self, digits: &str) -> Result<Number, Syntax> {
        /// Room for a long decimal, or for a wrong number that should still be named in the message.
        const SPARE_DIGITS: usize = 100;
        let Context { puzzle, rules, .. } = self;
        let cards = puzzle.hand().cards();
        // Nothing that the cards make has even half as many digits as they have bits.
        let bits: usize = cards.iter().chain([puzzle.target()]).map(Number::bits).sum();
        let powers = usize::from(rules.allows(Op::Pow)) * cards.len();
        if digits.len() > SPARE_DIGITS + bits / 2 + powers * Number::MAX_POWER_DIGITS {
            return Err(Syntax::LongNumber);
        }
        let digits = digits.replace(',', "");
        let (whole, decimals) = digits.split_once('.').unwrap_or((&digits, ""));
        Ok(Number::from_digits(whole, decimals))
    }
}

struct Reader<'r> {
    rest: &'r [Token],
    context: &'r Context<'r>,
    used: u64,
    terms: Vec<Term>,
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
        let mut value = self.power(false)?;
        loop {
            let op = match self.rest {
                [Token::Op(op @ (Op::Mul | Op::Div)), rest @ ..] => {
                    self.rest = rest;
                    *op
                }
                [Token::Open, ..] => Op::Mul,
                _ => return Ok(value),
            };
            let right = self.power(op == Op::Div)?;
            value = self.apply(value, op, right);
        }
    }

    #[inline(always)]
    fn power(&mut self, is_divisor: bool) -> Result<Number, Syntax> {
        let base = self.operand(is_divisor)?;
        if starts_exponent(self.rest) { self.raised(base) } else { Ok(base) }
    }

    /// Powers group from the right, and `2 ^ 1/2` is half of `2 ^ 1`.
    fn raised(&mut self, base: Number) -> Result<Number, Syntax> {
        self.rest = &self.rest[1..];
        let exponent = self.power(true)?;
        Ok(self.apply(base, Op::Pow, exponent))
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
            Token::Op(Op::Add) => self.power(is_divisor)?,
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
    /// As everywhere, `-2 ^ 2` negates the power.
    fn negative(&mut self, is_divisor: bool) -> Result<Number, Syntax> {
        let literal = match self.rest {
            [Token::Open, inside @ ..] => self
                .literal(inside, true, false)?
                .and_then(|(number, rest)| Some((number, rest.strip_prefix(&[Token::Close])?))),
            rest => self.literal(rest, true, is_divisor)?,
        };
        if let Some((card, rest)) = literal.filter(|(card, rest)| {
            card.is_negative() && !starts_exponent(rest) && self.find(card).is_some()
        }) {
            self.rest = rest;
            self.take(&card);
            return Ok(card);
        }
        let value = -self.power(is_divisor)?;
        self.keep(|| Term::Negation);
        if !self.context.allow_negation {
            self.note(Fault::Negation);
        } else if !self.context.rules.allows_result(&value) {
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
        let Some(number) = self.context.number(first)? else { return Ok(None) };
        let number = if negated { -number } else { number };
        if let (
            Token::Digits { end, .. },
            [Token::Op(Op::Div), second @ Token::Digits { start, .. }, after @ ..],
        ) = (first, rest)
            && !is_divisor
            && !starts_exponent(after)
            && !self.context.pool.iter().all(Number::is_integer)
            && let Some(denominator) = self.context.number(*second)?
            && let Some(card) = number.apply(Op::Div, &denominator)
            && !card.is_integer()
            && self.find(&card).is_some()
        {
            // With `1`, `2` and `1/2` all in the hand, the card is the one written as we print it.
            let is_printed_form = *start == end + 1 && card.numerator() == number;
            if is_printed_form || !self.has(&number) || !self.has(&denominator) {
                return Ok(Some((card, after)));
            }
        }
        Ok(Some((number, rest)))
    }

    #[inline(always)]
    fn find(&self, number: &Number) -> Option<usize> {
        let mut places = self.context.pool.iter().enumerate();
        places.position(|(place, card)| card == number && self.used >> place & 1 == 0)
    }

    fn has(&self, number: &Number) -> bool {
        let joins = self.context.layouts.filter(|_| self.context.rules.joins());
        self.find(number).is_some() || joins.is_some_and(|layouts| layouts.can_spell(number))
    }

    fn match_with(&mut self, layouts: &Layouts) -> Result<(), Syntax> {
        let (count, fault) = layouts.judge(&numbers_of(&self.terms), self.context.must_finish)?;
        if self.context.rules.joins() {
            // Which places they are differs between readings, and only their number matters.
            self.used = u64::MAX.checked_shr(u64::BITS - count as u32).unwrap_or(0);
        }
        // Without joins, the pool has shown what is wrong with the cards themselves.
        let is_unreported =
            |fault: &Fault| self.context.rules.joins() || *fault == Fault::OutOfOrder;
        fault.filter(is_unreported).into_iter().for_each(|fault| self.note(fault));
        Ok(())
    }

    #[inline(always)]
    fn take(&mut self, number: &Number) {
        self.keep(|| Term::Number(number.clone()));
        match (self.find(number), &mut self.fault) {
            (Some(place), _) => self.used |= 1 << place,
            (None, _) if self.context.rules.joins() => {}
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
        self.keep(|| Term::Op(op));
        let Some(result) = left.apply(op, &right) else {
            // After a step without a result, the later ones work on stand-ins and prove nothing.
            if self.has_value {
                self.note(Fault::Undefined(Undefined::of(&left, op, &right, self.context.rules)));
            }
            self.has_value = false;
            return left;
        };
        let rules = self.context.rules;
        if !(rules.allows(op) && rules.allows_result(&result))
            && let Some(step) = Step::new(left, op, right)
        {
            self.note(Fault::Illegal(Box::new(step)));
        }
        result
    }

    #[inline(always)]
    fn keep(&mut self, term: impl FnOnce() -> Term) {
        if self.context.keeps_terms {
            self.terms.push(term());
        }
    }

    fn note(&mut self, fault: Fault) {
        if self.fault.as_ref().is_none_or(|known| fault.verdict() > known.verdict()) {
            self.fault = Some(fault);
        }
    }
}

#[inline(always)]
fn starts_exponent(tokens: &[Token]) -> bool {
    tokens.first() == Some(&Token::Op(Op::Pow))
}
