//! A verdict on an answer, and the reason in a player's words.

use std::fmt;

use super::token::Banned;
use super::{MAX_MARKED_BYTES, MAX_NESTING, MAX_NUMBERS, MAX_REPLY_BYTES};
use crate::error::Error;
use crate::game::{Number, Op, Rules, Step, Surd, Undefined, named};

const CLAIMS: &str = "says that there is no solution";

/// What an answer is. Where it has several faults, the verdict is the last of them in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It makes the target from the cards within the rules, or rightly says that nothing does.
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
    /// It says that there is no solution, and there is one.
    WrongClaim,
    /// It says that there is no solution, and that could not be settled.
    Unknown,
}

named!(Verdict, "a verdict":
    "correct" => Correct, "wrong_value" => WrongValue, "illegal_step" => IllegalStep,
    "division_by_zero" => DivisionByZero, "wrong_cards" => WrongCards, "unreadable" => Unreadable,
    "wrong_claim" => WrongClaim, "unknown" => Unknown);

/// The result of grading. It prints as a message, such as `uses 5 twice; the hand has one`.
#[derive(Clone, Debug, Eq)]
pub struct Grade {
    pub(super) fault: Option<Fault>,
    pub(super) value: Option<Number>,
    pub(super) step: Option<usize>,
    pub(super) rules: Rules,
    /// Whether the answer is more than one number.
    pub(super) has_step: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Unreadable(Syntax),
    Overused { number: Number, used: usize, held: usize },
    TooManyNumbers,
    Unused(Vec<Number>),
    NotSpelled(String),
    Undefined(Undefined),
    Negation,
    Illegal(Box<Step>),
    Repeats,
    OutOfOrder,
    NegativeStep,
    Misstated(Option<Number>),
    Missed(Number),
    Irrational(Box<Surd>),
    Denied,
    WrongClaim,
    Stopped(Error),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    NoExpression,
    NoTag,
    CutOff,
    Unfinished,
    MoreThanAnAnswer,
    Banned(Banned),
    Unknown(char),
    MissingNumber,
    MissingOperator,
    Unclosed,
    Unopened,
    LongReply,
    LongMarked,
    LongNumber,
    LongLine,
    Deep,
    ManyReadings,
}

impl Fault {
    pub(super) fn verdict(&self) -> Verdict {
        match self {
            Fault::Unreadable(_) => Verdict::Unreadable,
            Fault::Overused { .. }
            | Fault::TooManyNumbers
            | Fault::Unused(_)
            | Fault::NotSpelled(_) => Verdict::WrongCards,
            Fault::Undefined(Undefined::DivisionByZero) => Verdict::DivisionByZero,
            Fault::Negation
            | Fault::Illegal(_)
            | Fault::NegativeStep
            | Fault::Repeats
            | Fault::Undefined(_)
            | Fault::OutOfOrder => Verdict::IllegalStep,
            Fault::Misstated(_) | Fault::Missed(_) | Fault::Irrational(_) | Fault::Denied => {
                Verdict::WrongValue
            }
            Fault::WrongClaim => Verdict::WrongClaim,
            Fault::Stopped(_) => Verdict::Unknown,
        }
    }

    /// Whether every number was there to use. What looks like a negation, a forbidden division or a
    /// join out of order may be the result of an earlier step: `-3`, `1/2` or `21`.
    pub(super) fn has_its_numbers(&self, rules: Rules) -> bool {
        match self {
            Fault::Negation | Fault::OutOfOrder => false,
            Fault::Illegal(step) => step.action.op() != Some(Op::Div) || rules.allows(Op::Div),
            _ => self.verdict() != Verdict::WrongCards,
        }
    }
}

impl Grade {
    /// The rules and `has_step`, which no verdict needs, are filled in last.
    #[inline]
    pub(super) fn of(fault: Option<Fault>, value: Option<Number>, step: Option<usize>) -> Grade {
        Grade { fault, value, step, rules: Rules::CLASSIC, has_step: false }
    }

    pub(super) fn unreadable(syntax: Syntax) -> Grade {
        Grade::of(Some(Fault::Unreadable(syntax)), None, None)
    }

    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        self.fault.as_ref().map_or(Verdict::Correct, Fault::verdict)
    }

    /// Whether the verdict is [`Verdict::Correct`].
    pub fn is_correct(&self) -> bool {
        self.fault.is_none()
    }

    /// Whether the answer is wrong, but a real try: it has the right cards and at least one step.
    pub fn is_miss(&self) -> bool {
        let faults = [Verdict::WrongValue, Verdict::IllegalStep, Verdict::DivisionByZero];
        self.has_step && faults.contains(&self.verdict())
    }

    /// The exact value of the expression, or of the last step that was read, if it has one. A
    /// claim of no solution has none.
    pub fn value(&self) -> Option<&Number> {
        self.value.as_ref()
    }

    /// For an answer given as steps, the first wrong one, counted from 1.
    pub fn wrong_step(&self) -> Option<usize> {
        self.step
    }
}

/// Grades that say the same are equal, whatever rules they were given under.
impl PartialEq for Grade {
    fn eq(&self, other: &Grade) -> bool {
        (&self.fault, &self.value, self.step) == (&other.fault, &other.value, other.step)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.value.as_ref().unwrap_or(&Number::ZERO);
        let fault = match &self.fault {
            Some(fault) => fault,
            None if self.value.is_some() => return write!(f, "makes {value}"),
            None => return write!(f, "{CLAIMS}, and there is none"),
        };
        if let Some(step) = self.step {
            write!(f, "step {step} ")?;
        }
        let holder =
            if self.step.is_some_and(|step| step > 1) { "what is left" } else { "the hand" };
        match fault {
            Fault::Unreadable(syntax) => syntax.describe(self.rules, f),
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
            Fault::NotSpelled(number) => write!(
                f,
                "uses {number}, which {holder} does not have left, as a card or as joined cards"
            ),
            Fault::Undefined(why) => why.fmt(f),
            Fault::OutOfOrder => f.write_str("does not keep the cards in their order"),
            Fault::Negation => f.write_str("uses a minus sign to negate; it may only subtract"),
            Fault::NegativeStep => f.write_str("negates to a number that the rules do not allow"),
            Fault::Illegal(step) => write!(
                f,
                "has {step}, but {}",
                self.rules.broken_by(step.action.op(), &step.result)
            ),
            Fault::Misstated(Some(stated)) => {
                write!(f, "makes {value}, not the stated {}", stated.as_written())
            }
            Fault::Misstated(None) => f.write_str("states a result that divides by zero"),
            Fault::Missed(target) => write!(f, "makes {value}, not {}", target.as_written()),
            Fault::Repeats => {
                f.write_str("has a decimal that repeats, which these rules do not allow")
            }
            Fault::Irrational(value) => write!(
                f,
                "makes {value}, which is not rational; such a root must share its line with the step that uses it"
            ),
            Fault::Denied => write!(f, "makes {value}, but says that it does not"),
            Fault::WrongClaim => write!(f, "{CLAIMS}, but there is one"),
            Fault::Stopped(cause) => write!(f, "{CLAIMS}, and {cause}"),
        }
    }
}

fn spelled(count: usize) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six"];
    words.get(count).map_or(count.to_string(), |&word| word.into())
}

impl Syntax {
    fn describe(self, rules: Rules, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ops = rules.unary().fold(rules.symbols(" "), |all, unary| all + ", " + unary.plural());
        match self {
            Syntax::NoExpression => f.write_str("holds no expression"),
            Syntax::NoTag => f.write_str("has no complete <answer> tag outside its thinking"),
            Syntax::CutOff => f.write_str("was cut off before it gave an answer"),
            Syntax::Unfinished => {
                f.write_str("does not end in a marked answer, and may be thinking that was cut off")
            }
            Syntax::MoreThanAnAnswer => f.write_str(
                "has more in its tag than one expression, with or without = and the target",
            ),
            Syntax::Banned(Banned::Power) if ops.contains('^') => {
                f.write_str("writes a power in a way that is not read; write it as 5 ^ 2")
            }
            Syntax::Banned(banned) => {
                write!(f, "uses {}; only {ops} are allowed", banned.description())
            }
            Syntax::Unknown('\\') => write!(f, "has a LaTeX command that is not one of {ops}"),
            Syntax::Unknown(symbol) => {
                write!(f, "has the symbol {symbol:?}, which is not one of {ops}")
            }
            Syntax::MissingNumber => f.write_str("lacks a number beside an operator"),
            Syntax::MissingOperator => f.write_str("lacks an operator between two numbers"),
            Syntax::Unclosed => f.write_str("has a bracket that is never closed"),
            Syntax::Unopened => f.write_str("closes a bracket that was never opened"),
            Syntax::LongReply => write!(f, "is longer than {} MB", MAX_REPLY_BYTES >> 20),
            Syntax::LongMarked => {
                write!(f, "marks more than {} MB as its answer", MAX_MARKED_BYTES >> 20)
            }
            Syntax::LongNumber => f.write_str("has a number far longer than the cards can make"),
            Syntax::LongLine => write!(f, "has more than {MAX_NUMBERS} numbers in one equation"),
            Syntax::Deep => write!(f, "nests more than {MAX_NESTING} brackets or signs"),
            Syntax::ManyReadings => f.write_str("can be matched with the cards in too many ways"),
        }
    }
}
