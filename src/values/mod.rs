//! Everything that a hand can make.

pub(crate) mod nearest;
mod subsets;
mod sweep;

use std::fmt;
use std::sync::Arc;

use subsets::{Sorted, Subsets};
pub(crate) use sweep::Hits;

use crate::dp::mask::{self, Mask, Runs};
use crate::error::{Error, bad_input};
use crate::game::{Cards, Expr, Hand, Number, Rules, Use};
use crate::limits::{Budget, Limits};
use crate::tuned::TunedRules;

/// The values that some cards can reach: exact, distinct and in ascending order.
///
/// It keeps the DP's tables, so an expression for any value, and the values of any subset of the
/// cards, come cheaply.
///
/// ```
/// let values = make24::reachable([3, 3, 8, 8])?;
/// assert_eq!(values.len(), 269);
/// assert_eq!(values.iter().next_back(), Some(576.into()));
/// assert_eq!(values.expression(24).unwrap().to_string(), "8 / (3 - 8 / 3)");
/// assert!(values.subset([3, 8])?.contains(-5));
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone)]
pub struct Values {
    /// The whole hand, sorted, and which of its cards these are the values of.
    cards: Cards,
    mask: Mask,
    uses: Use,
    subsets: Arc<dyn Subsets>,
    sorted: Arc<dyn Sorted>,
    len: usize,
}

impl Values {
    pub(crate) fn of(hand: &Hand, rules: Rules, budget: &Budget) -> Result<Values, Error> {
        let cards = hand.sorted();
        let subsets = subsets::of(&cards, TunedRules::of(rules), budget)?.into();
        Values::of_subset(mask::first(cards.len()), cards, rules.uses(), subsets, budget)
    }

    fn of_subset(
        mask: Mask,
        cards: Cards,
        uses: Use,
        subsets: Arc<dyn Subsets>,
        budget: &Budget,
    ) -> Result<Values, Error> {
        let sorted: Arc<dyn Sorted> = subsets.sorted(mask, uses, budget)?.into();
        Ok(Values { cards, mask, uses, subsets, len: sorted.count(), sorted })
    }

    /// How many values there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none, which can happen when the rules restrict the steps.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The values, ascending.
    pub fn iter(&self) -> ValuesIter<'_> {
        ValuesIter(self.sorted.numbers(false))
    }

    /// The values that are integers, ascending.
    pub fn integers(&self) -> ValuesIter<'_> {
        ValuesIter(self.sorted.numbers(true))
    }

    /// Whether the cards can make this value.
    pub fn contains(&self, value: impl Into<Number>) -> bool {
        self.sorted.contains(&value.into())
    }

    /// An expression for a value, or `None` if the cards cannot make it.
    pub fn expression(&self, value: impl Into<Number>) -> Option<Expr> {
        let value = Some(value.into()).filter(|value| self.sorted.contains(value))?;
        // Every table that the walk needs is filled, so no limit can stop it.
        let limits = Limits::default();
        let budget = Budget::for_many_hands(&limits);
        self.subsets.expression(self.mask, self.uses, &value, &budget).ok().flatten()
    }

    /// The values of some of the cards, under the same rules. Fails if they are not all there.
    pub fn subset(
        &self,
        cards: impl IntoIterator<Item = impl Into<Number>>,
    ) -> Result<Values, Error> {
        let mut chosen = 0;
        for card in &Hand::new(cards)? {
            let place = mask::places(self.mask & !chosen).find(|&place| self.cards[place] == *card);
            chosen |=
                1 << place.ok_or_else(|| bad_input!("the hand has no {card} left to take"))?;
        }
        if chosen == self.mask {
            return Ok(self.clone());
        }
        let (limits, chosen) = (Limits::default(), Runs::of(&self.cards).canonical(chosen));
        let budget = Budget::for_many_hands(&limits);
        Values::of_subset(chosen, self.cards.clone(), self.uses, self.subsets.clone(), &budget)
    }
}

impl fmt::Debug for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cards = mask::pick(&self.cards, self.mask);
        f.debug_struct("Values").field("cards", &cards).field("len", &self.len).finish()
    }
}

/// An iterator over [`Values`], ascending.
pub struct ValuesIter<'a>(Box<dyn DoubleEndedIterator<Item = Number> + Send + 'a>);

impl Iterator for ValuesIter<'_> {
    type Item = Number;

    fn next(&mut self) -> Option<Number> {
        self.0.next()
    }
}

impl DoubleEndedIterator for ValuesIter<'_> {
    fn next_back(&mut self) -> Option<Number> {
        self.0.next_back()
    }
}

impl<'a> IntoIterator for &'a Values {
    type Item = Number;
    type IntoIter = ValuesIter<'a>;

    fn into_iter(self) -> ValuesIter<'a> {
        self.iter()
    }
}
