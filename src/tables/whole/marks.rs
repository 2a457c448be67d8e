//! A table in the making: one bit for each integer up to a top.
//!
//! Most results are small, and the small integers are soon all marked. For a fixed `a` each
//! operation is monotone in `b`, so the results in that *solid* start are skipped without being made.

use std::ops::RangeInclusive;

use super::WholeTable;
use super::packed::push_set_bits;
use crate::error::Limited;
use crate::game::{Number, Op, Rules};
use crate::limits::{Budget, Lease};

pub(super) struct Marks {
    /// Bit 0 is set from the start and means nothing.
    words: Vec<u64>,
    has_zero: bool,
    /// The least positive integer that is not known to be marked.
    solid: u64,
    top: u64,
    _lease: Lease,
}

/// The part of an ascending table that lies in a range.
#[inline]
fn within(values: &[u32], range: RangeInclusive<u64>) -> &[u32] {
    let below = |bound: u64| match values {
        [first, ..] if bound <= (*first).into() => 0,
        [.., last] if bound > (*last).into() => values.len(),
        _ => values.partition_point(|&value| u64::from(value) < bound),
    };
    let start = below(*range.start());
    if start == values.len() { &[] } else { &values[start..below(range.end() + 1).max(start)] }
}

impl Marks {
    pub fn new(top: u64, budget: &Budget) -> Limited<Marks> {
        // The last word stays clear, and so ends the solid start.
        let len = top as usize / 64 + 2;
        let _lease = budget.lease(len * size_of::<u64>())?;
        let mut words = vec![0; len];
        words[0] = 1;
        Ok(Marks { words, has_zero: false, solid: 1, top, _lease })
    }

    pub fn mark_table(&mut self, table: &WholeTable) {
        self.has_zero |= table.has_zero;
        self.mark(within(&table.positives, self.solid..=self.top), |b| b);
        self.extend_solid();
    }

    pub fn mark_one(&mut self, value: u64) {
        if value <= self.top {
            self.mark(&[value as u32], |value| value);
        }
    }

    /// Marks all that one step makes of two tables. In a fixed order, `few` may stand on the right.
    pub fn mark_steps(
        &mut self,
        few: &WholeTable,
        many: &WholeTable,
        few_is_right: bool,
        rules: Rules,
        budget: &Budget,
    ) -> Limited<()> {
        let all = many.positives.as_slice();
        let top = self.top;
        let [adds, subtracts, multiplies, divides] =
            [Op::Add, Op::Sub, Op::Mul, Op::Div].map(|op| rules.allows(op));
        let [few_leads, many_leads] =
            [!few_is_right, few_is_right].map(|is_left| is_left || !rules.is_in_order());
        let mut pairs = 0;
        for &a in &few.positives {
            let wide = u64::from(a);
            let solid = self.solid;
            if solid > top {
                break;
            }
            // `a - b` and `a / b` are at most `a`, which is nearly always in the solid start.
            let few_leads = few_leads && wide >= solid;
            if adds && wide < top {
                pairs += self.mark(within(all, solid.saturating_sub(wide)..=top - wide), |b| a + b);
            }
            if subtracts && many_leads {
                pairs += self.mark(within(all, solid + wide..=top + wide), |b| b - a);
            }
            if subtracts && few_leads {
                pairs += self.mark(
                    within(all, wide.saturating_sub(top)..=wide.saturating_sub(solid)),
                    |b| a - b,
                );
            }
            if multiplies {
                pairs += self.mark(within(all, solid.div_ceil(wide)..=top / wide), |b| a * b);
            }
            if divides && many_leads {
                pairs += self.mark_quotients(within(all, solid * wide..=top * wide), a);
            }
            if divides && few_leads {
                // An inexact quotient is marked as 0, so that no branch depends on it.
                let divisors = within(all, wide.div_ceil(top)..=wide / solid);
                pairs += self.mark(divisors, |b| a / b * u32::from(a.is_multiple_of(b)));
            }
            self.extend_solid();
            if pairs >= budget.pairs_per_check() {
                budget.spend(std::mem::take(&mut pairs))?;
            }
        }
        if rules.steps().allows(&Number::ZERO) && subtracts && !self.has_zero {
            self.has_zero = few.positives.iter().any(|&a| many.contains(a));
        }
        if few.has_zero || many.has_zero || rules.allows(Op::Pow) {
            let orders = [(few, many, few_leads), (many, few, many_leads)];
            for (left, right, _) in orders.into_iter().filter(|(_, _, is_allowed)| *is_allowed) {
                self.mark_steps_with_zero(left, right, rules);
                if rules.allows(Op::Pow) {
                    self.mark_powers(left, right, rules);
                }
            }
        }
        budget.spend(pairs + few.positives.len())
    }

    /// Marks what `left op right` makes where one of the two is zero.
    #[inline(never)]
    fn mark_steps_with_zero(&mut self, left: &WholeTable, right: &WholeTable, rules: Rules) {
        if !left.has_zero && !right.has_zero {
            return;
        }
        let [adds, subtracts, multiplies, divides] =
            [Op::Add, Op::Sub, Op::Mul, Op::Div].map(|op| rules.allows(op));
        if left.has_zero && adds {
            self.mark_table(right);
        }
        if right.has_zero && (adds || subtracts) {
            self.mark_table(left);
        }
        let has_any = |table: &WholeTable| table.has_zero || table.largest() > 0;
        self.has_zero |= multiplies && has_any(left) && has_any(right);
        self.has_zero |= divides && left.has_zero && right.largest() > 0;
        self.has_zero &= rules.steps().allows(&Number::ZERO);
    }

    /// Marks the positive powers.
    #[inline(never)]
    fn mark_powers(&mut self, bases: &WholeTable, exponents: &WholeTable, rules: Rules) {
        if bases.has_zero && exponents.has_zero && rules.has_zero_power() {
            self.mark_one(1);
        }
        let top = self.top.min(10u64.saturating_pow(rules.domain.digits.into()) - 1);
        let zero = exponents.has_zero.then_some(0);
        for exponent in zero.into_iter().chain(exponents.positives.iter().copied()) {
            let power = |&base: &u32| u64::from(base).checked_pow(exponent);
            let powers = bases.positives.iter().map_while(power).take_while(|&power| power <= top);
            powers.for_each(|power| self.mark_one(power));
            if exponent > u32::BITS {
                // Only 1 has such powers, and they are all the same.
                break;
            }
        }
        self.extend_solid();
    }

    /// Marks the result for each value, and returns how many there were.
    #[inline(always)]
    fn mark(&mut self, values: &[u32], result: impl Fn(u32) -> u32) -> usize {
        let words = self.words.as_mut_slice();
        for result in values.iter().map(|&value| result(value) as usize) {
            words[result / 64] |= 1 << (result % 64);
        }
        values.len()
    }

    /// Divides without dividing. Modulo 2^32 an odd divisor has an inverse, and multiplying by it
    /// takes its multiples, and only those, to numbers so small that they can be quotients.
    fn mark_quotients(&mut self, dividends: &[u32], divisor: u32) -> usize {
        if dividends.is_empty() {
            return 0;
        }
        let twos = divisor.trailing_zeros();
        let largest = u32::MAX / divisor;
        let odd = divisor >> twos;
        // Each of Newton's steps doubles the bits that are right, and `odd` itself has three.
        let inverse =
            (0..4).fold(odd, |x, _| x.wrapping_mul(2u32.wrapping_sub(odd.wrapping_mul(x))));
        self.mark(dividends, |dividend| {
            let quotient = dividend.wrapping_mul(inverse).rotate_right(twos);
            quotient * u32::from(quotient <= largest)
        })
    }

    #[inline]
    fn extend_solid(&mut self) {
        let mut word = self.solid as usize / 64;
        while self.words[word] == u64::MAX {
            word += 1;
        }
        self.solid = 64 * word as u64 + u64::from(self.words[word].trailing_ones());
    }

    pub fn into_table(mut self, budget: &Budget) -> Limited<WholeTable> {
        /// What a table and its place among the others take besides the values.
        const BYTES_WHEN_EMPTY: usize = 160;
        budget.spend_on_chores(self.words.len())?;
        self.words[0] &= !1;
        let used = self.words.iter().filter(|&&word| word != 0);
        let count: usize = used.map(|word| word.count_ones() as usize).sum();
        let _lease = budget.lease(BYTES_WHEN_EMPTY + count * size_of::<u32>())?;
        let mut positives = Vec::with_capacity(count);
        push_set_bits(&self.words, &mut positives);
        Ok(WholeTable { has_zero: self.has_zero, positives, _lease })
    }
}
