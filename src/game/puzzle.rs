//! A validated question.

use super::{Hand, Number, Rules};
use crate::error::Error;

/// Cards, a target and rules.
///
/// ```
/// use make24::{Puzzle, Rules};
///
/// let puzzle = Puzzle::new([25, 50, 75, 100, 3, 6], 952)?.with_rules(Rules::COUNTDOWN);
/// assert_eq!(puzzle.hand().cards().len(), 6);
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    hand: Hand,
    target: Number,
    rules: Rules,
}

impl Puzzle {
    /// A puzzle under the classic rules. The cards may be a `&Hand`.
    pub fn new(
        cards: impl IntoIterator<Item = impl Into<Number>>,
        target: impl Into<Number>,
    ) -> Result<Puzzle, Error> {
        let (hand, target) = (Hand::new(cards)?, target.into());
        target.check_length()?;
        Ok(Puzzle { hand, target, rules: Rules::CLASSIC })
    }

    /// The same cards and target under other rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Puzzle {
        Puzzle { rules, ..self }
    }

    /// For callers that have checked the numbers already, or made them from checked ones.
    pub(crate) fn of_valid(hand: Hand, target: Number, rules: Rules) -> Puzzle {
        Puzzle { hand, target, rules }
    }

    /// The cards.
    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    /// The number to make.
    pub fn target(&self) -> &Number {
        &self.target
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }
}
