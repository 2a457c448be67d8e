//! An answer with what it cost.

use std::hint::black_box;
use std::time::Duration;

use web_time::Instant;

use crate::error::{Error, Limited};
use crate::game::{Expr, Number};
use crate::limits::Budget;
use crate::plan::Method;

/// An answer, with what it cost: a solution, or a count of values.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<T = Option<Expr>> {
    /// The answer, or the limit that was reached first.
    pub answer: Result<T, Error>,
    /// The method that gave the answer, or that was at work when a limit was reached.
    pub method: Method,
    /// The pairs of values that were combined, however many operations each took. Two cards are one
    /// pair. With several threads it varies a little.
    pub work: u64,
    /// The time that it took.
    pub time: Duration,
}

impl<T> Report<T> {
    /// Times a search, which may go on to another method than its first.
    pub(super) fn of(
        budget: Result<Budget, Error>,
        mut method: Method,
        search: impl Fn(&Budget, &mut Method) -> Limited<T>,
    ) -> Report<T> {
        let start = Instant::now();
        let (answer, work) = match budget {
            Ok(budget) => {
                let answer = budget.or_on_one_thread(|budget| search(budget, &mut method));
                (answer.map_err(Error::from), budget.pairs())
            }
            Err(error) => (Err(error), 0),
        };
        Report { answer, method, work, time: start.elapsed() }
    }

    pub(super) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Report<U> {
        let Report { answer, method, work, time } = self;
        Report { answer: answer.map(convert), method, work, time }
    }
}

impl Report<usize> {
    /// Goes through the values, as a count alone would spare some methods reducing them.
    pub(super) fn of_values<V: IntoIterator<Item = Number>>(
        budget: Result<Budget, Error>,
        method: Method,
        search: impl Fn(&Budget) -> Limited<V>,
    ) -> Report<usize> {
        const VALUES_PER_CHECK: usize = 1 << 16;
        Report::of(budget, method, |budget, _| {
            search(budget)?.into_iter().map(black_box).try_fold(0usize, |count, _| {
                if (count + 1).is_multiple_of(VALUES_PER_CHECK) {
                    budget.check()?;
                }
                Ok(count + 1)
            })
        })
    }
}
