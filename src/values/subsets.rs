//! The tables of every subset of a hand, with the tier hidden.

use crate::dp::mask::{self, Mask};
use crate::error::Limited;
use crate::game::{Expr, Number, Use};
use crate::limits::Budget;
use crate::search::walk;
use crate::tuned::{
    Fraction, Magnitude, Memo, Signs, Table, Tier, TunedRules, Value, slabs, with_tier,
};

/// What the subsets of a hand can make. Masks are canonical.
pub(crate) trait Subsets: Send + Sync {
    /// The values of a subset, ascending.
    fn sorted(&self, mask: Mask, uses: Use, budget: &Budget) -> Limited<Box<dyn Sorted>>;
    fn expression(
        &self,
        mask: Mask,
        uses: Use,
        value: &Number,
        budget: &Budget,
    ) -> Limited<Option<Expr>>;
}

/// A set of numbers in ascending order.
pub(crate) trait Sorted: Send + Sync {
    fn count(&self) -> usize;
    fn contains(&self, number: &Number) -> bool;
    /// The closest number, and the lower one in a tie.
    fn nearest(&self, target: &Number) -> Option<Number>;
    fn numbers(
        &self,
        integers_only: bool,
    ) -> Box<dyn DoubleEndedIterator<Item = Number> + Send + '_>;
}

/// The tier for all the tables of a hand.
pub(super) fn tier(cards: &[Number], rules: TunedRules) -> Tier {
    /// Tables of integers are never filled in slabs, so they suit small hands only.
    const MOST_HASHED_CARDS: usize = 7;
    match Tier::of(cards.iter(), cards.len(), rules.steps()) {
        Tier::Integer if cards.len() > MOST_HASHED_CARDS => Tier::Fraction,
        tier => tier,
    }
}

/// Fills the table of every proper subset of the sorted cards.
pub(crate) fn of(
    cards: &[Number],
    rules: TunedRules,
    budget: &Budget,
) -> Limited<Box<dyn Subsets>> {
    fn filled<M: Magnitude>(
        cards: &[Number],
        rules: TunedRules,
        budget: &Budget,
    ) -> Limited<Box<dyn Subsets>> {
        let tables = Memo::<M>::new(cards, rules, budget)?;
        fill_proper_subsets(&tables, budget)?;
        Ok(Box::new(tables))
    }
    match tier(cards, rules) {
        Tier::Fraction if Number::height_bound(cards) <= u32::MAX.into() => {
            filled::<Fraction<u32>>(cards, rules, budget)
        }
        tier => with_tier!(tier, M => filled::<M>(cards, rules, budget)),
    }
}

/// Goes up one size at a time, each a stage of the progress reports.
pub(super) fn fill_proper_subsets<M: Magnitude>(tables: &Memo<M>, budget: &Budget) -> Limited<()> {
    let cards = tables.leaves().len();
    for size in 1..cards {
        let masks = || tables.runs().subsets_of_size(cards, size);
        budget.begin_stage(masks().count() as u64 * slabs::STAGE_UNITS);
        masks().try_for_each(|mask| tables.table(mask, budget).map(drop))?;
    }
    budget.begin_stage(slabs::STAGE_UNITS);
    Ok(())
}

impl<M: Magnitude> Subsets for Memo<'static, M> {
    fn sorted(&self, mask: Mask, uses: Use, budget: &Budget) -> Limited<Box<dyn Sorted>> {
        let mut table = self.fill(mask, budget)?;
        if uses == Use::Any && mask::size(mask) > 1 {
            let mut parts = vec![&table];
            for subset in self.runs().subsets(mask).filter(|&subset| subset != mask) {
                parts.push(self.table(subset, budget)?);
            }
            table = slabs::union(&parts, budget)?;
        }
        Ok(Box::new(if table.is_sorted() { table } else { table.sorted(budget)? }))
    }

    fn expression(
        &self,
        mask: Mask,
        uses: Use,
        value: &Number,
        budget: &Budget,
    ) -> Limited<Option<Expr>> {
        let found = walk::expression::<Number, M>(self, mask, uses, value, budget)?;
        Ok(found.map(|expression| expression.tidied(self.steps())))
    }
}

impl<M: Magnitude> Sorted for Table<M> {
    fn count(&self) -> usize {
        let both = self.signs().iter().filter(|&&signs| signs & Signs::BOTH == Signs::BOTH).count();
        let zero = self.magnitudes().first().is_some_and(M::is_zero);
        self.len() + both - usize::from(zero)
    }

    fn contains(&self, number: &Number) -> bool {
        self.signs_of(&number.abs()).meets(Signs::of(number))
    }

    fn nearest(&self, target: &Number) -> Option<Number> {
        // For each sign: the neighbours of the target's magnitude, and the smallest of all.
        let split = self.magnitudes().partition_point(|held| held.to_number() < target.abs());
        let places = [Signs::PLUS, Signs::MINUS].into_iter().flat_map(|sign| {
            let has_sign = move |&place: &usize| self.signs()[place].meets(sign);
            [
                (0..split).rfind(has_sign),
                (split..self.len()).find(has_sign),
                (0..split).find(has_sign),
            ]
        });
        let candidates = places.flatten().flat_map(|place| self.get(place).numbers());
        candidates.min_by_key(|value| (value.distance(target), value.clone()))
    }

    fn numbers(
        &self,
        integers_only: bool,
    ) -> Box<dyn DoubleEndedIterator<Item = Number> + Send + '_> {
        let with_sign = move |sign: Signs| {
            let is_wanted = move |value: &Value<M>| {
                value.signs.meets(sign) && (!integers_only || value.magnitude.is_integer())
            };
            self.iter().filter(is_wanted).map(|value| value.magnitude.to_number())
        };
        let negatives = with_sign(Signs::MINUS).filter(|n| !n.is_zero()).map(|n| -n);
        Box::new(negatives.rev().chain(with_sign(Signs::PLUS)))
    }
}
