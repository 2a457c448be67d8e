//! The fewest cards that make a target.

use crate::error::{Error, Limit, bad_input};
use crate::game::{Expr, Hand, Number, Rules};
use crate::limits::Budget;
use crate::plan::fewest::{self, Bounds};

/// How few cards make a target, if each card may be used any number of times.
///
/// See [`Solver::fewest`](crate::Solver::fewest).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fewest {
    /// The number to make.
    pub target: Number,
    /// The solution with the fewest cards that was found.
    pub expression: Option<Expr>,
    /// It is proved that no solution has fewer cards than this.
    pub at_least: usize,
    /// The limit that was reached before the two met. [`Limit::Cards`] means that no solution has
    /// [`Hand::MAX_CARDS`] or fewer.
    pub stopped_by: Option<Limit>,
}

impl Fewest {
    /// The most targets in one call.
    pub const MAX_TARGETS: usize = 1_000_000;

    /// How many cards the expression has.
    pub fn count(&self) -> Option<usize> {
        self.expression.as_ref().map(|best| best.cards().count())
    }

    /// Whether it has an expression, and no fewer cards will do.
    pub fn is_proved(&self) -> bool {
        self.stopped_by.is_none()
    }

    pub(crate) fn of_each(
        cards: &Hand,
        rules: Rules,
        targets: impl Iterator<Item = Number>,
        budget: &Budget,
    ) -> Result<Vec<Fewest>, Error> {
        let unknown = |target: Number| {
            target.check_length().map(|()| Bounds { target, best: None, at_least: 1 })
        };
        let mut bounds =
            targets.take(Fewest::MAX_TARGETS + 1).map(unknown).collect::<Result<Vec<_>, _>>()?;
        if bounds.len() > Fewest::MAX_TARGETS {
            return Err(bad_input!("there may be at most {} targets", Fewest::MAX_TARGETS));
        }
        let stop = fewest::narrow(cards, rules, &mut bounds, budget).err();
        let answer = |Bounds { target, best, at_least }| {
            let answer = Fewest { target, expression: best, at_least, stopped_by: stop };
            Fewest { stopped_by: stop.filter(|_| answer.count() != Some(at_least)), ..answer }
        };
        Ok(bounds.into_iter().map(answer).collect())
    }
}
