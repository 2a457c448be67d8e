//! The questions that may take long.

use std::fmt;
use std::ops::RangeInclusive;

use crate::game::{Deck, Hand, Position, Puzzle, Rules};

/// A question that can be estimated, kept in a [`Checkpoint`](crate::Checkpoint) and dealt to shards.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Task {
    /// [`Solver::solve`](crate::Solver::solve)
    Solve(Puzzle),
    /// [`Solver::gaps`](crate::Solver::gaps)
    Gaps {
        /// The cards.
        hand: Hand,
        /// Their rules.
        rules: Rules,
        /// The integers to settle.
        range: RangeInclusive<i64>,
        /// How many gaps are wanted at most, or `None` for all those of the range.
        limit: Option<usize>,
    },
    /// [`Solver::census`](crate::Solver::census)
    Census {
        /// What the hands are drawn from.
        deck: Deck,
        /// The cards in a hand.
        size: usize,
        /// The targets of each hand.
        targets: RangeInclusive<i64>,
        /// Their rules.
        rules: Rules,
    },
}

/// The question as a checkpoint names it. One checkpoint serves every range of a hand's gaps.
impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cards = |hand: &Hand, rules: Rules| Position::new(hand, rules).hand();
        match self {
            Task::Solve(puzzle) => {
                let rules = puzzle.rules();
                write!(f, "solve {} : {} {rules:#}", cards(puzzle.hand(), rules), puzzle.target())
            }
            Task::Gaps { hand, rules, .. } => write!(f, "gaps {} {rules:#}", cards(hand, *rules)),
            Task::Census { deck, size, targets, rules } => {
                write!(
                    f,
                    "census {size} of {deck} : {}..{} {rules:#}",
                    targets.start(),
                    targets.end()
                )
            }
        }
    }
}
