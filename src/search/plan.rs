//! Picks the method for a puzzle, so that the user never has to.

use std::fmt;

use super::{exhaustive, fold, walk};
use crate::dp::mask::{self, Runs};
use crate::error::{Limit, Limited};
use crate::game::{Expr, Number, Rules, Steps, Use};
use crate::limits::Budget;

/// How a puzzle was searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The DP's small tables, and a walk down to them from the target.
    Walk,
    /// The DP's tables for half of the cards, meeting in the middle.
    Probe,
    /// Cards folded together until the probe could take over.
    Fold,
    /// The naive enumerator.
    Enumeration,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Method::Walk => "walk",
            Method::Probe => "probe",
            Method::Fold => "fold",
            Method::Enumeration => "enumeration",
        })
    }
}

/// One question to the DP, and the last method that worked on it.
pub(crate) struct Plan<'p> {
    target: &'p Number,
    steps: Steps,
    budget: &'p Budget<'p>,
    pub method: Method,
}

impl<'p> Plan<'p> {
    /// Beyond eleven cards, this much work goes into finding the smallest subset.
    const SUBSET_WORK: u64 = 30_000_000;

    #[inline]
    pub fn new(target: &'p Number, steps: Steps, budget: &'p Budget<'p>) -> Self {
        Plan { target, steps, budget, method: Method::Walk }
    }

    /// A solution for the sorted cards, or a proof of none.
    #[inline]
    pub fn solve(&mut self, cards: &[Number], uses: Use) -> Limited<Option<Expr>> {
        let found = match uses {
            Use::All => self.using_all(cards),
            Use::Any => self.using_fewest(cards),
        };
        Ok(found?.map(|expression| expression.tidied(self.steps)))
    }

    #[inline]
    fn using_all(&mut self, cards: &[Number]) -> Limited<Option<Expr>> {
        if cards.len() > 1 && !self.steps.allows(self.target) {
            return Ok(None);
        }
        if cards.len() > fold::FOLDED_CARDS {
            // Where a complete search may follow, folds get a tenth of its time at most.
            let attempts = match cards.len() {
                // With huge cards a fold is slow and seldom helps.
                ..=exhaustive::MOST_CARDS if cards.iter().any(|card| card.words().is_none()) => 0,
                9 => 2,
                10 => 8,
                exhaustive::MOST_CARDS => 32,
                _ => fold::ALL_ATTEMPTS,
            };
            if let Some(found) = self.fold(cards, attempts)? {
                return Ok(Some(found));
            }
        }
        if cards.len() > exhaustive::MOST_CARDS {
            return Err(Limit::Cards);
        }
        self.method = if cards.len() > walk::MOST_CARDS { Method::Probe } else { Method::Walk };
        exhaustive::solve(cards, self.target, self.steps, self.budget)
    }

    fn using_fewest(&mut self, cards: &[Number]) -> Limited<Option<Expr>> {
        let is_small = cards.len() <= walk::MOST_CARDS;
        if is_small && self.steps != Steps::Any {
            // All the subsets share one set of tables.
            let rules = Rules::COUNTDOWN.with_steps(self.steps);
            return walk::solve(cards, self.target, rules, self.budget);
        }
        if !self.steps.allows(self.target) {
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
        fold::solve(cards, self.target, self.steps, attempts, self.budget)
    }
}
