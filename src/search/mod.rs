//! The subset DP and its clients. Start with [`fork`].
//!
//! Each group imports only from itself and those above it.

// How values are held.
pub(crate) mod fraction;
pub(crate) mod integer;
pub(crate) mod magnitude;
pub(crate) mod mask;
mod sorter;
pub(crate) mod table;
pub(crate) mod tables;
pub(crate) mod tier;
pub(crate) mod value;

// The DP.
mod fork;
mod slabs;
mod stream;

// One target.
mod absorb;
pub(crate) mod complete;
mod fingerprint;
mod fold;
mod four;
pub(crate) mod plan;
mod probe;
#[cfg(test)]
mod probe_tests;
mod sieve;
pub(crate) mod walk;
mod witness;

// Other questions.
pub(crate) mod full;
pub(crate) mod nearest;
pub(crate) mod sweep;
pub(crate) mod ways;
