//! The subset DP in its plain form, which is the definition of every answer. Start with `fork.rs`.
//!
//! It combines every pair of exact, signed numbers. `tables/` fills the same tables faster.

mod fork;
mod glyphs;
mod joins;
mod last_steps;
pub(crate) mod mask;
mod memo;
mod retrace;
mod table;
mod value_set;
pub(crate) mod ways;

pub(crate) use last_steps::Effort;
use mask::{Mask, Runs};
use memo::Memo;
pub(crate) use retrace::Retracer;
pub(crate) use table::Table;
pub(crate) use value_set::ValueSet;

use crate::error::Limited;
use crate::game::{Exact, Number, Position, Rules};
use crate::limits::Budget;

/// A hand under some rules, with the tables that have been filled for it so far. They hold
/// [`Number`]s, or [`Surd`](crate::Surd)s under rules with glyphs.
pub(crate) struct Dp<V: Exact = Number> {
    /// Its number `i` is bit `i` of a mask.
    position: Position,
    runs: Runs,
    /// The text of each card, if cards may be joined.
    digits: Vec<String>,
    memo: Memo<V>,
}

impl Dp {
    /// The tables of up to so many cards cost less than planning to avoid them.
    pub const CHEAP_CARDS: usize = 4;

    pub fn new(position: Position) -> Dp {
        debug_assert!(!position.rules().has_glyphs());
        Dp::of(position)
    }

    /// Takes over the table of a subset from a method that fills it faster.
    pub fn adopt(&self, mask: Mask, ascending: Vec<Number>, budget: &Budget) -> Limited<()> {
        self.memo.remember(mask, Table::leased(ascending, budget)?);
        Ok(())
    }
}

impl<V: Exact> Dp<V> {
    pub fn of(position: Position) -> Self {
        let runs = Runs::of_position(&position);
        let joined = position.numbers().iter().filter(|_| position.rules().joins());
        Dp { digits: joined.map(Number::to_string).collect(), position, runs, memo: Memo::new() }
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
}
