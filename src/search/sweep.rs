//! Which targets of a range a hand reaches: its last step, marked and not stored.

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

use super::fraction::Fraction;
use super::integer::Integer;
use super::magnitude::Magnitude;
use super::table::Table;
use super::value::{Signs, Value, combine};
use crate::number::Number;
use crate::rules::Steps;

/// A flag for each target of a range.
pub(crate) struct Hits {
    low: i64,
    /// One more flag takes all the misses, so that marking needs no branch.
    flags: Vec<bool>,
}

impl Hits {
    pub fn new(targets: &RangeInclusive<i64>) -> Hits {
        let count = targets.end().abs_diff(*targets.start()) as usize + 1;
        Hits { low: *targets.start(), flags: vec![false; count + 1] }
    }

    pub fn flags(&mut self) -> &mut [bool] {
        let count = self.flags.len() - 1;
        &mut self.flags[..count]
    }

    /// Marks the values of a table.
    pub fn mark_table<M: Sweep>(&mut self, table: &Table<M>) {
        table.iter().for_each(|value| self.mark(&value));
    }

    #[inline(always)]
    fn mark<M: Sweep>(&mut self, value: &Value<M>) {
        let Some(magnitude) = value.magnitude.to_u64() else { return };
        let misses = self.flags.len() - 1;
        let mut mark = |number: i128| {
            let place = usize::try_from(number - i128::from(self.low)).unwrap_or(misses);
            self.flags[place.min(misses)] = true;
        };
        if value.signs.meets(Signs::PLUS) {
            mark(magnitude.into());
        }
        if value.signs.meets(Signs::MINUS) {
            mark(-i128::from(magnitude));
        }
    }

    fn mark_steps<M: Sweep>(&mut self, few: &Table<M>, many: &Table<M>, steps: Steps) {
        for a in few.iter() {
            for b in many.iter() {
                combine(
                    &a,
                    &b,
                    false,
                    #[inline(always)]
                    |result| {
                        if let Some(result) = result.allowed(steps) {
                            self.mark(&result);
                        }
                    },
                );
            }
        }
    }
}

/// A magnitude whose last step can be swept over a range of targets, without a table for it.
pub(crate) trait Sweep: Magnitude {
    /// The magnitude, if it is an integer that fits.
    fn to_u64(&self) -> Option<u64>;

    /// Marks all that one step makes of two tables.
    fn sweep(hits: &mut Hits, few: &Table<Self>, many: &Table<Self>, steps: Steps) {
        hits.mark_steps(few, many, steps);
    }
}

impl Sweep for Number {
    fn to_u64(&self) -> Option<u64> {
        self.negated().to_i64().map(i64::unsigned_abs)
    }
}

impl Sweep for Fraction {
    #[inline(always)]
    fn to_u64(&self) -> Option<u64> {
        self.whole()
    }
}

impl Sweep for Integer {
    #[inline(always)]
    fn to_u64(&self) -> Option<u64> {
        Some(self.0)
    }

    /// Countdown's case, where signs and zero play no part, has a loop without a division.
    fn sweep(hits: &mut Hits, few: &Table<Self>, many: &Table<Self>, steps: Steps) {
        // Under these rules only a card can be zero or negative, and its table has just that.
        let is_positive = |table: &Table<Self>| {
            table.signs().first().is_none_or(|&signs| !signs.meets(Signs::MINUS))
        };
        if steps != Steps::Natural || hits.low < 1 || !is_positive(few) || !is_positive(many) {
            return hits.mark_steps(few, many, steps);
        }
        let (low, flags) = (hits.low as u64, hits.flags.as_mut_slice());
        let misses = flags.len() as u64 - 1;
        let mut mark = |value: u64| {
            let place = value.wrapping_sub(low);
            flags[select_unpredictable(place < misses, place, misses) as usize] = true;
        };
        for &Integer(a) in few.magnitudes() {
            let divisor = Divisor::new(a);
            for &Integer(b) in many.magnitudes() {
                mark(a + b);
                mark(a.abs_diff(b));
                mark(a * b);
                mark(divisor.quotient_or_zero(b));
            }
            // Beyond this `b`, the quotient `a / b` is below every target.
            let largest = a / low;
            if largest > 0 {
                let divisors = many.magnitudes().iter().filter(|b| b.0 <= largest && a % b.0 == 0);
                divisors.for_each(|b| mark(a / b.0));
            }
        }
    }
}

/// Exact division by one multiplication, with the inverse of the divisor's odd part modulo 2^64.
struct Divisor {
    inverse: u64,
    twos: u32,
    largest_quotient: u64,
}

impl Divisor {
    fn new(divisor: u64) -> Divisor {
        let twos = divisor.trailing_zeros();
        let odd = divisor >> twos;
        // Newton's method doubles the correct low bits each round, from three.
        let refine = |x: u64, _| x.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(x)));
        Divisor { inverse: (0..5).fold(odd, refine), twos, largest_quotient: u64::MAX / divisor }
    }

    /// Multiples map onto the quotients, so every other number maps above them.
    #[inline(always)]
    fn quotient_or_zero(&self, dividend: u64) -> u64 {
        let image = dividend.wrapping_mul(self.inverse).rotate_right(self.twos);
        select_unpredictable(image <= self.largest_quotient, image, 0)
    }
}
