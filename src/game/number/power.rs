//! Powers, and the roots and logarithms that undo them.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::{Domain, Number};
use crate::game::Op;

impl Number {
    /// The most digits that the numerator or denominator of a power may have, unless
    /// [`Rules::with_max_digits`](crate::Rules::with_max_digits) says otherwise.
    pub const MAX_POWER_DIGITS: usize = Domain::USUAL.digits as usize;

    /// `None` unless the exponent is an integer, and the result is defined and short enough.
    pub(crate) fn power(&self, exponent: &Number, domain: Domain) -> Option<Number> {
        if !exponent.is_integer() {
            return None;
        }
        match self.words() {
            Some((0, _)) if exponent.is_zero() => {
                return domain.has_zero_power.then_some(Number::ONE);
            }
            Some((0, _)) => return (*exponent > Number::ZERO).then_some(Number::ZERO),
            Some((-1, 1)) if exponent.is_odd() => return Some(self.clone()),
            Some((1 | -1, 1)) => return Some(Number::ONE),
            _ => {}
        }
        let times = small(exponent)? as usize;
        // The size is checked first, so that a tower such as 9 ^ 9 ^ 9 costs nothing.
        if (self.longer_bits() - 1) * times >= domain.bits() {
            return None;
        }
        let base = if exponent.is_negative() { self.inverse()? } else { self.clone() };
        Some(base.raised(times)).filter(|power| domain.holds(power))
    }

    /// The only magnitude whose power may be this one. Both must be other than 0, 1 and -1.
    pub(crate) fn root(&self, exponent: &Number) -> Option<Number> {
        let root = self.abs().exact_root(small(exponent).filter(|&times| times > 0)? as usize)?;
        if exponent.is_negative() { root.inverse() } else { Some(root) }
    }

    /// The root of the magnitude, with this number's sign, if it is rational.
    pub(crate) fn exact_root(&self, degree: usize) -> Option<Number> {
        if degree == 1 || self.longer_bits() == 1 {
            return Some(self.clone());
        } else if self.longer_bits() <= degree || self.twos() % degree as i64 != 0 {
            return None;
        } else if let Some((p, q)) = self.words().filter(|_| degree == 2) {
            let exact = |part: i64| Some(part.isqrt()).filter(|root| root * root == part);
            return Number::of_words((exact(p.abs())? * p.signum(), exact(q)?));
        }
        let exact =
            |part: &UBig| Some(part.nth_root(degree)).filter(|root| root.pow(degree) == *part);
        self.with_big(|big| {
            let q = exact(big.denominator())?;
            let p = exact(&big.numerator().unsigned_abs())?;
            Some(Number::from_big(RBig::from_parts(big.sign() * p, q)))
        })
    }

    /// A power of any length.
    pub(super) fn raised(&self, times: usize) -> Number {
        let in_words = self.words().zip(u32::try_from(times).ok()).and_then(|((p, q), times)| {
            Number::of_words((p.checked_pow(times)?, q.checked_pow(times)?))
        });
        in_words.unwrap_or_else(|| Number::from_big(self.with_big(|big| big.pow(times as _))))
    }

    /// The bits of the numerator or the denominator, whichever has more.
    #[inline]
    pub(crate) fn longer_bits(&self) -> usize {
        match self.words() {
            Some((p, q)) => (p.unsigned_abs() | q.unsigned_abs()).bit_len(),
            None => self.with_big(|big| big.numerator().bit_len().max(big.denominator().bit_len())),
        }
    }

    /// Each base and exponent whose power is this number, apart from the exponents 1 and -1. There
    /// are none for 0, 1 and -1.
    pub(crate) fn as_powers(&self, domain: Domain) -> impl Iterator<Item = (Number, Number)> {
        /// The squares of 2, 3, 5, 7, 11 and 13, multiplied.
        const SQUARES: u32 = 30_030 * 30_030;
        // In a power, no prime is a factor just once. That turns away nine numbers in ten.
        let has_a_lone_prime = |rest: u32| {
            [2, 3, 5, 7, 11, 13]
                .iter()
                .any(|p| rest.is_multiple_of(*p) && !rest.is_multiple_of(p * p))
        };
        let (above, below) = self.remainders(SQUARES);
        let is_hopeless = self.is_zero()
            || !domain.holds(self)
            || has_a_lone_prime(above)
            || has_a_lone_prime(below);
        let most = if is_hopeless { 0 } else { self.longer_bits() - 1 };
        let twos = if most > 0 { self.twos().unsigned_abs() as usize } else { 0 };
        let exponents = (2..=most).filter(move |&times| twos.is_multiple_of(times));
        let roots =
            exponents.map(Number::from).filter_map(|times| Some((self.root(&times)?, times)));
        let both_ways =
            roots.flat_map(|(root, times)| [(root.inverse(), -&times), (Some(root), times)]);
        let signed = both_ways.filter_map(|(base, exponent)| Some((base?, exponent)));
        let signed =
            signed.flat_map(|(base, exponent)| [(-&base, exponent.clone()), (base, exponent)]);
        signed.filter(move |(base, exponent)| base.power(exponent, domain).as_ref() == Some(self))
    }

    /// How often 2 is a factor of the numerator, less how often it is one of the denominator.
    pub(super) fn twos(&self) -> i64 {
        match self.words() {
            Some((0, _)) => 0,
            Some((p, q)) => i64::from(p.trailing_zeros()) - i64::from(q.trailing_zeros()),
            None => self.with_big(|big| {
                let twos = |zeros: Option<usize>| zeros.unwrap_or(0) as i64;
                twos(big.numerator().trailing_zeros()) - twos(big.denominator().trailing_zeros())
            }),
        }
    }

    /// Whether this integer can be the exponent of a base other than 0, 1 and -1.
    pub(crate) fn is_small_exponent(&self, domain: Domain) -> bool {
        small(self).is_some_and(|times| (times as usize) < domain.bits())
    }

    /// The only magnitude of an exponent that may raise `base` to this. `None` for 0, 1 and -1,
    /// whose powers say nothing about the exponent.
    pub(crate) fn logarithm(&self, base: &Number) -> Option<Number> {
        let base = Some(base.longer_part()).filter(|base| !base.is_one())?;
        Some(self.longer_part().ilog(&base).into())
    }

    pub(crate) fn is_odd(&self) -> bool {
        self.is_integer() && self.remainders(2).0 == 1
    }

    fn inverse(&self) -> Option<Number> {
        Number::ONE.apply(Op::Div, self)
    }

    /// The larger of `|numerator|` and the denominator. That of a power is a power of it.
    pub(super) fn longer_part(&self) -> UBig {
        match self.words() {
            Some((p, q)) => p.unsigned_abs().max(q.unsigned_abs()).into(),
            None => {
                self.with_big(|big| big.numerator().unsigned_abs().max(big.denominator().clone()))
            }
        }
    }
}

/// The magnitude of an integer exponent, unless it is too large for any base but 0, 1 and -1.
fn small(exponent: &Number) -> Option<u32> {
    const MOST: u64 = Domain::WIDEST.bits() as u64;
    exponent
        .to_i64()
        .map(i64::unsigned_abs)
        .filter(|&times| times <= MOST)
        .map(|times| times as u32)
}
