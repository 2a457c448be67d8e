//! The time, memory and threads that a search may use.

mod budget;
pub(crate) mod platform;

pub use budget::Progress;
pub(crate) use budget::{Account, Budget, Lease, Limits};
