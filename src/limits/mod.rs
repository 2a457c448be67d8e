//! The time, memory and threads that a search may use, its progress, and its finished parts.

mod budget;
#[cfg(not(target_family = "wasm"))]
mod cgroup;
mod gauge;
mod parts;
pub(crate) mod platform;
mod shard;
#[cfg(not(target_family = "wasm"))]
mod slurm;

pub(crate) use budget::{Account, Budget, Lease, Limits};
pub use gauge::Progress;
pub(crate) use gauge::{Stage, share_of_size};
pub(crate) use parts::{Parts, Weighed};
pub(crate) use platform::lock;
pub(crate) use shard::{Notebook, Shard};
