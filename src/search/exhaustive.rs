//! The complete search: `None` from here is a proof.

use super::{four_cards, probe, times_zero, walk};
use crate::dp::mask::{self, Mask, Runs};
use crate::error::Limited;
use crate::game::{Expr, Number, Steps, Use};
use crate::limits::Budget;
use crate::plan::{Method, question as bound};
use crate::tables::SymmetricRules;

/// Up to so many cards, a complete search takes minutes at worst, whatever the cards are.
pub(crate) const MOST_CARDS: usize = 11;

/// The method that [`solve`] uses for so many cards.
#[inline]
pub(crate) fn method(cards: usize) -> Method {
    if cards > walk::MOST_CARDS { Method::Probe } else { Method::Walk }
}

/// A solution that uses all of the sorted cards, in whole steps if there is such a one.
#[inline]
pub(crate) fn solve(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    whole_steps_first(cards, target, rules.steps(), |steps| {
        in_one_pass(cards, target, rules.with_steps(steps), budget)
    })
}

/// [`solve`] with no preference for whole steps, which spares a proof the pass over those.
#[inline(always)]
pub(crate) fn in_one_pass(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let rules = rules.with_use(Use::All);
    if cards.len() > 1 && !rules.steps().allows(target) {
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
}

/// Whether a subset with one of some sizes makes the target. Asked for every size, it misses nothing.
pub(crate) fn some_make(
    cards: &[Number],
    sizes: impl Iterator<Item = usize>,
    target: &Number,
    rules: SymmetricRules,
    budget: &Budget,
) -> Limited<bool> {
    // What some cards make, they also make times a spare 1. So only subsets with every 1 matter.
    let ones: Mask =
        cards.iter().zip(0..).map(|(card, place)| Mask::from(*card == Number::ONE) << place).sum();
    for subset in sizes.flat_map(|size| Runs::of(cards).subsets_of_size(cards.len(), size)) {
        budget.spend(1)?;
        let own = mask::pick(cards, subset);
        if subset & ones == ones
            && !bound::refutes(&own, target, rules.get())
            && in_one_pass(&own, target, rules, budget)?.is_some()
        {
            return Ok(true);
        }
    }
    Ok(false)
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
