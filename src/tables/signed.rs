//! A magnitude with the signs that it can take, and the six operations on two of them.
//!
//! Holding `x` and `-x` as one entry halves every table, and turns `a - b` and `b - a` into one
//! candidate, so that the six operations make five.

use std::cmp::Ordering;
use std::ops::{BitAnd, BitOr};

use super::Magnitude;
use crate::game::{Number, Steps};

/// A set of signs; zero always has both.
///
/// Two spare bits note a value's *roles*, `TERM` and `FACTOR`, for the slabs. `|` keeps them, and
/// `&` leaves only the signs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Signs(u8);

/// A function of two sets of signs, tabulated in one word so that it costs a shift.
struct Rule(u32);

macro_rules! rule {
    (|$a:ident, $b:ident| $signs:expr) => {{
        let (mut table, mut case) = (0, 0);
        while case < 16 {
            let ($a, $b) = (case / 4, case % 4);
            table |= ($signs) << (2 * case);
            case += 1;
        }
        Rule(table)
    }};
}

impl Rule {
    #[inline(always)]
    fn apply(self, a: Signs, b: Signs) -> Signs {
        Signs((self.0 >> (8 * (a.0 & 3) + 2 * (b.0 & 3))) as u8 & 3)
    }
}

const fn flipped(signs: u32) -> u32 {
    (signs >> 1 | signs << 1) & 3
}

const fn both_if(any: u32) -> u32 {
    if any == 0 { 0 } else { 3 }
}

impl Signs {
    pub const NONE: Signs = Signs(0);
    pub const PLUS: Signs = Signs(1);
    pub const MINUS: Signs = Signs(2);
    pub const BOTH: Signs = Signs(3);
    /// The value is a card or a product, so it can be one term of a sum.
    pub const TERM: Signs = Signs(4);
    /// The value is a card or a sum, so it can be one factor of a product.
    pub const FACTOR: Signs = Signs(8);

    /// The signs without the roles, for a store that cannot hold this type.
    #[inline(always)]
    pub fn bits(self) -> u8 {
        self.0 & Signs::BOTH.0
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

    /// The signs of `|a| + |b|`: like signs add, and unlike ones subtract either way round.
    #[inline(always)]
    pub fn of_sum(a: Signs, b: Signs) -> Signs {
        const RULE: Rule = rule!(|a, b| a & b | both_if(a & flipped(b)));
        RULE.apply(a, b) | Signs::FACTOR
    }

    /// The signs of the gap between two magnitudes: like signs subtract either way round, and
    /// unlike ones add up to the sign of the larger.
    #[inline(always)]
    pub fn of_gap(a: Signs, b: Signs, order: Ordering) -> Signs {
        const A_LARGER: Rule = rule!(|a, b| a & flipped(b) | both_if(a & b));
        const B_LARGER: Rule = rule!(|a, b| b & flipped(a) | both_if(a & b));
        let rule =
            (A_LARGER.0 * u32::from(order.is_ge())) | (B_LARGER.0 * u32::from(order.is_le()));
        Rule(rule).apply(a, b) | Signs::FACTOR
    }

    /// The signs of a product or a quotient.
    #[inline(always)]
    pub fn of_product(a: Signs, b: Signs) -> Signs {
        const RULE: Rule = rule!(|a, b| both_if(a & b) & 1 | both_if(a & flipped(b)) & 2);
        RULE.apply(a, b) | Signs::TERM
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
            Steps::Integer => self.signs & Signs::BOTH,
            Steps::Whole if self.is_zero() => Signs::BOTH,
            Steps::Whole | Steps::Natural => self.signs & Signs::PLUS.when(!self.is_zero()),
        };
        (signs != Signs::NONE && self.magnitude.is_integer()).then_some(Value { signs, ..self })
    }
}

/// Emits `a + b`, `a - b`, `b - a`, `a * b`, `a / b` and `b / a`.
///
/// A product with zero cannot be undone: `t * 0 = 0` does not show that `0 / 0 = t`. So when
/// `undoing` steps from a target, zero is only added and subtracted.
#[inline(always)]
pub(crate) fn six_operations<M: Magnitude>(
    a: &Value<M>,
    b: &Value<M>,
    undoing: bool,
    mut emit: impl FnMut(Value<M>),
) {
    let (x, y) = (&a.magnitude, &b.magnitude);
    emit(Value { magnitude: x.plus(y), signs: Signs::of_sum(a.signs, b.signs) });
    let (gap, order) = x.gap(y);
    emit(Value { magnitude: gap, signs: Signs::of_gap(a.signs, b.signs, order) });
    if undoing && (x.is_zero() || y.is_zero()) {
        return;
    }
    let signs = Signs::of_product(a.signs, b.signs);
    emit(Value { magnitude: x.times(y), signs });
    if let Some(magnitude) = x.over(y) {
        emit(Value { magnitude, signs });
    }
    if let Some(magnitude) = y.over(x) {
        emit(Value { magnitude, signs });
    }
}

/// [`six_operations`], with the closure inlined at each of its five calls. Left to itself, the
/// compiler makes it a function, which slows the innermost loops.
macro_rules! combine {
    ($a:expr, $b:expr, $undoing:expr, |$result:ident| $body:expr) => {
        $crate::tables::six_operations(
            $a,
            $b,
            $undoing,
            #[inline(always)]
            |$result| $body,
        )
    };
}
pub(crate) use combine;
