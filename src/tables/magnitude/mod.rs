//! What the DP asks of an exact absolute value, and the one type that always suffices.

mod fraction;
mod gcd;
mod integer;
mod tier;

use std::any::Any;
use std::cmp::Ordering;
use std::hash::BuildHasher;

pub(crate) use fraction::Fraction;
pub(crate) use integer::Integer;
use ordered_float::OrderedFloat;
pub(crate) use tier::{Tier, with_tier};

use super::Signs;
use crate::game::{Number, Op};

/// An exact non-negative rational. Arithmetic is unchecked: `Tier` shows why it is safe.
pub(crate) trait Magnitude: Clone + Ord + Send + Sync + 'static {
    /// How many pairs may be combined between two looks at the clock.
    const PAIRS_PER_CHECK: usize = 1024;
    /// About how many candidates make a pile that stays in the processor's cache.
    const PILE_SIZE: usize = 8192;
    /// How many values may be sorted or compared between two looks at the clock.
    const VALUES_PER_CHECK: usize = 1 << 20;
    /// Whether `over` gives every quotient, and not just the whole ones.
    const HOLDS_FRACTIONS: bool = true;

    /// The absolute value of a number, if this type can hold it.
    fn of(number: &Number) -> Option<Self>;
    fn to_number(&self) -> Number;
    /// The same magnitude in any tier that can hold it. Within a tier, this compiles to a copy.
    #[inline(always)]
    fn to<M: Magnitude>(&self) -> Option<M> {
        let same = (self as &dyn Any).downcast_ref().cloned();
        same.or_else(|| M::of_words(self.words()?)).or_else(|| M::of(&self.to_number()))
    }
    /// The numerator and the denominator of an unreduced fraction. They spare a gcd between two tiers of those.
    #[inline(always)]
    fn words(&self) -> Option<(u64, u64)> {
        None
    }
    #[inline(always)]
    fn of_words(_words: (u64, u64)) -> Option<Self> {
        None
    }
    fn with_sign(&self, sign: Signs) -> Number {
        if sign == Signs::PLUS { self.to_number() } else { -self.to_number() }
    }
    /// The nearest float. It indexes and orders, but unequal magnitudes may share it.
    fn key(&self) -> OrderedFloat<f64>;
    /// Equal magnitudes have equal hashes.
    fn hash(&self) -> u64;
    fn is_zero(&self) -> bool;
    fn is_integer(&self) -> bool;
    /// The magnitude, if it is an integer up to 2^63.
    fn to_u64(&self) -> Option<u64>;
    fn plus(&self, other: &Self) -> Self;
    /// The absolute difference, and how `self` compares with `other`.
    fn gap(&self, other: &Self) -> (Self, Ordering);
    fn times(&self, other: &Self) -> Self;
    /// The quotient, unless `other` is zero or the tier cannot hold it.
    fn over(&self, other: &Self) -> Option<Self>;
    /// [`over`](Magnitude::over) without the test for zero, in a tier that holds fractions.
    #[inline]
    fn over_nonzero(&self, other: &Self) -> Self {
        self.over(other).expect("the divisor is not zero")
    }
    /// The remainders of a numerator and a denominator for this magnitude.
    fn remainders(&self, modulus: u32) -> (u32, u32);
    /// The same magnitude in lowest terms.
    fn reduced(&self) -> Self {
        self.clone()
    }
    /// [`reduced`](Magnitude::reduced) for many at once.
    fn reduce_all(_magnitudes: &mut [Self]) {}
    /// [`with_sign`](Magnitude::with_sign) for a magnitude in lowest terms.
    fn as_reduced(&self, sign: Signs) -> Number {
        self.with_sign(sign)
    }
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// Spreads every input bit over the high and the low bits, as hashbrown reads both.
#[inline(always)]
pub(crate) fn mix(bits: u64) -> u64 {
    let product = u128::from(bits) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

/// Rounds a float from 0 to 2^51. Unlike `round`, this is vector code on every processor: the sum
/// has no bits left for a fraction.
#[inline(always)]
pub(crate) fn nearest_integer(float: f64) -> f64 {
    const NO_FRACTION: f64 = (1u64 << 52) as f64;
    float + NO_FRACTION - NO_FRACTION
}

/// Arbitrary precision, for everything else. Inlining it would gain nothing, and lengthen the build.
impl Magnitude for Number {
    const PAIRS_PER_CHECK: usize = 32;
    const PILE_SIZE: usize = 256;
    const VALUES_PER_CHECK: usize = 1024;

    #[inline(never)]
    fn of(number: &Number) -> Option<Self> {
        Some(number.abs())
    }
    fn to_number(&self) -> Number {
        self.clone()
    }
    #[inline(never)]
    fn key(&self) -> OrderedFloat<f64> {
        OrderedFloat(self.to_f64())
    }
    #[inline(never)]
    fn hash(&self) -> u64 {
        foldhash::fast::FixedState::default().hash_one(self)
    }
    fn is_zero(&self) -> bool {
        Number::is_zero(self)
    }
    fn is_integer(&self) -> bool {
        Number::is_integer(self)
    }
    fn to_u64(&self) -> Option<u64> {
        (-self).to_i64().map(i64::unsigned_abs)
    }
    fn plus(&self, other: &Self) -> Self {
        self + other
    }
    #[inline(never)]
    fn gap(&self, other: &Self) -> (Self, Ordering) {
        let difference = self - other;
        match difference.is_negative() {
            true => (-difference, Ordering::Less),
            false if difference.is_zero() => (difference, Ordering::Equal),
            false => (difference, Ordering::Greater),
        }
    }
    fn times(&self, other: &Self) -> Self {
        self * other
    }
    fn over(&self, other: &Self) -> Option<Self> {
        self.apply(Op::Div, other)
    }
    #[inline(never)]
    fn remainders(&self, modulus: u32) -> (u32, u32) {
        Number::remainders(self, modulus)
    }
    fn heap_bytes(&self) -> usize {
        Number::heap_bytes(self)
    }
}
