//! One target: a solution, or a proof of none, without the largest tables.
//!
//! | cards | method |
//! |---|---|
//! | 4 | [`four_cards`]: the walk, unrolled |
//! | up to 6 | [`walk`]: down from the target, undoing one step after another |
//! | 7 to 11 | [`probe`]: meets in the middle; [`times_zero`] covers what it leaves out |
//! | more | [`fold`]: joins cards until the probe can take over, and proves nothing |

pub(crate) mod exhaustive;
mod fold;
mod four_cards;
mod last_step;
mod method;
pub(crate) mod pinned;
mod probe;
mod times_zero;
pub(crate) mod walk;

pub use method::Method;
use method::Outcome;

use crate::game::Puzzle;
use crate::limits::Budget;

/// A solution or a proof of none. Above six cards, a later release may find another solution.
#[inline]
pub(crate) fn solve(puzzle: &Puzzle, budget: &Budget) -> Outcome {
    pinned::solve(puzzle, budget)
}
