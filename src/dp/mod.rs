//! The subset DP in its plain form, which is the definition of every answer. Start with `fork.rs`.
//!
//! It combines every pair of exact, signed numbers. `tables/` fills the same tables faster.

mod fork;
mod joins;
mod last_steps;
pub(crate) mod mask;
mod memo;
mod retrace;
mod table;
mod value_set;

pub(crate) use last_steps::Effort;
use mask::{Mask, Runs};
use memo::Memo;
pub(crate) use retrace::Retracer;
pub(crate) use table::Table;
pub(crate) use value_set::ValueSet;

use crate::error::Limited;
use crate::game::{Number, Position, Rules, Use};
use crate::limits::Budget;

/// A hand under some rules, with the tables that have been filled for it so far.
pub(crate) struct Dp {
    /// Its number `i` is bit `i` of a mask.
    position: Position,
    runs: Runs,
    /// The text of each card, if cards may be joined.
    digits: Vec<String>,
    memo: Memo,
}

impl Dp {
    /// The tables of up to so many cards cost less than planning to avoid them.
    pub const CHEAP_CARDS: usize = 4;

    pub fn new(position: Position) -> Dp {
        let runs = Runs::of_position(&position);
        let joined = position.numbers().iter().filter(|_| position.rules().joins());
        Dp {
            digits: joined.map(Number::to_string).collect(),
            position,
            runs,
            memo: Memo::default(),
        }
    }

    pub fn rules(&self) -> Rules {
        self.position.rules()
    }

    pub fn runs(&self) -> Runs {
        self.runs
    }

    /// The mask of the whole hand.
    pub fn all(&self) -> Mask {
        self.position.all()
    }

    /// The card that a mask of one bit stands for.
    pub fn card(&self, mask: Mask) -> &Number {
        &self.position.numbers()[mask.trailing_zeros() as usize]
    }

    /// Takes over the table of a subset from a method that fills it faster.
    pub fn adopt(&self, mask: Mask, ascending: Vec<Number>, budget: &Budget) -> Limited<()> {
        let heap: usize = ascending.iter().map(Number::heap_bytes).sum();
        let lease = budget.lease(Table::BYTES_WHEN_EMPTY + size_of_val(&ascending[..]) + heap)?;
        self.memo.remember(mask, Table::new(ascending, lease));
        Ok(())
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
