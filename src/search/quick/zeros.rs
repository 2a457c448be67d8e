//! A quick search for cards that are hard to use: a few others make the target, a few make 0, and
//! that 0 swallows the rest. Failing proves nothing.

use crate::dp::mask::{self, Runs};
use crate::error::Limited;
use crate::game::{Cards, Expr, Number, Op};
use crate::limits::Budget;
use crate::search::symmetric;
use crate::search::times_zero::swallowing;
use crate::tables::SymmetricRules;

const FEW_CARDS: usize = 4;
const MOST_SUBSETS: usize = 3000;

/// A solution that uses all of the sorted cards.
pub(crate) fn solve(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    if !rules.steps().allows(&Number::ZERO) {
        return Ok(None);
    }
    let take = |cards: &[Number], wanted: &Number| from_a_few(cards, wanted, rules, budget);
    let Some((zero, rest)) = take(cards, &Number::ZERO)? else { return Ok(None) };
    if target.is_zero() {
        return Ok(Some(swallowing(zero, rest)));
    }
    Ok(take(&rest, target)?.map(|(found, spare)| found.join(Op::Add, swallowing(zero, spare))))
}

/// An expression for a number from a few of the cards, and the cards that it leaves.
fn from_a_few(
    cards: &[Number],
    wanted: &Number,
    rules: SymmetricRules,
    budget: &Budget,
) -> Limited<Option<(Expr, Cards)>> {
    let runs = Runs::of(cards);
    let count = cards.len();
    let subsets = (1..=FEW_CARDS.min(count - 1)).flat_map(|size| runs.subsets_of_size(count, size));
    for subset in subsets.take(MOST_SUBSETS) {
        if let Some(found) = symmetric::solve(&mask::pick(cards, subset), wanted, rules, budget)? {
            return Ok(Some((found, mask::pick(cards, runs.without(mask::first(count), subset)))));
        }
    }
    Ok(None)
}
