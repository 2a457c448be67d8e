//! One operation on two numbers.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Cards, Faces, Hand, Number, Op, Rules, Steps, Surd, Undefined};
use crate::error::{Error, bad_input, quoted};

/// One operation on two numbers, such as `8 / 3 = 8/3`. It parses from that text, with or
/// without the result and a remark such as `(left: 3 8)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    left: Number,
    op: Op,
    right: Number,
    result: Number,
}

impl Step {
    /// The step `left op right`, or `None` if [`Number::apply`] gives it no result.
    #[inline]
    pub fn new(left: Number, op: Op, right: Number) -> Option<Step> {
        let result = left.apply(op, &right)?;
        Some(Step { left, op, right, result })
    }

    /// A step that is known to have this result, if it is one under rules without roots too.
    #[inline]
    pub(super) fn of_surds(left: &Surd, op: Op, right: &Surd, result: &Surd) -> Option<Step> {
        let (left, right) = (left.as_number()?.clone(), right.as_number()?.clone());
        let result = result.as_number().filter(|_| op != Op::Pow || right.is_integer())?.clone();
        Some(Step { left, op, right, result })
    }

    /// The number before the operator.
    pub fn left(&self) -> &Number {
        &self.left
    }

    /// The operator.
    pub fn op(&self) -> Op {
        self.op
    }

    /// The number after the operator.
    pub fn right(&self) -> &Number {
        &self.right
    }

    /// What the step makes.
    pub fn result(&self) -> &Number {
        &self.result
    }

    /// What is left of a hand after this step, ascending. Fails if the hand lacks an operand.
    /// It knows no rules: to play under them, use a [`Game`](crate::Game).
    pub fn applied_to(&self, hand: &Hand) -> Result<Hand, Error> {
        let mut cards: Cards = hand.sorted();
        for operand in [&self.left, &self.right] {
            let place = cards.iter().position(|card| card == operand);
            cards.remove(place.ok_or_else(|| bad_input!("no {operand} is left to use in {hand}"))?);
        }
        cards.insert(cards.partition_point(|card| *card < self.result), self.result.clone());
        Ok(Hand::of_valid(cards))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_operand(&self.left, f)?;
        write!(f, " {} ", self.op)?;
        write_operand(&self.right, f)?;
        write!(f, " = {}", self.result)
    }
}

/// A fraction or a negative number goes in parentheses, so that it reads as one number.
pub(crate) fn write_operand(number: &Number, out: &mut impl Write) -> fmt::Result {
    if Steps::Whole.allows(number) { number.write_to(out) } else { write!(out, "({number})") }
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Step, Error> {
        Step::read(text, Faces::Rank)
    }
}

impl Step {
    pub(super) fn read(text: &str, faces: Faces) -> Result<Step, Error> {
        let Written { left, op, right, stated } =
            Written::read(text, |own| Written::number(own, faces))?;
        let why = Undefined::of(&left, op, &right, Rules::CLASSIC);
        let step =
            Step::new(left, op, right).ok_or_else(|| bad_input!("{} {why}", quoted(text)))?;
        match stated {
            Some(stated) if stated != step.result => Err(bad_input!("{step}, not {stated}")),
            _ => Ok(step),
        }
    }
}

/// The parts of a step's text, which may have no result or state a false one.
pub(super) struct Written<V> {
    pub left: V,
    pub op: Op,
    pub right: V,
    pub stated: Option<V>,
}

/// A text without a remark such as `(left: 3 8)`, cut at its `=`.
pub(super) fn sides(text: &str) -> (&str, Option<&str>) {
    let is_remark = |&(at, _): &(usize, &str)| {
        let rest = &text[at + 1..];
        rest.bytes().take_while(u8::is_ascii_alphabetic).count() > 1 && !rest.starts_with("sqrt")
    };
    let step = text.match_indices('(').find(is_remark).map_or(text, |(at, _)| &text[..at]);
    step.split_once('=').map_or((step, None), |(step, rest)| (step, Some(rest)))
}

impl Written<Number> {
    pub fn number(text: &str, faces: Faces) -> Result<Number, Error> {
        Number::read(text.trim().trim_start_matches('(').trim_end_matches(')'), faces)
    }
}

impl<V> Written<V> {
    pub fn read(text: &str, number: impl Fn(&str) -> Result<V, Error>) -> Result<Self, Error> {
        let (step, stated) = sides(text);
        let step = step.replace("**", "^");
        let readings = step.char_indices().filter_map(|(at, symbol)| {
            Some((&step[..at], Op::of_symbol(symbol)?, &step[at + symbol.len_utf8()..]))
        });
        // Two numbers have few signs and slashes between them, and `8 / 1/3` divides at the space.
        let mut readings: Vec<_> = readings.take(8).collect();
        readings.sort_by_cached_key(|(left, _, _)| usize::from(!left.ends_with([' ', ')'])));
        let reading = readings
            .into_iter()
            .find_map(|(left, op, right)| Some((number(left).ok()?, op, number(right).ok()?)));
        let (left, op, right) =
            reading.ok_or_else(|| bad_input!("{} is not a step such as 8 / 3", quoted(text)))?;
        Ok(Written { left, op, right, stated: stated.map(number).transpose()? })
    }
}
