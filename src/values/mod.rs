//! The methods for many values at once.

pub(crate) mod hits;
mod integer_set;
pub(crate) mod iter;
pub(crate) mod listed;
pub(crate) mod pieces;
mod plain;
mod selection;
mod signposts;
pub(crate) mod streamed;
pub(crate) mod sweep;
pub(crate) mod tables;
pub(crate) mod tuned;
pub(crate) mod whole;

pub(crate) use hits::Hits;
pub use iter::ValuesIter;
pub(crate) use listed::Listed;
pub(crate) use pieces::{Piece, Pieces, Selected};
pub use selection::Selection;
pub(crate) use tables::{QuickExpressions, Sorted, Tables};
