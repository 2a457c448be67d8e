//! The methods for one target. None needs the largest tables, and `plan/target.rs` chooses among them.
//!
//! | file | method | no solution means |
//! |---|---|---|
//! | [`symmetric`] | the [`walk`], unrolled in [`four_cards`], or the [`probe`] and [`times_zero`] | a proof |
//! | [`asymmetric`] | retracing, or the [`probe`] and what it leaves out | a proof |
//! | [`closest`] | the walk with an interval, for the nearest value | that the cards make no value |
//! | [`quick`] | attempts for many cards | nothing |

pub(crate) mod asymmetric;
pub(crate) mod closest;
mod four_cards;
pub(crate) mod layers;
mod naturals;
pub(crate) mod next_steps;
mod probe;
pub(crate) mod quick;
mod signed_step;
pub(crate) mod symmetric;
mod times_zero;
pub(crate) mod walk;

/// Up to so many cards, a complete search takes minutes at worst, whatever the cards are.
pub(crate) const ALWAYS_SEARCHED_CARDS: usize = 11;
