//! The frozen order under the other rules, by retracing over the plain tables.

use crate::dp::mask::{self, Mask};
use crate::dp::{Dp, Retracer};
use crate::error::{Limit, Limited};
use crate::game::{Expr, Number, Op, Position, Rules, Steps, Use};
use crate::limits::{Budget, Parts};
use crate::search::ALWAYS_SEARCHED_CARDS;
use crate::search::quick::peel;

/// Up to so many cards, the complete search comes first.
fn few_cards(rules: Rules) -> usize {
    peel::kept_cards(rules) + 1
}

/// A solution or a proof of none.
pub(super) fn solve(
    position: &Position,
    target: &Number,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let dps = [position.rules().steps(), Steps::Whole, Steps::Integer]
        .map(|steps| Dp::new(position.with_rules(position.rules().with_steps(steps))));
    let order = Order { position, dps, target, budget };
    let found = match position.rules().uses() {
        Use::All => order.using_all(position.all()),
        Use::Any => order.using_fewest(),
    };
    Ok(found?.map(|solution| solution.tidied(position.rules())))
}

struct Order<'s> {
    position: &'s Position,
    /// The tables under the rules' own steps, under whole ones and under integer ones.
    dps: [Dp; 3],
    target: &'s Number,
    budget: &'s Budget<'s>,
}

impl Order<'_> {
    /// Beyond eleven cards, this much work goes into finding the smallest subset.
    const SUBSET_WORK: u64 = 1_000_000;

    fn using_all(&self, mask: Mask) -> Limited<Option<Expr>> {
        let (rules, cards) = (self.position.rules(), mask::size(mask));
        if !rules.allows_result(self.target) {
            return self.dps[0].as_it_stands(mask, self.target, self.budget);
        }
        if cards > few_cards(rules)
            && let Some(found) = self.peel(mask, peel::ALL_ATTEMPTS)?
        {
            return Ok(Some(found));
        }
        if cards > ALWAYS_SEARCHED_CARDS && rules.uses() == Use::All {
            return Err(Limit::Cards);
        }
        self.in_whole_steps_first(|dp| {
            Retracer::for_cards(dp, cards, self.budget).retrace(mask, self.target)
        })
    }

    fn using_fewest(&self) -> Limited<Option<Expr>> {
        let (cards, runs) = (self.position.numbers().len(), self.dps[0].runs());
        let subsets =
            |largest| (1..=largest).flat_map(move |size| runs.subsets_of_size(cards, size));
        if cards > ALWAYS_SEARCHED_CARDS {
            let work_limit = self.budget.work() + Order::SUBSET_WORK;
            let (budget, few) = (self.budget, few_cards(self.position.rules()));
            if let Some(found) =
                self.first_of(subsets(few).take_while(|_| budget.work() < work_limit))?
            {
                return Ok(Some(found));
            }
            // Ever more of the last cards, which are the largest unless the order is fixed.
            for size in few..=cards {
                let last = runs.canonical(mask::first(size) << (cards - size));
                if let Some(found) = self.peel(last, peel::FEW_ATTEMPTS)? {
                    return Ok(Some(found));
                }
            }
            return Err(Limit::Cards);
        }
        self.first_of(subsets(cards))
    }

    fn first_of(&self, subsets: impl Iterator<Item = Mask>) -> Limited<Option<Expr>> {
        for subset in subsets {
            self.budget.spend(1)?;
            if let Some(found) = self.using_all(subset)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn peel(&self, mask: Mask, attempts: u64) -> Limited<Option<Expr>> {
        let keep = peel::kept_cards(self.position.rules());
        self.in_whole_steps_first(|dp| {
            peel::solve(dp, mask, self.target, keep, attempts, &Parts::default(), self.budget)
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
