//! The frozen order of methods.

pub(crate) mod further;
pub(crate) mod symmetric;
