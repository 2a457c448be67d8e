//! The one order of solutions, simplest first.

use super::{Expr, Token};

/// A lower rank is simpler. The fields count in their order, so a plain sum comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    cards: u32,
    /// The steps that make a fraction.
    fractions: u32,
    /// The steps that make a negative number.
    negatives: u32,
    brackets: u32,
    /// `+` counts 0, `-` 1, `*` 2, `/` 3 and `^` 4.
    operators: u32,
    /// The lengths of all the results.
    bits: u32,
}

impl Expr {
    /// For an expression that has been tidied.
    pub(crate) fn rank(&self) -> Rank {
        let mut rank = Rank::default();
        let mut place = 0;
        self.evaluate(|token, _, result| {
            rank.cards += token.cards().len() as u32;
            if let Token::Op(op) = *token {
                rank.fractions += u32::from(!result.radicand().is_integer());
                rank.negatives += u32::from(result.is_negative());
                rank.brackets += u32::from(op.brackets_left(self.op_at(self.left_of(place))));
                rank.brackets += u32::from(op.brackets_right(self.op_at(place - 1)));
                rank.operators += op as u32;
                rank.bits += result.radicand().bits() as u32;
            }
            place += 1;
        });
        rank
    }
}
