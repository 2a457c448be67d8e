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
use crate::plan::range::Range;

/// The integers of a range that a hand cannot make, ascending. Each is proved unreachable.
///
/// It searches only as far as it is asked. The solver's time limit holds for all its searches
/// together, and after an error it ends. See [`Solver::gaps`](crate::Solver::gaps).
pub struct Gaps {
    hand: Hand,
    rules: Rules,
    /// The integers that are not settled yet.
    rest: RangeInclusive<i64>,
    /// The gaps that are found but not yet given out.
    ready: VecDeque<i64>,
    range: Range,
    account: Account,
    spent: Duration,
}

impl Gaps {
    pub(crate) fn new(
        hand: &Hand,
        rules: Rules,
        rest: RangeInclusive<i64>,
        budget: &Budget,
    ) -> Gaps {
        let (range, account) =
            (Range::new(&Position::new(hand, rules), rest.clone()), budget.account_with_progress());
        Gaps {
            hand: hand.clone(),
            rules,
            rest,
            ready: VecDeque::new(),
            range,
            account,
            spent: Duration::ZERO,
        }
    }
}

impl Iterator for Gaps {
    type Item = Result<i64, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        /// So many integers after a gap are looked up with it, and share its looks at the clock.
        const AHEAD: usize = 1024;
        let Gaps { hand, rules, rest, ready, range, account, spent } = self;
        if !ready.is_empty() || rest.is_empty() {
            return ready.pop_front().map(Ok);
        }
        let next_gap = |budget: &Budget| -> Limited<Option<i64>> {
            for target in rest.by_ref() {
                budget.spend(1)?;
                if !range.is_made(target, budget)? {
                    return Ok(Some(target));
                }
            }
            Ok(None)
        };
        let start = Instant::now();
        let gap = account.ask(hand.cards(), *rules, *spent, next_gap);
        if gap.is_err() {
            *rest = RangeInclusive::new(1, 0);
        }
        for target in rest.clone().take(AHEAD) {
            let Some(is_made) = range.recall(target) else { break };
            ready.extend(rest.next().filter(|_| !is_made));
        }
        *spent += start.elapsed();
        gap.map_err(Error::from).transpose()
    }
}

impl FusedIterator for Gaps {}

impl fmt::Debug for Gaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Gaps { hand, rest, .. } = self;
        f.debug_struct("Gaps").field("cards", &hand.cards()).field("rest", rest).finish()
    }
}
