//! The values of a hand from the tuned tables, with the tier hidden.

use std::ops::Range;
use std::sync::Arc;

use super::{Sorted, Tables, Walker, walker};
use crate::dp::mask::{self, Mask};
use crate::error::Limited;
use crate::game::{Number, Position, Use};
use crate::limits::{Budget, share_of_size};
use crate::tables::{
    Chosen, Fraction, Magnitude, Signs, Terms, Tier, TunedDp, TunedTable, slabs, with_tier,
};

/// The tables of a hand, with those of up to `largest` cards filled.
pub(crate) fn tables(
    position: &Position,
    largest: usize,
    budget: &Budget,
) -> Limited<Arc<dyn Tables>> {
    /// Tables of integers are never filled in slabs, so they suit small hands only.
    const MOST_HASHED_CARDS: usize = 6;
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
    /// From so many values in the tables of one size, threads pay for those of the next.
    const SHARED_VALUES: usize = 4096;
    let mut values = 0;
    for size in 1..=largest {
        let masks = tables.runs().parts_of_size(position.numbers().len(), size, position.rules());
        let share = share_of_size(FILL_TIME_PER_CARD, position.numbers().len() - size);
        let _stage = budget.gauge().stage_of_tables(share, masks.len());
        let fill = |index: usize| Ok(tables.fork(masks[index], budget)?.len());
        values = match values >= SHARED_VALUES {
            true => budget.threads().try_map(masks.len(), fill)?.into_iter().sum(),
            false => (0..masks.len()).map(fill).sum::<Limited<_>>()?,
        };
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
            let table = self.fork_without_keeping(mask, Terms::Lowest, budget)?;
            return Ok(table.sorted_in(Terms::Lowest, budget)?);
        } else if !M::HOLDS_FRACTIONS {
            // Streams cannot divide integers, so the slabs only merge their tables.
            self.fork(mask, budget)?;
        }
        Ok(Arc::new(slabs::fill(&self, mask, uses, Terms::Lowest, budget)?))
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

    fn read(&self, slots: Range<usize>, integers_only: bool) -> Vec<Number> {
        let len = self.len();
        let magnitudes = self.magnitudes();
        let signs = self.signs();
        let zeros = usize::from(magnitudes.first().is_some_and(M::is_zero));
        let negatives = len - slots.end.min(len)..len - slots.start.min(len);
        let negatives = negatives.start.max(zeros)..negatives.end;
        let others = slots.start.saturating_sub(len)..slots.end.saturating_sub(len);
        let mut numbers = Vec::with_capacity(slots.len());
        let mut read_block = |start: usize, end: usize, sign: Signs| {
            let magnitudes = &magnitudes[start..end];
            let mut held = Chosen::among(&signs[start..end], |signs| signs.meets(sign));
            if integers_only {
                held.retain(|place| magnitudes[place].is_integer());
            }
            let reduced = |place: usize| magnitudes[place].as_reduced(sign);
            let reducing = |place: usize| magnitudes[place].with_sign(sign);
            match (self.is_reduced(), sign) {
                (true, Signs::PLUS) => numbers.extend(held.ascending().map(reduced)),
                (true, _) => numbers.extend(held.descending().map(reduced)),
                (false, Signs::PLUS) => numbers.extend(held.ascending().map(reducing)),
                (false, _) => numbers.extend(held.descending().map(reducing)),
            }
        };
        for start in negatives.clone().step_by(Chosen::MOST).rev() {
            read_block(start, negatives.end.min(start + Chosen::MOST), Signs::MINUS);
        }
        for start in others.clone().step_by(Chosen::MOST) {
            read_block(start, others.end.min(start + Chosen::MOST), Signs::PLUS);
        }
        numbers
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
