//! Expressions over cards: building, evaluating and printing them.

mod parse;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Joined, Number, Op, Rules, Step, write_operand};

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

    /// An expression over the same cards in which each step makes the absolute value of what it
    /// made here, so that `(1 - 3) * 4 + 9` becomes `9 - (3 - 1) * 4`. No card may be negative, and
    /// the operators must be the four.
    pub(crate) fn without_negative_steps(self) -> Expr {
        let mut stack = Vec::<(Number, Expr)>::new();
        for token in self.postfix {
            let Token::Op(op) = token else {
                let leaf = Expr { postfix: vec![token] };
                stack.push((leaf.value(), leaf));
                continue;
            };
            let ((b, right), (a, left)) = stack.pop().zip(stack.pop()).expect("it is well formed");
            let is_sum = (op == Op::Add) == (a.is_negative() == b.is_negative());
            let positive = match op {
                Op::Add | Op::Sub if is_sum => left.join(Op::Add, right),
                Op::Add | Op::Sub if a.abs() < b.abs() => right.join(Op::Sub, left),
                Op::Add | Op::Sub => left.join(Op::Sub, right),
                _ => left.join(op, right),
            };
            stack.push((a.apply(op, &b).expect("each step has a result"), positive));
        }
        stack.pop().expect("an Expr has at least one card").1
    }

    /// Rewrites `c * (a + b)` as `(a + b) * c`, and `a + (b - c)` as `a + b - c` where the rules
    /// allow the new order and the new steps.
    pub(crate) fn tidied(mut self, rules: Rules) -> Expr {
        // Regrouping can break a cap. It breaks the rule for steps only by way of a card that does.
        let is_illegal_as_step =
            |token: &Token| matches!(token, Token::Card(card) if !rules.steps().allows(card));
        let risky = rules.max_step().is_some() || self.postfix.iter().any(is_illegal_as_step);
        for end in 0..self.postfix.len() {
            let Token::Op(op @ (Op::Add | Op::Mul)) = self.postfix[end] else { continue };
            if self.op_at(end - 1).is_none() {
                continue;
            }
            let middle = self.start_of(end - 1);
            let start = self.start_of(middle - 1);
            if end - middle > middle - start && !rules.is_in_order() {
                self.postfix[start..end].rotate_left(middle - start);
            }
            // The operator moves to just after the first operand of the chain on its right.
            let mut first = end - 1;
            while self.op_at(first).is_some_and(|inner| inner.precedence() == op.precedence()) {
                first = self.start_of(first - 1) - 1;
            }
            self.postfix[first + 1..=end].rotate_right(1);
            if risky && !self.steps().iter().all(|step| rules.allows_step(step)) {
                self.postfix[first + 1..=end].rotate_left(1);
            }
        }
        if rules.is_in_order() { self.unbracketed(rules) } else { self }
    }

    /// Rewrites `a - (b + c)` as `a - b - c`, and the same for `/`, where that is legal and adds no
    /// fraction or negative number. Under `in_order`, people expect signs between the cards and few brackets.
    fn unbracketed(mut self, rules: Rules) -> Expr {
        let flaws = |expr: &Expr| {
            let steps = expr.steps();
            let count = |has: fn(&Number) -> bool| steps.iter().filter(|s| has(s.result())).count();
            let is_legal = steps.iter().all(|step| rules.allows_step(step));
            (!is_legal, count(|result| !result.is_integer()), count(Number::is_negative))
        };
        for end in 0..self.postfix.len() {
            let Token::Op(op @ (Op::Sub | Op::Div)) = self.postfix[end] else { continue };
            let (mut flat, mut first) = (self.clone(), end - 1);
            while let Some(inner) =
                self.op_at(first).filter(|own| own.precedence() == op.precedence())
            {
                flat.postfix[first] = Token::Op(inner.inverse().unwrap_or(inner));
                first = self.start_of(first - 1) - 1;
            }
            flat.postfix[first + 1..=end].rotate_right(1);
            if first < end - 1 && flaws(&flat) <= flaws(&self) {
                self = flat;
            }
        }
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

    fn write(&self, end: usize, bracketed: bool, out: &mut String) -> fmt::Result {
        let op = match &self.postfix[end] {
            Token::Card(card) => return write_operand(card, out),
            Token::Joined(joined) => return write_operand(&joined.value, out),
            Token::Op(op) => *op,
        };
        let (left, right) = (self.start_of(end - 1) - 1, end - 1);
        // Between equals, powers group from the right and all the others from the left.
        let is_looser = |inner: Op, on_left: bool| {
            inner.precedence() < op.precedence()
                || (inner.precedence() == op.precedence() && on_left == (op == Op::Pow))
        };
        out.extend(bracketed.then_some('('));
        self.write(left, self.op_at(left).is_some_and(|inner| is_looser(inner, true)), out)?;
        out.extend([" ", op.symbol(), " "]);
        self.write(right, self.op_at(right).is_some_and(|inner| is_looser(inner, false)), out)?;
        out.extend(bracketed.then_some(')'));
        Ok(())
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(8 * self.postfix.len());
        self.write(self.postfix.len() - 1, false, &mut text)?;
        f.pad(&text)
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Expr({self})")
    }
}
