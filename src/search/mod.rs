//! One target: a solution, or a proof of none, without the largest tables.

pub(crate) mod exhaustive;
mod four_cards;
mod probe;
pub(crate) mod quick;
mod signed_step;
pub(crate) mod times_zero;
pub(crate) mod walk;
