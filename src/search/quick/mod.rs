//! Attempts at one solution among many cards. When they fail, that proves nothing.

pub(crate) mod descent;
pub(crate) mod fold;
pub(crate) mod peel;
pub(crate) mod triples;
pub(crate) mod zeros;

use crate::game::Number;

/// A fraction, a zero or a negative number is as unwelcome as one that is so many bits off.
/// Which large puzzles a seed gives depends on it.
const FLAW_BITS: usize = 8;

/// How far a value is from a positive integer of the ideal length.
fn awkwardness(value: &Number, ideal_bits: usize) -> usize {
    let flaws = [!value.is_integer(), value.is_zero(), value.is_negative()];
    value.bits().abs_diff(ideal_bits) + FLAW_BITS * flaws.iter().filter(|&&flaw| flaw).count()
}
