//! An evaluator for printed expressions that shares nothing with make24, and hands to test on.
#![allow(dead_code)]

use make24::{Number, Puzzle, Rules, Solver, Steps, Use};
use num_rational::BigRational;
use num_traits::{Signed, Zero};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub const PRIMES: [i64; 11] = [3, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(24),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// For work that a busy machine may not finish within the default time limit.
pub fn unhurried() -> Solver {
    Solver::new().time_limit(std::time::Duration::MAX)
}

pub fn number(text: &str) -> Number {
    text.parse().unwrap()
}

pub fn puzzle(cards: &str, target: &str) -> Puzzle {
    Puzzle::new(cards.split(' ').map(number), number(target)).unwrap()
}

/// Rich in zeros, ones, repeats, negatives and fractions, with a few cards that overflow words.
pub fn card() -> impl Strategy<Value = Number> + Clone {
    prop_oneof![
        8 => (0..4).prop_map(Number::from),
        10 => (1..14).prop_map(Number::from),
        3 => (-6..0).prop_map(Number::from),
        2 => (-5..6, 2..5).prop_map(|(p, q)| number(&format!("{p}/{q}"))),
        1 => prop::sample::select(vec!["4294967296", "9007199254740993", "9007199254740992", "1e30"]).prop_map(number),
    ]
}

pub fn all_rules() -> Vec<Rules> {
    let steps = [Steps::Any, Steps::Integer, Steps::Whole, Steps::Natural];
    let with = |uses| steps.map(|steps| Rules::CLASSIC.with_use(uses).with_steps(steps));
    [with(Use::All), with(Use::Any)].concat()
}

pub fn rules() -> impl Strategy<Value = Rules> {
    prop_oneof![1 => Just(Rules::CLASSIC), 3 => prop::sample::select(all_rules())]
}

/// Every sorted hand of `size` cards from `1..=top`.
pub fn hands(top: i64, size: usize) -> Vec<Vec<i64>> {
    (0..size).fold(vec![vec![]], |hands, _| {
        let longer = |hand: &Vec<i64>| {
            let hand = hand.clone();
            (*hand.last().unwrap_or(&1)..=top).map(move |card| [&hand[..], &[card]].concat())
        };
        hands.iter().flat_map(longer).collect()
    })
}

/// Reads the printed text again, and checks its value, its cards and each step against the rules.
pub fn assert_solves(printed: &impl ToString, puzzle: &Puzzle) {
    let text = printed.to_string();
    let mut reader = Reader { rest: &text, cards: Vec::new(), results: Vec::new() };
    let value = reader.sum();
    assert_eq!(reader.rest, "", "{text}");
    assert_eq!(value, exact(puzzle.target()), "{text} for {puzzle:?}");

    let mut unused: Vec<_> = puzzle.hand().cards().iter().map(exact).collect();
    for card in &reader.cards {
        let place = unused.iter().position(|held| held == card);
        unused
            .remove(place.unwrap_or_else(|| panic!("{text} uses {card} too often for {puzzle:?}")));
    }
    assert!(unused.is_empty() || puzzle.rules().uses() == Use::Any, "{text} for {puzzle:?}");
    for result in &reader.results {
        let legal = match puzzle.rules().steps() {
            Steps::Integer => result.is_integer(),
            Steps::Whole => result.is_integer() && !result.is_negative(),
            Steps::Natural => result.is_integer() && result.is_positive(),
            _ => true,
        };
        assert!(legal, "{text} makes {result} for {puzzle:?}");
    }
}

fn exact(number: &Number) -> BigRational {
    number.to_string().parse().unwrap()
}

struct Reader<'a> {
    rest: &'a str,
    cards: Vec<BigRational>,
    results: Vec<BigRational>,
}

impl Reader<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn sum(&mut self) -> BigRational {
        let mut value = self.product();
        loop {
            if self.eat(" + ") {
                value += self.product();
            } else if self.eat(" - ") {
                value -= self.product();
            } else {
                return value;
            }
            self.results.push(value.clone());
        }
    }

    fn product(&mut self) -> BigRational {
        let mut value = self.operand();
        loop {
            if self.eat(" * ") {
                value *= self.operand();
            } else if self.eat(" / ") {
                let divisor = self.operand();
                assert!(!divisor.is_zero());
                value /= divisor;
            } else {
                return value;
            }
            self.results.push(value.clone());
        }
    }

    fn operand(&mut self) -> BigRational {
        if self.eat("(") {
            let end = self.rest.find([' ', '(', ')']).unwrap();
            let value = if self.rest[end..].starts_with(')') { self.card(end) } else { self.sum() };
            assert!(self.eat(")"));
            return value;
        }
        self.card(self.rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(self.rest.len()))
    }

    fn card(&mut self, length: usize) -> BigRational {
        let (card, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.cards.push(card.parse().unwrap());
        card.parse().unwrap()
    }
}

/// For rules without roots.
pub fn rational(surd: &make24::Surd) -> &Number {
    surd.as_number().unwrap()
}
