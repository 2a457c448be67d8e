//! The values of a hand from the tuned tables, with the tier hidden.

use std::sync::Arc;

use super::walker::Walks;
use super::{Sorted, Tables, Walker};
use crate::dp::mask::{self, Mask};
use crate::error::Limited;
use crate::game::{Number, Position, Use};
use crate::limits::{Budget, share_of_size};
use crate::tables::{Fraction, Magnitude, Memo, Signs, Table, Tier, slabs, with_tier};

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
) -> Limited<Arc<Memo<'static, M>>> {
    /// How many times as long the tables of one more card take together.
    const GROWTH: f64 = 8.0;
    let tables = Memo::of(position, None, budget)?;
    for size in 1..=largest {
        let masks = tables.runs().parts_of_size(position.numbers().len(), size, position.rules());
        let share = share_of_size(GROWTH, position.numbers().len() - size);
        let _stage = budget.gauge().stage_of_tables(share, masks.len());
        masks.into_iter().try_for_each(|mask| tables.table(mask, budget).map(drop))?;
    }
    Ok(Arc::new(tables))
}

impl<M: Magnitude> Tables for Memo<'static, M> {
    fn sorted(self: Arc<Self>, mask: Mask, uses: Use, budget: &Budget) -> Limited<Arc<dyn Sorted>> {
        let _stage = budget.gauge().stage_of_tables(1.0, 1);
        if uses == Use::Any && mask::size(mask) > 1 {
            return Ok(Arc::new(Ascending::Own(with_subsets(&self, mask, budget)?)));
        }
        let table = self.table(mask, budget)?;
        Ok(Arc::new(
            table
                .sorted_copy(budget)?
                .map_or(Ascending::InMemo(self.clone(), mask), Ascending::Own),
        ))
    }

    fn walker(self: Arc<Self>) -> Option<Box<dyn Walker>> {
        self.position().is_none().then(|| Box::new(Walks::new(self)) as _)
    }
}

/// The values of a subset and of all its own subsets, ascending.
fn with_subsets<M: Magnitude>(tables: &Memo<M>, mask: Mask, budget: &Budget) -> Limited<Table<M>> {
    /// The tables of more cards are too large to be sorted in one batch.
    const MOST_BATCHED_CARDS: usize = 5;
    if M::HOLDS_FRACTIONS && mask::size(mask) > MOST_BATCHED_CARDS {
        return slabs::fill(tables, mask, Use::Any, budget);
    }
    let parts = tables.runs().subsets(mask).map(|subset| tables.table(subset, budget));
    Table::union(&parts.collect::<Limited<Vec<_>>>()?, budget)
}

/// A sorted table, which is not copied if the memo has it.
enum Ascending<M: Magnitude> {
    Own(Table<M>),
    InMemo(Arc<Memo<'static, M>>, Mask),
}

impl<M: Magnitude> Ascending<M> {
    #[inline]
    fn table(&self) -> &Table<M> {
        match self {
            Ascending::Own(table) => table,
            Ascending::InMemo(memo, mask) => memo.recall(*mask).expect("a memo forgets nothing"),
        }
    }

    /// The magnitude and the signs for a slot, and the sign that the slot stands for.
    #[inline]
    fn entry(&self, slot: usize) -> (&M, Signs, Signs) {
        let (magnitudes, signs) = (self.table().magnitudes(), self.table().signs());
        let (place, sign) = match slot.checked_sub(signs.len()) {
            Some(place) => (place, Signs::PLUS),
            None => (signs.len() - 1 - slot, Signs::MINUS),
        };
        (&magnitudes[place], signs[place], sign)
    }
}

/// Each magnitude has a slot for either sign. The negatives come first, from the largest down.
impl<M: Magnitude> Sorted for Ascending<M> {
    fn slots(&self) -> usize {
        2 * self.table().len()
    }

    fn number(&self, slot: usize) -> Number {
        let (magnitude, _, sign) = self.entry(slot);
        magnitude.with_sign(sign)
    }

    fn holds(&self, slot: usize, integers_only: bool) -> bool {
        let (magnitude, signs, sign) = self.entry(slot);
        signs.meets(sign)
            && (sign == Signs::PLUS || !magnitude.is_zero())
            && (!integers_only || magnitude.is_integer())
    }

    fn count(&self) -> usize {
        let table = self.table();
        let both =
            table.signs().iter().filter(|&&signs| signs & Signs::BOTH == Signs::BOTH).count();
        let zero = table.magnitudes().first().is_some_and(M::is_zero);
        table.len() + both - usize::from(zero)
    }

    fn contains(&self, number: &Number) -> bool {
        self.table().contains(number)
    }
}
