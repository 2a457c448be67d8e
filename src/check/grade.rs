//! A verdict on an answer, and the reason in a player's words.

use std::fmt;

use super::token::Banned;
use super::{MAX_NESTING, MAX_NUMBERS, MAX_REPLY_BYTES};
use crate::game::{Number, Step, Steps, named};

/// What an answer is. Where it has several faults, the verdict is the last of them in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It makes the target from the cards, within the rules.
    Correct,
    /// It misses the target, or states a result that is not true.
    WrongValue,
    /// A step breaks the rules.
    IllegalStep,
    /// It divides by zero.
    DivisionByZero,
    /// It uses a number that it may not, or leaves out a card that it must use.
    WrongCards,
    /// It holds no expression in `+ - * /`, or is past a limit.
    Unreadable,
}

named!(Verdict, "a verdict":
    "correct" => Correct, "wrong_value" => WrongValue, "illegal_step" => IllegalStep,
    "division_by_zero" => DivisionByZero, "wrong_cards" => WrongCards, "unreadable" => Unreadable);

/// The result of grading. It prints as a message, such as `uses 5 twice; the hand has one`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    pub(super) fault: Option<Fault>,
    pub(super) value: Option<Number>,
    pub(super) step: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Unreadable(Syntax),
    Overused { number: Number, used: usize, held: usize },
    TooManyNumbers,
    Unused(Vec<Number>),
    DivisionByZero,
    Negation,
    Illegal(Box<Step>, Steps),
    NegativeStep,
    Misstated(Option<Number>),
    Missed(Number),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    NoExpression,
    Banned(Banned),
    Unknown(char),
    MissingNumber,
    MissingOperator,
    Unclosed,
    Unopened,
    LongReply,
    LongNumber,
    LongLine,
    Deep,
}

impl Fault {
    pub(super) fn verdict(&self) -> Verdict {
        match self {
            Fault::Unreadable(_) => Verdict::Unreadable,
            Fault::Overused { .. } | Fault::TooManyNumbers | Fault::Unused(_) => {
                Verdict::WrongCards
            }
            Fault::DivisionByZero => Verdict::DivisionByZero,
            Fault::Negation | Fault::Illegal(..) | Fault::NegativeStep => Verdict::IllegalStep,
            Fault::Misstated(_) | Fault::Missed(_) => Verdict::WrongValue,
        }
    }
}

impl Grade {
    pub(super) fn unreadable(syntax: Syntax) -> Grade {
        Grade { fault: Some(Fault::Unreadable(syntax)), value: None, step: None }
    }

    /// Whether every number was there to use. A negation may be a negative that an earlier step made.
    pub(super) fn has_its_numbers(&self) -> bool {
        self.verdict() != Verdict::WrongCards && self.fault != Some(Fault::Negation)
    }

    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        self.fault.as_ref().map_or(Verdict::Correct, Fault::verdict)
    }

    /// Whether the verdict is [`Verdict::Correct`].
    pub fn is_correct(&self) -> bool {
        self.fault.is_none()
    }

    /// The exact value of the expression, or of the last step that was read, if it has one.
    pub fn value(&self) -> Option<&Number> {
        self.value.as_ref()
    }

    /// For an answer given as steps, the first wrong one, counted from 1.
    pub fn wrong_step(&self) -> Option<usize> {
        self.step
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.value.as_ref().unwrap_or(&Number::ZERO);
        let Some(fault) = &self.fault else { return write!(f, "makes {value}") };
        if let Some(step) = self.step {
            write!(f, "step {step} ")?;
        }
        let holder =
            if self.step.is_some_and(|step| step > 1) { "what is left" } else { "the hand" };
        match fault {
            Fault::Unreadable(syntax) => syntax.fmt(f),
            Fault::Overused { number, held: 0, .. } => {
                write!(f, "uses {number}, which is not in {holder}")
            }
            Fault::Overused { number, used, held } => {
                let times = if *used == 2 { "twice".into() } else { spelled(*used) + " times" };
                write!(f, "uses {number} {times}; {holder} has {}", spelled(*held))
            }
            Fault::TooManyNumbers => write!(f, "uses far more numbers than {holder} has"),
            Fault::Unused(cards) => {
                let cards: Vec<String> = cards.iter().map(Number::to_string).collect();
                write!(f, "does not use {}; every card must be used", cards.join(", "))
            }
            Fault::DivisionByZero => f.write_str("divides by zero"),
            Fault::Negation => f.write_str("uses a minus sign to negate; it may only subtract"),
            Fault::NegativeStep => f.write_str("negates to a number that the rules do not allow"),
            Fault::Illegal(step, steps) => {
                let allowed = match steps {
                    Steps::Natural => "an integer from 1 up",
                    Steps::Whole => "an integer from 0 up",
                    _ => "an integer",
                };
                write!(f, "has {step}, but every step must make {allowed}")
            }
            Fault::Misstated(Some(stated)) => write!(f, "makes {value}, not the stated {stated}"),
            Fault::Misstated(None) => f.write_str("states a result that divides by zero"),
            Fault::Missed(target) => write!(f, "makes {value}, not {target}"),
        }
    }
}

fn spelled(count: usize) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six"];
    words.get(count).map_or(count.to_string(), |&word| word.into())
}

impl fmt::Display for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Syntax::NoExpression => f.write_str("holds no expression"),
            Syntax::Banned(banned) => {
                write!(f, "uses {}; only + - * / are allowed", banned.description())
            }
            Syntax::Unknown('\\') => f.write_str("has a LaTeX command that is not one of + - * /"),
            Syntax::Unknown(symbol) => {
                write!(f, "has the symbol {symbol:?}, which is not one of + - * /")
            }
            Syntax::MissingNumber => f.write_str("lacks a number beside an operator"),
            Syntax::MissingOperator => f.write_str("lacks an operator between two numbers"),
            Syntax::Unclosed => f.write_str("has a bracket that is never closed"),
            Syntax::Unopened => f.write_str("closes a bracket that was never opened"),
            Syntax::LongReply => write!(f, "is longer than {} MB", MAX_REPLY_BYTES >> 20),
            Syntax::LongNumber => f.write_str("has a number far longer than the cards can make"),
            Syntax::LongLine => write!(f, "has more than {MAX_NUMBERS} numbers in one equation"),
            Syntax::Deep => write!(f, "nests more than {MAX_NESTING} brackets or signs"),
        }
    }
}
