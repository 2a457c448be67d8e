//! The public answers that can be asked further questions.

mod fewest;
mod gaps;
mod lazy;
mod values;
mod ways;

pub use fewest::{Fewest, FewestTable};
pub use gaps::Gaps;
pub use lazy::{LazyValues, LazyValuesIter};
pub use values::Values;
pub use ways::Ways;
