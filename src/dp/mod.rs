//! The subset DP in its plain form, which is the definition of every answer. Start with `fork.rs`.
//!
//! It combines every pair of exact, signed numbers. `tuned/` fills the same tables faster.

mod fork;
pub(crate) mod mask;
mod memo;
mod retrace;
mod table;
mod value_set;

use mask::{Mask, Runs};
use memo::Memo;
pub(crate) use table::Table;
pub(crate) use value_set::ValueSet;

use crate::error::Limited;
use crate::game::{Cards, Hand, Number, Rules, Use};

/// A hand under some rules, with the tables that have been filled for it so far.
pub(crate) struct Dp {
    /// Card `i` is bit `i` of a mask.
    cards: Cards,
    runs: Runs,
    rules: Rules,
    memo: Memo,
}

impl Dp {
    pub fn new(hand: &Hand, rules: Rules) -> Dp {
        let cards = hand.sorted();
        Dp { runs: Runs::of(&cards), cards, rules, memo: Memo::default() }
    }

    /// The mask of the whole hand.
    pub fn all(&self) -> Mask {
        mask::first(self.cards.len())
    }

    /// The card that a mask of one bit stands for.
    fn card(&self, mask: Mask) -> &Number {
        &self.cards[mask.trailing_zeros() as usize]
    }

    /// The subsets of `mask` that an expression may be made from, smallest first.
    pub fn usable(&self, mask: Mask, uses: Use) -> Limited<Vec<Mask>> {
        match uses {
            Use::All => Ok(vec![mask]),
            Use::Any => {
                self.runs.refuse_too_many_subsets(mask).map(|()| self.runs.subsets_by_size(mask))
            }
        }
    }
}
