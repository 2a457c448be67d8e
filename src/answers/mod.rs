//! The public answers that can be asked further questions.

mod gaps;
mod lazy;
mod values;

pub use gaps::Gaps;
pub use lazy::{LazyValues, LazyValuesIter};
pub use values::Values;
