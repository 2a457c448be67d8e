//! All the values of a hand, stored.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::dp::Dp;
use crate::dp::mask::{self, Mask, Runs};
use crate::error::{Error, Limited, bad_input};
use crate::game::{Expr, Hand, Number, Position, Rules, Surd, Use};
use crate::limits::{Account, Budget, Limits};
use crate::plan;
use crate::plan::expression::Explainer;
use crate::values::{Selection, Sorted, Tables, ValuesIter};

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
    whole: Arc<WholeHand>,
    /// Which of the hand's cards these are the values of.
    mask: Mask,
    sorted: Arc<dyn Sorted>,
    len: usize,
    explainer: Arc<Explainer>,
}

/// What the values of a hand share with those of its subsets.
struct WholeHand {
    position: Position,
    tables: Arc<dyn Tables>,
    account: Account,
}

impl Values {
    /// By the fastest method.
    pub(crate) fn of(hand: &Hand, rules: Rules, budget: &Budget) -> Limited<Values> {
        let position = Position::new(hand, rules);
        Values::from_tables(plan::values::tables(&position, budget)?, position, budget)
    }

    /// By the plain `fork`.
    pub(crate) fn plain(hand: &Hand, rules: Rules, budget: &Budget) -> Limited<Values> {
        let position = Position::new(hand, rules);
        let tables: Arc<dyn Tables> = match rules.has_glyphs() {
            true => Arc::new(Dp::<Surd>::of(position.clone())),
            false => Arc::new(Dp::new(position.clone())),
        };
        Values::from_tables(tables, position, budget)
    }

    fn from_tables(
        tables: Arc<dyn Tables>,
        position: Position,
        budget: &Budget,
    ) -> Limited<Values> {
        let all = position.all();
        let uses = position.rules().uses();
        let whole = Arc::new(WholeHand { position, tables, account: budget.account() });
        Values::of_part(whole, all, uses, budget)
    }

    fn of_part(whole: Arc<WholeHand>, mask: Mask, uses: Use, budget: &Budget) -> Limited<Values> {
        let WholeHand { position, tables, .. } = &*whole;
        let sorted = tables.clone().fill_sorted(mask, uses, budget)?;
        let hand = Hand::of_valid(mask::pick(position.numbers(), mask));
        let part = Position::new(&hand, position.rules().with_use(uses));
        let explainer = Explainer::new(part, (mask == position.all()).then(|| tables.clone()));
        Ok(Values { whole, mask, len: sorted.count(), sorted, explainer: explainer.into() })
    }

    /// The cards that these are the values of: ascending, or in their order if the rules keep it.
    pub fn hand(&self) -> Hand {
        self.explainer.position.hand()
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
    pub fn iter(&self) -> ValuesIter {
        ValuesIter::all(self.sorted.clone(), self.len)
    }

    /// The values that are integers, ascending.
    pub fn integers(&self) -> ValuesIter {
        ValuesIter::selected(self.sorted.clone(), &Selection::all().integers())
    }

    /// Whether the cards can make this value.
    pub fn contains(&self, value: impl Into<Number>) -> bool {
        self.sorted.contains(&value.into())
    }

    /// An expression for a value, or `None` if the cards cannot make it.
    pub fn expression(&self, value: impl Into<Number>) -> Option<Expr> {
        let value = Some(value.into()).filter(|value| self.sorted.contains(value))?;
        // The tables have been filled once, so the expression is within reach and needs no limit.
        self.explainer.expression(&value, &Budget::for_many_hands(&Limits::default())).ok()?
    }

    /// The values of some of the cards, under the same rules.
    ///
    /// # Errors
    /// [`Error::Input`] if the cards are not all there, in their order if the rules fix one.
    /// [`Error::Limit`] at a limit of the solver that these values came from.
    pub fn subset(
        &self,
        cards: impl IntoIterator<Item = impl Into<Number>>,
    ) -> Result<Values, Error> {
        let chosen = find(&Hand::new(cards)?, &self.whole.position, self.mask)?;
        self.of_mask(self.runs().canonical(chosen), self.uses())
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
        let runs = self.runs();
        let rules = self.whole.position.rules();
        let mut masks: Vec<Mask> = if rules.is_in_order() && rules.uses() == Use::All {
            let starts = runs.cuts(self.mask).map(|(start, _)| start).chain([self.mask]);
            starts.flat_map(|start| runs.cuts(start).map(|(_, end)| end).chain([start])).collect()
        } else {
            runs.subsets(self.mask).collect()
        };
        // Smallest first, and within a size by their first places.
        masks.iter_mut().for_each(|mask| *mask = !mask.reverse_bits());
        masks.sort_unstable();
        masks.iter_mut().for_each(|mask| *mask = !mask.reverse_bits());
        masks.sort_by_cached_key(|&mask| mask::size(mask));
        masks.dedup();
        masks.into_iter().map(|mask| self.of_mask(mask, Use::All))
    }

    fn uses(&self) -> Use {
        self.explainer.position.rules().uses()
    }

    fn runs(&self) -> Runs {
        Runs::of(self.whole.position.numbers())
    }

    fn of_mask(&self, mask: Mask, uses: Use) -> Result<Values, Error> {
        let WholeHand { position, account, .. } = &*self.whole;
        let values = |budget: &Budget| match (mask, uses) == (self.mask, self.uses()) {
            true => Ok(self.clone()),
            false => Values::of_part(self.whole.clone(), mask, uses, budget),
        };
        Ok(account.ask(position, Duration::ZERO, values)?)
    }
}

/// Where some cards lie among those of a mask, in their order if the rules fix one.
pub(super) fn find(wanted: &Hand, position: &Position, among: Mask) -> Result<Mask, Error> {
    let cards = position.numbers();
    let rules = position.rules();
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

impl IntoIterator for &Values {
    type Item = Number;
    type IntoIter = ValuesIter;

    fn into_iter(self) -> ValuesIter {
        self.iter()
    }
}

impl IntoIterator for Values {
    type Item = Number;
    type IntoIter = ValuesIter;

    fn into_iter(self) -> ValuesIter {
        ValuesIter::all(self.sorted, self.len)
    }
}
