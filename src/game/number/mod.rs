//! Exact rational numbers of any size.

mod arithmetic;
mod convert;
mod domain;
mod power;
mod surd;
mod text;

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::num::NonZeroI64;
use std::sync::Arc;

use dashu_base::{BitTest, Gcd, Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
pub(crate) use domain::Domain;
pub use surd::Surd;
pub(crate) use text::half_width;

use crate::error::{Error, bad_input};
use crate::game::Op;

/// An exact rational number, always in lowest terms.
///
/// It converts from every integer type, and parses from `7`, `-3`, `3/4`, `0.25`, `1e3` and the
/// cards `A J Q K`. It has `+`, `-` and `*`; division can fail, so it goes through
/// [`apply`](Number::apply) or [`fraction`](Number::fraction).
///
/// ```
/// use make24::{Number, Op};
///
/// let sum = "0.1".parse::<Number>()? + Number::fraction(1, 5)?;
/// assert_eq!(sum.to_string(), "3/10");
/// assert_eq!(sum.apply(Op::Div, &0.into()), None);
/// assert_eq!(i32::try_from(-sum * Number::from(10))?, -3);
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Eq)]
pub struct Number(Repr);

/// Each value has one form, so equal values are equal forms: `Big` only if `Small` cannot hold it.
#[derive(Clone, PartialEq, Eq)]
enum Repr {
    /// The numerator is never `i64::MIN`, so it can be negated; the denominator is positive.
    Small(i64, NonZeroI64),
    Big(Arc<RBig>),
}

const UNIT: NonZeroI64 = NonZeroI64::new(1).unwrap();

impl Number {
    /// The most digits that the numerator or denominator of a card or a target may have.
    pub const MAX_DIGITS: usize = 1000;

    pub(crate) const ZERO: Number = Number(Repr::Small(0, UNIT));
    pub(crate) const ONE: Number = Number(Repr::Small(1, UNIT));
    /// 0, 1 and -1, which are their own powers, or each other's.
    pub(crate) const UNITS: [Number; 3] =
        [Number::ZERO, Number::ONE, Number(Repr::Small(-1, UNIT))];

    /// `numerator / denominator` in lowest terms.
    ///
    /// # Errors
    /// [`Error::Input`] if the denominator is zero.
    pub fn fraction(
        numerator: impl Into<Number>,
        denominator: impl Into<Number>,
    ) -> Result<Number, Error> {
        let quotient = numerator.into().apply(Op::Div, &denominator.into());
        quotient.ok_or_else(|| bad_input!("a fraction cannot have the denominator 0"))
    }

    /// Whether the denominator is 1.
    #[inline]
    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Repr::Small(_, denominator) => *denominator == UNIT,
            Repr::Big(big) => big.denominator().is_one(),
        }
    }

    /// The number as an `i64`, if it is an integer that fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match &self.0 {
            _ if !self.is_integer() => None,
            Repr::Small(numerator, _) => Some(*numerator),
            Repr::Big(big) => big.numerator().try_into().ok(),
        }
    }

    /// The nearest `f64`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn to_f64(&self) -> f64 {
        match self.words() {
            Some((p, q)) if p.abs().max(q) < 1 << f64::MANTISSA_DIGITS => p as f64 / q as f64,
            _ => self.long_to_f64(),
        }
    }

    /// The numerator, which carries the sign.
    #[inline]
    pub fn numerator(&self) -> Number {
        match &self.0 {
            Repr::Small(numerator, _) => Number(Repr::Small(*numerator, UNIT)),
            Repr::Big(big) => Number::from_big(big.numerator().clone().into()),
        }
    }

    /// The denominator, which is positive.
    #[inline]
    pub fn denominator(&self) -> Number {
        match &self.0 {
            Repr::Small(_, denominator) => Number(Repr::Small(denominator.get(), UNIT)),
            Repr::Big(big) => Number::from_big(big.denominator().clone().into()),
        }
    }

    /// The largest integer that is not above this number.
    pub(crate) fn floor(&self) -> Number {
        match self.words() {
            Some((p, q)) => p.div_euclid(q).into(),
            None => self.with_big(|big| Number::from_big(big.floor().into())),
        }
    }

    /// `numerator / denominator` in lowest terms. The denominator must be positive.
    #[inline]
    pub(crate) fn ratio(numerator: i128, denominator: i128) -> Number {
        let word = |wide: i128| i64::try_from(wide).ok().filter(|&word| word != i64::MIN);
        match (word(numerator), word(denominator).and_then(NonZeroI64::new)) {
            (Some(p), Some(UNIT)) => Number(Repr::Small(p, UNIT)),
            (Some(p), Some(q)) => {
                let common = p.unsigned_abs().gcd(q.get().unsigned_abs()) as i64;
                Number(Repr::Small(p / common, NonZeroI64::new(q.get() / common).unwrap_or(UNIT)))
            }
            _ => Number::wide_ratio(numerator, denominator),
        }
    }

    /// A fraction that is in lowest terms already, with a positive denominator.
    #[inline]
    pub(crate) fn of_words((p, q): (i64, i64)) -> Option<Number> {
        Some(Number(Repr::Small(p, NonZeroI64::new(q)?))).filter(|_| p != i64::MIN)
    }

    /// The numerator and denominator, if both fit a machine word.
    #[inline]
    pub(crate) fn words(&self) -> Option<(i64, i64)> {
        match self.0 {
            Repr::Small(numerator, denominator) => Some((numerator, denominator.get())),
            Repr::Big(_) => None,
        }
    }

    /// `|numerator| + denominator`, or `u64::MAX` if that is more. The height of any result is at
    /// most the product of its operands' heights, even when nothing is reduced.
    #[inline]
    pub(crate) fn height(&self) -> u64 {
        self.words().map_or(u64::MAX, |(p, q)| p.unsigned_abs() + q.unsigned_abs())
    }

    /// A bound on the height of anything made from these numbers, or `u64::MAX`.
    #[inline]
    pub(crate) fn height_bound<'n>(numbers: impl IntoIterator<Item = &'n Number>) -> u64 {
        numbers.into_iter().map(Number::height).fold(1, u64::saturating_mul)
    }

    /// The bits in the numerator and denominator together.
    pub(crate) fn bits(&self) -> usize {
        match &self.0 {
            Repr::Small(p, q) => p.unsigned_abs().bit_len() + q.get().unsigned_abs().bit_len(),
            Repr::Big(big) => big.numerator().bit_len() + big.denominator().bit_len(),
        }
    }

    /// What the number takes on the heap, the allocator's share included.
    #[inline]
    pub(crate) fn heap_bytes(&self) -> usize {
        // Two words are held inline; longer integers get an eighth more room than they need.
        const BLOCK_OVERHEAD: usize = 40;
        const SHARED_HEADER: usize = 80;
        let digits = |bits: usize| if bits > 128 { bits / 7 + BLOCK_OVERHEAD } else { 0 };
        match &self.0 {
            Repr::Small(..) => 0,
            Repr::Big(big) => {
                SHARED_HEADER
                    + digits(big.numerator().bit_len())
                    + digits(big.denominator().bit_len())
            }
        }
    }

    /// The remainders of `|numerator|` and of the denominator.
    pub(crate) fn remainders(&self, modulus: u32) -> (u32, u32) {
        let rest = |word: i64| (word.unsigned_abs() % u64::from(modulus)) as u32;
        match &self.0 {
            Repr::Small(p, q) => (rest(*p), rest(q.get())),
            Repr::Big(big) => {
                (big.numerator().unsigned_abs() % modulus, big.denominator() % modulus)
            }
        }
    }

    /// The same for a modulus of one word.
    pub(crate) fn wide_remainders(&self, modulus: u64) -> (u64, u64) {
        match &self.0 {
            Repr::Small(p, q) => (p.unsigned_abs() % modulus, q.get().unsigned_abs() % modulus),
            Repr::Big(big) => {
                (big.numerator().unsigned_abs() % modulus, big.denominator() % modulus)
            }
        }
    }

    /// The binary logarithms of `|numerator|` and the denominator, the greater first. That of 0 is 0.
    pub(crate) fn logarithms(&self) -> [f64; 2] {
        let of_word = |word: u64| if word > 1 { libm::log2(word as f64) } else { 0.0 };
        let of_big = |big: &UBig| {
            let dropped = big.bit_len().saturating_sub(u64::BITS as usize);
            dropped as f64 + of_word((big >> dropped).try_into().unwrap_or(u64::MAX))
        };
        let (p, q) = match &self.0 {
            Repr::Small(p, q) => (of_word(p.unsigned_abs()), of_word(q.get().unsigned_abs())),
            Repr::Big(big) => (of_big(&big.numerator().unsigned_abs()), of_big(big.denominator())),
        };
        [p.max(q), p.min(q)]
    }

    /// Whether it is 0.
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Repr::Small(0, _))
    }

    /// Whether it is below 0.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Small(numerator, _) => *numerator < 0,
            Repr::Big(big) => big.sign() == Sign::Negative,
        }
    }

    #[inline(never)]
    fn long_to_f64(&self) -> f64 {
        self.with_big(|big| big.to_f64().value())
    }

    fn wide_ratio(numerator: i128, denominator: i128) -> Number {
        Number::from_big(RBig::from_parts(numerator.into(), denominator.unsigned_abs().into()))
    }

    fn from_big(big: RBig) -> Number {
        let numerator = i64::try_from(big.numerator()).ok().filter(|&word| word != i64::MIN);
        let denominator = i64::try_from(big.denominator()).ok().and_then(NonZeroI64::new);
        match (numerator, denominator) {
            (Some(p), Some(q)) => Number(Repr::Small(p, q)),
            _ => Number(Repr::Big(Arc::new(big))),
        }
    }

    fn with_big<T>(&self, read: impl FnOnce(&RBig) -> T) -> T {
        match &self.0 {
            &Repr::Small(p, UNIT) => read(&RBig::from(p)),
            Repr::Small(p, q) => {
                read(&RBig::from_parts(IBig::from(*p), UBig::from(q.get().unsigned_abs())))
            }
            Repr::Big(big) => read(big),
        }
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Number) -> Ordering {
        match (self.words(), other.words()) {
            (Some((p, q)), Some((r, s))) => {
                (i128::from(p) * i128::from(s)).cmp(&(i128::from(r) * i128::from(q)))
            }
            _ => self.with_big(|a| other.with_big(|b| a.cmp(b))),
        }
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn eq(&self, other: &Number) -> bool {
        match (self.words(), other.words()) {
            (None, None) => self.0 == other.0,
            (words, others) => words == others,
        }
    }
}

impl Hash for Number {
    /// Leaves out the variant, which halves the work for a small number.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.0 {
            Repr::Small(p, q) => (p, q).hash(state),
            Repr::Big(big) => big.hash(state),
        }
    }
}
