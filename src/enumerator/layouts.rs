//! The numbers that enumeration starts from, where cards may be joined, take glyphs, or must keep their order.

use crate::error::Limited;
use crate::game::{Expr, Number, Rules, Use};
use crate::limits::Budget;

/// Visits each way to lay out cards as numbers, with the fewest cards first, until one succeeds.
pub(super) fn find<T>(
    cards: &[Number],
    rules: Rules,
    budget: &Budget,
    mut visit: impl FnMut(Vec<Expr>) -> Limited<Option<T>>,
) -> Limited<Option<T>> {
    let mut dealer = Dealer { groups: Vec::new(), rules, budget, visit: &mut visit };
    let most_unused = if rules.uses() == Use::Any { cards.len() - 1 } else { 0 };
    (0..=most_unused).rev().find_map(|unused| dealer.deal(cards, unused).transpose()).transpose()
}

struct Dealer<'d, T> {
    /// Each group of cards is one number.
    groups: Vec<Vec<Number>>,
    rules: Rules,
    budget: &'d Budget<'d>,
    visit: &'d mut dyn FnMut(Vec<Expr>) -> Limited<Option<T>>,
}

impl<T> Dealer<'_, T> {
    /// Writes each group that is still due as a number, in every way and under every series of unary steps.
    fn write(&mut self, written: Vec<Expr>) -> Limited<Option<T>> {
        let Some(group) = self.groups.get(written.len()).cloned() else {
            return (self.visit)(written);
        };
        for number in Expr::without_a_step(&group, self.rules) {
            for (_, steps) in self.rules.unary_results(number.surd()) {
                self.budget.spend_on_chores(usize::from(self.rules.has_glyphs()))?;
                let number = steps.into_iter().fold(number.clone(), Expr::then);
                if let Some(found) = self.write([&written[..], &[number]].concat())? {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    /// The next card starts a group, goes into one, or is among those that stay unused.
    fn deal(&mut self, cards: &[Number], unused: usize) -> Limited<Option<T>> {
        self.budget.spend_on_chores(1)?;
        let Some((card, rest)) = cards.split_first() else {
            return self.write(Vec::new());
        };
        let mut places = vec![(self.groups.len(), 0)];
        for (index, group) in self.groups.iter().enumerate().filter(|_| self.rules.joins()) {
            let keeps_order = |&at: &usize| index + 1 == self.groups.len() && at == group.len();
            let within =
                (0..=group.len()).filter(|at| !self.rules.is_in_order() || keeps_order(at));
            places.extend(within.map(|at| (index, at)));
        }
        for (index, at) in places.into_iter().filter(|_| unused <= rest.len()) {
            let before = self.groups.clone();
            self.groups.resize(before.len().max(index + 1), Vec::new());
            self.groups[index].insert(at, card.clone());
            if let Some(found) = self.deal(rest, unused)? {
                return Ok(Some(found));
            }
            self.groups = before;
        }
        if unused > 0 { self.deal(rest, unused - 1) } else { Ok(None) }
    }
}
