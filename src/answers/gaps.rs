//! The integers that a hand cannot make.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::RangeInclusive;
use std::time::Duration;

use web_time::Instant;

use crate::error::{Error, Limit, Limited};
use crate::game::{Hand, Rules};
use crate::limits::{Account, Budget};
use crate::plan::range::{Holes, Wanted};
use crate::values::Listed;
use crate::values::Selection;

/// The integers of a range that a hand cannot make, ascending. Each is proved unreachable.
///
/// It searches only as far as it is asked. The solver's time limit holds for all its searches
/// together, and after an error it ends. See [`Solver::gaps`](crate::Solver::gaps).
pub struct Gaps {
    search: Search,
    account: Account,
    spent: Duration,
}

struct Search {
    hand: Hand,
    rules: Rules,
    /// The integers that are not settled yet.
    rest: RangeInclusive<i64>,
    holes: Holes,
    /// Those of them that can be made, once the tables have taken over.
    made: Option<Listed>,
}

impl Gaps {
    pub(crate) fn new(
        hand: &Hand,
        rules: Rules,
        range: RangeInclusive<i64>,
        budget: &Budget,
    ) -> Gaps {
        let holes = Holes::new(hand, rules, range.clone());
        let search = Search { hand: hand.clone(), rules, rest: range, holes, made: None };
        Gaps { search, account: budget.account_with_progress(), spent: Duration::ZERO }
    }
}

impl Search {
    fn next_gap(&mut self, budget: &Budget) -> Limited<Option<i64>> {
        while let Some(target) = self.rest.next() {
            if !self.is_made(target, budget)? {
                return Ok(Some(target));
            }
        }
        Ok(None)
    }

    fn is_made(&mut self, target: i64, budget: &Budget) -> Limited<bool> {
        loop {
            if let Some(made) = &self.made {
                return Ok(made.integers().binary_search(&target).is_ok());
            }
            if let Some(is_made) = self.holes.is_made(target, Wanted::UntilAGap, budget)? {
                return Ok(is_made);
            }
            let selection = Selection::of_range(&(target..=*self.rest.end()));
            let selected =
                crate::plan::values::from_tables(&self.hand, self.rules, &selection, budget);
            match selected.and_then(|selected| Listed::of(&selected, budget)) {
                Err(Limit::Memory) => self.holes.rule_out_tables(),
                made => self.made = Some(made?),
            }
        }
    }
}

impl Iterator for Gaps {
    type Item = Result<i64, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let (search, start) = (&mut self.search, Instant::now());
        if search.rest.is_empty() {
            return None;
        }
        let (hand, rules) = (search.hand.clone(), search.rules);
        let gap =
            self.account.ask(hand.cards(), rules, self.spent, |budget| search.next_gap(budget));
        self.spent += start.elapsed();
        if gap.is_err() {
            search.rest = RangeInclusive::new(1, 0);
        }
        gap.map_err(Error::from).transpose()
    }
}

impl FusedIterator for Gaps {}

impl fmt::Debug for Gaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Search { hand, rest, .. } = &self.search;
        f.debug_struct("Gaps").field("cards", &hand.cards()).field("rest", rest).finish()
    }
}
