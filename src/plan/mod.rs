//! One target: a solution, or a proof of none, without the largest tables.
//!
//! | cards | method |
//! |---|---|
//! | 4 | [`four_cards`]: the walk, unrolled |
//! | up to 6 | [`walk`]: down from the target, undoing one step after another |
//! | more | [`probe`]: meets in the middle; [`times_zero`] covers what it leaves out |
//!
//! Cheaper things come first: the [`bound`] above six cards, and for larger hands, in the order of
//! [`plan`], the quick attempts of [`fold`] and [`descent`] and an [`estimate`] of the probe's cost.
//!
//! Those are for the four operators in any order. [`any_rules`] does the same over the plain tables,
//! with [`peel`] in the place of the fold.

mod cost;
mod method;
pub(crate) mod nearest;
pub(crate) mod question;
pub(crate) mod range;
mod target;
pub(crate) mod values;

use crate::error::{Limit, Limited};
use crate::game::{Number, Position, Puzzle, Use};
use crate::limits::Budget;
use crate::pinned::further::{self as any_rules, Beyond};
use crate::pinned::symmetric as pinned;
use crate::search::{exhaustive, walk};
use crate::tables::SymmetricRules;
pub use cost::Estimate;
pub use method::Method;
pub(crate) use method::Outcome;

/// A solution or a proof of none. Above six cards, a later release may find another solution.
#[inline]
pub(crate) fn solve(puzzle: &Puzzle, budget: &Budget) -> Outcome {
    match SymmetricRules::of(puzzle.rules()) {
        Some(rules) if puzzle.hand().cards().len() <= walk::MOST_CARDS => {
            pinned::solve(&puzzle.hand().sorted(), puzzle.target(), rules, budget)
        }
        _ => solve_from(&Position::new(puzzle.hand(), puzzle.rules()), puzzle.target(), budget),
    }
}

/// Whether [`solve`] would find something. Any solution will do, not only one with the fewest cards.
pub(crate) fn is_solvable(puzzle: &Puzzle, budget: &Budget) -> Limited<bool> {
    let (cards, target) = (puzzle.hand().sorted(), puzzle.target());
    let by_solving = || Ok(solve(puzzle, budget).answer?.is_some());
    let goes_by_subsets = |rules: &SymmetricRules| {
        cards.len() > walk::MOST_CARDS && rules.uses() == Use::Any && rules.steps().allows(target)
    };
    let Some(rules) = SymmetricRules::of(puzzle.rules()).filter(goes_by_subsets) else {
        return by_solving();
    };
    if question::refutes(&cards, target, rules.get()) {
        return Ok(false);
    }
    // First the subsets that cost next to nothing, and then the most cards, which make the most.
    let few = if cards.len() > exhaustive::MOST_CARDS { 2 } else { cards.len() - 4 };
    if exhaustive::some_make(&cards, 1..=few, target, rules, budget)? {
        return Ok(true);
    }
    let with_all = Position::new(puzzle.hand(), rules.with_use(Use::All).get());
    match solve_from(&with_all, target, budget).answer {
        Err(Limit::Cards) => by_solving(),
        Ok(None) => {
            exhaustive::some_make(&cards, (few + 1..cards.len()).rev(), target, rules, budget)
        }
        found => found.map(|_| true),
    }
}

/// [`solve`] in the middle of a game.
pub(crate) fn solve_from(position: &Position, target: &Number, budget: &Budget) -> Outcome {
    let (cards, rules) = (position.numbers(), position.rules());
    let is_small = cards.len() <= walk::MOST_CARDS;
    if !is_small && question::refutes(cards, target, rules) {
        return Outcome { answer: Ok(None), method: Method::Bound };
    }
    match SymmetricRules::of(rules) {
        Some(rules) if is_small => pinned::solve(cards, target, rules, budget),
        Some(rules) => target::solve(cards, target, rules, budget),
        None => any_rules::solve(position, target, Beyond::Estimate, budget),
    }
}

/// The generator's entry, whose answers are the same in every release. Above eleven cards it makes
/// only the quick attempts, so that what it finds never depends on a limit.
#[inline]
pub(crate) fn solve_pinned(puzzle: &Puzzle, budget: &Budget) -> Outcome {
    let (hand, target) = (puzzle.hand(), puzzle.target());
    match SymmetricRules::of(puzzle.rules()) {
        Some(rules) => pinned::solve(&hand.sorted(), target, rules.pinned(), budget),
        None => {
            any_rules::solve(&Position::new(hand, puzzle.rules()), target, Beyond::GiveUp, budget)
        }
    }
}
