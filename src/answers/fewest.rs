//! The fewest cards that make a target.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::error::{Error, Limit, bad_input};
use crate::game::{Expr, Hand, Number, Rules};
use crate::limits::Budget;
use crate::plan::fewest::{self, Ledger, Targets};

/// How few cards make a target, if each card may be used any number of times.
///
/// See [`Solver::fewest`](crate::Solver::fewest).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fewest {
    /// The number to make.
    pub target: Number,
    /// The solution with the fewest cards that was found, unless only counts were asked for.
    pub expression: Option<Expr>,
    /// It is proved that no solution has fewer cards than this. It is past [`Hand::MAX_CARDS`] if there is none.
    pub at_least: usize,
    /// The limit that was reached before the two met. [`Limit::Cards`] means that no solution has
    /// [`Hand::MAX_CARDS`] or fewer.
    pub stopped_by: Option<Limit>,
    count: Option<usize>,
}

impl Fewest {
    /// The most targets in one call.
    pub const MAX_TARGETS: usize = 1_000_000;

    /// How many cards the best solution has.
    pub fn count(&self) -> Option<usize> {
        self.count
    }

    /// Whether it has a solution, and no fewer cards will do.
    pub fn is_proved(&self) -> bool {
        self.count == Some(self.at_least)
    }

    /// Whether it is proved that no number of cards makes the target.
    pub fn is_unsolvable(&self) -> bool {
        self.count.is_none() && self.stopped_by.is_none()
    }
}

/// The [`Fewest`] of each integer of a range. It takes a few bytes for each, and writes an answer out
/// only when that is read. See [`Solver::fewest_in`](crate::Solver::fewest_in).
#[derive(Clone)]
pub struct FewestTable {
    ledger: Arc<Ledger>,
    stopped_by: Option<Limit>,
}

fn too_many() -> Error {
    bad_input!("there may be at most {} targets", Fewest::MAX_TARGETS)
}

impl FewestTable {
    pub(crate) fn of_range(
        cards: &Hand,
        rules: Rules,
        range: RangeInclusive<i64>,
        keeps_expressions: bool,
        budget: &Budget,
    ) -> Result<FewestTable, Error> {
        let len =
            range.size_hint().1.filter(|&len| len <= Fewest::MAX_TARGETS).ok_or_else(too_many)?;
        let ledger = Ledger::new(Targets::Range { first: *range.start(), len }, keeps_expressions);
        Ok(FewestTable::filled(cards, rules, ledger, budget))
    }

    /// The answers for a list of targets, all written out.
    pub(crate) fn listed(
        cards: &Hand,
        rules: Rules,
        targets: impl Iterator<Item = Number>,
        budget: &Budget,
    ) -> Result<Vec<Fewest>, Error> {
        /// An answer, with an expression of some ten cards.
        const BYTES_PER_TARGET: usize = 600;
        let targets = targets.take(Fewest::MAX_TARGETS + 1);
        let targets = targets.map(|target| target.check_length().map(|()| target));
        let targets: Vec<Number> = targets.collect::<Result<_, _>>()?;
        if targets.len() > Fewest::MAX_TARGETS {
            return Err(too_many());
        }
        let room = budget.lease(BYTES_PER_TARGET * targets.len());
        let ledger = Ledger::new(Targets::List(targets), true);
        let table = match room {
            Ok(_lease) => FewestTable::filled(cards, rules, ledger, budget),
            Err(limit) => FewestTable { ledger: ledger.into(), stopped_by: Some(limit) },
        };
        Ok(table.iter().collect())
    }

    fn filled(cards: &Hand, rules: Rules, mut ledger: Ledger, budget: &Budget) -> FewestTable {
        let stopped_by = fewest::narrow(cards, rules, &mut ledger, budget).err();
        FewestTable { ledger: ledger.into(), stopped_by }
    }

    /// The limit that left some target unsettled, if any did.
    pub fn stopped_by(&self) -> Option<Limit> {
        let is_open = |place: usize| !self.ledger.is_settled(place);
        self.stopped_by.filter(|_| (0..self.ledger.targets.len()).any(is_open))
    }

    /// The answer for each target, ascending.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Fewest> + ExactSizeIterator {
        let ledger = &self.ledger;
        (0..ledger.targets.len()).map(|place| Fewest {
            target: ledger.targets.get(place),
            expression: ledger.expression(place),
            at_least: ledger.at_least(place).unwrap_or(Hand::MAX_CARDS + 1),
            stopped_by: self.stopped_by.filter(|_| !ledger.is_settled(place)),
            count: ledger.best(place),
        })
    }

    /// The fewest cards for each target, where that is proved. It is far quicker than [`iter`](FewestTable::iter).
    pub fn counts(&self) -> impl DoubleEndedIterator<Item = Option<usize>> + ExactSizeIterator {
        let ledger = &*self.ledger;
        (0..ledger.targets.len())
            .map(|place| ledger.best(place).filter(|_| ledger.is_settled(place)))
    }
}

impl fmt::Debug for FewestTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FewestTable")
            .field("len", &self.ledger.targets.len())
            .finish_non_exhaustive()
    }
}
