//! The pieces that [`tidy`](super::tidy) tries out. Each is legal, and knows its value and its flaws.

use std::cmp::Ordering;
use std::ops::{Add, Index};

use smallvec::SmallVec;

use super::{Expr, Token};
use crate::game::{Op, Rules, Surd, Unary};

/// Drafts share their parts, so they refer to them by their places here.
pub(super) struct Drafts<'e> {
    all: SmallVec<[Draft<'e>; 12]>,
    rules: Rules,
}

pub(super) type Id = u32;

pub(super) struct Draft<'e> {
    pub value: Surd,
    pub flaws: Flaws,
    cards: u8,
    shape: Shape<'e>,
}

#[derive(Clone, Copy)]
enum Shape<'e> {
    Leaf(&'e Token),
    Unary(Unary, Id),
    Binary(Id, Op, Id),
}

/// How many steps make a fraction or a negative number, and how many brackets there are. The worst
/// flaw comes first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Flaws {
    fractions: u16,
    pub negatives: u16,
    brackets: u16,
}

impl Flaws {
    fn of_result(result: &Surd) -> Flaws {
        Flaws {
            fractions: is_fraction(result).into(),
            negatives: result.is_negative().into(),
            brackets: 0,
        }
    }
}

impl Add for Flaws {
    type Output = Flaws;

    fn add(self, other: Flaws) -> Flaws {
        Flaws {
            negatives: self.negatives + other.negatives,
            fractions: self.fractions + other.fractions,
            brackets: self.brackets + other.brackets,
        }
    }
}

fn is_fraction(value: &Surd) -> bool {
    !value.radicand().is_integer()
}

impl Draft<'_> {
    pub fn is_fraction(&self) -> bool {
        is_fraction(&self.value)
    }

    fn last_op(&self) -> Option<Op> {
        if let Shape::Binary(_, op, _) = self.shape { Some(op) } else { None }
    }
}

impl<'e> Drafts<'e> {
    #[inline]
    pub fn new(rules: Rules) -> Self {
        Drafts { all: SmallVec::new(), rules }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    #[inline(always)]
    pub fn keep(&mut self, draft: Draft<'e>) -> Id {
        self.all.push(draft);
        self.all.len() as Id - 1
    }

    #[inline(always)]
    pub fn leaf(&self, token: &'e Token) -> Option<Draft<'e>> {
        let value = token.number()?.clone().into();
        let cards = token.cards().len() as u8;
        Some(Draft { value, flaws: Flaws::default(), cards, shape: Shape::Leaf(token) })
    }

    /// `None` if the rules forbid the step.
    pub fn unary(&self, unary: Unary, operand: Id) -> Option<Draft<'e>> {
        let value = self.rules.unary_step(unary, &self[operand].value)?;
        let flaws = self[operand].flaws + Flaws::of_result(&value);
        Some(Draft {
            value,
            flaws,
            cards: self[operand].cards,
            shape: Shape::Unary(unary, operand),
        })
    }

    /// `None` if the rules forbid the step.
    #[inline(always)]
    pub fn binary(&self, left: Id, op: Op, right: Id) -> Option<Draft<'e>> {
        let value = self.rules.step(&self[left].value, op, &self[right].value)?;
        let flaws = self.flaws_of_operands(left, op, right) + Flaws::of_result(&value);
        let cards = self[left].cards + self[right].cards;
        Some(Draft { value, flaws, cards, shape: Shape::Binary(left, op, right) })
    }

    fn flaws_of_operands(&self, left: Id, op: Op, right: Id) -> Flaws {
        let brackets = op.brackets_left(self[left].last_op()) as u16
            + op.brackets_right(self[right].last_op()) as u16;
        self[left].flaws + self[right].flaws + Flaws { brackets, ..Flaws::default() }
    }

    /// Replaces the `best` draft of a value by a step that makes it too, if that has fewer flaws.
    pub fn improve(&mut self, best: &mut Option<Id>, left: Id, op: Op, right: Id) {
        let is_no_better = best.is_some_and(|best| {
            let flaws =
                self.flaws_of_operands(left, op, right) + Flaws::of_result(&self[best].value);
            flaws >= self[best].flaws
        });
        if !is_no_better && let Some(draft) = self.binary(left, op, right) {
            *best = Some(self.keep(draft));
        }
    }

    /// The one with fewer flaws, or in a tie the first.
    pub fn better(&mut self, first: Option<Id>, second: Option<Draft<'e>>) -> Option<Id> {
        match second {
            Some(second) if first.is_none_or(|first| second.flaws < self[first].flaws) => {
                Some(self.keep(second))
            }
            _ => first,
        }
    }

    /// The order of terms: those with more cards first, and then the larger ones.
    pub fn order(&self, a: Id, b: Id) -> Ordering {
        let size = |draft: Id| self[draft].value.radicand().abs();
        let by_cards = self[b].cards.cmp(&self[a].cards);
        by_cards.then_with(|| size(b).cmp(&size(a))).then_with(|| {
            match (self[a].shape, self[b].shape) {
                (Shape::Binary(a_left, a_op, _), Shape::Binary(b_left, b_op, _)) => {
                    b_op.cmp(&a_op).then_with(|| self.order(a_left, b_left))
                }
                _ => self[b].last_op().cmp(&self[a].last_op()),
            }
        })
    }

    pub fn expression(&self, draft: Id) -> Expr {
        let mut postfix = Vec::with_capacity(2 * usize::from(self[draft].cards));
        self.write(draft, &mut postfix);
        Expr { postfix }
    }

    fn write(&self, draft: Id, postfix: &mut Vec<Token>) {
        match self[draft].shape {
            Shape::Leaf(token) => postfix.extend_from_slice(std::slice::from_ref(token)),
            Shape::Unary(unary, operand) => {
                self.write(operand, postfix);
                postfix.push(Token::Unary(unary));
            }
            Shape::Binary(left, op, right) => {
                self.write(left, postfix);
                self.write(right, postfix);
                postfix.push(Token::Op(op));
            }
        }
    }
}

impl<'e> Index<Id> for Drafts<'e> {
    type Output = Draft<'e>;

    fn index(&self, draft: Id) -> &Draft<'e> {
        &self.all[draft as usize]
    }
}
