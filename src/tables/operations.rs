//! The ways in which the rules let two values combine, worked out for magnitudes.
//!
//! Two magnitudes have five results: their sum, their gap, their product and two quotients. The
//! operators decide only which signs each result can take. Without `-`, the gap of 5 and 3 has no
//! sign at all, and the gap of 5 and -3 has the sign of the 5.

use std::cmp::Ordering;

use super::{Magnitude, Signs, Value};
use crate::game::{Op, SIX};

/// On magnitudes, `a - b` and `b - a` are one result.
pub(super) const RESULTS_PER_PAIR: usize = 5;

/// The signs of a result for each two sets of signs of `a` and `b`, in one word so that it costs a
/// shift. It is 0 if no operator gives that result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SignTable(u32);

macro_rules! sign_table {
    (|$a:ident, $b:ident| $signs:expr) => {
        const {
            let mut table = 0;
            let mut case = 0;
            while case < 16 {
                let $a = case / 4;
                let $b = case % 4;
                table |= ($signs) << (2 * case);
                case += 1;
            }
            table
        }
    };
}

const fn flipped(signs: u32) -> u32 {
    (signs >> 1 | signs << 1) & 3
}

impl SignTable {
    pub const EMPTY: SignTable = SignTable(0);

    #[inline(always)]
    pub fn apply(self, a: Signs, b: Signs) -> Signs {
        Signs::of_bits((self.0 >> (8 * a.bits() + 2 * b.bits())) as u8)
    }

    /// One of two tables, by whether `a` or `b` is the larger. A gap of zero takes both.
    #[inline(always)]
    pub fn of_gap([a_larger, b_larger]: [SignTable; 2], order: Ordering) -> SignTable {
        SignTable((a_larger.0 * u32::from(order.is_ge())) | (b_larger.0 * u32::from(order.is_le())))
    }
}

/// The signs of each of the five results of `a` and `b`.
#[derive(Clone, Copy)]
pub(crate) struct Operations {
    pub sum: SignTable,
    /// Where `a` is the larger, and where `b` is.
    pub gap: [SignTable; 2],
    pub product: SignTable,
    /// `a / b` and `b / a`
    pub quotients: [SignTable; 2],
}

impl Operations {
    const NONE: Operations = {
        let none = SignTable::EMPTY;
        Operations { sum: none, gap: [none; 2], product: none, quotients: [none; 2] }
    };

    pub const SIX: Operations = {
        let mut operations = Operations::NONE;
        let mut place = 0;
        while place < SIX.len() {
            operations = operations.with(SIX[place]);
            place = place + 1;
        }
        operations
    };

    /// For some steps, each an operator and whether `b` comes before it.
    pub fn of(steps: impl Iterator<Item = (Op, bool)>) -> Operations {
        steps.fold(Operations::NONE, Operations::with)
    }

    /// The operations that undo some steps. One of `a` and `b` is a known operand. The other is the
    /// wanted result, and stands in the steps for the operand `x` that the operations give.
    pub fn undoing(steps: impl Iterator<Item = (Op, bool)>, a_is_wanted: bool) -> Operations {
        let undone = steps.filter_map(|(op, traded)| op.undoing(traded != a_is_wanted));
        Operations::of(undone.map(|(op, known_first)| (op, known_first == a_is_wanted)))
    }

    /// These operations and `a op b` or, if the operands trade places, `b op a`.
    const fn with(mut self, (op, traded): (Op, bool)) -> Operations {
        const PRODUCT: u32 =
            sign_table!(|a, b| (a & b != 0) as u32 | ((a & flipped(b) != 0) as u32) << 1);
        // Each is an addition of `a` and `b` with some signs: like signs give the sum, and unlike
        // ones give the gap, with the sign of the larger.
        let [sum, a_larger, b_larger] = match (op, traded) {
            (Op::Add, _) => [
                sign_table!(|a, b| a & b),
                sign_table!(|a, b| a & flipped(b)),
                sign_table!(|a, b| flipped(a) & b),
            ],
            (Op::Sub, false) => [
                sign_table!(|a, b| a & flipped(b)),
                sign_table!(|a, b| a & b),
                sign_table!(|a, b| flipped(a & b)),
            ],
            (Op::Sub, true) => [
                sign_table!(|a, b| flipped(a) & b),
                sign_table!(|a, b| flipped(a & b)),
                sign_table!(|a, b| a & b),
            ],
            _ => [0; 3],
        };
        self.sum.0 |= sum;
        self.gap[0].0 |= a_larger;
        self.gap[1].0 |= b_larger;
        match op {
            Op::Mul => self.product.0 = PRODUCT,
            Op::Div => self.quotients[traded as usize].0 = PRODUCT,
            // Powers are few, and `extras.rs` lists them.
            Op::Add | Op::Sub | Op::Pow => {}
        }
        self
    }

    /// Whether an operator gives one of the five results.
    pub fn has_result(&self, index: usize) -> bool {
        // The operators that give a sum give a gap too.
        [self.sum, self.sum, self.product, self.quotients[0], self.quotients[1]][index]
            != SignTable::EMPTY
    }

    /// One of the five results, in the order of the fields, or `None` if there is no such quotient.
    /// The signs of a product or a quotient are the same under all operations that allow it.
    #[inline(always)]
    pub fn result<M: Magnitude>(
        &self,
        index: usize,
        a: &Value<M>,
        b: &Value<M>,
    ) -> Option<Value<M>> {
        let x = &a.magnitude;
        let y = &b.magnitude;
        let of_sum = |table: SignTable| table.apply(a.signs, b.signs).of_sum();
        let of_product = || Operations::SIX.product.apply(a.signs, b.signs).of_product();
        let (magnitude, signs) = match index {
            0 => (x.plus(y), of_sum(self.sum)),
            1 => {
                let (gap, order) = x.gap(y);
                (gap, of_sum(SignTable::of_gap(self.gap, order)))
            }
            2 => (x.times(y), of_product()),
            3 => (x.over(y)?, of_product()),
            _ => (y.over(x)?, of_product()),
        };
        Some(Value { magnitude, signs })
    }

    /// Emits the results of two values. Under other operations than the six, some may have no sign.
    ///
    /// A product with zero cannot be undone: `t * 0 = 0` does not show that `0 / 0 = t`. So when
    /// `undoing` steps from a target, zero is only added and subtracted.
    #[inline(always)]
    pub fn apply<M: Magnitude>(
        &self,
        a: &Value<M>,
        b: &Value<M>,
        undoing: bool,
        mut emit: impl FnMut(Value<M>),
    ) {
        // A loop would not be unrolled, and each result needs code of its own to be quick.
        macro_rules! emit_if_allowed {
            ($signs:expr, $index:literal) => {
                if $signs != SignTable::EMPTY
                    && let Some(result) = self.result($index, a, b)
                {
                    emit(result);
                }
            };
        }
        // The operators that give a sum give a gap too.
        emit_if_allowed!(self.sum, 0);
        emit_if_allowed!(self.sum, 1);
        if !(undoing && (a.is_zero() || b.is_zero())) {
            emit_if_allowed!(self.product, 2);
            emit_if_allowed!(self.quotients[0], 3);
            emit_if_allowed!(self.quotients[1], 4);
        }
    }
}

/// [`Operations::apply`], by default for the six, with the closure inlined at each of its five calls.
/// Left to itself, the compiler makes it a function, which slows the innermost loops.
macro_rules! combine {
    ($a:expr, $b:expr, $undoing:expr, |$result:ident| $body:expr) => {
        $crate::tables::combine!($crate::tables::Operations::SIX => $a, $b, $undoing, |$result| $body)
    };
    ($operations:expr => $a:expr, $b:expr, $undoing:expr, |$result:ident| $body:expr) => {
        $operations.apply(
            $a,
            $b,
            $undoing,
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            |$result| $body,
        )
    };
}
pub(crate) use combine;
