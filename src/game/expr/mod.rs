//! Expressions over cards: building them, taking them apart and evaluating them.

mod parse;
mod print;
mod tidy;

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Joined, Number, Op, Step};

/// An arithmetic expression over cards, in which every step has a result.
///
/// It prints with only the parentheses that it needs, and the printed text, read left to right
/// with the usual precedence, takes exactly its [`steps`](Expr::steps). It parses from that text,
/// except that joined cards come back as one card.
///
/// ```
/// let solution = make24::solve([3, 3, 8, 8], 24)?.unwrap();
/// let (left, op, right) = solution.split().unwrap();
/// assert_eq!(format!("{left} | {op} | {right}"), "8 | / | 3 - 8 / 3");
/// assert_eq!(right.value().to_string(), "1/3");
/// assert_eq!("8/(3-8/3)".parse(), Ok(solution));
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Expr {
    postfix: Vec<Token>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Token {
    Card(Number),
    Joined(Arc<Joined>),
    Op(Op),
}

impl Token {
    #[inline]
    fn cards(&self) -> &[Number] {
        match self {
            Token::Card(card) => std::slice::from_ref(card),
            Token::Joined(joined) => &joined.cards,
            Token::Op(_) => &[],
        }
    }
}

impl Expr {
    /// The exact value.
    pub fn value(&self) -> Number {
        self.evaluate(|_| {})
    }

    /// The cards that it uses, from left to right. Joined cards come one by one.
    pub fn cards(&self) -> impl Iterator<Item = &Number> {
        self.postfix.iter().flat_map(Token::cards)
    }

    /// Its operations, each after those that it depends on.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::with_capacity(self.postfix.len() / 2);
        self.evaluate(|step| steps.push(step.clone()));
        steps
    }

    /// Its last operation, with the expressions on either side. `None` if it has no step.
    pub fn split(&self) -> Option<(Expr, Op, Expr)> {
        let end = self.postfix.len() - 1;
        let op = self.op_at(end)?;
        let (left, right) = self.postfix[..end].split_at(self.start_of(end - 1));
        Some((Expr { postfix: left.to_vec() }, op, Expr { postfix: right.to_vec() }))
    }

    pub(crate) fn from_postfix(postfix: Vec<Token>) -> Expr {
        Expr { postfix }
    }

    pub(crate) fn card(card: Number) -> Expr {
        Expr { postfix: vec![Token::Card(card)] }
    }

    pub(crate) fn joined(joined: Joined) -> Expr {
        Expr { postfix: vec![Token::Joined(Arc::new(joined))] }
    }

    pub(crate) fn into_postfix(self) -> Vec<Token> {
        self.postfix
    }

    /// For each step, which of the [`cards`](Expr::cards) have gone into its result.
    pub(super) fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        let cards_before = |place| self.postfix[..place].iter().flat_map(Token::cards).count();
        let ends = (0..self.postfix.len()).filter(|&end| self.op_at(end).is_some());
        ends.map(move |end| cards_before(self.start_of(end))..cards_before(end))
    }

    /// `self op right`
    pub(crate) fn join(mut self, op: Op, right: Expr) -> Expr {
        self.postfix.extend(right.postfix);
        self.postfix.push(Token::Op(op));
        self
    }

    /// Puts each part in the place of a card that equals its value.
    pub(crate) fn graft(self, parts: impl IntoIterator<Item = Expr>) -> Expr {
        let mut parts: Vec<_> =
            parts.into_iter().map(|part| (Token::Card(part.value()), part)).collect();
        let mut postfix = Vec::new();
        for token in self.postfix {
            match parts.iter().position(|(stand_in, _)| *stand_in == token) {
                Some(place) => postfix.extend(parts.swap_remove(place).1.postfix),
                None => postfix.push(token),
            }
        }
        Expr { postfix }
    }

    /// Puts a part in the place of the card that has so many cards before it.
    pub(crate) fn graft_at(mut self, cards_before: usize, part: Expr) -> Expr {
        let mut cards = 0;
        let place = self.postfix.iter().position(|token| {
            cards += token.cards().len();
            cards > cards_before
        });
        let place = place.expect("the expression has that card");
        self.postfix.splice(place..=place, part.postfix);
        self
    }

    /// Visits each step in order, and returns the value.
    pub(crate) fn evaluate(&self, mut visit: impl FnMut(&Step)) -> Number {
        let mut stack = SmallVec::<[Number; 8]>::new();
        for token in &self.postfix {
            let value = match token {
                Token::Card(card) => Some(card.clone()),
                Token::Joined(joined) => Some(joined.value.clone()),
                Token::Op(op) => {
                    let operands = stack.pop().zip(stack.pop());
                    let step = operands.and_then(|(right, left)| Step::new(left, *op, right));
                    step.inspect(&mut visit).map(|step| step.result().clone())
                }
            };
            stack.push(value.expect("an Expr is well formed, and each step has a result"));
        }
        stack.pop().expect("an Expr has at least one card")
    }

    fn op_at(&self, place: usize) -> Option<Op> {
        match self.postfix[place] {
            Token::Card(_) | Token::Joined(_) => None,
            Token::Op(op) => Some(op),
        }
    }

    /// Where the subexpression that ends at `end` starts.
    fn start_of(&self, end: usize) -> usize {
        let (mut start, mut missing) = (end + 1, 1);
        while missing > 0 {
            start -= 1;
            missing += if self.op_at(start).is_some() { 1 } else { -1 };
        }
        start
    }
}
