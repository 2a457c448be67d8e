//! Questions about all the solutions of a puzzle: which are distinct, what to do next, and how
//! hard it is to find one.

pub(crate) mod difficulty;
mod distinct;
pub(crate) mod entry;
mod formula;
mod graph;
pub(crate) mod hints;
mod ideas;
pub(crate) mod prospects;

pub use distinct::{Distinct, Solutions, SolutionsIter};
pub(crate) use graph::SolutionGraph;
pub use hints::Hints;
