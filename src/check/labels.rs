//! An exact label for each step of an answer.

use std::fmt;

use smallvec::{SmallVec, smallvec};

use super::grade::Fault;
use super::layouts::{Layouts, Taken};
use super::reader::Side;
use super::{MAX_READINGS, negation};
use crate::error::{Limit, Limited};
use crate::game::{
    Action, Allowance, Number, Numeral, Operands, Position, Puzzle, Rules, Surd, Term, Unary, named,
};
use crate::limits::Budget;

/// What a step is. One that has several faults gets the last of them in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Label {
    /// It is legal and true, and the puzzle can still be solved.
    Good,
    /// It is the first legal step after which the puzzle cannot be solved.
    Fatal,
    /// It is legal and true, but the puzzle had no solution, or an earlier step was not good.
    Lost,
    /// Its stated result is false.
    Miscalculated,
    /// It breaks a rule, or has no result.
    Illegal,
    /// It uses a number that is not there.
    WrongCards,
}

named!(Label, "a label":
    "good" => Good, "fatal" => Fatal, "lost" => Lost, "miscalculated" => Miscalculated,
    "illegal" => Illegal, "wrong_cards" => WrongCards);

/// One operation of an answer. It prints as `10 - 6 = 4 (good)`. See [`Grader::label`](crate::Grader::label).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct LabelledStep {
    /// Such as `4 * 5 = 21`, with the result that the answer states, or else the true one.
    pub step: String,
    /// What it is.
    pub label: Label,
}

impl fmt::Display for LabelledStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.step, self.label)
    }
}

pub(super) fn labels(
    puzzle: &Puzzle,
    sides: &[Side],
    allow_negation: bool,
    budget: &Budget,
) -> Limited<Vec<LabelledStep>> {
    let readings = Allowance::new(MAX_READINGS);
    let mut table = Layouts::new(puzzle, &readings);
    // Where the game may stand before each step and after the last, up to the first fault.
    let mut history = vec![table.positions().to_vec()];
    let mut steps = Vec::new();
    for claim in sides.iter().flat_map(|side| claims(side, puzzle.rules())) {
        let operands: Vec<Numeral> = claim.operands.iter().cloned().map(Numeral::from).collect();
        let taken = table.play(&operands, claim.result.as_ref().unwrap_or(&Number::ZERO));
        let fault = claim.fault(taken.map_err(|_| Limit::Cards)?, puzzle.rules(), allow_negation);
        if fault.is_none() && history.len() > steps.len() {
            history.push(table.positions().to_vec());
        }
        steps.push(LabelledStep { step: claim.to_string(), label: fault.unwrap_or(Label::Lost) });
    }
    if history.len() == 1 {
        return Ok(steps);
    }
    // From the end, where few numbers are left: a right answer needs no search.
    for (taken, positions) in history.iter().enumerate().rev() {
        if any_is_solvable(positions, puzzle.target(), allow_negation, budget)? {
            steps[..taken].iter_mut().for_each(|step| step.label = Label::Good);
            if taken + 1 < history.len() {
                steps[taken].label = Label::Fatal;
            }
            break;
        }
    }
    Ok(steps)
}

fn any_is_solvable(
    positions: &[Position],
    target: &Number,
    allow_negation: bool,
    budget: &Budget,
) -> Limited<bool> {
    for position in positions {
        if negation::is_solvable(position, target, allow_negation, budget)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A step as an answer has it, which may have no result or state a false one.
struct Claim {
    action: Action,
    operands: SmallVec<[Number; 2]>,
    value: Option<Number>,
    /// What the answer goes on with.
    result: Option<Number>,
}

impl Claim {
    fn fault(&self, taken: Taken, rules: Rules, allow_negation: bool) -> Option<Label> {
        let is_legal = self.action.op().map_or(allow_negation, |op| rules.allows(op))
            && self.value.as_ref().is_some_and(|value| rules.allows_result(value));
        match taken {
            Taken::NotThere => Some(Label::WrongCards),
            Taken::Rightly if is_legal => {
                (self.result != self.value).then_some(Label::Miscalculated)
            }
            _ => Some(Label::Illegal),
        }
    }
}

/// The operations of one statement, up to one that has no result.
fn claims(side: &Side, rules: Rules) -> Vec<Claim> {
    let mut stack = Vec::<Number>::new();
    let mut claims = Vec::new();
    for term in &side.terms {
        let (operands, action, value) = match (term, &stack[..]) {
            (Term::Number(number), _) => {
                stack.push(number.value.clone());
                continue;
            }
            (Term::Unary(Unary::Negate), [.., a]) => {
                (smallvec![a.clone()], Action::Unary(Unary::Negate), Some(-a))
            }
            (Term::Op(op), [.., a, b]) => (
                smallvec![a.clone(), b.clone()],
                Action::Binary(*op),
                a.apply_within(*op, b, rules.domain),
            ),
            _ => break,
        };
        let claim = Claim { operands, action, result: value.clone(), value };
        stack.truncate(stack.len() - claim.operands.len());
        stack.extend(claim.value.clone());
        let is_last = claim.value.is_none();
        claims.push(claim);
        if is_last {
            return claims;
        }
    }
    if let Some(last) = claims.last_mut() {
        last.result = side.result().cloned().filter(|_| side.fault != Some(Fault::Misstated(None)));
    }
    claims
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let operands: Operands = self.operands.iter().cloned().map(Surd::from).collect();
        self.action.write(&operands, f)?;
        self.result.as_ref().map_or(Ok(()), |result| write!(f, " = {result}"))
    }
}
