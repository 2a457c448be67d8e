//! Questions about all the solutions of a puzzle: which are distinct, what to do next, and how
//! hard it is to find one.

pub(crate) mod difficulty;
mod distinct;
pub(crate) mod entry;
mod formula;
pub(crate) mod hints;
mod ideas;
pub(crate) mod prospects;
mod ways;

pub use distinct::{Distinct, Solutions, SolutionsIter};
pub use hints::Hints;
pub(crate) use ways::Ways;
