//! The same tables as those of `dp/`, under every rule, filled many times faster. Start with `fork.rs`.
//!
//! | file | trick |
//! |---|---|
//! | `magnitude/` | unreduced fractions in machine words, where a bound shows that none overflows |
//! | `signed`, `operations` | `x` and `-x` as one entry, and the operators on such entries |
//! | `fork`, `memo`, `table` | the recurrence on those entries |
//! | `split`, `filter`, `extras` | where an order, a cap, joins and powers enter the recurrence |
//! | `slabs/`, `sorter/`, `batch`, `places` | large tables from sorted streams, with no hashing |
//! | `whole/` | one bit for each integer, where steps are whole numbers |

mod batch;
mod extras;
mod filter;
mod fork;
mod magnitude;
mod memo;
mod operations;
mod places;
mod signed;
pub(crate) mod slabs;
mod sorter;
mod split;
mod symmetric;
mod table;
pub(crate) mod whole;

pub(crate) use batch::Batch;
pub(crate) use filter::Filter;
pub(crate) use magnitude::{Fraction, Integer, Magnitude, Tier, mix, nearest_integer, with_tier};
pub(crate) use memo::{MOST_CARDS_IN_ORDER, TunedDp};
use operations::RESULTS_PER_PAIR;
pub(crate) use operations::{Operations, combine};
pub(crate) use places::{Chosen, count_few_while, count_while, places_where};
pub(crate) use signed::{Signs, Value};
pub(crate) use split::Split;
pub(crate) use symmetric::SymmetricRules;
pub(crate) use table::{Terms, TunedTable};
