//! The same tables as those of `dp/`, filled many times faster. The way in is [`SymmetricRules`].
//!
//! | file | trick |
//! |---|---|
//! | `magnitude/` | unreduced fractions in machine words, where a bound shows that none overflows |
//! | `signed` | `x` and `-x` as one entry |
//! | `memo`, `fill`, `table` | the recurrence on those entries |
//! | `slabs/`, `sorter` | large tables from sorted streams, with no hashing |

mod fill;
mod magnitude;
mod memo;
mod signed;
pub(crate) mod slabs;
mod sorter;
mod symmetric;
mod table;
pub(crate) mod whole;

pub(crate) use magnitude::{
    Covers, Fraction, Integer, Magnitude, Tier, mix, nearest_integer, with_tier,
};
pub(crate) use memo::{Held, Memo};
pub(crate) use signed::{Signs, Value, combine, six_operations};
pub(crate) use symmetric::SymmetricRules;
pub(crate) use table::Table;
