//! The complete search: `None` from here is a proof.

use super::{Method, four_cards, probe, times_zero, walk};
use crate::error::Limited;
use crate::game::{Expr, Number, Steps, Use};
use crate::limits::Budget;
use crate::tuned::TunedRules;

/// Up to so many cards, a complete search takes minutes at worst, whatever the cards are.
pub(crate) const MOST_CARDS: usize = 11;

/// The method that [`solve`] uses for so many cards.
#[inline]
pub(super) fn method(cards: usize) -> Method {
    if cards > walk::MOST_CARDS { Method::Probe } else { Method::Walk }
}

/// A solution that uses all of the sorted cards, in whole steps if there is such a one.
#[inline]
pub(crate) fn solve(
    cards: &[Number],
    target: &Number,
    rules: TunedRules,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    whole_steps_first(cards, target, rules.steps(), |steps| {
        let rules = rules.with_use(Use::All).with_steps(steps);
        if cards.len() > 1 && !steps.allows(target) {
            return Ok(None);
        }
        if let Some(cards) = four_cards::suits(cards, target) {
            return four_cards::solve(cards, target, rules, budget);
        }
        if cards.len() <= walk::MOST_CARDS {
            return walk::solve(cards, target, rules, budget);
        }
        match probe::solve(cards, target, rules, budget)? {
            None => times_zero::solve(cards, target, rules, budget),
            found => Ok(found),
        }
    })
}

/// Tries a search without fractions first. People like those solutions best, most puzzles have
/// one, and their tables are far smaller.
#[inline]
fn whole_steps_first(
    cards: &[Number],
    target: &Number,
    steps: Steps,
    search: impl Fn(Steps) -> Limited<Option<Expr>>,
) -> Limited<Option<Expr>> {
    let numbers = || cards.iter().chain([target]);
    if steps == Steps::Any && numbers().all(Number::is_integer) {
        let whole = if numbers().any(Number::is_negative) { Steps::Integer } else { Steps::Whole };
        if let Some(found) = search(whole)? {
            return Ok(Some(found));
        }
    }
    search(steps)
}
