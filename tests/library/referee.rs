//! Judges a printed expression under every rule. It shares nothing with make24.

use make24::{Op, Puzzle, Rules, Steps, Use};
use num_rational::BigRational;
use num_traits::{Pow, Signed, Zero};

/// Reads the text from left to right, and checks its value, each step, and its cards.
pub fn assert_obeys(printed: &impl ToString, puzzle: &Puzzle) {
    let text = printed.to_string();
    let rules = puzzle.rules();
    let mut reader = Reader { rules, rest: &text, numbers: Vec::new(), steps: Vec::new() };
    let value = reader.chain(0);
    assert_eq!(
        (reader.rest, value.to_string()),
        ("", puzzle.target().to_string()),
        "{text} for {puzzle}"
    );
    for (op, result) in &reader.steps {
        let is_of_its_kind = match rules.steps() {
            Steps::Integer => result.is_integer(),
            Steps::Whole => result.is_integer() && !result.is_negative(),
            Steps::Natural => result.is_integer() && result.is_positive(),
            _ => true,
        };
        let is_small = rules
            .max_step()
            .is_none_or(|most| result.abs() <= BigRational::from_integer(most.into()));
        assert!(
            is_of_its_kind && is_small && rules.ops().any(|allowed| allowed == *op),
            "{text} makes {result} for {puzzle}"
        );
    }
    let cards: Vec<String> = puzzle.hand().cards().iter().map(ToString::to_string).collect();
    assert!(
        supplies(&cards, &reader.numbers, 0, puzzle),
        "{text} has the wrong cards for {puzzle}"
    );
}

/// Whether the cards can be these numbers, of whose first so many digits are already written.
fn supplies(cards: &[String], numbers: &[&str], written: usize, puzzle: &Puzzle) -> bool {
    let rules = puzzle.rules();
    let Some(number) = numbers.first() else { return cards.is_empty() || rules.uses() == Use::Any };
    let may_join = rules.joins() && number.bytes().all(|byte| byte.is_ascii_digit());
    let choices = if rules.is_in_order() && rules.uses() == Use::All {
        cards.len().min(1)
    } else {
        cards.len()
    };
    // Joining what is there as a card anyway would only make this search long.
    let stands = !rules.is_in_order() && written == 0 && cards.iter().any(|card| card == number);
    (0..choices).any(|place| {
        let before = if rules.is_in_order() { &[] } else { &cards[..place] };
        let rest = [before, &cards[place + 1..]].concat();
        match number[written..].strip_prefix(&cards[place]) {
            Some("") => supplies(&rest, &numbers[1..], 0, puzzle),
            Some(_) if may_join && !stands => {
                supplies(&rest, numbers, written + cards[place].len(), puzzle)
            }
            _ => false,
        }
    })
}

struct Reader<'a> {
    rules: Rules,
    rest: &'a str,
    numbers: Vec<&'a str>,
    steps: Vec<(Op, BigRational)>,
}

const LEVELS: [&[(&str, Op)]; 3] = [
    &[(" + ", Op::Add), (" - ", Op::Sub)],
    &[(" * ", Op::Mul), (" / ", Op::Div)],
    &[(" ^ ", Op::Pow)],
];

impl Reader<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn chain(&mut self, level: usize) -> BigRational {
        let Some(ops) = LEVELS.get(level) else { return self.operand() };
        let mut value = self.chain(level + 1);
        while let Some(&(_, op)) = ops.iter().find(|(symbol, _)| self.eat(symbol)) {
            let right = self.chain(if op == Op::Pow { level } else { level + 1 });
            value = match op {
                Op::Add => value + right,
                Op::Sub => value - right,
                Op::Mul => value * right,
                Op::Div => value / right,
                _ => power(value, &right, self.rules),
            };
            self.steps.push((op, value.clone()));
        }
        value
    }

    fn operand(&mut self) -> BigRational {
        if self.eat("(") {
            let end = self.rest.find([' ', '(', ')']).unwrap();
            let value =
                if self.rest[end..].starts_with(')') { self.number(end) } else { self.chain(0) };
            assert!(self.eat(")"));
            return value;
        }
        self.number(self.rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(self.rest.len()))
    }

    fn number(&mut self, length: usize) -> BigRational {
        let (number, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.numbers.push(number);
        number.parse().unwrap()
    }
}

fn power(base: BigRational, exponent: &BigRational, rules: Rules) -> BigRational {
    let takes_zero = exponent.is_positive() || (exponent.is_zero() && rules.has_zero_power());
    assert!(exponent.is_integer() && (!base.is_zero() || takes_zero));
    let result = Pow::pow(base, exponent.to_integer());
    assert!(
        [result.numer().abs(), result.denom().clone()]
            .iter()
            .all(|part| part.to_string().len() <= rules.max_digits())
    );
    result
}
