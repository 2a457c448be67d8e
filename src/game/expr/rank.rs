//! The one order of solutions, simplest first.

use super::{Expr, Token};
use crate::game::{Number, Op};

/// A lower rank is simpler. The fields count in their order, so a plain sum comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    cards: u8,
    /// The steps that make a fraction.
    fractions: u8,
    /// The steps that make a negative number.
    negatives: u8,
    brackets: u8,
    /// `+` counts 0, `-` 1, `*` 2, `/` 3 and `^` 4.
    operators: u8,
    /// The lengths of all the results.
    bits: u32,
}

/// An operand, as a rank sees it: its own rank, and its last operator.
pub(crate) type Ranked = (Rank, Option<Op>);

impl Rank {
    /// For one card, or for so many that are joined.
    pub fn of_cards(cards: usize) -> Rank {
        Rank { cards: cards as u8, ..Rank::default() }
    }

    /// A rank for a step that stays valid as a lower bound when its sums and products are regrouped,
    /// unless that spares a fraction or a negative number.
    pub fn at_least(
        (left, left_op): Ranked,
        op: Op,
        (right, right_op): Ranked,
        result: &Number,
    ) -> Rank {
        let is_looser =
            |inner: Option<Op>| inner.is_some_and(|inner| inner.precedence() < op.precedence());
        let cheapest_of_its_kind = op.inverse().map_or(op, |inverse| inverse.min(op));
        Rank {
            cards: left.cards + right.cards,
            fractions: left.fractions + right.fractions + u8::from(!result.is_integer()),
            negatives: left.negatives + right.negatives + u8::from(result.is_negative()),
            brackets: left.brackets
                + right.brackets
                + u8::from(is_looser(left_op))
                + u8::from(is_looser(right_op)),
            operators: left.operators + right.operators + cheapest_of_its_kind as u8,
            bits: 0,
        }
    }
}

impl Expr {
    /// For an expression that has been tidied.
    pub(crate) fn rank(&self) -> Rank {
        let mut rank = Rank::default();
        let mut place = 0;
        self.as_part().evaluate(|token, _, result| {
            rank.cards += token.cards().len() as u8;
            if let Token::Op(op) = *token {
                rank.fractions += u8::from(!result.radicand().is_integer());
                rank.negatives += u8::from(result.is_negative());
                rank.brackets += u8::from(op.brackets_left(self.op_at(self.left_of(place))));
                rank.brackets += u8::from(op.brackets_right(self.op_at(place - 1)));
                rank.operators += op as u8;
                rank.bits += result.radicand().bits() as u32;
            }
            place += 1;
        });
        rank
    }
}
