//! Parses and evaluates one side of an equation in a single pass, taking its numbers from a pool.

use super::MAX_NESTING;
use super::grade::{Fault, Syntax};
use super::layouts::Layouts;
use super::token::Token;
use crate::game::{
    Action, Decimal, Decimals, Exact, Number, Numeral, Op, Puzzle, Rules, Step, Surd, Term, Unary,
    Undefined,
};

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

    pub fn numbers(&self, rules: Rules) -> Vec<Numeral> {
        numbers_of(&self.terms, rules)
    }
}

/// The numbers as they are written. A minus sign that the rules allow goes with its number, since
/// only the cards can tell whether `-4` is one of them or a step.
fn numbers_of(terms: &[Term], rules: Rules) -> Vec<Numeral> {
    let number = |(place, term): (usize, &Term)| match (term, terms.get(place + 1)) {
        (Term::Number(Numeral { value, decimal: None }), Some(Term::Unary(Unary::Negate)))
            if rules.negates(&-value) =>
        {
            Some((-value).into())
        }
        (Term::Number(number), _) => Some(number.clone()),
        _ => None,
    };
    terms.iter().enumerate().filter_map(number).collect()
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn read(tokens: &[Token], context: &Context) -> Result<Side, Syntax> {
    if context.rules.has_glyphs() {
        read_with_surds(tokens, context)
    } else {
        read_as::<Number>(tokens, context)
    }
}

#[inline(never)]
fn read_with_surds(tokens: &[Token], context: &Context) -> Result<Side, Syntax> {
    read_as::<Surd>(tokens, context)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn read_as<V: Exact>(tokens: &[Token], context: &Context) -> Result<Side, Syntax> {
    let mut reader = Reader {
        rest: tokens,
        context,
        used: 0,
        terms: Vec::new(),
        fault: None,
        has_value: true,
        depth: 0,
    };
    let value: Surd = reader.sum::<V>()?.into();
    match reader.rest.first() {
        None => {
            context.layouts.map_or(Ok(()), |layouts| reader.match_with(layouts))?;
            if reader.has_value && value.as_number().is_none() {
                reader.note(Fault::Irrational(value.clone().into()));
            }
            let Reader { has_value, used, terms, fault, .. } = reader;
            Ok(Side {
                value: value.into_number().filter(|_| has_value),
                used,
                terms,
                fault,
                misstated: None,
            })
        }
        Some(Token::Close) => Err(Syntax::Unopened),
        Some(_) => Err(Syntax::MissingOperator),
    }
}

impl Context<'_> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn number(&self, token: Token) -> Result<Option<Number>, Syntax> {
        let digits = match token {
            Token::Digits { start, end } => &self.text[start as usize..end as usize],
            Token::Face { letter, .. } => {
                return Ok(self.rules.faces().of_letter(letter.into()));
            }
            _ => return Ok(None),
        };
        let value = |digit: u8| i64::from(digit - b'0');
        Ok(Some(match *digits.as_bytes() {
            [ones] => value(ones).into(),
            [tens @ b'0'..=b'9', ones] => (10 * value(tens) + value(ones)).into(),
            _ => digits.parse::<u32>().map(Number::from).or_else(|_| self.other_number(digits))?,
        }))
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
        let powers = usize::from(rules.allows(Op::Pow) || rules.has_glyphs()) * cards.len();
        if digits.len() > SPARE_DIGITS + bits / 2 + powers * rules.max_digits() {
            return Err(Syntax::LongNumber);
        }
        let digits = digits.replace(',', "");
        Ok(match Decimal::parts_of(&digits) {
            Some([whole, fixed, repeating]) => Decimal::value_of(whole, fixed, repeating),
            None => Number::from_digits(&digits, ""),
        })
    }

    /// The text by which cards may spell a token as a decimal, if it is one and the rules have them.
    fn decimal(&self, token: Option<&Token>) -> Option<Box<str>> {
        let Some(&Token::Digits { start, end }) =
            token.filter(|_| self.rules.decimals() != Decimals::None)
        else {
            return None;
        };
        let text = self.text[start as usize..end as usize].replace(',', "");
        let zeros = text.bytes().take_while(|&digit| digit == b'0').count();
        let is_whole_zero = zeros > 0 && text[zeros..].starts_with('.');
        text.contains('.')
            .then(|| text[zeros - usize::from(is_whole_zero)..].trim_end_matches(')').into())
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
    fn sum<V: Exact>(&mut self) -> Result<V, Syntax> {
        let mut value = self.product()?;
        while let [Token::Op(op @ (Op::Add | Op::Sub)), rest @ ..] = self.rest {
            self.rest = rest;
            let right = self.product()?;
            value = self.apply(value, *op, right);
        }
        Ok(value)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn product<V: Exact>(&mut self) -> Result<V, Syntax> {
        let mut value = self.power(false)?;
        loop {
            let op = match self.rest {
                [Token::Op(op @ (Op::Mul | Op::Div)), rest @ ..] => {
                    self.rest = rest;
                    *op
                }
                [Token::Open | Token::Prefix(_), ..] => Op::Mul,
                _ => return Ok(value),
            };
            let right = self.power(op == Op::Div)?;
            value = self.apply(value, op, right);
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn power<V: Exact>(&mut self, is_divisor: bool) -> Result<V, Syntax> {
        let base = self.operand(is_divisor)?;
        if binds_tightly(self.rest) { self.raised(base) } else { Ok(base) }
    }

    fn factorials<V: Exact>(&mut self, mut value: V) -> V {
        while let [Token::Postfix(factorial), rest @ ..] = self.rest {
            self.rest = rest;
            value = self.apply_unary(*factorial, value);
        }
        value
    }

    /// A bracket ends a function's operand, as in `sqrt(9)!`. Without one, `√9!` is the root of 9!.
    fn function<V: Exact>(&mut self, unary: Unary) -> Result<V, Syntax> {
        let is_bracketed = self.rest.first() == Some(&Token::Open);
        let operand = self.operand(true)?;
        let operand = if is_bracketed { operand } else { self.factorials(operand) };
        Ok(self.apply_unary(unary, operand))
    }

    /// What binds more tightly than a product. Powers group from the right, and `2 ^ 1/2` is half of `2 ^ 1`.
    fn raised<V: Exact>(&mut self, base: V) -> Result<V, Syntax> {
        let base = self.factorials(base);
        let [Token::Op(Op::Pow), rest @ ..] = self.rest else { return Ok(base) };
        self.rest = rest;
        let exponent = self.power(true)?;
        Ok(self.apply(base, Op::Pow, exponent))
    }

    fn operand<V: Exact>(&mut self, is_divisor: bool) -> Result<V, Syntax> {
        if let Some((number, rest)) = self.literal(self.rest, false, is_divisor)? {
            let token = self.rest.first().filter(|_| rest.len() + 1 == self.rest.len());
            self.rest = rest;
            self.take(&number, token);
            return Ok(number.into());
        }
        let Some((&first, rest)) = self.rest.split_first() else {
            return Err(Syntax::MissingNumber);
        };
        self.rest = rest;
        self.depth += 1;
        let value = match first {
            _ if self.depth > MAX_NESTING => return Err(Syntax::Deep),
            Token::Op(Op::Add) => self.power(is_divisor)?,
            Token::Op(Op::Sub) => self.negative(is_divisor)?,
            Token::Open => self.bracket()?,
            Token::Prefix(unary) => self.function(unary)?,
            _ => return Err(Syntax::MissingNumber),
        };
        self.depth -= 1;
        Ok(value)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn bracket<V: Exact>(&mut self) -> Result<V, Syntax> {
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
    fn negative<V: Exact>(&mut self, is_divisor: bool) -> Result<V, Syntax> {
        let literal = match self.rest {
            [Token::Open, inside @ ..] => self
                .literal(inside, true, false)?
                .and_then(|(number, rest)| Some((number, rest.strip_prefix(&[Token::Close])?))),
            rest => self.literal(rest, true, is_divisor)?,
        };
        if let Some((card, rest)) = literal.filter(|(card, rest)| {
            card.is_negative() && !binds_tightly(rest) && self.find(card).is_some()
        }) {
            self.rest = rest;
            self.take(&card, None);
            return Ok(card.into());
        }
        let value = self.power::<V>(is_divisor)?.negated();
        self.keep(|| Term::Unary(Unary::Negate));
        if !self.context.allow_negation {
            self.note(Fault::Negation);
        } else if !value.is_allowed(self.context.rules) {
            self.note(Fault::NegativeStep);
        }
        Ok(value)
    }

    /// The number that these tokens start with. `p/q` is one number if the pool has that card and
    /// the reading changes no value, and else it is a division.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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
            && !binds_tightly(after)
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

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn find(&self, number: &Number) -> Option<usize> {
        let mut places = self.context.pool.iter().enumerate();
        places.position(|(place, card)| card == number && self.used >> place & 1 == 0)
    }

    fn has(&self, number: &Number) -> bool {
        let joins = self.context.layouts.filter(|_| self.context.rules.spells_numbers());
        self.find(number).is_some() || joins.is_some_and(|layouts| layouts.can_spell(number))
    }

    fn match_with(&mut self, layouts: &Layouts) -> Result<(), Syntax> {
        let (count, fault) = layouts
            .judge(&numbers_of(&self.terms, self.context.rules), self.context.must_finish)?;
        if self.context.rules.spells_numbers() {
            // Which places they are differs between readings, and only their number matters.
            self.used = u64::MAX.checked_shr(u64::BITS - count as u32).unwrap_or(0);
        }
        // Without joins, the pool has shown what is wrong with the cards themselves.
        let is_unreported =
            |fault: &Fault| self.context.rules.spells_numbers() || *fault == Fault::OutOfOrder;
        fault.filter(is_unreported).into_iter().for_each(|fault| self.note(fault));
        Ok(())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn take(&mut self, number: &Number, token: Option<&Token>) {
        if self.context.keeps_terms {
            let decimal = self.context.decimal(token);
            let repeats = decimal.as_ref().is_some_and(|text| text.contains('('));
            if repeats
                && self.context.rules.decimals() != Decimals::Repeating
                && self.find(number).is_none()
            {
                self.note(Fault::Repeats);
            }
            let numeral = Numeral { value: number.clone(), decimal };
            // In `.1 + (1/10)`, the decimal must leave the card 1/10 for the fraction.
            let is_spelled = numeral.decimal.is_some()
                && !self.context.pool.iter().all(Number::is_integer)
                && self.context.layouts.is_some_and(|layouts| layouts.spells_as_decimal(&numeral));
            self.terms.push(Term::Number(numeral));
            if is_spelled {
                return;
            }
        }
        match (self.find(number), &mut self.fault) {
            (Some(place), _) => self.used |= 1 << place,
            (None, _) if self.context.rules.spells_numbers() => {}
            (None, Some(Fault::Overused { number: first, used, .. })) => {
                *used += usize::from(first == number)
            }
            (None, _) => {
                let held = self.context.pool.iter().filter(|&card| card == number).count();
                self.note(Fault::Overused { number: number.clone(), used: held + 1, held });
            }
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn apply<V: Exact>(&mut self, left: V, op: Op, right: V) -> V {
        let rules = self.context.rules;
        self.keep(|| Term::Op(op));
        let Some(result) = left.combined(op, &right, rules) else {
            self.note_undefined(Undefined::of(&left, op, &right, rules));
            return left;
        };
        if !(rules.allows(op) && result.is_allowed(rules)) {
            self.note_illegal(Action::Binary(op), &[left, right], &result);
        }
        result
    }

    fn apply_unary<V: Exact>(&mut self, unary: Unary, operand: V) -> V {
        self.keep(|| Term::Unary(unary));
        let Some(result) = operand.unary(unary, self.context.rules) else {
            self.note_undefined(Undefined::of_unary(unary, &operand, self.context.rules));
            return operand;
        };
        if !result.is_allowed(self.context.rules) {
            self.note_illegal(Action::Unary(unary), &[operand], &result);
        }
        result
    }

    /// After a step without a result, the later ones work on stand-ins and prove nothing.
    fn note_undefined(&mut self, why: Undefined) {
        if std::mem::take(&mut self.has_value) {
            self.note(Fault::Undefined(why));
        }
    }

    #[cold]
    fn note_illegal<V: Exact>(&mut self, action: Action, operands: &[V], result: &V) {
        let operands = operands.iter().cloned().map(V::into).collect();
        self.note(Fault::Illegal(Box::new(Step {
            action,
            operands,
            result: result.clone().into(),
        })));
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn binds_tightly(tokens: &[Token]) -> bool {
    matches!(tokens, [Token::Op(Op::Pow) | Token::Postfix(_), ..])
}
