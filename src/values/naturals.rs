//! The targets of a range under Countdown's rule for steps, where every value is a positive integer.
//!
//! The tables of all but one card would cost most of the time, so they are never built. The values
//! of those cards are marked in an array of flags, and the last card is applied to the whole array:
//! adding a 7 shifts it by 7. That leaves only the hand's more even splits.

use std::ops::RangeInclusive;

use super::{LastSteps, Listed};
use crate::dp::mask::{self, Mask};
use crate::error::Limited;
use crate::game::{Op, Position, Rules, Steps, Use};
use crate::limits::Budget;
use crate::tables::{Integer, Signs, Tier, TunedDp, TunedTable};

pub(crate) struct Naturals {
    low: usize,
    high: usize,
    cap: usize,
    rules: Rules,
    /// Whether `b + (c + d)` is found as `(b + c) + d` too.
    regroups_sums: bool,
    /// The same for `b * (c * d)`.
    regroups_products: bool,
}

/// The two tables of a split. The values of `many` ascend.
pub(crate) struct Halves<'h> {
    pub few: &'h TunedTable<Integer>,
    pub few_cards: usize,
    pub many: &'h [Integer],
}

impl Naturals {
    /// The tables of smaller hands are too cheap to be worth avoiding.
    const FEWEST_CARDS: usize = 5;

    /// For hands of a size whose cards lie in a range. `None` if the rules are of another kind, or
    /// the arrays would be too long.
    pub fn new(
        rules: Rules,
        size: usize,
        cards: RangeInclusive<i64>,
        targets: &RangeInclusive<i64>,
    ) -> Option<Naturals> {
        const LONGEST_ARRAY: i64 = 1 << 18;
        let suits = rules.steps() == Steps::Natural
            && LastSteps::<Integer>::suit(rules)
            && size >= Naturals::FEWEST_CARDS
            && *cards.start().min(targets.start()) >= 1
            && targets.end().saturating_add(1).saturating_mul(*cards.end()) <= LONGEST_ARRAY;
        let cap = rules.max_step().map_or(usize::MAX, |cap| cap.try_into().unwrap_or(usize::MAX));
        // Steps may be regrouped if the new ones stay positive: `(c + d) - b` is `(c - b) + d` or
        // `d - (b - c)`. If all three are equal, it is `b * c / d`, or just `b`.
        let has = |ops: &[Op]| rules.max_step().is_none() && ops.iter().all(|&op| rules.allows(op));
        let regroups_products = has(&[Op::Mul]);
        let regroups_sums =
            has(&[Op::Add, Op::Sub]) && (rules.uses() == Use::Any || has(&[Op::Mul, Op::Div]));
        let low = *targets.start() as usize;
        let high = *targets.end() as usize;
        suits.then_some(Naturals { low, high, cap, rules, regroups_sums, regroups_products })
    }

    /// For one hand, if all that it makes fits a word.
    pub fn for_hand(position: &Position, targets: &RangeInclusive<i64>) -> Option<Naturals> {
        let cards = position.numbers();
        let ends = cards.first()?.to_i64()?..=cards.last()?.to_i64()?;
        let suits = Tier::for_position(position, None, cards.len()) == Tier::Integer;
        Naturals::new(position.rules(), cards.len(), ends, targets).filter(|_| suits)
    }

    /// The targets that one hand makes.
    pub fn of_hand(&self, position: &Position, budget: &Budget) -> Limited<Listed> {
        let tables = TunedDp::<Integer>::of(position, None, budget)?;
        let runs = tables.runs();
        let all = tables.all();
        let cards = position.numbers().len();
        let mut ascending = vec![Vec::new(); all as usize];
        for part in runs.subsets(all).filter(|&part| mask::size(part) <= cards - 2) {
            ascending[part as usize] = tables.fork(part, budget)?.magnitudes().to_vec();
            ascending[part as usize].sort_unstable();
        }
        let halves = |(few, many): (Mask, Mask)| {
            let table = tables.fork(few, budget)?;
            let many = &ascending[many as usize];
            budget.spend(table.len() * many.len())?;
            Ok(Halves { few: table, few_cards: mask::size(few), many })
        };

        let card_at = |place: usize| position.numbers()[place].to_i64().unwrap_or(1) as usize;
        let mut hits = vec![false; self.high - self.low + 2];
        let mut made = Vec::new();
        for last in runs.subsets_of_size(cards, 1) {
            let card = card_at(last.trailing_zeros() as usize);
            let others = runs.without(all, last);
            self.clear(&mut made, mask::places(others).map(card_at), card);
            for split in runs.splits(others) {
                self.mark_made(&halves(split)?, &mut made);
            }
            self.apply_last_card(&made, card, &mut hits);
        }
        for split in runs.splits(all).filter(|&(few, _)| mask::size(few) > 1) {
            self.mark_hits(&halves(split)?, &mut hits);
        }
        let targets = (self.low..=self.high).zip(hits).filter(|(_, hit)| *hit);
        Listed::collect(targets.map(|(target, _)| target as i64), budget)
    }

    /// Makes an empty array for the values of some cards that a `last` card, or a smaller one, can
    /// turn into a target. It has room for a whole stride of `last` after the largest value.
    pub fn clear(&self, made: &mut Vec<bool>, cards: impl Iterator<Item = usize>, last: usize) {
        // A card multiplies a value at most, and a 1 doubles it at most.
        let largest = cards.map(|card| card.max(2)).fold(1, usize::saturating_mul);
        made.clear();
        made.resize(largest.min(self.high * last) + last + 2, false);
    }

    /// Marks what a split of all but one card makes, in a flag for each integer from 0 up.
    pub fn mark_made(&self, halves: &Halves, made: &mut [bool]) {
        self.mark_steps(halves, 1, &mut made[1..]);
        if self.rules.uses() == Use::Any {
            for magnitude in halves.few.magnitudes().iter().chain(halves.many) {
                made[magnitude.0.min(made.len() as u64 - 1) as usize] = true;
            }
        }
    }

    /// Marks what a split of the whole hand makes, in a flag for each target and a spare one.
    pub fn mark_hits(&self, halves: &Halves, hits: &mut [bool]) {
        let first_hole = hits
            .chunks_exact(32)
            .take_while(|hits| hits.iter().fold(true, |all, hit| all & hit))
            .count()
            * 32;
        if first_hole + 1 < hits.len() {
            self.mark_steps(halves, self.low + first_hole, &mut hits[first_hole..]);
        }
    }

    /// Marks the targets that a last card makes with the values of the other cards.
    pub fn apply_last_card(&self, made: &[bool], card: usize, hits: &mut [bool]) {
        // The spare flag is no value.
        let made = &made[..made.len() - 1];
        let from = |value: usize| made.get(value..).unwrap_or_default();
        let has = |value: usize| made.get(value) == Some(&true);
        let or = |hits: &mut [bool], from: &[bool]| {
            hits.iter_mut().zip(from).for_each(|(hit, made)| *hit |= made)
        };
        let low = self.low;
        let high = self.high.min(self.cap);
        if self.rules.uses() == Use::Any {
            or(&mut hits[..=self.high - low], from(low));
        }
        let hits = &mut hits[..(high + 1).saturating_sub(low)];
        if self.rules.allows(Op::Add) {
            let sums = hits.get_mut(card.saturating_sub(low)..).unwrap_or_default();
            or(sums, from(low.saturating_sub(card)));
        }
        if self.rules.allows(Op::Sub) {
            or(hits, from(low + card));
            (low..=high.min(card)).for_each(|target| hits[target - low] |= has(card - target));
        }
        if card == 1 && (self.rules.allows(Op::Mul) || self.rules.allows(Op::Div)) {
            or(hits, from(low));
        } else if self.rules.allows(Op::Mul) {
            let least = low.div_ceil(card);
            let products = hits.iter_mut().skip(least * card - low).step_by(card);
            products.zip(from(least)).for_each(|(hit, made)| *hit |= made);
        }
        if self.rules.allows(Op::Div) {
            if card > 1 {
                let dividends = from(low * card).chunks_exact(card);
                hits.iter_mut().zip(dividends).for_each(|(hit, made)| *hit |= made[0]);
            }
            let divisors = (low..=high.min(card)).filter(|&target| card.is_multiple_of(target));
            divisors.for_each(|target| hits[target - low] |= has(card / target));
        }
    }

    /// Marks what one step makes of two tables, in flags for the integers from `low` up. The last
    /// flag is spare, and takes all the results that are out of range.
    ///
    /// Most values are small, and most results below `low`. So each loop takes the ascending
    /// values of `many` from one end, and stops where its results leave the range.
    #[inline(always)]
    fn mark_steps(&self, Halves { few, few_cards, many }: &Halves, low: usize, flags: &mut [bool]) {
        let low = low as u64;
        let count = (flags.len() - 1).min(self.cap.saturating_sub(low as usize - 1)) as u64;
        let mut window = Window { flags, low, count };
        let adds = self.rules.allows(Op::Add);
        let subtracts = self.rules.allows(Op::Sub);
        let multiplies = self.rules.allows(Op::Mul);
        let divides = self.rules.allows(Op::Div);
        for (&Integer(a), signs) in few.magnitudes().iter().zip(few.signs()) {
            // An `a` that is a sum can enter a sum term by term, in a split that is more uneven.
            let enters_sums = !self.regroups_sums || *few_cards == 1 || !signs.plays(Signs::FACTOR);
            let enters_products =
                !self.regroups_products || *few_cards == 1 || !signs.plays(Signs::TERM);
            if (adds || subtracts) && enters_sums {
                for &Integer(b) in many.iter().rev() {
                    if a + b < low {
                        break;
                    }
                    if adds {
                        window.mark(a + b);
                    }
                    if subtracts {
                        window.mark(a.abs_diff(b));
                    }
                }
            }
            if multiplies && enters_products {
                for &Integer(b) in many.iter() {
                    if a * b >= low + count {
                        break;
                    }
                    window.mark(a * b);
                }
            }
            if divides && enters_products && (a > 1 || !multiplies) {
                for &Integer(b) in many.iter().rev() {
                    if b < a.saturating_mul(low) {
                        break;
                    }
                    window.mark_quotient(b, a);
                }
            }
            if divides {
                for &Integer(b) in many.iter() {
                    if b.saturating_mul(low) > a {
                        break;
                    }
                    window.mark_quotient(a, b);
                }
            }
        }
    }
}

/// The flags of `count` integers from `low` up. The last flag is spare.
struct Window<'f> {
    flags: &'f mut [bool],
    low: u64,
    count: u64,
}

impl Window<'_> {
    /// Whether a result is in range is a toss-up, so this marks the spare flag and does not branch.
    #[inline(always)]
    fn mark(&mut self, result: u64) {
        let place = result.wrapping_sub(self.low);
        let spare = self.flags.len() - 1;
        self.flags[std::hint::select_unpredictable(place < self.count, place as usize, spare)] =
            true;
    }

    /// A quotient that is not whole counts as 0, which is out of range.
    #[inline(always)]
    fn mark_quotient(&mut self, dividend: u64, divisor: u64) {
        self.mark(dividend / divisor * u64::from(dividend.is_multiple_of(divisor)));
    }
}
