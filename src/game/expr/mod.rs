//! Expressions over cards: building them, taking them apart and evaluating them.

mod draft;
mod parse;
mod print;
mod rank;
mod tidy;
mod working;

use std::sync::Arc;

pub(crate) use rank::Rank;
use smallvec::SmallVec;

use super::{Decimal, Exact, Joined, Number, Op, Rules, Step, Surd, Unary};

/// An arithmetic expression over cards, in which every step has a result.
///
/// It prints with only the parentheses that it needs, and the printed text, read left to right
/// with the usual precedence, takes exactly its [`steps`](Expr::steps). It parses from that text,
/// except that joined cards, a decimal, and a negated card in brackets come back as one card.
///
/// Its value is always rational. Under [`Unary`] steps, a part of it may be a [`Surd`].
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
    Decimal(Arc<Decimal>),
    Op(Op),
    Unary(Unary),
}

impl Token {
    #[inline]
    fn cards(&self) -> &[Number] {
        match self {
            Token::Card(card) => std::slice::from_ref(card),
            Token::Joined(joined) => &joined.cards,
            Token::Decimal(decimal) => &decimal.cards,
            Token::Op(_) | Token::Unary(_) => &[],
        }
    }

    /// What it is worth, unless it is a step.
    #[inline]
    pub fn number(&self) -> Option<&Number> {
        match self {
            Token::Card(card) => Some(card),
            Token::Joined(joined) => Some(&joined.value),
            Token::Decimal(decimal) => Some(&decimal.value),
            Token::Op(_) | Token::Unary(_) => None,
        }
    }

    fn operands(&self) -> usize {
        match self {
            Token::Card(_) | Token::Joined(_) | Token::Decimal(_) => 0,
            Token::Unary(_) => 1,
            Token::Op(_) => 2,
        }
    }
}

impl Expr {
    /// The exact value.
    pub fn value(&self) -> Number {
        self.surd().into_number().expect("the value of a whole expression is rational")
    }

    /// The cards that it uses, from left to right. Joined cards come one by one.
    pub fn cards(&self) -> impl Iterator<Item = &Number> {
        self.postfix.iter().flat_map(Token::cards)
    }

    /// Its operations on two rational numbers that make a third, each after those that it depends on.
    /// A [`Step`] cannot hold a unary step or a surd: for those, see [`Puzzle::working`](crate::Puzzle::working).
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::with_capacity(self.postfix.len() / 2);
        self.evaluate(|token, operands, result| {
            if let (Token::Op(op), [left, right]) = (token, operands) {
                steps.extend(Step::of_surds(left, *op, right, result));
            }
        });
        steps
    }

    /// Its last operation, with the expressions on either side. `None` if it has no step, or if the
    /// last one is not among its [`steps`](Expr::steps).
    pub fn split(&self) -> Option<(Expr, Op, Expr)> {
        let end = self.postfix.len() - 1;
        let op = self.op_at(end)?;
        let (left, right) = self.postfix[..end].split_at(self.start_of(end - 1));
        let [left, right] = [left, right].map(|side| Expr { postfix: side.to_vec() });
        let is_a_step = !self.has_unary_steps()
            || Step::of_surds(&left.surd(), op, &right.surd(), &self.surd()).is_some();
        is_a_step.then_some((left, op, right))
    }

    /// How many unary signs and decimal points it has.
    pub fn glyphs(&self) -> usize {
        self.postfix.iter().filter(|own| matches!(own, Token::Unary(_) | Token::Decimal(_))).count()
    }

    /// Whether a step makes a number that is not rational.
    pub(crate) fn has_surds(&self) -> bool {
        let mut has_surds = false;
        self.evaluate(|_, _, result| has_surds |= result.roots() > 0);
        has_surds
    }

    fn has_unary_steps(&self) -> bool {
        self.postfix.iter().any(|token| matches!(token, Token::Unary(_)))
    }

    /// The value of a part of a solution, which need not be rational.
    pub(crate) fn surd(&self) -> Surd {
        self.evaluate(|_, _, _| {}).expect("each step of an Expr has a result")
    }

    /// Whether each step has a result, and one that the rules allow.
    pub(crate) fn has_legal_steps(&self, rules: Rules) -> bool {
        let mut are_legal = true;
        let value = self.evaluate(|token, _, result| {
            are_legal &= match token {
                Token::Op(op) => rules.allows(*op) && result.is_allowed(rules),
                Token::Unary(unary) => rules.allows_unary(*unary) && result.is_allowed(rules),
                _ => true,
            }
        });
        value.is_some() && are_legal
    }

    /// Each way to write some cards, in this order, as one number.
    pub(crate) fn without_a_step(cards: &[Number], rules: Rules) -> impl Iterator<Item = Expr> {
        let whole = match cards {
            [card] => Some(Expr::card(card.clone())),
            _ => Joined::new(cards.into()).filter(|_| rules.joins()).map(Expr::joined),
        };
        whole.into_iter().chain(Decimal::all(cards, rules).map(Expr::decimal))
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

    pub(crate) fn decimal(decimal: Decimal) -> Expr {
        Expr { postfix: vec![Token::Decimal(Arc::new(decimal))] }
    }

    pub(crate) fn into_postfix(self) -> Vec<Token> {
        self.postfix
    }

    /// `self op right`
    pub(crate) fn join(mut self, op: Op, right: Expr) -> Expr {
        self.postfix.extend(right.postfix);
        self.postfix.push(Token::Op(op));
        self
    }

    /// This expression after a unary step. Two negations cancel.
    pub(crate) fn then(mut self, unary: Unary) -> Expr {
        match (self.postfix.last(), unary) {
            (Some(Token::Unary(Unary::Negate)), Unary::Negate) => drop(self.postfix.pop()),
            _ => self.postfix.push(Token::Unary(unary)),
        }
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

    /// Visits each token with its operands and its value, and returns the last value. `None` if a
    /// step has no result, which only a rewriting that is being tried may have.
    fn evaluate(&self, mut visit: impl FnMut(&Token, &[Surd], &Surd)) -> Option<Surd> {
        let mut stack = SmallVec::<[Surd; 8]>::new();
        for token in &self.postfix {
            let start = stack.len() - token.operands();
            let value = match (token, &stack[start..]) {
                (Token::Op(op), [left, right]) => left.apply(*op, right)?,
                (Token::Unary(unary), [operand]) => operand.apply_unary(*unary)?,
                _ => token.number()?.clone().into(),
            };
            visit(token, &stack[start..], &value);
            stack.truncate(start);
            stack.push(value);
        }
        stack.pop()
    }

    fn op_at(&self, place: usize) -> Option<Op> {
        if let Token::Op(op) = self.postfix[place] { Some(op) } else { None }
    }

    /// Where the left operand of the operator at a place ends. The right one ends just before the place.
    fn left_of(&self, place: usize) -> usize {
        self.start_of(place - 1) - 1
    }

    /// Where the subexpression that ends at `end` starts.
    fn start_of(&self, end: usize) -> usize {
        let (mut start, mut missing) = (end + 1, 1);
        while missing > 0 {
            start -= 1;
            missing = missing + self.postfix[start].operands() - 1;
        }
        start
    }
}
