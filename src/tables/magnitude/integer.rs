//! Whole numbers in one machine word.

use std::cmp::Ordering;

use ordered_float::OrderedFloat;

use super::{Magnitude, mix};
use crate::game::Number;

/// A whole number, for rules under which no step makes a fraction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Integer(pub u64);

impl Magnitude for Integer {
    const HOLDS_FRACTIONS: bool = false;

    #[inline]
    fn of(number: &Number) -> Option<Self> {
        number.words().filter(|&(_, q)| q == 1).map(|(p, _)| Integer(p.unsigned_abs()))
    }
    fn to_number(&self) -> Number {
        self.0.into()
    }
    #[inline]
    fn key(&self) -> OrderedFloat<f64> {
        OrderedFloat(self.0 as f64)
    }
    #[inline]
    fn hash(&self) -> u64 {
        mix(self.0)
    }
    #[inline]
    fn is_zero(&self) -> bool {
        self.0 == 0
    }
    #[inline]
    fn is_integer(&self) -> bool {
        true
    }
    #[inline]
    fn to_u64(&self) -> Option<u64> {
        Some(self.0)
    }
    #[inline]
    fn plus(&self, other: &Self) -> Self {
        Integer(self.0 + other.0)
    }
    #[inline]
    fn gap(&self, other: &Self) -> (Self, Ordering) {
        (Integer(self.0.abs_diff(other.0)), self.cmp(other))
    }
    #[inline]
    fn times(&self, other: &Self) -> Self {
        Integer(self.0 * other.0)
    }
    #[inline]
    fn over(&self, other: &Self) -> Option<Self> {
        let quotient = self.0.checked_div(other.0)?;
        (quotient * other.0 == self.0).then_some(Integer(quotient))
    }
    fn remainders(&self, modulus: u32) -> (u32, u32) {
        ((self.0 % u64::from(modulus)) as u32, 1)
    }
}
