//! Puts many fractions in lowest terms at once, by Euclid's algorithm in vector lanes.
//!
//! Vector units divide only floats. Here the floats hold integers below 2^51, whose products and
//! differences are exact. A rounded quotient only chooses the multiple to take off, and every
//! multiple leaves the gcd as it is.

use crate::tables::nearest_integer;

/// Enough lanes that the divisions overlap, and so few that they seldom wait for a slow one.
pub(super) const LANES: usize = 32;
/// Numerators and denominators must have at most so many bits.
pub(super) const MOST_BITS: u32 = 50;

/// Divides each pair by its gcd. Compiled once for each instruction set, the loops become vector code.
#[inline(always)]
pub(super) fn cancel(numerators: &mut [f64; LANES], denominators: &mut [f64; LANES]) {
    let mut gcds = *numerators;
    let mut rests = *denominators;
    loop {
        let mut is_busy = false;
        for (gcd, rest) in gcds.iter_mut().zip(&mut rests) {
            let a = *gcd;
            let b = *rest;
            let remainder = (a - nearest_integer(a / b) * b).abs();
            (*gcd, *rest) = if b == 0.0 { (a, 0.0) } else { (b, remainder) };
            is_busy |= *rest != 0.0;
        }
        if !is_busy {
            break;
        }
    }
    for lane in 0..LANES {
        numerators[lane] /= gcds[lane];
        denominators[lane] /= gcds[lane];
    }
}
