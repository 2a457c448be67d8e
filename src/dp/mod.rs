//! The subset DP.

pub(crate) mod mask;
