//! An expression as lines of working.

use std::ops::Range;

use super::{Expr, Token};
use crate::game::Unary;

impl Expr {
    /// For each of its [`steps`](Expr::steps), the range of the [`cards`](Expr::cards) that have gone into it.
    pub(crate) fn spans(&self) -> Vec<Range<usize>> {
        let mut starts = Vec::new();
        let mut spans = Vec::new();
        let mut cards = 0;
        for token in &self.postfix {
            match token.operands() {
                0 => starts.push(cards),
                count => {
                    starts.truncate(starts.len() + 1 - count);
                    spans.push(starts[starts.len() - 1]..cards);
                }
            }
            cards += token.cards().len();
        }
        spans
    }

    /// Its steps, each as an expression over cards and earlier results, and with the range of the
    /// [`cards`](Expr::cards) that have gone into it.
    ///
    /// As on a board, a line has a rational result, and a negation is no line by itself. So
    /// `sqrt(2) * sqrt(8)` is one line, and so are `-(1 + 2)` and `-4 * 5`.
    pub(crate) fn lines(&self) -> Vec<(Expr, Range<usize>)> {
        const NEGATE: Token = Token::Unary(Unary::Negate);
        // For each operand on the stack: its first card, and where its tokens start in `open`.
        let mut starts = Vec::<(usize, usize)>::new();
        let mut open = Vec::new();
        let mut lines = Vec::new();
        let mut cards = 0;
        let mut later = self.postfix.iter();
        self.as_part().evaluate(|token, operands, result| {
            later.next();
            match operands.len() {
                0 => starts.push((cards, open.len())),
                count => starts.truncate(starts.len() + 1 - count),
            }
            open.push(token.clone());
            cards += token.cards().len();
            let (first_card, start) = starts[starts.len() - 1];
            let next = later.as_slice().first();
            let has_a_step = match &open[start..] {
                [_] => false,
                [_, NEGATE] => next.is_none(),
                _ => next != Some(&NEGATE),
            };
            if let Some(number) = result.as_number().filter(|_| has_a_step) {
                lines.push((Expr { postfix: open.split_off(start) }, first_card..cards));
                open.push(Token::Card(number.clone()));
            }
        });
        lines
    }
}
