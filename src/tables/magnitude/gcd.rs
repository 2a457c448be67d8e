//! Puts many fractions in lowest terms at once, by Euclid's algorithm in vector lanes.
//!
//! Vector units divide only floats. Here the floats hold integers so small that their products and
//! differences are exact. A rounded quotient only chooses the multiple to take off, and every
//! multiple leaves the gcd as it is.

use std::ops::{Add, Div, Mul, Sub};

/// Enough lanes that the divisions overlap, and so few that they seldom wait for a slow one.
pub(super) const LANES: usize = 32;

/// A float that holds integers. The shorter one is over twice as quick.
pub(super) trait Lane:
    Copy + PartialEq + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// Numerators and denominators must have at most so many bits.
    const MOST_BITS: u32;
    const ZERO: Self;
    /// The least float without bits for a fraction. Adding it rounds a smaller one, and leaves that in
    /// the low bits. Unlike `round` and `as`, this is vector code on every processor.
    const NO_FRACTION: Self;
    fn of(integer: u64) -> Self;
    fn integer(self) -> u64;
    fn abs(self) -> Self;
}

macro_rules! lane {
    ($float:ty, $bits:ty) => {
        impl Lane for $float {
            const MOST_BITS: u32 = <$float>::MANTISSA_DIGITS - 1;
            const ZERO: Self = 0.0;
            const NO_FRACTION: Self = (1u64 << Self::MOST_BITS) as $float;

            #[inline(always)]
            fn of(integer: u64) -> Self {
                <$float>::from_bits(Self::NO_FRACTION.to_bits() | integer as $bits)
                    - Self::NO_FRACTION
            }
            #[inline(always)]
            fn integer(self) -> u64 {
                u64::from((self + Self::NO_FRACTION).to_bits() ^ Self::NO_FRACTION.to_bits())
            }
            #[inline(always)]
            fn abs(self) -> Self {
                <$float>::abs(self)
            }
        }
    };
}
lane!(f32, u32);
lane!(f64, u64);

/// Divides each pair by its gcd. Compiled once for each instruction set, the loops become vector code.
#[inline(always)]
pub(super) fn cancel<L: Lane>(numerators: &mut [L; LANES], denominators: &mut [L; LANES]) {
    let mut gcds = *numerators;
    let mut rests = *denominators;
    loop {
        let mut is_busy = false;
        for (gcd, rest) in gcds.iter_mut().zip(&mut rests) {
            let a = *gcd;
            let b = *rest;
            let multiple = a / b + L::NO_FRACTION - L::NO_FRACTION;
            let remainder = (a - multiple * b).abs();
            (*gcd, *rest) = if b == L::ZERO { (a, L::ZERO) } else { (b, remainder) };
            is_busy |= *rest != L::ZERO;
        }
        if !is_busy {
            break;
        }
    }
    for lane in 0..LANES {
        numerators[lane] = numerators[lane] / gcds[lane];
        denominators[lane] = denominators[lane] / gcds[lane];
    }
}
