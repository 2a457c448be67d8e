//! The tables of the subset DP, made faster.

mod fill;
mod magnitude;
mod memo;
mod rules;
mod signed;
pub(crate) mod slabs;
mod sorter;
mod table;

pub(crate) use magnitude::{Covers, Fraction, Integer, Magnitude, Tier, mix, with_tier};
pub(crate) use memo::{Held, Memo};
pub(crate) use rules::TunedRules;
pub(crate) use signed::{Signs, Value, combine, six_operations};
pub(crate) use table::Table;
