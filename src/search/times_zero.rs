//! The solutions that the probe leaves out: those in which a zero swallows some cards.
//!
//! If a solution multiplies by zero or divides zero, it can be rewritten with a single such place:
//! some cards make 0, that is multiplied by each spare card in turn, and the remaining cards make
//! the target with the resulting 0. Both halves are smaller puzzles with no such step.

use hashbrown::HashMap;

use crate::dp::mask::{self, Mask, Runs};
use crate::error::Limited;
use crate::game::{Cards, Expr, Number, Op};
use crate::limits::{Budget, Parts};
use crate::tables::SymmetricRules;

/// One of the two smaller puzzles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Half {
    MakesZero(Mask),
    MakesTargetWithZero(Mask),
}

/// A solution of that form, using all of the sorted cards. `search` solves the smaller puzzles.
pub(super) fn solve(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    parts: &Parts,
    budget: &Budget,
    search: impl Fn(&[Number], &Number) -> Limited<Option<Expr>>,
) -> Limited<Option<Expr>> {
    if !rules.steps().allows(&Number::ZERO) {
        return Ok(None);
    }
    let mut answers = HashMap::<Half, Option<Expr>>::new();
    let mut answer = |half: Half| -> Limited<Option<Expr>> {
        if let Some(known) = answers.get(&half) {
            return Ok(known.clone());
        }
        let (mut smaller_hand, wanted) = match half {
            Half::MakesZero(mask) => (mask::pick(cards, mask), &Number::ZERO),
            Half::MakesTargetWithZero(mask) => {
                (mask::pick(cards, mask).into_iter().chain([Number::ZERO]).collect(), target)
            }
        };
        smaller_hand.sort_unstable();
        let found = search(&smaller_hand, wanted)?;
        Ok(answers.entry(half).or_insert(found).clone())
    };

    let runs = Runs::of(cards);
    let all = mask::first(cards.len());
    let kept = std::iter::once(0).chain(runs.subsets(all));
    parts.first("zeros", (kept.clone(), kept.count() as f64), budget, |kept| {
        let rest = runs.without(all, kept);
        for zeroed in runs.subsets(rest).filter(|&zeroed| zeroed != rest) {
            // The smaller half is cheap, and it nearly always fails.
            let zero = Half::MakesZero(zeroed);
            let outer = Half::MakesTargetWithZero(kept);
            let smaller = if mask::size(zeroed) <= mask::size(kept) { zero } else { outer };
            if answer(smaller)?.is_none() {
                continue;
            }
            if let (Some(zero), Some(outer)) = (answer(zero)?, answer(outer)?) {
                let spare = mask::pick(cards, runs.without(rest, zeroed));
                return Ok(Some(outer.graft([swallowing(zero, spare)])));
            }
        }
        Ok(None)
    })
}

/// `zero * c * d * ...`
pub(super) fn swallowing(zero: Expr, spare: Cards) -> Expr {
    spare.into_iter().fold(zero, |zero, card| zero.join(Op::Mul, Expr::card(card)))
}
