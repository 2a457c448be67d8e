//! Cards written with a decimal point: `.4`, `4.4` and `.1(6)`.

use super::{Decimals, Joined, Number, Op, Rules};

/// Whole cards with a point in front of one of them. Like joining, that is no step.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Decimal {
    pub cards: Vec<Number>,
    /// How many cards stand before the point.
    pub point: usize,
    /// How many stand before the repeating part. Without one, that is all of them.
    pub repeat: usize,
    pub value: Number,
}

impl Decimal {
    /// `None` unless the rules allow it. A 0 in front must stand alone before the point.
    pub fn new(cards: &[Number], point: usize, repeat: usize, rules: Rules) -> Option<Decimal> {
        let is_allowed = match rules.decimals() {
            Decimals::None => false,
            Decimals::Point => repeat == cards.len(),
            Decimals::Repeating => (point..=cards.len()).contains(&repeat),
        };
        let is_written = point < cards.len()
            && (cards.len() == 1 || rules.joins())
            && cards.iter().all(Joined::takes)
            && (point <= 1 || !cards[0].is_zero());
        (is_allowed && is_written).then(|| {
            let [whole, fixed, repeating] = digits(cards, point, repeat);
            let value = Decimal::value_of(&whole, &fixed, &repeating);
            Decimal { cards: cards.into(), point, repeat, value }
        })
    }

    /// The cards before the point, after it, and in the repeating part.
    pub fn parts(&self) -> [&[Number]; 3] {
        [
            &self.cards[..self.point],
            &self.cards[self.point..self.repeat],
            &self.cards[self.repeat..],
        ]
    }

    /// Each way to write some cards, in this order, with a point.
    pub fn all(cards: &[Number], rules: Rules) -> impl Iterator<Item = Decimal> {
        let points = (0..cards.len()).filter(move |_| rules.decimals() != Decimals::None);
        let places =
            points.flat_map(|point| (point..=cards.len()).rev().map(move |at| (point, at)));
        places.filter_map(move |(point, repeat)| Decimal::new(cards, point, repeat, rules))
    }

    /// The value of `whole.fixed(repeating)`, three runs of ASCII digits.
    pub fn value_of(whole: &str, fixed: &str, repeating: &str) -> Number {
        if repeating.is_empty() {
            return Number::from_digits(whole, fixed);
        }
        let zeros = "0".repeat(fixed.len());
        let nines = "9".repeat(repeating.len());
        let tail = Number::from_digits(repeating, "")
            .apply(Op::Div, &Number::from_digits(&(nines + &zeros), ""));
        Number::from_digits(whole, fixed) + tail.unwrap_or(Number::ZERO)
    }

    /// The digits before the point, after it, and in the repeating part.
    pub fn parts_of(text: &str) -> Option<[&str; 3]> {
        let (whole, rest) = text.split_once('.')?;
        let (fixed, repeating) = match rest.split_once('(') {
            Some((fixed, rest)) => {
                (fixed, rest.strip_suffix(')').filter(|digits| !digits.is_empty())?)
            }
            None => (rest, ""),
        };
        let parts = [whole, fixed, repeating];
        let is_digits = |part: &&str| part.bytes().all(|byte| byte.is_ascii_digit());
        (parts.iter().all(is_digits) && !rest.is_empty()).then_some(parts)
    }
}

fn digits(cards: &[Number], point: usize, repeat: usize) -> [String; 3] {
    [&cards[..point], &cards[point..repeat], &cards[repeat..]]
        .map(|part| part.iter().map(Number::to_string).collect())
}
