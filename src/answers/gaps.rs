//! The integers that a hand cannot make.

use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;
use std::ops::RangeInclusive;
use std::time::Duration;

use web_time::Instant;

use crate::error::{Error, Limited};
use crate::game::{Hand, Position, Rules};
use crate::limits::{Account, Budget};
use crate::plan::gaps::GapSearch;

/// The integers of a range that a hand cannot make, ascending. Each is proved unreachable.
///
/// It searches only as far as it is asked. The solver's time limit holds for all its searches
/// together, and after an error it ends. See [`Solver::gaps`](crate::Solver::gaps).
pub struct Gaps {
    position: Position,
    search: GapSearch,
    /// The gaps that are found but not yet given out.
    ready: VecDeque<RangeInclusive<i64>>,
    /// How many more are given out at most. An error sets it to 0.
    wanted: u128,
    account: Account,
    spent: Duration,
    progress: f64,
}

impl Gaps {
    pub(crate) fn new(
        hand: &Hand,
        rules: Rules,
        range: RangeInclusive<i64>,
        budget: &Budget,
    ) -> Gaps {
        let position = Position::new(hand, rules);
        Gaps {
            search: GapSearch::new(&position, range, budget),
            position,
            ready: VecDeque::new(),
            wanted: u128::MAX,
            account: budget.account_with_progress(),
            spent: Duration::ZERO,
            progress: 0.0,
        }
    }

    /// Ends after so many more gaps. Unlike `take`, this tells the progress where the end is.
    #[must_use]
    pub fn at_most(self, count: usize) -> Gaps {
        Gaps { wanted: self.wanted.min(count as u128), ..self }
    }

    /// The first integer that is not settled, or `None` at the end of the range. Each integer
    /// before it can be made or was given out. After an error, this is where the search stopped.
    pub fn unsettled(&self) -> Option<i64> {
        self.ready.front().map(|gaps| *gaps.start()).or(self.search.rest().clone().next())
    }

    /// The next gap together with those that are known to follow it. Counting by these is quick
    /// where the range goes far beyond all that the cards make.
    pub fn next_stretch(&mut self) -> Option<Result<RangeInclusive<i64>, Error>> {
        self.take_up_to(self.wanted)
    }

    #[inline]
    fn take_up_to(&mut self, most: u128) -> Option<Result<RangeInclusive<i64>, Error>> {
        if self.wanted == 0 || self.unsettled().is_none() {
            return None;
        }
        self.search.by_stretches = most > 1;
        if self.ready.is_empty()
            && let Err(limit) = self.search()
        {
            self.wanted = 0;
            return Some(Err(limit.into()));
        }
        let (first, end) = self.ready.pop_front()?.into_inner();
        let further = u128::from(end.abs_diff(first)).min(most - 1);
        let last = first.wrapping_add_unsigned(further as u64);
        if last < end {
            self.ready.push_front(last + 1..=end);
        }
        self.wanted -= further + 1;
        Some(Ok(first..=last))
    }

    fn search(&mut self) -> Limited<()> {
        /// So many integers after a gap are looked up with it, and share its looks at the clock.
        const AHEAD: usize = 1024;
        let Gaps { position, search, ready, wanted, account, spent, progress } = self;
        let start = Instant::now();
        let gap = account.ask(position, *spent, |budget| {
            budget.gauge().resume(*progress);
            let gap = search.next_gaps(usize::try_from(*wanted).unwrap_or(usize::MAX), budget);
            *progress = budget.gauge().fraction().unwrap_or(0.0);
            gap
        })?;
        ready.extend(gap);
        search.known_gaps(AHEAD, |gaps| ready.push_back(gaps));
        *spent += start.elapsed();
        Ok(())
    }
}

impl Iterator for Gaps {
    type Item = Result<i64, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.take_up_to(1)?.map(|gaps| *gaps.start()))
    }
}

impl FusedIterator for Gaps {}

impl fmt::Debug for Gaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cards = self.position.numbers();
        let rest = self.search.rest();
        f.debug_struct("Gaps").field("cards", &cards).field("rest", rest).finish()
    }
}
