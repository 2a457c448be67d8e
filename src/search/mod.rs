//! One target: a solution, or a proof of none, without the largest tables.

pub(crate) mod exhaustive;
mod fold;
mod four_cards;
mod last_step;
mod plan;
mod probe;
mod times_zero;
pub(crate) mod walk;

pub use plan::Method;
pub(crate) use plan::Plan;
