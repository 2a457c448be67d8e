//! Attempts at one solution among many cards. When they fail, that proves nothing.

pub(crate) mod descent;
pub(crate) mod fold;
pub(crate) mod peel;
pub(crate) mod triples;
pub(crate) mod zeros;
