//! Expressions over cards: building, evaluating and printing them.

mod parse;

use std::fmt;

use smallvec::SmallVec;

use super::{Number, Op, Step, Steps, write_operand};

/// An arithmetic expression over cards, which never divides by zero.
///
/// It prints with only the parentheses that it needs, and the printed text, read left to right
/// with the usual precedence, takes exactly its [`steps`](Expr::steps). It parses from that text.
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
    Op(Op),
}

impl Expr {
    /// The exact value.
    pub fn value(&self) -> Number {
        self.evaluate(|_| {})
    }

    /// The cards that it uses, from left to right.
    pub fn cards(&self) -> impl Iterator<Item = &Number> {
        self.postfix.iter().filter_map(|token| match token {
            Token::Card(card) => Some(card),
            Token::Op(_) => None,
        })
    }

    /// Its operations, each after those that it depends on.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::with_capacity(self.postfix.len() / 2);
        self.evaluate(|step| steps.push(step.clone()));
        steps
    }

    /// Its last operation, with the expressions on either side. `None` for a single card.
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

    /// Rewrites `c * (a + b)` as `(a + b) * c`, and `a + (b - c)` as `a + b - c` where the rules
    /// allow the new steps.
    pub(crate) fn tidied(mut self, steps: Steps) -> Expr {
        // Regrouping can only break a rule by way of a card that breaks it already.
        let risky = !self.cards().all(|card| steps.allows(card));
        for end in 0..self.postfix.len() {
            let Token::Op(op @ (Op::Add | Op::Mul)) = self.postfix[end] else { continue };
            if self.op_at(end - 1).is_none() {
                continue;
            }
            let middle = self.start_of(end - 1);
            let start = self.start_of(middle - 1);
            if end - middle > middle - start {
                self.postfix[start..end].rotate_left(middle - start);
            }
            // The operator moves to just after the first operand of the chain on its right.
            let mut first = end - 1;
            while self.op_at(first).is_some_and(|inner| inner.precedence() == op.precedence()) {
                first = self.start_of(first - 1) - 1;
            }
            self.postfix[first + 1..=end].rotate_right(1);
            if risky && !self.steps().iter().all(|step| steps.allows(step.result())) {
                self.postfix[first + 1..=end].rotate_left(1);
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
                Token::Op(op) => {
                    let operands = stack.pop().zip(stack.pop());
                    let step = operands.and_then(|(right, left)| Step::new(left, *op, right));
                    step.inspect(&mut visit).map(|step| step.result().clone())
                }
            };
            stack.push(value.expect("an Expr is well formed and never divides by zero"));
        }
        stack.pop().expect("an Expr has at least one card")
    }

    fn op_at(&self, place: usize) -> Option<Op> {
        match self.postfix[place] {
            Token::Card(_) => None,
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
            Token::Op(op) => *op,
        };
        let (left, right) = (self.start_of(end - 1) - 1, end - 1);
        let binds_less = |inner: Op| inner.precedence() < op.precedence();
        let binds_no_more = |inner: Op| inner.precedence() <= op.precedence();
        out.extend(bracketed.then_some('('));
        self.write(left, self.op_at(left).is_some_and(binds_less), out)?;
        out.extend([" ", op.symbol(), " "]);
        self.write(right, self.op_at(right).is_some_and(binds_no_more), out)?;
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
