//! The census under Countdown's rule for steps.
//!
//! Many hands share all but one card. So each possible last card is applied to the values of those
//! cards once, and a hand only gathers the targets and marks its more even splits.

use std::ops::RangeInclusive;

use smallvec::{SmallVec, smallvec};

use super::shelf::Shelf;
use crate::dp::mask;
use crate::error::Limited;
use crate::game::{Deck, Places, Rules};
use crate::limits::{Budget, Lease};
use crate::tables::{Integer, TunedTable};
use crate::values::TargetFlags;
use crate::values::naturals::{Halves, Naturals};

pub(super) struct LastCards<'l> {
    naturals: Naturals,
    shelf: Shelf<'l, Integer>,
    /// The bytes that hold a bit for each target.
    width: usize,
    /// By the rank of all but one card: for each value of the last card, a bit for each target.
    targets: Vec<Vec<u8>>,
    budget: &'l Budget<'l>,
    _lease: Lease,
}

impl<'l> LastCards<'l> {
    /// `None` if the census is not of this kind, or its arrays would be too large.
    pub fn new(
        deck: &'l Deck,
        size: usize,
        targets: &RangeInclusive<i64>,
        rules: Rules,
        budget: &'l Budget,
    ) -> Limited<Option<Self>> {
        const HANDS_PER_JOB: usize = 64;
        /// A vector's header and the allocator's slack, and the list of hands.
        const BYTES_PER_SLOT: usize = 100;
        let largest = deck.value(deck.width() - 1);
        let Some(naturals) = Naturals::new(rules, size, deck.value(0)..=largest, targets) else {
            return Ok(None);
        };
        let shelf = Shelf::new(deck, size - 2, rules, TunedTable::sorted, budget)?;
        let slots = shelf.slots(size - 1);
        let width = targets.clone().count().div_ceil(8);
        let bytes = slots.saturating_mul(deck.width() * width + BYTES_PER_SLOT);
        if !budget.has_room_for(bytes) {
            return Ok(None);
        }
        let targets = vec![Vec::new(); slots];
        let _lease = budget.lease(bytes)?;
        let mut last_cards = LastCards { naturals, shelf, width, targets, budget, _lease };

        let hands: Vec<Places> = deck.hands(size - 1, false).collect();
        let jobs: Vec<_> = hands.chunks(HANDS_PER_JOB).collect();
        let value = |place: usize| deck.value(place) as usize;
        let results = budget.threads().try_map(jobs.len(), |job| -> Limited<Vec<_>> {
            let mut made = Vec::new();
            let mut hits = vec![false; 8 * width];
            let bits_of = |hand: &Places| {
                last_cards.naturals.clear(
                    &mut made,
                    hand.iter().map(|&place| value(place)),
                    largest as usize,
                );
                last_cards.for_each_split(hand, 1, |halves| {
                    last_cards.naturals.mark_made(halves, &mut made)
                })?;
                let mut bits = Vec::with_capacity(deck.width() * width);
                for place in 0..deck.width() {
                    hits.fill(false);
                    if hand.iter().filter(|&&held| held == place).count() < deck.copies(place) {
                        last_cards.naturals.apply_last_card(&made, value(place), &mut hits);
                    }
                    bits.extend(hits.as_chunks().0.iter().map(packed));
                }
                Ok(bits)
            };
            jobs[job].iter().map(bits_of).collect()
        })?;
        for (hand, bits) in hands.iter().zip(results.into_iter().flatten()) {
            last_cards.targets[last_cards.shelf.rank(hand, mask::first(size - 1))] = bits;
        }
        Ok(Some(last_cards))
    }

    /// Marks the targets that a hand reaches.
    pub fn mark(&self, hand: &[usize], hits: &mut TargetFlags) -> Limited<()> {
        let mut bits: SmallVec<[u8; 128]> = smallvec![0; self.width];
        for (last, place) in hand.iter().enumerate() {
            let others = self.shelf.rank(hand, mask::first(hand.len()) ^ 1 << last);
            let made = &self.targets[others][place * self.width..];
            bits.iter_mut().zip(made).for_each(|(all, word)| *all |= word);
        }
        let (eights, rest) = hits.flags().as_chunks_mut();
        eights.iter_mut().zip(&bits).for_each(|(flags, &bits)| *flags = unpacked(bits));
        rest.copy_from_slice(&unpacked(bits[self.width - 1])[..rest.len()]);
        let hits = hits.flags_and_spare();
        // Smaller subsets are already among what all but one card make.
        self.for_each_split(hand, 2, |halves| self.naturals.mark_hits(halves, hits))
    }

    /// Visits the splits of a hand, leaving out those with a part below so many cards.
    fn for_each_split(
        &self,
        hand: &[usize],
        fewest: usize,
        mut visit: impl FnMut(&Halves),
    ) -> Limited<()> {
        let mut pairs = 0;
        self.shelf.for_each_split(hand, fewest..=hand.len(), |few_cards, few, many| {
            pairs += few.len() * many.len();
            visit(&Halves { few, few_cards, many: many.magnitudes() });
            Ok(())
        })?;
        self.budget.spend(pairs)
    }
}

/// Eight flags as the bits of a byte. The multiplication moves each flag to its place at the top.
fn packed(flags: &[bool; 8]) -> u8 {
    (u64::from_le_bytes(flags.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// A byte's bits as eight flags. The multiplication makes eight copies, and each keeps one bit.
fn unpacked(bits: u8) -> [bool; 8] {
    let spread = u64::from(bits).wrapping_mul(0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
    spread.to_le_bytes().map(|byte| byte != 0)
}
