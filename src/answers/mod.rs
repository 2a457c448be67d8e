//! The public answers that can be asked further questions.

mod fewest;
mod gaps;
mod lazy;
mod values;

pub use fewest::Fewest;
pub use gaps::Gaps;
pub use lazy::{LazyValues, LazyValuesIter};
pub use values::Values;
