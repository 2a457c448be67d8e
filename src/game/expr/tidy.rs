//! Rewrites an expression into one that is easier to read.

use super::{Expr, Token};
use crate::game::{Number, Op, Rules};

impl Expr {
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
        // Regrouping can break a cap, or part two like roots. Otherwise it breaks the rule for steps
        // only by way of a card that does.
        let is_illegal_as_step =
            |token: &Token| matches!(token, Token::Card(card) if !rules.steps().allows(card));
        let risky = rules.max_step().is_some()
            || rules.has_glyphs()
            || self.postfix.iter().any(is_illegal_as_step);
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
            if risky && !self.has_legal_steps(rules) {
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
            (count(|result| !result.is_integer()), count(Number::is_negative))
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
            if first < end - 1 && flat.has_legal_steps(rules) && flaws(&flat) <= flaws(&self) {
                self = flat;
            }
        }
        self
    }
}
