//! The time, memory and threads that a search may use.

mod budget;
#[cfg(not(target_family = "wasm"))]
mod cgroup;
pub(crate) mod platform;

pub use budget::Progress;
pub(crate) use budget::{Account, Budget, Lease, Limits};
