//! The order of methods above six cards: quick attempts first, and then a complete search, unless
//! its estimate is far beyond the limits.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Estimate, Method, Outcome};
use crate::dp::mask::{self, Runs};
use crate::error::{Limit, Limited};
use crate::game::{Expr, Number, Use};
use crate::limits::Budget;
use crate::pinned::symmetric as pinned;
use crate::search::quick::{descent, fold};
use crate::search::{exhaustive, times_zero, walk};
use crate::tables::SymmetricRules;

/// A solution for the sorted cards, or a proof of none.
pub(crate) fn solve(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    budget: &Budget,
) -> Outcome {
    let mut plan = Plan { cards, target, rules, budget, method: Method::Fold };
    let has_negatives = cards.iter().chain([target]).any(Number::is_negative);
    let polished = |found: Expr| if has_negatives { found } else { found.without_negative_steps() };
    let answer = plan.run().map(|found| found.map(|found| polished(found).tidied(rules.get())));
    Outcome { answer, method: plan.method }
}

/// One question, and the last method that worked on it.
struct Plan<'p> {
    cards: &'p [Number],
    target: &'p Number,
    rules: SymmetricRules,
    budget: &'p Budget<'p>,
    method: Method,
}

impl Plan<'_> {
    /// Up to here, planning costs more than it saves.
    const MOST_PINNED_CARDS: usize = 9;
    /// Folds solve nearly every ordinary puzzle at the first or second attempt.
    const FIRST_FOLDS: u64 = 2;
    /// A complete search below this is quicker than all the folds together.
    const CHEAP: Duration = Duration::from_secs(3);
    /// The work that goes into small subsets before anything is estimated.
    const SMALL_SUBSET_WORK: u64 = 200_000;
    /// Folding cards of more bits than this is slow, and seldom helps.
    const LONG_BITS: usize = 32;

    fn run(&mut self) -> Limited<Option<Expr>> {
        let Plan { cards, target, rules, budget, .. } = *self;
        let uses_all = rules.uses() == Use::All;
        let has_long_cards = cards.iter().any(|card| card.bits() > Plan::LONG_BITS);
        if !rules.steps().allows(target) {
            return self.pinned();
        }
        if uses_all
            && has_long_cards
            && cards.len() > fold::FOLDED_CARDS
            && let Some(found) = times_zero::with_few_cards(cards, target, rules, budget)?
        {
            return Ok(Some(found));
        }
        if cards.len() <= if uses_all { Plan::MOST_PINNED_CARDS } else { exhaustive::MOST_CARDS } {
            return self.pinned();
        }

        let first = match uses_all {
            true => fold::solve(
                cards,
                target,
                rules,
                pinned::fold_attempts(cards).min(Plan::FIRST_FOLDS),
                budget,
            )?,
            false => self.fewest(1..=walk::MOST_CARDS, Plan::SMALL_SUBSET_WORK)?,
        };
        if first.is_some() {
            return Ok(first);
        }
        let estimate = Estimate::of(cards, target, rules.get(), budget)?;
        if estimate.time() > Plan::CHEAP {
            if let Some(found) = self.every_quick_attempt()? {
                return Ok(Some(found));
            }
            if cards.len() > exhaustive::MOST_CARDS {
                estimate.refuse_if_hopeless(budget)?;
            }
        }
        if !uses_all {
            return self.fewest(1..=cards.len(), u64::MAX);
        }
        // By now a proof is likely, which gains nothing from trying whole steps first.
        self.method = Method::Probe;
        exhaustive::in_one_pass(cards, target, rules, budget)
    }

    fn every_quick_attempt(&mut self) -> Limited<Option<Expr>> {
        let Plan { cards, target, rules, budget, .. } = *self;
        let others = || match descent::solve(cards, target, rules, budget)? {
            None => times_zero::with_few_cards(cards, target, rules, budget),
            found => Ok(found),
        };
        // The others are quicker than the folds, but they use every card.
        match rules.uses() {
            Use::All => match others()? {
                None => fold::solve(cards, target, rules, pinned::fold_attempts(cards), budget),
                found => Ok(found),
            },
            Use::Any => match self.pinned() {
                Err(Limit::Cards) => others(),
                answer => answer,
            },
        }
    }

    fn pinned(&mut self) -> Limited<Option<Expr>> {
        let Outcome { answer, method } =
            pinned::solve(self.cards, self.target, self.rules, self.budget);
        self.method = method;
        answer
    }

    /// Searches the subsets of some sizes completely, smallest first, until so much work is done.
    fn fewest(&mut self, sizes: RangeInclusive<usize>, work: u64) -> Limited<Option<Expr>> {
        let Plan { cards, target, rules, budget, .. } = *self;
        let (runs, work_limit) = (Runs::of(cards), budget.work().saturating_add(work));
        let subsets = sizes.flat_map(|size| runs.subsets_of_size(cards.len(), size));
        for subset in subsets.take_while(|_| budget.work() < work_limit) {
            budget.spend(1)?;
            self.method = exhaustive::method(mask::size(subset));
            if let Some(found) =
                exhaustive::solve(&mask::pick(cards, subset), target, rules, budget)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}
