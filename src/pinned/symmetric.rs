//! The order of methods that generated files depend on.
//!
//! A generated file shows the first solution found, and above eleven cards it leaves out the
//! puzzles for which the folds find none. So nothing here may change: not the order, not the
//! constants, and not the work that the searches count. A better method goes in front of this one,
//! in `plan`.

use crate::dp::mask::{self, Runs};
use crate::error::{Limit, Limited};
use crate::game::{Expr, Number, Steps, Use};
use crate::limits::Budget;
use crate::plan::{Method, Outcome};
use crate::search::quick::fold;
use crate::search::{exhaustive, walk};
use crate::tables::SymmetricRules;

/// A solution for the sorted cards or a proof of none, the same in every release.
#[inline]
pub(crate) fn solve(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    budget: &Budget,
) -> Outcome {
    let mut plan = Plan { target, rules, budget, method: Method::Walk };
    let found = match rules.uses() {
        Use::All => plan.using_all(cards),
        Use::Any => plan.using_fewest(cards),
    };
    let answer = found.map(|found| found.map(|solution| solution.tidied(rules.get())));
    Outcome { answer, method: plan.method }
}

/// Where a complete search may follow, folds get a tenth of its time at most.
pub(crate) fn fold_attempts(cards: &[Number]) -> u64 {
    match cards.len() {
        // With huge cards a fold is slow and seldom helps.
        ..=exhaustive::MOST_CARDS if cards.iter().any(|card| card.words().is_none()) => 0,
        9 => 2,
        10 => 8,
        exhaustive::MOST_CARDS => 32,
        _ => fold::ALL_ATTEMPTS,
    }
}

/// One question, and the last method that worked on it.
struct Plan<'p> {
    target: &'p Number,
    rules: SymmetricRules,
    budget: &'p Budget<'p>,
    method: Method,
}

impl Plan<'_> {
    /// Beyond eleven cards, this much work goes into finding the smallest subset.
    const SUBSET_WORK: u64 = 30_000_000;

    #[inline]
    fn using_all(&mut self, cards: &[Number]) -> Limited<Option<Expr>> {
        if cards.len() > 1 && !self.rules.steps().allows(self.target) {
            return Ok(None);
        }
        if cards.len() > fold::FOLDED_CARDS
            && let Some(found) = self.fold(cards, fold_attempts(cards))?
        {
            return Ok(Some(found));
        }
        if cards.len() > exhaustive::MOST_CARDS {
            return Err(Limit::Cards);
        }
        self.method = exhaustive::method(cards.len());
        exhaustive::solve(cards, self.target, self.rules, self.budget)
    }

    fn using_fewest(&mut self, cards: &[Number]) -> Limited<Option<Expr>> {
        let is_small = cards.len() <= walk::MOST_CARDS;
        if is_small && self.rules.steps() != Steps::Any {
            // All the subsets share one set of tables.
            return walk::solve(cards, self.target, self.rules, self.budget);
        }
        if !self.rules.steps().allows(self.target) {
            return Ok(cards.contains(self.target).then(|| Expr::card(self.target.clone())));
        }
        let is_complete = cards.len() <= exhaustive::MOST_CARDS;
        let largest = if is_complete { cards.len() } else { fold::FOLDED_CARDS };
        let (runs, work_limit) = (Runs::of(cards), self.budget.work() + Plan::SUBSET_WORK);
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
    fn using_enough(&mut self, cards: &[Number]) -> Limited<Option<Expr>> {
        for size in fold::FOLDED_CARDS..cards.len() {
            if let Some(found) = self.fold(&cards[cards.len() - size..], 2)? {
                return Ok(Some(found));
            }
        }
        self.using_all(cards)
    }

    fn fold(&mut self, cards: &[Number], attempts: u64) -> Limited<Option<Expr>> {
        self.method = Method::Fold;
        fold::solve(cards, self.target, self.rules, attempts, self.budget)
    }
}
