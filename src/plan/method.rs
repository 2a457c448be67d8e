//! The names of the searches.

use std::fmt;

/// How a puzzle was searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The DP's small tables, and a walk down to them from the target.
    Walk,
    /// The DP's tables for half of the cards, meeting in the middle.
    Probe,
    /// A quick attempt, such as folding cards together until a complete search can take over.
    Fold,
    /// The naive enumerator.
    Enumeration,
    /// The plain `fork`.
    Plain,
    /// Tables of all the values: those of every subset or, if the operators are of one kind, fewer.
    Tables,
    /// A bound on all that the cards can make, which refutes the target without a search.
    Bound,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
