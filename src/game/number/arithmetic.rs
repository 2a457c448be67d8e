//! The operations on numbers.

use std::num::NonZeroI64;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use dashu_ratio::RBig;

use super::{Domain, Number, Repr, UNIT};
use crate::game::Op;

impl Number {
    /// `self op right`, or `None` for a division by zero or a power that [`Op::Pow`] rules out.
    pub fn apply(&self, op: Op, right: &Number) -> Option<Number> {
        self.apply_within(op, right, Domain::USUAL)
    }

    pub(crate) fn apply_within(&self, op: Op, right: &Number, domain: Domain) -> Option<Number> {
        self.apply_inlined(op, right, domain)
    }

    /// [`apply`](Number::apply) for the inner loops of the plain `fork` and the enumerator. Anywhere
    /// else, a copy of the arithmetic would only lengthen the build.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn apply_inlined(&self, op: Op, right: &Number, domain: Domain) -> Option<Number> {
        match op {
            Op::Add => Some(self.combined(right, sum, |a, b| a + b)),
            Op::Sub => Some(self.combined(right, difference, |a, b| a - b)),
            Op::Mul => Some(self.combined(right, product, |a, b| a * b)),
            Op::Div if right.is_zero() => None,
            Op::Div => Some(self.combined(right, quotient, |a, b| a / b)),
            Op::Pow => self.power(right, domain),
        }
    }

    /// The absolute value.
    #[must_use]
    pub fn abs(&self) -> Number {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// `|self - other|`
    #[must_use]
    pub fn distance(&self, other: &Number) -> Number {
        (self - other).abs()
    }

    /// Whether `|self| <= most`.
    #[inline]
    pub(crate) fn is_within(&self, most: u64) -> bool {
        match self.words() {
            Some((p, q)) => u128::from(p.unsigned_abs()) <= u128::from(most) * q as u128,
            None => self.abs() <= most.into(),
        }
    }

    /// Whether `self op right` is `result`. In machine words this needs no gcd.
    #[inline]
    pub(crate) fn makes(&self, op: Op, right: &Number, result: &Number, domain: Domain) -> bool {
        /// A product of three such heights fits a word.
        const SHORT: u64 = 1 << 20;
        let short = |n: &Number| n.words().filter(|_| n.height() < SHORT);
        let (Some((p, q)), Some((r, s)), Some((t, u))) = (short(self), short(right), short(result))
        else {
            return self.apply_within(op, right, domain).as_ref() == Some(result);
        };
        match op {
            Op::Add => (p * s + r * q) * u == t * q * s,
            Op::Sub => (p * s - r * q) * u == t * q * s,
            Op::Mul => p * r * u == t * q * s,
            Op::Div => r != 0 && p * s * u == t * q * r,
            Op::Pow => self.power(right, domain).as_ref() == Some(result),
        }
    }

    /// Computes in machine words, or with big integers if those do not hold the result.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn combined(
        &self,
        right: &Number,
        in_words: fn(Words, Words) -> Option<Words>,
        in_big: fn(&RBig, &RBig) -> RBig,
    ) -> Number {
        let result = match (self.words(), right.words()) {
            (Some(a), Some(b)) => in_words(a, b),
            _ => None,
        };
        match result {
            Some((p, q)) if p != i64::MIN => {
                Number(Repr::Small(p, NonZeroI64::new(q).unwrap_or(UNIT)))
            }
            // Taking the result apart keeps the usual case in registers.
            _ => match self.combined_big(right, in_big).0 {
                Repr::Small(p, q) => Number(Repr::Small(p, q)),
                Repr::Big(big) => Number(Repr::Big(big)),
            },
        }
    }

    #[inline(never)]
    fn combined_big(&self, right: &Number, operation: fn(&RBig, &RBig) -> RBig) -> Number {
        Number::from_big(self.with_big(|a| right.with_big(|b| operation(a, b))))
    }
}

/// A numerator and a positive denominator, in lowest terms.
type Words = (i64, i64);

// Both operands are in lowest terms, so common factors can be cancelled before multiplying (Knuth,
// TAOCP 4.5.1). Those gcds are of smaller numbers than the result's, and an integer needs none.

#[inline(always)]
fn sum((p, q): Words, (r, s): Words) -> Option<Words> {
    let (rest_of_q, other, common) = cancelled(q, s);
    let top = p.checked_mul(other)?.checked_add(r.checked_mul(rest_of_q)?)?;
    let (top, common, _) = cancelled(top, common);
    Some((top, rest_of_q.checked_mul(other)?.checked_mul(common)?))
}

#[inline(always)]
fn difference(a: Words, (r, s): Words) -> Option<Words> {
    sum(a, (-r, s))
}

#[inline(always)]
fn product((p, q): Words, (r, s): Words) -> Option<Words> {
    let (p, s, _) = cancelled(p, s);
    let (r, q, _) = cancelled(r, q);
    Some((p.checked_mul(r)?, q.checked_mul(s)?))
}

#[inline(always)]
fn quotient(a: Words, (r, s): Words) -> Option<Words> {
    product(a, (s * r.signum(), r.abs()))
}

/// Two integers divided by their gcd, and that gcd. The second must be positive.
#[inline(always)]
fn cancelled(a: i64, b: i64) -> (i64, i64, i64) {
    let common = gcd(a.unsigned_abs(), b.unsigned_abs()) as i64;
    if common == 1 { (a, b, 1) } else { (a / common, b / common, common) }
}

/// Euclid's. One number is usually small, and then a division or two beat the binary method.
#[inline(always)]
fn gcd(a: u64, b: u64) -> u64 {
    let (mut a, mut b) = (a.max(b), a.min(b));
    while b > 1 {
        (a, b) = (b, a % b);
    }
    if b == 1 { 1 } else { a }
}

/// Implements an operator for every mix of owned and borrowed operands.
macro_rules! operator {
    ($trait:ident, $method:ident, $in_words:expr) => {
        impl $trait<&Number> for &Number {
            type Output = Number;

            fn $method(self, right: &Number) -> Number {
                self.combined(right, $in_words, |a, b| a.$method(b))
            }
        }
        operator!($trait, $method: Number, Number; Number, &Number; &Number, Number);
    };
    ($trait:ident, $method:ident: $($left:ty, $right:ty);+) => {$(
        impl $trait<$right> for $left {
            type Output = Number;

            #[inline]
            fn $method(self, right: $right) -> Number {
                <&Number as $trait<&Number>>::$method(&self, &right)
            }
        }
    )+};
}

operator!(Add, add, sum);
operator!(Sub, sub, difference);
operator!(Mul, mul, product);

impl Neg for &Number {
    type Output = Number;

    #[inline]
    fn neg(self) -> Number {
        match &self.0 {
            Repr::Small(p, q) => Number(Repr::Small(-p, *q)),
            Repr::Big(big) => Number(Repr::Big(Arc::new(-big.as_ref()))),
        }
    }
}

impl Neg for Number {
    type Output = Number;

    #[inline]
    fn neg(self) -> Number {
        -&self
    }
}
