//! Selected values of a hand, which are worked out as they are read.

use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::dp::mask;
use crate::error::{Error, Limited};
use crate::game::{Expr, Hand, Number, Puzzle, Rules, Use};
use crate::limits::{Account, Budget};
use crate::plan;
use crate::values::{Piece, QuickExpressions, Selected, Selection};

/// Some or all of the values that a hand can make: exact, distinct and in ascending order.
///
/// Unlike [`Values`](crate::Values), it need not hold them, so each question may take work, and
/// has the solver's limits afresh. See [`Solver::values`](crate::Solver::values).
#[derive(Clone)]
pub struct LazyValues(Arc<Question>);

struct Question {
    hand: Hand,
    rules: Rules,
    selection: Selection,
    selected: Selected,
    count: OnceLock<usize>,
    /// How many expressions were asked for.
    asked: AtomicUsize,
    quick: OnceLock<QuickExpressions>,
    account: Account,
}

impl Question {
    /// Counts one more expression, and now and then asks whether a quicker way pays yet.
    fn quick_expressions(&self, budget: &Budget) -> Option<&QuickExpressions> {
        const FEWEST_ASKED: usize = 512;
        let asked = self.asked.fetch_add(1, Relaxed);
        let is_due = asked >= FEWEST_ASKED && asked.is_power_of_two() && self.quick.get().is_none();
        if is_due && self.rules.uses() == Use::All && self.hand.cards().len() > 1 {
            let quick = self.selected.source.clone()?.quick_expressions(asked, budget)?;
            return Some(self.quick.get_or_init(|| quick));
        }
        self.quick.get()
    }
}

impl LazyValues {
    pub(crate) fn of(
        hand: &Hand,
        rules: Rules,
        selection: &Selection,
        budget: &Budget,
    ) -> Limited<LazyValues> {
        Ok(LazyValues(Arc::new(Question {
            selected: plan::values::select(hand, rules, selection, budget)?,
            hand: hand.clone(),
            rules,
            selection: selection.clone(),
            count: OnceLock::new(),
            asked: AtomicUsize::new(0),
            quick: OnceLock::new(),
            account: budget.account_with_progress(),
        })))
    }

    /// The cards that these are the values of.
    pub fn hand(&self) -> &Hand {
        &self.0.hand
    }

    /// How many values there are. Counting them is quicker than going through them.
    pub fn count(&self) -> Result<usize, Error> {
        if let Some(&count) = self.0.count.get() {
            return Ok(count);
        }
        let count = self.ask(|budget| self.0.selected.pieces.count(budget))?;
        Ok(*self.0.count.get_or_init(|| count))
    }

    /// The values, ascending. After an error it ends.
    pub fn iter(&self) -> LazyValuesIter {
        let pieces = 0..self.0.selected.pieces.pieces();
        LazyValuesIter {
            values: self.clone(),
            batch: Default::default(),
            ready: VecDeque::new(),
            pieces,
        }
    }

    /// Whether a value is selected, and the cards can make it.
    pub fn contains(&self, value: impl Into<Number>) -> Result<bool, Error> {
        Ok(self.expression(value)?.is_some())
    }

    /// An expression for a value, or `None` if it is not among these.
    pub fn expression(&self, value: impl Into<Number>) -> Result<Option<Expr>, Error> {
        let (Question { hand, rules, selection, selected, .. }, value) = (&*self.0, value.into());
        if !selection.contains(&value) {
            return Ok(None);
        }
        self.ask(|budget| match (self.0.quick_expressions(budget), &selected.source) {
            (Some(quick), _) => quick(&value, budget),
            (None, Some(source)) => {
                source.expression(mask::first(hand.cards().len()), rules.uses(), &value, budget)
            }
            (None, None) => {
                plan::solve(&Puzzle::of_valid(hand.clone(), value.clone(), *rules), budget).answer
            }
        })
    }

    /// The same selection from some of the cards. Fails if they are not all there (in that order,
    /// if the rules fix one).
    pub fn subset(
        &self,
        cards: impl IntoIterator<Item = impl Into<Number>>,
    ) -> Result<LazyValues, Error> {
        let (Question { hand, rules, selection, .. }, subset) = (&*self.0, Hand::new(cards)?);
        super::values::find(&subset, hand.cards(), mask::first(hand.cards().len()), *rules)?;
        self.ask(|budget| LazyValues::of(&subset, *rules, selection, budget))
    }

    fn ask<T>(&self, question: impl Fn(&Budget) -> Limited<T>) -> Result<T, Error> {
        let question = |budget: &Budget| budget.or_on_one_thread(question);
        Ok(self.0.account.ask(self.0.hand.cards(), self.0.rules, Duration::ZERO, question)?)
    }
}

impl fmt::Debug for LazyValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Question { hand, selection, .. } = &*self.0;
        f.debug_struct("LazyValues")
            .field("cards", &hand.cards())
            .field("selection", selection)
            .finish()
    }
}

impl IntoIterator for &LazyValues {
    type Item = Result<Number, Error>;
    type IntoIter = LazyValuesIter;

    fn into_iter(self) -> LazyValuesIter {
        self.iter()
    }
}

impl IntoIterator for LazyValues {
    type Item = Result<Number, Error>;
    type IntoIter = LazyValuesIter;

    fn into_iter(self) -> LazyValuesIter {
        self.iter()
    }
}

/// An iterator over [`LazyValues`], ascending.
pub struct LazyValuesIter {
    values: LazyValues,
    batch: std::vec::IntoIter<Number>,
    ready: VecDeque<Piece>,
    /// The pieces that are not made yet.
    pieces: Range<usize>,
}

impl LazyValuesIter {
    /// Goes on to the next batch, which is empty at the end. Each thread makes one piece at a time.
    #[cold]
    fn advance(&mut self) -> Result<(), Error> {
        loop {
            while let Some(piece) = self.ready.front_mut() {
                self.batch = piece.as_mut().next_batch().into_iter();
                if self.batch.len() > 0 {
                    return Ok(());
                }
                self.ready.pop_front();
            }
            if self.pieces.is_empty() {
                return Ok(());
            }
            let (all, rest) = (&self.values.0.selected.pieces, std::mem::take(&mut self.pieces));
            self.ready = self
                .values
                .ask(|budget| {
                    let count = budget.threads().count().min(rest.len());
                    budget.begin_stage(rest.end as u64);
                    budget.advance_stage(rest.start as u64);
                    budget
                        .threads()
                        .try_map(count, |job| all.clone().piece(rest.start + job, budget))
                })?
                .into();
            self.pieces = rest.start + self.ready.len()..rest.end;
        }
    }
}

impl Iterator for LazyValuesIter {
    type Item = Result<Number, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.batch.len() == 0
            && let Err(error) = self.advance()
        {
            return Some(Err(error));
        }
        self.batch.next().map(Ok)
    }
}

impl FusedIterator for LazyValuesIter {}

impl fmt::Debug for LazyValuesIter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LazyValuesIter").field("values", &self.values).finish_non_exhaustive()
    }
}
