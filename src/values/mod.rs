//! The methods for many values at once. `plan/` chooses among them.
//!
//! | file | gives |
//! |---|---|
//! | `plain`, `tuned`, `whole`, `surds` | each kind of table as [`Tables`] and [`Sorted`], which hide the kind |
//! | `sorted`, `pieces` | a selection from any of those, in ascending order |
//! | `streamed` | the last table, slab by slab |
//! | `sweep` | every integer, without the two largest sizes of table |
//! | `chain` | every value, where the operators are of one kind |
//! | `target_flags`, `naturals` | a flag for each target of a range |
//! | `walker` | the expressions of many values |

pub(crate) mod chain;
mod integer_set;
mod iter;
mod listed;
pub(crate) mod naturals;
mod pieces;
mod plain;
mod selection;
mod sorted;
pub(crate) mod streamed;
mod surds;
pub(crate) mod sweep;
mod tables;
mod target_flags;
pub(crate) mod tuned;
mod walker;
mod whole;

pub use iter::ValuesIter;
pub(crate) use listed::Listed;
pub(crate) use pieces::{Pieces, Selected};
pub use selection::Selection;
pub(crate) use sorted::Sorted;
pub(crate) use tables::{Tables, Walker};
pub(crate) use target_flags::{LastSteps, TargetFlags};
