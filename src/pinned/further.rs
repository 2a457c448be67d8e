//! One target under rules that the tuned paths do not suit, by retracing over the plain tables.
//!
//! Generated files show the first solution found, so nothing here may change which that is.

use crate::dp::mask::{self, Mask};
use crate::dp::{Dp, Retracer};
use crate::error::{Limit, Limited};
use crate::game::{Expr, Number, Op, Position, Rules, Steps, Use};
use crate::limits::Budget;
use crate::plan::{Estimate, Method, Outcome};
use crate::search::exhaustive;
use crate::search::quick::peel;

/// Up to so many cards, the complete search is quick enough to come first.
fn few_cards(rules: Rules) -> usize {
    match (rules.is_in_order(), rules.allows(Op::Pow), rules.joins()) {
        (true, false, _) => 9,
        (true, true, _) | (false, false, false) => 7,
        (false, ..) => 6,
    }
}

/// The size of the largest subsets whose tables save more retracing than they cost.
pub(crate) fn largest_table(cards: usize) -> usize {
    cards.saturating_sub(3).max(cards / 2)
}

/// What follows when the quick attempts fail beyond eleven cards.
#[derive(Clone, Copy)]
pub(crate) enum Beyond {
    GiveUp,
    /// A complete search, unless it plainly cannot finish.
    Estimate,
}

/// A solution or a proof of none.
pub(crate) fn solve(
    position: &Position,
    target: &Number,
    beyond: Beyond,
    budget: &Budget,
) -> Outcome {
    let dps = [position.rules().steps(), Steps::Whole, Steps::Integer]
        .map(|steps| Dp::new(position.with_steps(steps)));
    let mut search = Search { position, dps, target, beyond, budget, method: Method::Walk };
    let found = match position.rules().uses() {
        Use::All => search.using_all(position.all()),
        Use::Any => search.using_fewest(),
    };
    Outcome {
        answer: found.map(|found| found.map(|solution| solution.tidied(position.rules()))),
        method: search.method,
    }
}

struct Search<'s> {
    position: &'s Position,
    /// The tables under the rules' own steps, under whole ones and under integer ones.
    dps: [Dp; 3],
    target: &'s Number,
    beyond: Beyond,
    budget: &'s Budget<'s>,
    method: Method,
}

impl Search<'_> {
    /// Beyond eleven cards, this much work goes into finding the smallest subset.
    const SUBSET_WORK: u64 = 1_000_000;

    fn using_all(&mut self, mask: Mask) -> Limited<Option<Expr>> {
        let (rules, cards) = (self.position.rules(), mask::size(mask));
        if !rules.allows_result(self.target) {
            return self.dps[0].as_it_stands(mask, self.target, self.budget);
        }
        if cards > few_cards(rules) {
            self.method = Method::Fold;
            if let Some(found) = self.peel(mask, peel::ALL_ATTEMPTS)? {
                return Ok(Some(found));
            }
        }
        if cards > exhaustive::MOST_CARDS && rules.uses() == Use::All {
            self.refuse_if_too_many()?;
        }
        self.method = Method::Walk;
        self.in_whole_steps_first(|dp| {
            Retracer::new(dp, largest_table(cards), self.budget).retrace(mask, self.target)
        })
    }

    fn using_fewest(&mut self) -> Limited<Option<Expr>> {
        let (cards, runs) = (self.position.numbers().len(), self.dps[0].runs());
        let subsets =
            |largest| (1..=largest).flat_map(move |size| runs.subsets_of_size(cards, size));
        if cards > exhaustive::MOST_CARDS {
            let work_limit = self.budget.work() + Search::SUBSET_WORK;
            let (budget, few) = (self.budget, few_cards(self.position.rules()));
            if let Some(found) =
                self.first_of(subsets(few).take_while(|_| budget.work() < work_limit))?
            {
                return Ok(Some(found));
            }
            // Ever more of the last cards, which are the largest unless the order is fixed.
            for size in few..=cards {
                self.method = Method::Fold;
                let last = runs.canonical(mask::first(size) << (cards - size));
                if let Some(found) = self.peel(last, peel::FEW_ATTEMPTS)? {
                    return Ok(Some(found));
                }
            }
            self.refuse_if_too_many()?;
            runs.refuse_too_many_subsets(self.position.all())?;
        }
        self.first_of(subsets(cards))
    }

    fn refuse_if_too_many(&self) -> Limited<()> {
        let Search { position, target, budget, .. } = *self;
        match self.beyond {
            Beyond::GiveUp => Err(Limit::Cards),
            Beyond::Estimate => Estimate::of(position.numbers(), target, position.rules(), budget)?
                .refuse_if_hopeless(budget),
        }
    }

    fn first_of(&mut self, subsets: impl Iterator<Item = Mask>) -> Limited<Option<Expr>> {
        for subset in subsets {
            self.budget.spend(1)?;
            if let Some(found) = self.using_all(subset)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn peel(&self, mask: Mask, attempts: u64) -> Limited<Option<Expr>> {
        let keep = few_cards(self.position.rules()) - 1;
        self.in_whole_steps_first(|dp| {
            peel::solve(dp, mask, self.target, keep, attempts, self.budget)
        })
    }

    fn in_whole_steps_first(
        &self,
        search: impl Fn(&Dp) -> Limited<Option<Expr>>,
    ) -> Limited<Option<Expr>> {
        let rules = self.position.rules();
        if rules.ops().all(|op| matches!(op, Op::Add | Op::Mul)) {
            return search(&self.dps[0]);
        }
        let numbers = || self.position.numbers().iter().chain([self.target]);
        let [own, whole, integer] = &self.dps;
        let has_integers = numbers().all(Number::is_integer) && rules.steps() == Steps::Any;
        let has_negatives = numbers().any(Number::is_negative);
        // Without a division or a power, the rules' own steps are integers.
        let makes_fractions = rules.allows(Op::Div) || rules.allows(Op::Pow);
        let tries = [
            (whole, has_integers && !has_negatives),
            (integer, has_integers && makes_fractions),
            (own, true),
        ];
        let mut dps = tries.into_iter().filter(|(_, is_tried)| *is_tried);
        dps.find_map(|(dp, _)| search(dp).transpose()).transpose()
    }
}
