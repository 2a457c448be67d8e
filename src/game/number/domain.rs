//! Where powers, factorials and roots are defined.

use std::sync::{LazyLock, OnceLock};

use dashu_int::UBig;

use super::Number;

/// The bounds are part of the rules. Without them a hand would have endlessly many values, and "no
/// solution" could never be proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Domain {
    /// The most digits above or below the line of a power, a factorial, or the number under a root.
    pub digits: u16,
    /// Whether `0 ^ 0` is 1.
    pub has_zero_power: bool,
}

static FACTORIALS: LazyLock<Vec<Number>> = LazyLock::new(|| products_by(1));
static DOUBLE_FACTORIALS: LazyLock<Vec<Number>> = LazyLock::new(|| products_by(2));

/// For each `n`, the product of `n`, `n - stride` and so on down to 1, as far as any domain holds them.
fn products_by(stride: usize) -> Vec<Number> {
    let mut products = vec![Number::ONE];
    loop {
        let factor = products.len();
        let next = &products[factor.saturating_sub(stride)] * Number::from(factor);
        if !Domain::WIDEST.holds(&next) {
            return products;
        }
        products.push(next);
    }
}

impl Domain {
    /// That of all rules that say nothing else.
    pub const USUAL: Domain = Domain { digits: 100, has_zero_power: false };
    /// It has every step that any rules have, with the same result.
    pub const WIDEST: Domain = Domain { digits: 1000, has_zero_power: true };

    /// No number that it holds has more bits.
    #[inline]
    pub const fn bits(self) -> usize {
        (self.digits as f64 * std::f64::consts::LOG2_10) as usize + 1
    }

    /// The most square roots above a number that is no square.
    #[inline]
    pub const fn roots(self) -> u8 {
        self.digits.ilog2() as u8
    }

    /// Whether a number is short enough, above and below the line.
    #[inline]
    pub fn holds(self, number: &Number) -> bool {
        const COUNT: usize = Domain::WIDEST.digits as usize + 1;
        static POWERS_OF_TEN: [OnceLock<Box<UBig>>; COUNT] = [const { OnceLock::new() }; COUNT];
        let digits = usize::from(self.digits);
        let least_too_long =
            || POWERS_OF_TEN[digits].get_or_init(|| UBig::from(10u8).pow(digits).into());
        let bits = number.longer_bits();
        bits < self.bits() || (bits == self.bits() && number.longer_part() < **least_too_long())
    }

    /// Those that it holds, from that of 0.
    pub fn factorials(self) -> &'static [Number] {
        self.as_far_as_held(&FACTORIALS)
    }

    pub fn double_factorials(self) -> &'static [Number] {
        self.as_far_as_held(&DOUBLE_FACTORIALS)
    }

    fn as_far_as_held(self, ascending: &[Number]) -> &[Number] {
        &ascending[..ascending.partition_point(|number| self.holds(number))]
    }
}
