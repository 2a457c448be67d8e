//! The time, memory and threads that a search may use.

mod budget;
#[cfg(not(target_family = "wasm"))]
mod cgroup;
mod gauge;
pub(crate) mod platform;

pub(crate) use budget::{Account, Budget, Lease, Limits};
pub use gauge::Progress;
pub(crate) use gauge::{Stage, share_of_size};
