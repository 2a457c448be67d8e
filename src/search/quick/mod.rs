//! Quick attempts on large hands. Their failure proves nothing.

pub(crate) mod descent;
pub(crate) mod fold;
pub(crate) mod peel;
