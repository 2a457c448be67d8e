//! One target: a solution, or a proof of none, without the largest tables.
//!
//! | cards | method |
//! |---|---|
//! | 4 | [`four_cards`]: the walk, unrolled |
//! | up to 6 | [`walk`]: down from the target, undoing one step after another |
//! | more | [`probe`]: meets in the middle; [`times_zero`] covers what it leaves out |
//!
//! Above six cards, [`plan`] puts cheaper things first: the [`bound`], the quick attempts of [`fold`]
//! and [`descent`], which prove nothing, and an [`estimate`] of what the probe would cost.
//!
//! Those are for the four operators in any order. [`any_rules`] does the same over the plain tables,
//! with [`peel`] in the place of the fold.

pub(crate) mod any_rules;
mod bound;
mod descent;
mod estimate;
pub(crate) mod exhaustive;
mod fold;
mod four_cards;
mod last_step;
mod method;
mod peel;
mod pinned;
mod plan;
mod probe;
mod times_zero;
pub(crate) mod walk;

use any_rules::Beyond;
pub use estimate::Estimate;
pub use method::Method;
use method::Outcome;

use crate::dp::mask::{self, Mask, Runs};
use crate::error::Limited;
use crate::game::{Hand, Number, Position, Puzzle, Use};
use crate::limits::Budget;
use crate::tuned::TunedRules;

/// A solution or a proof of none. Above six cards, a later release may find another solution.
#[inline]
pub(crate) fn solve(puzzle: &Puzzle, budget: &Budget) -> Outcome {
    match TunedRules::of(puzzle.rules()) {
        Some(rules) if puzzle.hand().cards().len() <= walk::MOST_CARDS => {
            pinned::solve(&puzzle.hand().sorted(), puzzle.target(), rules, budget)
        }
        _ => solve_from(&Position::new(puzzle.hand(), puzzle.rules()), puzzle.target(), budget),
    }
}

/// Whether [`solve`] would find something. Under [`Use::Any`] this starts with the most cards, which
/// make the most, and need not show that fewer fail.
pub(crate) fn is_solvable(puzzle: &Puzzle, budget: &Budget) -> Limited<bool> {
    let (cards, target, rules) = (puzzle.hand().sorted(), puzzle.target(), puzzle.rules());
    let goes_by_subsets = TunedRules::of(rules).is_some()
        && rules.uses() == Use::Any
        && cards.len() > walk::MOST_CARDS
        && rules.steps().allows(target);
    if !goes_by_subsets {
        return Ok(solve(puzzle, budget).answer?.is_some());
    }
    // What some cards make, they also make times a spare 1. So only subsets with every 1 matter.
    let ones: Mask =
        (0..cards.len()).map(|place| Mask::from(cards[place] == Number::ONE) << place).sum();
    let runs = Runs::of(&cards);
    let subsets = (1..=cards.len()).rev().flat_map(|size| runs.subsets_of_size(cards.len(), size));
    if bound::refutes(&cards, target, rules) {
        return Ok(false);
    }
    for subset in subsets {
        budget.spend(1)?;
        let position =
            || Position::new(&Hand::of_valid(mask::pick(&cards, subset)), rules.with_use(Use::All));
        if subset & ones == ones && solve_from(&position(), target, budget).answer?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// [`solve`] in the middle of a game.
pub(crate) fn solve_from(position: &Position, target: &Number, budget: &Budget) -> Outcome {
    let (cards, rules) = (position.numbers(), position.rules());
    let is_small = cards.len() <= walk::MOST_CARDS;
    if !is_small && bound::refutes(cards, target, rules) {
        return Outcome { answer: Ok(None), method: Method::Bound };
    }
    match TunedRules::of(rules) {
        Some(rules) if is_small => pinned::solve(cards, target, rules, budget),
        Some(rules) => plan::solve(cards, target, rules, budget),
        None => any_rules::solve(position, target, Beyond::Estimate, budget),
    }
}

/// The generator's entry, whose answers are the same in every release. Above eleven cards it makes
/// only the quick attempts, so that what it finds never depends on a limit.
#[inline]
pub(crate) fn solve_pinned(puzzle: &Puzzle, budget: &Budget) -> Outcome {
    let (hand, target) = (puzzle.hand(), puzzle.target());
    match TunedRules::of(puzzle.rules()) {
        Some(rules) => pinned::solve(&hand.sorted(), target, rules, budget),
        None => {
            any_rules::solve(&Position::new(hand, puzzle.rules()), target, Beyond::GiveUp, budget)
        }
    }
}
