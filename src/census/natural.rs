//! The census under Countdown's rule for steps, where every value is a positive integer.
//!
//! The tables of all but one card would cost most of the time, so they are never built. Those
//! cards' values are marked in an array instead, once, and each possible last card is applied to
//! the array. A hand then has only its more even splits left to sweep.

use std::ops::RangeInclusive;

use super::shelf::{Order, Shelf};
use crate::dp::mask;
use crate::error::Limited;
use crate::game::{Deck, Places, Steps, Use};
use crate::limits::{Budget, Lease};
use crate::tables::{Held, Integer, SymmetricRules};
use crate::values::Hits;

pub(super) struct Naturals<'n> {
    shelf: Shelf<'n, Integer>,
    low: usize,
    high: usize,
    /// By the rank of all but one card: for each value of the last card, a bit for each target.
    with_last_card: Vec<Vec<u8>>,
    budget: &'n Budget<'n>,
    _lease: Lease,
}

impl<'n> Naturals<'n> {
    /// `None` if the census is not of this kind, or its arrays would be too large.
    pub fn new(
        deck: &'n Deck,
        size: usize,
        targets: &RangeInclusive<i64>,
        rules: SymmetricRules,
        budget: &'n Budget,
    ) -> Limited<Option<Self>> {
        const LONGEST_ARRAY: i64 = 1 << 18;
        const HANDS_PER_JOB: usize = 64;
        /// The tables of smaller hands are too cheap to be worth avoiding.
        const FEWEST_CARDS: usize = 5;
        /// A vector's header and the allocator's slack, and the list of hands.
        const BYTES_PER_SLOT: usize = 100;
        // A value above this cannot be brought into the range by one card.
        let top = targets.end().saturating_add(1).saturating_mul(deck.value(deck.width() - 1));
        let is_natural =
            rules.steps() == Steps::Natural && deck.value(0) >= 1 && *targets.start() >= 1;
        if !is_natural || size < FEWEST_CARDS || top > LONGEST_ARRAY {
            return Ok(None);
        }
        let (low, high) = (*targets.start() as usize, *targets.end() as usize);
        let shelf = Shelf::new(deck, size - 2, rules, Order::Ascending, budget)?;
        let slots = shelf.slots(size - 1);
        let bytes =
            slots.saturating_mul(deck.width() * (high - low + 1).div_ceil(8) + BYTES_PER_SLOT);
        if !budget.has_room_for(bytes) {
            return Ok(None);
        }
        let (with_last_card, _lease) = (vec![Vec::new(); slots], budget.lease(bytes)?);
        let mut naturals = Naturals { shelf, low, high, with_last_card, budget, _lease };

        let hands: Vec<Places> = deck.hands(size - 1, false).collect();
        let jobs: Vec<_> = hands.chunks(HANDS_PER_JOB).collect();
        let results = budget.threads().map(jobs.len(), |job| -> Limited<Vec<_>> {
            let mut made = vec![false; top as usize + 2];
            let bits_of = |hand: &Places| {
                made.fill(false);
                naturals.mark_splits(hand, 1, |few, many| {
                    mark_steps(few, many, 1, &mut made[1..]);
                    let own = few.iter().chain(many).filter(|_| rules.uses() == Use::Any);
                    own.for_each(|own| mark(own.0, &mut made));
                })?;
                Ok(naturals.apply_last_cards(&made, deck, rules.uses()))
            };
            jobs[job].iter().map(bits_of).collect()
        });
        for (hands, bits) in jobs.iter().zip(results) {
            for (hand, bits) in hands.iter().zip(bits?) {
                naturals.with_last_card[naturals.shelf.rank(hand, mask::first(size - 1))] = bits;
            }
        }
        Ok(Some(naturals))
    }

    /// Marks the targets that a hand reaches.
    pub fn sweep(&self, hand: &[usize], hits: &mut Hits) -> Limited<()> {
        let mut bits = vec![0; (self.high - self.low + 1).div_ceil(8)];
        for (last, place) in hand.iter().enumerate() {
            let others = self.shelf.rank(hand, mask::first(hand.len()) ^ 1 << last);
            let own = &self.with_last_card[others][place * bits.len()..];
            bits.iter_mut().zip(own).for_each(|(all, own)| *all |= own);
        }
        let flags: Vec<[u8; 8]> = bits.into_iter().map(unpacked).collect();
        let hits = hits.flags_and_spare();
        hits.iter_mut().zip(flags.as_flattened()).for_each(|(hit, flag)| *hit = *flag != 0);

        // Smaller subsets are already among what all but one card make.
        let mut first_hole = 0;
        self.mark_splits(hand, 2, |few, many| {
            first_hole += hits[first_hole..].iter().take_while(|&&hit| hit).count();
            if first_hole + 1 < hits.len() {
                mark_steps(few, many, (self.low + first_hole) as u64, &mut hits[first_hole..]);
            }
        })
    }

    /// Visits the ascending values of a hand's splits, leaving out those with a part below so many cards.
    fn mark_splits(
        &self,
        hand: &[usize],
        fewest: usize,
        mut visit: impl FnMut(&[Integer], &[Integer]),
    ) -> Limited<()> {
        let mut pairs = 0;
        self.shelf.for_each_split(hand, fewest..=hand.len(), |few, many| {
            let many = if many.is_sorted() {
                Held::Lent(many)
            } else {
                Held::Own(many.sorted(self.budget)?)
            };
            pairs += few.len() * many.len();
            visit(few.magnitudes(), many.magnitudes());
            Ok(())
        })?;
        self.budget.spend(pairs)
    }

    fn apply_last_cards(&self, made: &[bool], deck: &Deck, uses: Use) -> Vec<u8> {
        let (low, high) = (self.low, self.high);
        let mut hits = vec![false; (high - low + 1).next_multiple_of(8)];
        let mut bits = Vec::with_capacity(deck.width() * hits.len() / 8);
        for card in (0..deck.width()).map(|place| deck.value(place) as usize) {
            let or = |hits: &mut [bool], from: &[bool]| {
                hits.iter_mut().zip(from).for_each(|(hit, made)| *hit |= made)
            };
            let own = &mut hits[..=high - low];
            own.iter_mut()
                .zip(made[low * card..].chunks_exact(card))
                .for_each(|(hit, made)| *hit = made[0]);
            or(own, &made[low + card..]);
            or(
                own.get_mut(card.saturating_sub(low)..).unwrap_or_default(),
                &made[low.saturating_sub(card)..],
            );
            for factor in low.div_ceil(card)..=high / card {
                own[factor * card - low] |= made[factor];
            }
            for target in low..=high.min(card) {
                own[target - low] |=
                    made[card - target] | (card % target == 0 && made[card / target]);
            }
            if uses == Use::Any {
                or(own, &made[low..]);
            }
            bits.extend(hits.as_chunks().0.iter().map(packed));
        }
        bits
    }
}

/// Eight flags as the bits of a byte. The multiplication moves each flag to its place at the top.
fn packed(flags: &[bool; 8]) -> u8 {
    (u64::from_le_bytes(flags.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// A byte's bits as eight bytes, each zero or not.
fn unpacked(bits: u8) -> [u8; 8] {
    ((u64::from(bits) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201).to_le_bytes()
}

#[inline(always)]
fn mark(value: u64, made: &mut [bool]) {
    if let Some(flag) = usize::try_from(value).ok().and_then(|place| made.get_mut(place)) {
        *flag = true;
    }
}

/// Marks what one step makes of two tables, in flags for the integers from `low` up. The last
/// flag is spare, and takes all the results that are out of range.
///
/// Most values are small, and most results below `low`. So each loop takes the ascending
/// values of `many` from one end, and stops where its results leave the range.
#[inline(always)]
fn mark_steps(few: &[Integer], many: &[Integer], low: u64, flags: &mut [bool]) {
    let spare = flags.len() - 1;
    let mut mark = |result: u64| flags[result.wrapping_sub(low).min(spare as u64) as usize] = true;
    let exact = |dividend: u64, divisor: u64| {
        dividend / divisor * u64::from(dividend.is_multiple_of(divisor))
    };
    let (up, down) = (many.iter().map(|b| b.0), many.iter().rev().map(|b| b.0));
    for a in few.iter().map(|a| a.0) {
        for b in down.clone().take_while(|b| a + b >= low) {
            mark(a + b);
            mark(a.abs_diff(b));
        }
        up.clone()
            .map(|b| a * b)
            .take_while(|&product| product < low + spare as u64)
            .for_each(&mut mark);
        if a > 1 {
            down.clone()
                .take_while(|&b| b >= a.saturating_mul(low))
                .for_each(|b| mark(exact(b, a)));
        }
        up.clone().take_while(|b| b.saturating_mul(low) <= a).for_each(|b| mark(exact(a, b)));
    }
}
