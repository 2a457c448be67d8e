//! Rational numbers under square roots, and the steps on them.

use std::cmp::Ordering;
use std::fmt;

use super::{Domain, Number};
use crate::game::{Op, Unary};

/// What a step may make: a rational number, or plus or minus a repeated square root of one.
///
/// Cards, targets and values are always rational. A root is only ever met on the way, as on the
/// table of a [`Game`](crate::Game). It prints and parses as `3/4`, `sqrt(2)` or `-sqrt(sqrt(8))`.
///
/// ```
/// use make24::{Number, Surd};
///
/// assert_eq!("sqrt(2) + sqrt(8)".parse::<Surd>()?.to_string(), "sqrt(18)");
/// assert_eq!("sqrt(9/4)".parse::<Surd>()?, Number::fraction(3, 2)?);
/// assert!("1 + sqrt(2)".parse::<Surd>().is_err());
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Surd {
    /// What stands under the roots, with the sign of the whole. Under a root it is no square, so
    /// each value has one form.
    radicand: Number,
    roots: u8,
}

impl Surd {
    /// The most roots above a number that is no square, unless
    /// [`Rules::with_max_digits`](crate::Rules::with_max_digits) says otherwise.
    pub const MAX_ROOTS: u8 = Domain::USUAL.roots();

    /// The number, if it is rational.
    #[inline]
    pub fn as_number(&self) -> Option<&Number> {
        (self.roots == 0).then_some(&self.radicand)
    }

    /// An `f64` that is close to it.
    pub fn to_f64(&self) -> f64 {
        let radicand = self.radicand.to_f64();
        if self.roots == 0 || radicand.is_normal() {
            return (0..self.roots).fold(radicand.abs(), |size, _| size.sqrt()).copysign(radicand);
        }
        // The number under the roots is beyond all floats.
        let [longer, shorter] = self.radicand.logarithms();
        let log = if radicand.is_infinite() { longer - shorter } else { shorter - longer };
        libm::exp2(log / f64::from(1 << self.roots)).copysign(radicand)
    }

    #[inline]
    pub(crate) fn radicand(&self) -> &Number {
        &self.radicand
    }

    #[inline]
    pub(crate) fn roots(&self) -> u8 {
        self.roots
    }

    /// For the parts of a surd that were taken apart.
    pub(crate) fn of_parts(radicand: Number, roots: u8) -> Surd {
        Surd { radicand, roots }
    }

    #[inline]
    pub(crate) fn into_number(self) -> Option<Number> {
        (self.roots == 0).then_some(self.radicand)
    }

    /// Whether it is an integer.
    pub fn is_integer(&self) -> bool {
        self.as_number().is_some_and(Number::is_integer)
    }

    /// Whether it is 0.
    pub fn is_zero(&self) -> bool {
        self.radicand.is_zero()
    }

    /// Whether it is below 0.
    pub fn is_negative(&self) -> bool {
        self.radicand.is_negative()
    }

    /// Whether it is 0, 1 or -1.
    pub(crate) fn is_unit(&self) -> bool {
        matches!(self.radicand.words(), Some((-1..=1, 1)))
    }

    pub(crate) fn negated(&self) -> Surd {
        Surd { radicand: -&self.radicand, roots: self.roots }
    }

    pub(crate) fn abs(self) -> Surd {
        if self.is_negative() { self.negated() } else { self }
    }

    /// How many factors of 2 are left under the roots, once all have come out that can.
    pub(crate) fn twos_under_roots(&self) -> u32 {
        self.radicand.twos().rem_euclid(1 << self.roots) as u32
    }

    /// Whether `|self| <= most`.
    pub(crate) fn is_within(&self, most: u64) -> bool {
        match self.roots {
            0 => self.radicand.is_within(most),
            roots => self.radicand.abs() <= Number::from(most).raised(1 << roots),
        }
    }

    /// `self op right`, or `None` if that is undefined or no surd. Any rational may be an exponent.
    #[inline]
    pub(crate) fn apply(&self, op: Op, right: &Surd, domain: Domain) -> Option<Surd> {
        let are_rational = self.roots | right.roots == 0;
        match op {
            Op::Pow => self.power(right.as_number()?, domain),
            _ if are_rational => self.radicand.apply(op, &right.radicand).map(Surd::from),
            Op::Add | Op::Sub => self.sum(op, right, domain),
            Op::Mul | Op::Div => self.product(op, right, domain),
        }
    }

    /// The result of a unary step, or `None` if that is undefined or no surd.
    pub(crate) fn apply_unary(&self, unary: Unary, domain: Domain) -> Option<Surd> {
        match unary {
            Unary::Sqrt if self.is_negative() => None,
            Unary::Sqrt if self.roots == 0 => {
                Surd::lowest(self.radicand.clone(), 1).checked(domain)
            }
            Unary::Sqrt => Surd { roots: self.roots + 1, ..self.clone() }.checked(domain),
            Unary::Factorial | Unary::DoubleFactorial => {
                let factor = usize::try_from(self.as_number()?.to_i64()?).ok()?;
                unary.products(domain).get(factor).cloned().map(Surd::from)
            }
            Unary::Negate => Some(self.negated()),
        }
    }

    pub(crate) fn squared(&self) -> Surd {
        match self.roots {
            0 => self.radicand.raised(2).into(),
            roots => Surd { radicand: self.radicand.abs(), roots: roots - 1 },
        }
    }

    /// The numbers whose factorial, or double factorial, this is. Only 1 has two.
    pub(crate) fn inverse_factorials(
        &self,
        unary: Unary,
        domain: Domain,
    ) -> impl Iterator<Item = Surd> {
        let may_be_one = |number: &&Number| {
            let may_be_odd = unary == Unary::DoubleFactorial || **number == Number::ONE;
            number.is_integer() && (may_be_odd || number.twos() > 0)
        };
        let search = |number: &Number| unary.products(domain)[1..].binary_search(number);
        let factors = match self.as_number().filter(may_be_one).map(search) {
            Some(Ok(0)) => 0..2,
            Some(Ok(place)) => place + 1..place + 2,
            _ => 0..0,
        };
        factors.map(|factor| Number::from(factor).into())
    }

    /// The only positive base whose power may be this number, up to its sign. It may be `None`
    /// for a base of more bits than the caller has a use for.
    pub(crate) fn base_for(
        &self,
        exponent: &Number,
        most_bits: usize,
        domain: Domain,
    ) -> Option<Surd> {
        let (above, below) = exponent.words().filter(|&(above, _)| above != 0)?;
        let bits = (self.radicand.longer_bits() - 1) as u128 * below as u128;
        if bits > (most_bits as u128 * u128::from(above.unsigned_abs())) << self.roots {
            return None;
        }
        let (root, times) = self.root_for(below, above.abs(), domain)?;
        let times = usize::try_from(times).ok()?;
        if root.roots > 0 && (root.radicand.longer_bits() - 1) * times >= domain.bits() {
            return None;
        }
        let size = root.radicand.raised(times);
        let radicand = if above < 0 { Number::ONE.apply(Op::Div, &size)? } else { size };
        Surd { radicand, ..root }.checked(domain)
    }

    /// Takes the roots that come out even.
    fn lowest(mut radicand: Number, mut roots: u8) -> Surd {
        while roots > 0
            && let Some(root) = radicand.exact_root(2)
        {
            radicand = root;
            roots -= 1;
        }
        Surd { radicand, roots }
    }

    fn checked(self, domain: Domain) -> Option<Surd> {
        let fits =
            self.roots == 0 || (self.roots <= domain.roots() && domain.holds(&self.radicand));
        fits.then_some(self)
    }

    /// Only like terms have a sum: their ratio is rational, as in `sqrt(8) = 2 * sqrt(2)`.
    fn sum(&self, op: Op, right: &Surd, domain: Domain) -> Option<Surd> {
        if right.is_zero() {
            return Some(self.clone());
        } else if self.is_zero() {
            return Some(if op == Op::Add { right.clone() } else { right.negated() });
        }
        if self.roots != right.roots || self.twos_under_roots() != right.twos_under_roots() {
            return None;
        }
        let ratio = Surd::lowest(self.radicand.apply(Op::Div, &right.radicand)?, self.roots);
        right.product(Op::Mul, &ratio.as_number()?.apply(op, &Number::ONE)?.into(), domain)
    }

    /// Brings both numbers under the same roots.
    fn product(&self, op: Op, right: &Surd, domain: Domain) -> Option<Surd> {
        if self.is_zero() || right.is_zero() {
            return self.radicand.apply(op, &right.radicand).map(Surd::from);
        } else if self.roots == right.roots {
            return Surd::lowest(self.radicand.apply(op, &right.radicand)?, self.roots)
                .checked(domain);
        }
        let (low, high) = if self.roots < right.roots { (self, right) } else { (right, self) };
        let times = 1 << (high.roots - low.roots);
        if (low.radicand.longer_bits() - 1) * times >= domain.bits() + high.radicand.longer_bits() {
            return None;
        }
        let raised = low.radicand.raised(times);
        let raised = if low.is_negative() { -raised } else { raised };
        // A square times a number that is no square is no square, so no root comes out.
        let radicand = match self.roots < right.roots {
            true => raised.apply(op, &high.radicand),
            false => high.radicand.apply(op, &raised),
        };
        Surd { radicand: radicand?, roots: high.roots }.checked(domain)
    }

    fn power(&self, exponent: &Number, domain: Domain) -> Option<Surd> {
        if self.is_negative() && !exponent.is_integer() {
            return None;
        } else if self.is_unit() || (self.roots == 0 && exponent.is_integer()) {
            return self.radicand.power(&exponent.numerator(), domain).map(Surd::from);
        }
        let (above, below) = exponent.words()?;
        let bits = (self.radicand.longer_bits() - 1) as u128 * u128::from(above.unsigned_abs());
        if bits >= (domain.bits() as u128 * below as u128) << self.roots {
            return None;
        }
        let (root, above) = self.root_for(above, below, domain)?;
        let size = root.radicand.power(&above.into(), domain)?;
        let radicand = if self.is_negative() && exponent.is_odd() { -size } else { size };
        Surd { radicand, ..root }.checked(domain)
    }

    /// A surd and an integer exponent that give `|self| ^ (above / below)`. Under a root the exponent
    /// is odd, so the power of the radicand is again no square.
    fn root_for(&self, above: i64, below: i64, domain: Domain) -> Option<(Surd, i64)> {
        let shared = above.trailing_zeros().min(self.roots.into());
        let twos = below.trailing_zeros();
        let size = self.radicand.abs().exact_root(usize::try_from(below >> twos).ok()?)?;
        let root = Surd::lowest(size, self.roots + twos as u8 - shared as u8);
        (root.roots <= domain.roots()).then_some((root, above >> shared))
    }
}

impl From<Number> for Surd {
    #[inline]
    fn from(number: Number) -> Surd {
        Surd { radicand: number, roots: 0 }
    }
}

impl Ord for Surd {
    /// Raising both sides until no root is left keeps their order.
    fn cmp(&self, other: &Surd) -> Ordering {
        let raised = |surd: &Surd| {
            let size = surd.radicand.abs().raised(1 << (self.roots.max(other.roots) - surd.roots));
            if surd.is_negative() { -size } else { size }
        };
        raised(self).cmp(&raised(other))
    }
}

impl PartialOrd for Surd {
    fn partial_cmp(&self, other: &Surd) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq<Number> for Surd {
    #[inline]
    fn eq(&self, number: &Number) -> bool {
        self.as_number() == Some(number)
    }
}

impl fmt::Display for Surd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.roots == 0 {
            return self.radicand.fmt(f);
        }
        let sign = if self.is_negative() { "-" } else { "" };
        let roots = self.roots.into();
        let open = "sqrt(".repeat(roots);
        let close = ")".repeat(roots);
        f.pad(&format!("{sign}{open}{}{close}", self.radicand.abs()))
    }
}

impl fmt::Debug for Surd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
