//! The values of a hand from the tuned tables, with the tier hidden.

use std::sync::Arc;

use super::{Sorted, Tables, Walker, walker};
use crate::dp::mask::{self, Mask};
use crate::error::Limited;
use crate::game::{Number, Position, Use};
use crate::limits::{Budget, share_of_size};
use crate::tables::{Fraction, Magnitude, Signs, Tier, TunedDp, TunedTable, slabs, with_tier};

/// The tables of a hand, with those of up to `largest` cards filled.
pub(crate) fn tables(
    position: &Position,
    largest: usize,
    budget: &Budget,
) -> Limited<Arc<dyn Tables>> {
    /// Tables of integers are never filled in slabs, so they suit small hands only.
    const MOST_HASHED_CARDS: usize = 7;
    let cards = position.numbers().len();
    let tier = match Tier::for_position(position, None, cards) {
        Tier::Integer if cards > MOST_HASHED_CARDS => Tier::Fraction,
        tier => tier,
    };
    Ok(match tier {
        Tier::Fraction if fits_half_words(position) => {
            filled::<ShortFraction>(position, largest, budget)?
        }
        tier => with_tier!(tier, M => filled::<M>(position, largest, budget)?),
    })
}

/// For hands that [`fits_half_words`] accepts. The page does without this tier, and so loads sooner.
#[cfg(not(target_family = "wasm"))]
pub(super) type ShortFraction = Fraction<u32>;
#[cfg(target_family = "wasm")]
pub(super) type ShortFraction = Fraction;

pub(super) fn fits_half_words(position: &Position) -> bool {
    Number::height_bound(&position.bounding_numbers()) <= u32::MAX.into()
}

/// The tables of the subsets of up to `largest` cards.
pub(super) fn filled<M: Magnitude>(
    position: &Position,
    largest: usize,
    budget: &Budget,
) -> Limited<Arc<TunedDp<M>>> {
    /// How many times as long the tables of one more card take together.
    const FILL_TIME_PER_CARD: f64 = 8.0;
    let tables = TunedDp::of(position, None, budget)?;
    for size in 1..=largest {
        let masks = tables.runs().parts_of_size(position.numbers().len(), size, position.rules());
        let share = share_of_size(FILL_TIME_PER_CARD, position.numbers().len() - size);
        let _stage = budget.gauge().stage_of_tables(share, masks.len());
        masks.into_iter().try_for_each(|mask| tables.fork(mask, budget).map(drop))?;
    }
    Ok(Arc::new(tables))
}

impl<M: Magnitude> Tables for TunedDp<M> {
    fn fill_sorted(
        self: Arc<Self>,
        mask: Mask,
        uses: Use,
        budget: &Budget,
    ) -> Limited<Arc<dyn Sorted>> {
        let _stage = budget.gauge().stage_of_tables(1.0, 1);
        if uses == Use::All || mask::size(mask) == 1 {
            return Ok(self.fork_without_keeping(mask, budget)?.sorted(budget)?);
        } else if !M::HOLDS_FRACTIONS {
            // Streams cannot divide integers, so the slabs only merge their tables.
            self.fork(mask, budget)?;
        }
        Ok(Arc::new(slabs::fill(&self, mask, uses, budget)?))
    }

    fn walker(self: Arc<Self>) -> Option<Walker> {
        self.is_symmetric().then(|| walker::over(self))
    }
}

/// The place of a slot's magnitude among so many, and the sign that the slot stands for.
#[inline]
pub(super) fn place_of(slot: usize, magnitudes: usize) -> (usize, Signs) {
    match slot.checked_sub(magnitudes) {
        Some(place) => (place, Signs::PLUS),
        None => (magnitudes - 1 - slot, Signs::MINUS),
    }
}

/// For a sorted table. Each magnitude has a slot for either sign, and the negatives come first.
impl<M: Magnitude> Sorted for TunedTable<M> {
    fn slots(&self) -> usize {
        2 * self.len()
    }

    fn number(&self, slot: usize) -> Number {
        let (place, sign) = place_of(slot, self.len());
        self.magnitudes()[place].with_sign(sign)
    }

    fn holds(&self, slot: usize, integers_only: bool) -> bool {
        let (place, sign) = place_of(slot, self.len());
        let magnitude = &self.magnitudes()[place];
        // Whether a magnitude has a sign is a toss-up, so nothing branches on it.
        self.signs()[place].meets(sign)
            & (sign == Signs::PLUS || !magnitude.is_zero())
            & (!integers_only || magnitude.is_integer())
    }

    fn count(&self) -> usize {
        let both = self.signs().iter().filter(|&&signs| signs & Signs::BOTH == Signs::BOTH).count();
        let zero = self.magnitudes().first().is_some_and(M::is_zero);
        self.len() + both - usize::from(zero)
    }

    fn contains(&self, number: &Number) -> bool {
        TunedTable::contains(self, number)
    }
}
