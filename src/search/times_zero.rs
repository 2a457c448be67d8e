//! The solutions that the probe leaves out: those in which a zero swallows some cards.
//!
//! If a solution multiplies by zero or divides zero, it can be rewritten with a single such place:
//! some cards make 0, that is multiplied by each spare card in turn, and the remaining cards make
//! the target with the resulting 0. Both halves are smaller puzzles with no such step.

use hashbrown::HashMap;

use super::{exhaustive, probe, walk};
use crate::dp::mask::{self, Mask, Runs};
use crate::error::Limited;
use crate::game::{Cards, Expr, Number, Op};
use crate::limits::Budget;
use crate::tables::SymmetricRules;

/// One of the two smaller puzzles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Half {
    MakesZero(Mask),
    MakesTargetWithZero(Mask),
}

/// A solution of that form, using all of the sorted cards.
pub(crate) fn solve(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    if !rules.steps().allows(&Number::ZERO) {
        return Ok(None);
    }
    let mut answers = HashMap::<Half, Option<Expr>>::new();
    let mut answer = |half: Half| -> Limited<Option<Expr>> {
        if let Some(known) = answers.get(&half) {
            return Ok(known.clone());
        }
        let found = solve_half(half, cards, target, rules, budget)?;
        Ok(answers.entry(half).or_insert(found).clone())
    };

    let (runs, all) = (Runs::of(cards), mask::first(cards.len()));
    for kept in std::iter::once(0).chain(runs.subsets(all)) {
        let rest = runs.without(all, kept);
        for zeroed in runs.subsets(rest).filter(|&zeroed| zeroed != rest) {
            // The smaller half is cheap, and it nearly always fails.
            let (zero, outer) = (Half::MakesZero(zeroed), Half::MakesTargetWithZero(kept));
            let smaller = if mask::size(zeroed) <= mask::size(kept) { zero } else { outer };
            if answer(smaller)?.is_none() {
                continue;
            }
            if let (Some(zero), Some(outer)) = (answer(zero)?, answer(outer)?) {
                let spare = mask::pick(cards, runs.without(rest, zeroed));
                return Ok(Some(outer.graft([swallowing(zero, spare)])));
            }
        }
    }
    Ok(None)
}

/// A quick attempt for many cards: a few make 0, and a few others the target. Failing proves nothing.
pub(crate) fn with_few_cards(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    const FEW: usize = 4;
    const MOST_SUBSETS: usize = 3000;
    let take = |cards: &[Number], wanted: &Number| -> Limited<Option<(Expr, Cards)>> {
        let (runs, count) = (Runs::of(cards), cards.len());
        let subsets = (1..=FEW.min(count - 1)).flat_map(|size| runs.subsets_of_size(count, size));
        for subset in subsets.take(MOST_SUBSETS) {
            if let Some(found) =
                exhaustive::solve(&mask::pick(cards, subset), wanted, rules, budget)?
            {
                return Ok(Some((
                    found,
                    mask::pick(cards, runs.without(mask::first(count), subset)),
                )));
            }
        }
        Ok(None)
    };
    if !rules.steps().allows(&Number::ZERO) {
        return Ok(None);
    }
    let Some((zero, rest)) = take(cards, &Number::ZERO)? else { return Ok(None) };
    if target.is_zero() {
        return Ok(Some(swallowing(zero, rest)));
    }
    Ok(take(&rest, target)?.map(|(found, spare)| found.join(Op::Add, swallowing(zero, spare))))
}

fn swallowing(zero: Expr, spare: Cards) -> Expr {
    spare.into_iter().fold(zero, |zero, card| zero.join(Op::Mul, Expr::card(card)))
}

fn solve_half(
    half: Half,
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let (mut cards, target) = match half {
        Half::MakesZero(mask) => (mask::pick(cards, mask), &Number::ZERO),
        Half::MakesTargetWithZero(mask) => {
            (mask::pick(cards, mask).into_iter().chain([Number::ZERO]).collect(), target)
        }
    };
    cards.sort_unstable();
    match cards.len() {
        ..=walk::MOST_CARDS => walk::solve(&cards, target, rules, budget),
        _ => probe::solve(&cards, target, rules, budget),
    }
}
