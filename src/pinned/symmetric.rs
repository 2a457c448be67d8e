//! The frozen order under symmetric rules.

use crate::dp::mask::{self, Runs};
use crate::error::{Limit, Limited};
use crate::game::{Expr, Number, Steps, Use};
use crate::limits::{Budget, Parts};
use crate::search::quick::fold;
use crate::search::{ALWAYS_SEARCHED_CARDS, symmetric, walk};
use crate::tables::SymmetricRules;

/// A solution for the sorted cards or a proof of none, the same in every release.
#[inline]
pub(crate) fn solve(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let order = Order { target, rules: rules.pinned(), budget };
    let found = match rules.uses() {
        Use::All => order.using_all(cards),
        Use::Any => order.using_fewest(cards),
    };
    Ok(found?.map(|solution| solution.tidied(rules.get())))
}

struct Order<'p> {
    target: &'p Number,
    rules: SymmetricRules,
    budget: &'p Budget<'p>,
}

impl Order<'_> {
    /// Beyond eleven cards, this much work goes into finding the smallest subset.
    const SUBSET_WORK: u64 = 30_000_000;

    #[inline]
    fn using_all(&self, cards: &[Number]) -> Limited<Option<Expr>> {
        if cards.len() > 1 && !self.rules.steps().allows(self.target) {
            return Ok(None);
        }
        if cards.len() > fold::FOLDED_CARDS
            && let Some(found) = self.fold(cards, fold::attempts(cards))?
        {
            return Ok(Some(found));
        }
        if cards.len() > ALWAYS_SEARCHED_CARDS {
            return Err(Limit::Cards);
        }
        symmetric::solve(cards, self.target, self.rules, self.budget)
    }

    fn using_fewest(&self, cards: &[Number]) -> Limited<Option<Expr>> {
        let is_small = cards.len() <= walk::MOST_CARDS;
        if is_small && self.rules.steps() != Steps::Any {
            // All the subsets share one set of tables.
            return walk::solve(cards, self.target, self.rules, self.budget);
        }
        if !self.rules.steps().allows(self.target) {
            return Ok(cards.contains(self.target).then(|| Expr::card(self.target.clone())));
        }
        let is_complete = cards.len() <= ALWAYS_SEARCHED_CARDS;
        let largest = if is_complete { cards.len() } else { fold::FOLDED_CARDS };
        let (runs, work_limit) = (Runs::of(cards), self.budget.work() + Order::SUBSET_WORK);
        for subset in (1..=largest).flat_map(|size| runs.subsets_of_size(cards.len(), size)) {
            self.budget.spend(1)?;
            if !is_complete && self.budget.work() > work_limit {
                break;
            }
            if let Some(found) = self.using_all(&mask::pick(cards, subset))? {
                return Ok(Some(found));
            }
        }
        if is_complete { Ok(None) } else { self.using_enough(cards) }
    }

    /// Folds ever more of the largest cards, and at last tries its hardest with all of them.
    fn using_enough(&self, cards: &[Number]) -> Limited<Option<Expr>> {
        for size in fold::FOLDED_CARDS..cards.len() {
            if let Some(found) = self.fold(&cards[cards.len() - size..], 2)? {
                return Ok(Some(found));
            }
        }
        self.using_all(cards)
    }

    fn fold(&self, cards: &[Number], attempts: u64) -> Limited<Option<Expr>> {
        fold::solve(cards, self.target, self.rules, attempts, &Parts::default(), self.budget)
    }
}
