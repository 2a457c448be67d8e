//! The quick attempts at one target with many cards. When they fail, that proves nothing.
//!
//! | rules | at first | before a complete search, in about a tenth of its time |
//! |---|---|---|
//! | symmetric | two folds; zeros, if some cards are long | the descent, zeros, and more folds |
//! | other | four short peels | more peels, which leave more cards to search |

use std::time::Duration;

use super::target::{Goal, Search};
use super::{Estimate, Method};
use crate::dp::Dp;
use crate::error::Limited;
use crate::game::{Expr, Position};
use crate::search::quick::{descent, fold, peel, zeros};
use crate::tables::SymmetricRules;

/// How hard the quick attempts try.
#[derive(Clone, Copy)]
pub(super) enum Attempts {
    /// Enough for nearly every ordinary puzzle.
    First,
    /// What pays before a complete search with this cost.
    Before(Estimate),
}

/// How many attempts pay before a complete search, if each needs so much of its time behind it.
fn affordable(estimate: Estimate, per_attempt: Duration) -> u64 {
    estimate.time().div_duration_f64(per_attempt) as u64
}

impl Search<'_> {
    /// A solution that uses all the cards.
    pub(super) fn attempt(
        &mut self,
        position: &Position,
        attempts: Attempts,
    ) -> Limited<Option<Expr>> {
        /// The share of a proof's time that all the attempts take, as a rule.
        const SHARE: f64 = 0.02;
        let Attempts::Before(_) = attempts else {
            // Every shard makes the first attempts, so that none is slow on an easy puzzle.
            let _span = self.budget.gauge().span(0.0);
            return self.undivided(|search| search.attempt_by_rules(position, attempts));
        };
        let _span = self.budget.gauge().span(SHARE);
        self.attempt_by_rules(position, attempts)
    }

    fn attempt_by_rules(
        &mut self,
        position: &Position,
        attempts: Attempts,
    ) -> Limited<Option<Expr>> {
        match SymmetricRules::of(position.rules()) {
            Some(rules) => self.attempt_by_folding(position, rules, attempts),
            None => self.attempt_by_peeling(position, attempts),
        }
    }

    fn attempt_by_folding(
        &mut self,
        position: &Position,
        rules: SymmetricRules,
        attempts: Attempts,
    ) -> Limited<Option<Expr>> {
        /// Folding cards of more bits than this is slow, and seldom helps.
        const LONG_BITS: usize = 32;
        const FIRST_FOLDS: u64 = 2;
        /// A fold takes about a tenth of this. The descent and the zeros take as long as a few folds.
        const PER_FOLD: Duration = Duration::from_millis(100);
        let Search { target, budget, .. } = *self;
        let cards = position.numbers();
        let parts = self.parts(position);
        let folds = match attempts {
            Attempts::First => FIRST_FOLDS,
            Attempts::Before(estimate) if affordable(estimate, PER_FOLD) <= FIRST_FOLDS => {
                return Ok(None);
            }
            Attempts::Before(estimate) => affordable(estimate, PER_FOLD),
        };
        let tries_hard = matches!(attempts, Attempts::Before(_));
        if tries_hard {
            self.method = Method::Descent;
            if let Some(found) =
                parts.one("descent", || descent::solve(cards, target, rules, budget))?
            {
                return Ok(Some(found));
            }
        }
        if tries_hard || cards.iter().any(|card| card.bits() > LONG_BITS) {
            self.method = Method::Zeros;
            if let Some(found) =
                parts.one("quick zeros", || zeros::solve(cards, target, rules, budget))?
            {
                return Ok(Some(found));
            }
        }
        self.method = Method::Fold;
        fold::solve(cards, target, rules, folds.min(fold::attempts(cards)), &parts, budget)
    }

    fn attempt_by_peeling(
        &mut self,
        position: &Position,
        attempts: Attempts,
    ) -> Limited<Option<Expr>> {
        const FIRST_PEELS: u64 = 4;
        /// A peel takes about a tenth of this, once for each rule for steps.
        const PER_PEEL: Duration = Duration::from_millis(50);
        self.method = Method::Peel;
        let rules = position.rules();
        let (keep, peels) = match attempts {
            Attempts::First => (peel::kept_cards(rules) - 2, FIRST_PEELS),
            Attempts::Before(estimate) => {
                (peel::kept_cards(rules), affordable(estimate, PER_PEEL).min(peel::ALL_ATTEMPTS))
            }
        };
        // For a few cards, the complete search is left to find a solution with less nice steps.
        let is_choosy = self.goal == Goal::Show && position.numbers().len() <= fold::FOLDED_CARDS;
        let nice_then_any = self.nicer_steps(position).take(1).chain([rules.steps()]);
        for steps in nice_then_any.take(if is_choosy { 1 } else { 2 }) {
            let position = position.with_rules(rules.with_steps(steps));
            let parts = self.parts(&position);
            let dp = Dp::new(position);
            let found = peel::solve(&dp, dp.all(), self.target, keep, peels, &parts, self.budget)?;
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}
