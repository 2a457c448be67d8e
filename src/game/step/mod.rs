//! One step: what is done, with which numbers, and what it makes.

mod action;
mod written;

use std::fmt;
use std::str::FromStr;

pub(crate) use action::{Action, write_operand};
use smallvec::{SmallVec, smallvec};
pub(crate) use written::{Wording, Written};

use super::{Cards, Domain, Hand, Number, Op, Rules, Surd, Unary};
use crate::error::{Error, bad_input};

pub(crate) type Operands = SmallVec<[Surd; 2]>;

/// What makes one number of others.
///
/// It prints as `8 / 3 = 8/3`, `sqrt(4) = 2`, `4! = 24`, `4!! = 8` or `-(4) = -4`. In a [`Game`](crate::Game),
/// `join 1 and 2 = 12` and `write .4 = 2/5` are steps too. It parses from that text, with or without
/// the result and a remark such as `(left: 3 8)`.
///
/// ```
/// use make24::{Op, Step, Unary};
///
/// let step: Step = "sqrt(2) * sqrt(8)".parse()?;
/// assert_eq!((step.op(), step.result().to_string()), (Some(Op::Mul), "4".into()));
/// assert_eq!("4!".parse::<Step>()?.unary(), Some(Unary::Factorial));
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub(crate) action: Action,
    pub(crate) operands: Operands,
    pub(crate) result: Surd,
}

impl Step {
    /// The step `left op right`, or `None` if it has no result.
    pub fn new(left: Number, op: Op, right: Number) -> Option<Step> {
        let operands: Operands = smallvec![left.into(), right.into()];
        let result = operands[0].apply(op, &operands[1], Domain::WIDEST)?;
        Some(Step { action: Action::Binary(op), operands, result })
    }

    /// Its numbers, in the order in which they are written.
    pub fn operands(&self) -> &[Surd] {
        &self.operands
    }

    /// Its operator, if it has one between two numbers.
    pub fn op(&self) -> Option<Op> {
        self.action.op()
    }

    /// What it does, if it is a root, a factorial or a negation.
    pub fn unary(&self) -> Option<Unary> {
        if let Action::Unary(unary) = self.action { Some(unary) } else { None }
    }

    /// Whether it writes two cards side by side.
    pub fn is_join(&self) -> bool {
        self.action == Action::Join
    }

    /// Whether it writes cards with a decimal point.
    pub fn is_decimal(&self) -> bool {
        matches!(self.action, Action::Decimal(_))
    }

    /// What it makes.
    pub fn result(&self) -> &Surd {
        &self.result
    }

    /// What is left of a hand after this step, ascending. It knows no rules: to play under them, use a
    /// [`Game`](crate::Game).
    ///
    /// # Errors
    /// [`Error::Input`] if the hand lacks an operand, or if the result is not rational.
    pub fn applied_to(&self, hand: &Hand) -> Result<Hand, Error> {
        let mut cards: Cards = hand.sorted();
        for operand in &self.operands {
            let place = cards.iter().position(|card| operand == card);
            cards.remove(place.ok_or_else(|| bad_input!("no {operand} is left to use in {hand}"))?);
        }
        let result = self
            .result
            .as_number()
            .ok_or_else(|| bad_input!("a hand cannot hold {}", self.result))?;
        cards.insert(cards.partition_point(|card| card < result), result.clone());
        Ok(Hand::of_valid(cards))
    }

    /// The same for `a + b` and `b + a`, where the rules let them trade places.
    pub(crate) fn up_to_order(&self, rules: Rules) -> Step {
        let mut step = self.clone();
        let commutes = matches!(self.op(), Some(Op::Add | Op::Mul)) && !rules.is_in_order();
        if commutes && self.operands[0] < self.operands[1] {
            step.operands.swap(0, 1);
        }
        step
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.action.write(&self.operands, f)?;
        write!(f, " = {}", self.result)
    }
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Step, Error> {
        Rules::WIDEST.parse_step(text)
    }
}
