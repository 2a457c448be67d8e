//! Everything that a hand can make: all its values, the nearest, and those in a range of targets.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::dp::Dp;
use crate::dp::mask::{self, Mask, Runs};
use crate::error::{Error, Limited, bad_input};
use crate::game::{Cards, Expr, Hand, Number, Position, Rules, Use};
use crate::limits::{Account, Budget, Limits};
use crate::tables::SymmetricRules;
use crate::values::{Sorted, Tables, ValuesIter, tuned, whole};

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
    pub(crate) whole: Arc<WholeHand>,
    /// Which of the hand's cards these are the values of.
    mask: Mask,
    uses: Use,
    pub(crate) sorted: Arc<dyn Sorted>,
    pub(crate) len: usize,
}

/// What the values of a hand share with those of its subsets.
pub(crate) struct WholeHand {
    /// Card `i` is bit `i` of a mask.
    cards: Cards,
    rules: Rules,
    pub(crate) source: Arc<dyn Tables>,
    account: Account,
}

impl WholeHand {
    fn values(self: &Arc<Self>, mask: Mask, uses: Use, budget: &Budget) -> Limited<Values> {
        let sorted = self.source.clone().sorted(mask, uses, budget)?;
        Ok(Values { whole: self.clone(), mask, uses, len: sorted.count(), sorted })
    }
}

impl Values {
    /// By the fastest method.
    pub(crate) fn of(hand: &Hand, rules: Rules, budget: &Budget) -> Limited<Values> {
        let cards = hand.sorted();
        let source = match (whole::suits(&cards, rules, budget), SymmetricRules::of(rules)) {
            (Some(whole), _) => Arc::new(whole.filled(budget)?),
            (None, Some(tuned)) => tuned::source(&cards, tuned, budget)?,
            (None, None) => return Values::plain(hand, rules, budget),
        };
        Values::from_source(source, hand, rules, budget)
    }

    /// By the plain `fork`.
    pub(crate) fn plain(hand: &Hand, rules: Rules, budget: &Budget) -> Limited<Values> {
        Values::from_source(Arc::new(Dp::new(Position::new(hand, rules))), hand, rules, budget)
    }

    fn from_source(
        source: Arc<dyn Tables>,
        hand: &Hand,
        rules: Rules,
        budget: &Budget,
    ) -> Limited<Values> {
        let whole =
            WholeHand { cards: rules.arranged(hand), rules, source, account: budget.account() };
        Arc::new(whole).values(mask::first(hand.cards().len()), rules.uses(), budget)
    }

    /// The cards that these are the values of: ascending, or in their order if the rules keep it.
    pub fn hand(&self) -> Hand {
        Hand::of_valid(mask::pick(&self.whole.cards, self.mask))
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
        ValuesIter::new(self.sorted.clone(), self.len, false)
    }

    /// The values that are integers, ascending.
    pub fn integers(&self) -> ValuesIter<'_> {
        ValuesIter::new(self.sorted.clone(), self.len, true)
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
        self.whole.source.expression(self.mask, self.uses, &value, &budget).ok().flatten()
    }

    /// The values of some of the cards, under the same rules. Fails if they are not all there (in
    /// that order, if the rules fix one), or at a limit of the solver that these values came from.
    pub fn subset(
        &self,
        cards: impl IntoIterator<Item = impl Into<Number>>,
    ) -> Result<Values, Error> {
        let chosen = find(&Hand::new(cards)?, &self.whole.cards, self.mask, self.whole.rules)?;
        self.of_mask(self.runs().canonical(chosen), self.uses)
    }

    /// The DP's table for each different subset of the cards, smallest subsets first. A table has
    /// what its cards make when all of them are used, whatever the rules say of unused cards.
    /// Where all cards are used in order, only neighbouring cards have a table.
    ///
    /// ```
    /// let values = make24::reachable([3, 3, 8])?;
    /// let sizes: Vec<_> = values.tables().flatten().map(|table| (table.hand().to_string(), table.len())).collect();
    /// assert_eq!(sizes[2..4], [("3 3".into(), 4), ("3 8".into(), 6)]);
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn tables(&self) -> impl ExactSizeIterator<Item = Result<Values, Error>> + '_ {
        let (runs, rules) = (self.runs(), self.whole.rules);
        let mut masks: Vec<Mask> = if rules.is_in_order() && rules.uses() == Use::All {
            let starts = runs.cuts(self.mask).map(|(start, _)| start).chain([self.mask]);
            starts.flat_map(|start| runs.cuts(start).map(|(_, end)| end).chain([start])).collect()
        } else {
            runs.subsets(self.mask).collect()
        };
        masks
            .sort_by_cached_key(|&mask| (mask::size(mask), mask::places(mask).collect::<Vec<_>>()));
        masks.dedup();
        masks.into_iter().map(|mask| self.of_mask(mask, Use::All))
    }

    fn runs(&self) -> Runs {
        Runs::of(&self.whole.cards)
    }

    fn of_mask(&self, mask: Mask, uses: Use) -> Result<Values, Error> {
        let WholeHand { cards, rules, account, .. } = &*self.whole;
        Ok(account.ask(cards, *rules, Duration::ZERO, |budget| {
            match (mask, uses) == (self.mask, self.uses) {
                true => Ok(self.clone()),
                false => self.whole.values(mask, uses, budget),
            }
        })?)
    }
}

/// Where some cards lie among those of a mask, in their order if the rules fix one.
pub(crate) fn find(
    wanted: &Hand,
    cards: &[Number],
    among: Mask,
    rules: Rules,
) -> Result<Mask, Error> {
    let mut chosen: Mask = 0;
    for card in wanted {
        let passed = match rules.is_in_order() && chosen != 0 {
            true => mask::first(chosen.ilog2() as usize + 1),
            false => chosen,
        };
        let place = mask::places(among & !passed).find(|&place| cards[place] == *card);
        chosen |= 1 << place.ok_or_else(|| bad_input!("the hand has no {card} left to take"))?;
    }
    Ok(chosen)
}

impl fmt::Debug for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hand = self.hand();
        f.debug_struct("Values").field("cards", &hand.cards()).field("len", &self.len).finish()
    }
}

impl<'a> IntoIterator for &'a Values {
    type Item = Number;
    type IntoIter = ValuesIter<'a>;

    fn into_iter(self) -> ValuesIter<'a> {
        self.iter()
    }
}

impl IntoIterator for Values {
    type Item = Number;
    type IntoIter = ValuesIter<'static>;

    fn into_iter(self) -> ValuesIter<'static> {
        ValuesIter::new(self.sorted, self.len, false)
    }
}
