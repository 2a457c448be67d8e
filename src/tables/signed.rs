//! A magnitude with the signs that it can take.
//!
//! Holding `x` and `-x` as one entry halves every table, and turns `a - b` and `b - a` into one
//! result, so that the six operations make five.

use std::ops::{BitAnd, BitOr};

use super::Magnitude;
use crate::game::{Number, Steps};

/// A set of signs; zero always has both.
///
/// The spare bits note how a value is made, for regrouping: its *roles*, `TERM` and `FACTOR`, and which
/// of its signs a sum gives, and which a product. `|` keeps them, and `&` leaves only the signs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Signs(u8);

impl Signs {
    pub const NONE: Signs = Signs(0);
    pub const PLUS: Signs = Signs(1);
    pub const MINUS: Signs = Signs(2);
    pub const BOTH: Signs = Signs(3);
    /// The value is a card or a product, so it can be one term of a sum.
    pub const TERM: Signs = Signs(4);
    /// The value is a card or a sum, so it can be one factor of a product.
    pub const FACTOR: Signs = Signs(8);

    const BY_SUM_SHIFT: u8 = 4;
    const BY_PRODUCT_SHIFT: u8 = 6;

    /// These signs as those of a sum or a difference.
    #[inline(always)]
    pub fn of_sum(self) -> Signs {
        Signs(self.0 | self.0 << Signs::BY_SUM_SHIFT) | Signs::FACTOR
    }

    /// These signs as those of a product or a quotient.
    #[inline(always)]
    pub fn of_product(self) -> Signs {
        Signs(self.0 | self.0 << Signs::BY_PRODUCT_SHIFT) | Signs::TERM
    }

    /// Whether a sum gives every sign of the value.
    #[inline(always)]
    pub fn are_of_sums(self) -> bool {
        self.bits() & !(self.0 >> Signs::BY_SUM_SHIFT) == 0
    }

    /// Whether a product gives every sign of the value.
    #[inline(always)]
    pub fn are_of_products(self) -> bool {
        self.bits() & !(self.0 >> Signs::BY_PRODUCT_SHIFT) == 0
    }

    /// The signs without the roles, for a store that cannot hold this type.
    #[inline(always)]
    pub fn bits(self) -> u8 {
        self.0 & Signs::BOTH.0
    }

    #[inline(always)]
    pub fn of_bits(bits: u8) -> Signs {
        Signs(bits & Signs::BOTH.0)
    }

    #[inline(always)]
    pub fn plays(self, role: Signs) -> bool {
        self.0 & role.0 != 0
    }

    #[inline]
    pub fn of(number: &Number) -> Signs {
        Signs::PLUS.when(!number.is_negative())
            | Signs::MINUS.when(number.is_negative() || number.is_zero())
    }

    #[inline(always)]
    pub fn meets(self, other: Signs) -> bool {
        self & other != Signs::NONE
    }

    #[inline(always)]
    pub fn when(self, condition: bool) -> Signs {
        Signs(self.0 * u8::from(condition))
    }

    /// These signs as far as they are among others, with the roles kept.
    #[inline(always)]
    fn among(self, others: Signs) -> Signs {
        Signs(self.0 & (others.0 | !Signs::BOTH.0))
    }
}

impl BitAnd for Signs {
    type Output = Signs;
    #[inline(always)]
    fn bitand(self, other: Signs) -> Signs {
        Signs(self.0 & other.0 & Signs::BOTH.0)
    }
}

impl BitOr for Signs {
    type Output = Signs;
    #[inline(always)]
    fn bitor(self, other: Signs) -> Signs {
        Signs(self.0 | other.0)
    }
}

/// One number, or a number and its negative.
#[derive(Clone, Copy)]
pub(crate) struct Value<M> {
    pub magnitude: M,
    pub signs: Signs,
}

impl<M: Magnitude> Value<M> {
    /// A number that the search's tier was chosen to hold.
    #[inline]
    pub fn of(number: &Number) -> Self {
        let magnitude = M::of(number).expect("the tier holds every card and the target");
        Value { magnitude, signs: Signs::of(number) | Signs::TERM | Signs::FACTOR }
    }

    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        self.magnitude.is_zero()
    }

    /// The numbers that this stands for, the positive one first.
    pub fn numbers(&self) -> impl Iterator<Item = Number> + Clone + use<M> {
        let number = self.magnitude.to_number();
        let negative = self.signs.meets(Signs::MINUS) && !self.is_zero();
        let negative = negative.then(|| -&number);
        self.signs.meets(Signs::PLUS).then_some(number).into_iter().chain(negative)
    }

    /// A value for each sign that this has among `signs`. Zero counts once.
    #[inline(always)]
    pub fn each_of(&self, signs: Signs) -> impl Iterator<Item = Self> {
        let held = self.signs & if self.is_zero() { Signs::PLUS } else { signs };
        let held = [Signs::PLUS, Signs::MINUS].into_iter().filter(move |&sign| held.meets(sign));
        held.map(|signs| Value { magnitude: self.magnitude.clone(), signs })
    }

    /// The part of this value that a step may make.
    #[inline(always)]
    pub fn allowed(self, steps: Steps) -> Option<Self> {
        let signs = match steps {
            Steps::Any => return Some(self),
            Steps::Integer => self.signs,
            Steps::Whole if self.is_zero() => self.signs | Signs::BOTH,
            Steps::Whole | Steps::Natural => self.signs.among(Signs::PLUS.when(!self.is_zero())),
        };
        (signs.meets(Signs::BOTH) && self.magnitude.is_integer()).then_some(Value { signs, ..self })
    }
}
