//! Fractions in machine words, never reduced, because a gcd costs more than the rest of a step.

use std::cmp::Ordering;

use fearless_simd::{Level, dispatch};
use ordered_float::OrderedFloat;

use super::gcd::{self, LANES, Lane};
use super::{Magnitude, mix};
use crate::game::Number;
use crate::tables::Signs;

/// `p / q`. Half words halve the memory of the largest tables, where the cards allow them.
#[derive(Clone, Copy)]
pub(crate) struct Fraction<W = u64> {
    p: W,
    q: W,
}

pub(crate) trait Word: Copy + Into<u64> + TryFrom<u64> + Send + Sync + 'static {
    /// Keeps the low bits. The height bound shows that there are no others.
    fn low(word: u64) -> Self;
}

impl Word for u64 {
    #[inline(always)]
    fn low(word: u64) -> u64 {
        word
    }
}

impl Word for u32 {
    #[inline(always)]
    fn low(word: u64) -> u32 {
        debug_assert!(word <= u32::MAX.into());
        word as u32
    }
}

impl<W: Word> Fraction<W> {
    #[inline(always)]
    fn new(p: u64, q: u64) -> Self {
        Fraction { p: W::low(p), q: W::low(q) }
    }

    #[inline(always)]
    fn parts(&self) -> (u64, u64) {
        (self.p.into(), self.q.into())
    }

    #[inline(always)]
    fn reduce_batch(batch: &mut [Self; LANES]) {
        let bits = batch.iter().map(Fraction::parts).fold(0, |bits, (p, q)| bits | p | q);
        if bits >> f32::MOST_BITS == 0 {
            Fraction::reduce_in_lanes::<f32>(batch);
        } else if bits >> f64::MOST_BITS == 0 {
            Fraction::reduce_in_lanes::<f64>(batch);
        } else {
            batch.iter_mut().for_each(|fraction| *fraction = fraction.reduced());
        }
    }

    #[inline(always)]
    fn reduce_in_lanes<L: Lane>(batch: &mut [Self; LANES]) {
        let mut numerators = [L::ZERO; LANES];
        let mut denominators = [L::ZERO; LANES];
        for lane in 0..LANES {
            numerators[lane] = L::of(batch[lane].p.into());
            denominators[lane] = L::of(batch[lane].q.into());
        }
        gcd::cancel(&mut numerators, &mut denominators);
        for lane in 0..LANES {
            batch[lane] = Fraction::new(numerators[lane].integer(), denominators[lane].integer());
        }
    }

    /// Both numerators over the common denominator, wide enough for any two fractions.
    #[inline(always)]
    fn crossed(&self, other: &Self) -> (u128, u128) {
        let (p, q) = self.parts();
        let (r, s) = other.parts();
        (u128::from(p) * u128::from(s), u128::from(r) * u128::from(q))
    }
}

/// The correctly rounded quotient of two words that are too long to be floats themselves.
#[cold]
fn long_quotient(p: u64, q: u64) -> f64 {
    let shift = u128::from(p | 1).leading_zeros();
    let p = u128::from(p) << shift;
    let q = u128::from(q);
    // The lowest bit stands for the remainder, so that a near tie is not taken for a tie.
    let scaled = (p / q) | u128::from(p % q != 0);
    scaled as f64 / (1u128 << shift) as f64
}

impl<W: Word> Magnitude for Fraction<W> {
    #[inline]
    fn of(number: &Number) -> Option<Self> {
        let (p, q) = number.words()?;
        Fraction::of_words((p.unsigned_abs(), q.unsigned_abs()))
    }
    #[inline(always)]
    fn words(&self) -> Option<(u64, u64)> {
        Some(self.parts())
    }
    #[inline(always)]
    fn of_words((p, q): (u64, u64)) -> Option<Self> {
        Some(Fraction { p: W::try_from(p).ok()?, q: W::try_from(q).ok()? })
    }
    fn to_number(&self) -> Number {
        let (p, q) = self.parts();
        Number::ratio(p.into(), q.into())
    }
    fn reduced(&self) -> Self {
        Fraction::of(&self.to_number()).unwrap_or(*self)
    }
    fn reduce_all(fractions: &mut [Self]) {
        let reduce = |batches: &mut [[Self; LANES]]| {
            dispatch!(Level::new(), _ => for batch in batches {
                Fraction::reduce_batch(batch);
            })
        };
        let (batches, rest) = fractions.as_chunks_mut();
        reduce(batches);
        let mut padded = [[Fraction::new(1, 1); LANES]];
        padded[0][..rest.len()].copy_from_slice(rest);
        reduce(&mut padded);
        rest.copy_from_slice(&padded[0][..rest.len()]);
    }
    #[inline(always)]
    fn as_reduced(&self, sign: Signs) -> Number {
        let (p, q) = self.parts();
        let p = if sign == Signs::PLUS { p as i64 } else { -(p as i64) };
        Number::of_words((p, q as i64)).expect("the height bound fits a signed word")
    }
    /// Correct rounding gives equal fractions the same key, reduced or not.
    #[inline(always)]
    fn key(&self) -> OrderedFloat<f64> {
        let (p, q) = self.parts();
        let are_floats = (p | q) >> f64::MANTISSA_DIGITS == 0;
        OrderedFloat(if are_floats {
            p as i64 as f64 / q as i64 as f64
        } else {
            long_quotient(p, q)
        })
    }
    #[inline(always)]
    fn hash(&self) -> u64 {
        mix(self.key().to_bits())
    }
    #[inline]
    fn is_zero(&self) -> bool {
        self.p.into() == 0
    }
    #[inline]
    fn is_integer(&self) -> bool {
        self.to_u64().is_some()
    }
    #[inline(always)]
    fn to_u64(&self) -> Option<u64> {
        let (p, q) = self.parts();
        let quotient = p / q;
        (quotient * q == p).then_some(quotient)
    }
    #[inline]
    fn plus(&self, other: &Self) -> Self {
        let (p, q) = self.parts();
        let (r, s) = other.parts();
        Fraction::new(p * s + r * q, q * s)
    }
    #[inline]
    fn gap(&self, other: &Self) -> (Self, Ordering) {
        let (p, q) = self.parts();
        let (r, s) = other.parts();
        (Fraction::new((p * s).abs_diff(r * q), q * s), (p * s).cmp(&(r * q)))
    }
    #[inline]
    fn times(&self, other: &Self) -> Self {
        let (p, q) = self.parts();
        let (r, s) = other.parts();
        Fraction::new(p * r, q * s)
    }
    #[inline]
    fn over(&self, other: &Self) -> Option<Self> {
        (!other.is_zero()).then(|| self.over_nonzero(other))
    }
    #[inline]
    fn over_nonzero(&self, other: &Self) -> Self {
        let (p, q) = self.parts();
        let (r, s) = other.parts();
        Fraction::new(p * s, q * r)
    }
    #[inline]
    fn remainders(&self, modulus: u32) -> (u32, u32) {
        let (p, q) = self.parts();
        let modulus = u64::from(modulus);
        let rest = |part: u64| if part < modulus { part } else { part % modulus };
        (rest(p) as u32, rest(q) as u32)
    }
}

impl<W: Word> Ord for Fraction<W> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        let (mine, theirs) = self.crossed(other);
        mine.cmp(&theirs)
    }
}

impl<W: Word> PartialOrd for Fraction<W> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<W: Word> PartialEq for Fraction<W> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<W: Word> Eq for Fraction<W> {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn lanes_reduce_as_a_gcd_does_at_every_length() {
        let mut random = Random::new(2, 0);
        for bits in 2..62 {
            let mut fraction = |_| {
                let common = 1 + random.below(1 << (bits / 2));
                let mut part = || random.below((1 << bits) / common);
                Fraction { p: part() * common, q: part().max(1) * common }
            };
            let mut fractions: Vec<Fraction> = (0..1000).map(&mut fraction).collect();
            let expected: Vec<_> =
                fractions.iter().map(|fraction| fraction.reduced().parts()).collect();
            Fraction::reduce_all(&mut fractions);
            assert!(fractions.iter().map(Fraction::parts).eq(expected), "{bits} bits");
        }
    }

    #[test]
    fn a_key_is_the_correctly_rounded_quotient_at_every_length() {
        let mut random = Random::new(1, 0);
        for _ in 0..20_000 {
            let mut word = || (random.below(1 << 63) >> random.below(40)) + 1;
            let fraction = Fraction { p: word() - 1, q: word() };
            assert_eq!(fraction.key().0, fraction.to_number().to_f64());
        }
    }
}
