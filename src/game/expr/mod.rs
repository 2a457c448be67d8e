//! Expressions over cards: building them, taking them apart and evaluating them.

mod draft;
mod latex;
mod parse;
mod part;
mod print;
mod rank;
mod tidy;
mod working;

use std::sync::Arc;

pub use part::{Node, Part};
pub(crate) use rank::Rank;

use super::{Decimal, Exact, Joined, Number, Op, Rules, Step, Surd, Unary};

/// An arithmetic expression over cards, in which every step has a result.
///
/// It prints with only the parentheses that it needs, and the printed text, read left to right
/// with the usual precedence, takes exactly its [`steps`](Expr::steps). It parses from that text,
/// but there joined cards, a decimal, and a negated card in brackets come back as one card. With `{:#}`
/// it marks those by braces, as in `{4,4} / {.4} * (-{4})`, and then parses back to itself.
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
        self.as_part().cards()
    }

    /// Its steps, each after those that it depends on, so the last one makes its value. Joined cards and
    /// decimals are operands here, and have no step of their own.
    pub fn steps(&self) -> Vec<Step> {
        self.as_part().steps()
    }

    /// What it is at its top: the root of its tree.
    pub fn node(&self) -> Node<'_> {
        self.as_part().node()
    }

    /// Its last step and the parts on either side, if that step has two operands.
    pub fn split(&self) -> Option<(Part<'_>, Op, Part<'_>)> {
        self.as_part().split()
    }

    /// All of it as a [`Part`], for code that walks the tree.
    pub fn as_part(&self) -> Part<'_> {
        Part { postfix: &self.postfix }
    }

    /// Its text for LaTeX's math mode, which [`check`](crate::check()) reads back.
    ///
    /// ```
    /// let solution = make24::solve([3, 3, 8, 8], 24)?.unwrap();
    /// assert_eq!(solution.latex(), r"\frac{8}{3 - \frac{8}{3}}");
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn latex(&self) -> String {
        self.as_part().latex()
    }

    /// How many unary signs and decimal points it has.
    pub fn glyphs(&self) -> usize {
        self.postfix
            .iter()
            .filter(|token| matches!(token, Token::Unary(_) | Token::Decimal(_)))
            .count()
    }

    /// Whether a step makes a number that is not rational.
    pub(crate) fn has_surds(&self) -> bool {
        let mut has_surds = false;
        self.as_part().evaluate(|_, _, result| has_surds |= result.roots() > 0);
        has_surds
    }

    /// The value of a part of a solution, which need not be rational.
    pub(crate) fn surd(&self) -> Surd {
        self.as_part().value()
    }

    /// Whether each step has a result, and one that the rules allow.
    pub(crate) fn has_legal_steps(&self, rules: Rules) -> bool {
        let mut are_legal = true;
        let value = self.as_part().evaluate_within(rules.domain, |token, _, result| {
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

    fn op_at(&self, place: usize) -> Option<Op> {
        if let Token::Op(op) = self.postfix[place] { Some(op) } else { None }
    }

    /// Where the left operand of the operator at a place ends. The right one ends just before the place.
    fn left_of(&self, place: usize) -> usize {
        part::start_of_last(&self.postfix[..place]) - 1
    }
}
