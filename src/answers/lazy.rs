//! Selected values of a hand, which are worked out as they are read.

use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::error::{Error, Limited};
use crate::game::{Expr, Hand, Number, Position, Puzzle, Rules};
use crate::limits::{Account, Budget};
use crate::plan;
use crate::plan::expression::Explainer;
use crate::search::ALWAYS_SEARCHED_CARDS;
use crate::solutions::Solutions;
use crate::values::{Pieces, Selected, Selection, ValuesIter};

/// Some or all of the values that a hand can make: exact, distinct and in ascending order.
///
/// Unlike [`Values`](crate::Values), it need not hold them, so each question may take work, and
/// has the solver's limits afresh. See [`Solver::values`](crate::Solver::values).
#[derive(Clone)]
pub struct LazyValues(Arc<Shared>);

struct Shared {
    hand: Hand,
    selection: Selection,
    pieces: Arc<dyn Pieces>,
    count: OnceLock<usize>,
    explainer: Explainer,
    account: Account,
}

impl LazyValues {
    pub(crate) fn of(
        hand: &Hand,
        rules: Rules,
        selection: &Selection,
        budget: &Budget,
    ) -> Limited<LazyValues> {
        let position = Position::new(hand, rules);
        let Selected { pieces, tables } = plan::values::select(&position, selection, budget)?;
        Ok(LazyValues(Arc::new(Shared {
            hand: hand.clone(),
            selection: selection.clone(),
            pieces,
            count: OnceLock::new(),
            explainer: Explainer::new(position, tables),
            account: budget.account_with_progress(),
        })))
    }

    /// The cards that these are the values of.
    pub fn hand(&self) -> &Hand {
        &self.0.hand
    }

    /// How many values there are. Counting them is quicker than going through them.
    ///
    /// # Errors
    /// [`Error::Limit`] if the search had to stop.
    pub fn count(&self) -> Result<usize, Error> {
        if let Some(&count) = self.0.count.get() {
            return Ok(count);
        }
        let count = self.ask(|budget| self.0.pieces.count(budget))?;
        Ok(*self.0.count.get_or_init(|| count))
    }

    /// The values, ascending. After an error it ends.
    pub fn iter(&self) -> LazyValuesIter {
        let pieces = 0..self.0.pieces.pieces();
        LazyValuesIter { values: self.clone(), piece: None, ready: VecDeque::new(), pieces }
    }

    /// Whether a value is selected, and the cards can make it.
    ///
    /// # Errors
    /// [`Error::Limit`] if the search had to stop.
    pub fn contains(&self, value: impl Into<Number>) -> Result<bool, Error> {
        let value = value.into();
        Ok(self.0.selection.contains(&value)
            && self.ask(|budget| self.0.explainer.has(&value, budget))?)
    }

    /// An expression for a value, or `None` if it is not among these. It depends only on the hand
    /// and the rules, so every selection gives the same one, as does [`Values`](crate::Values).
    ///
    /// # Errors
    /// [`Error::Limit`] if the search had to stop.
    pub fn expression(&self, value: impl Into<Number>) -> Result<Option<Expr>, Error> {
        let value = value.into();
        if !self.0.selection.contains(&value) {
            return Ok(None);
        }
        self.ask(|budget| self.0.explainer.expression(&value, budget))
    }

    /// The simplest expression for a value: the first of its [`solutions`](crate::Solver::solutions).
    /// Those are not defined above eleven cards, and there it is [`expression`](LazyValues::expression).
    ///
    /// Where a value needs [glyphs](Expr::glyphs), it has as few as will do, and a surd only if nothing
    /// else works. Fewer cards still come first.
    ///
    /// # Errors
    /// [`Error::Limit`] if the search had to stop.
    ///
    /// # Examples
    /// ```
    /// use make24::{Hand, Rules, Selection, Solver};
    ///
    /// let values = Solver::new().values(&Hand::new([2, 4, 8, 10])?, Rules::CLASSIC, &Selection::all())?;
    /// assert_eq!(values.simplest(24)?.unwrap().to_string(), "10 + 8 + 4 + 2");
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn simplest(&self, value: impl Into<Number>) -> Result<Option<Expr>, Error> {
        let hand = self.hand();
        let rules = self.0.explainer.position.rules();
        let value = value.into();
        match self.expression(&value)? {
            Some(known) if known.glyphs() > 0 => self
                .ask(|budget| self.0.explainer.with_fewest_glyphs(known.clone(), budget))
                .map(Some),
            Some(known) if hand.cards().len() <= ALWAYS_SEARCHED_CARDS => {
                let puzzle = Puzzle::of_valid(hand.clone(), value, rules.without_glyphs());
                self.ask(|budget| Solutions::simplest(&puzzle, known.cards().count(), budget))
            }
            other => Ok(other),
        }
    }

    /// The same selection from some of the cards.
    ///
    /// # Errors
    /// [`Error::Input`] if the cards are not all there, in their order if the rules fix one.
    /// [`Error::Limit`] if the search had to stop.
    pub fn subset(
        &self,
        cards: impl IntoIterator<Item = impl Into<Number>>,
    ) -> Result<LazyValues, Error> {
        let position = &self.0.explainer.position;
        let subset = Hand::new(cards)?;
        super::values::find(&subset, position, position.all())?;
        self.ask(|budget| LazyValues::of(&subset, position.rules(), &self.0.selection, budget))
    }

    fn ask<T>(&self, question: impl Fn(&Budget) -> Limited<T>) -> Result<T, Error> {
        let question = |budget: &Budget| budget.or_on_one_thread(question);
        Ok(self.0.account.ask(&self.0.explainer.position, Duration::ZERO, question)?)
    }
}

impl fmt::Debug for LazyValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Shared { hand, selection, .. } = &*self.0;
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
    piece: Option<ValuesIter>,
    ready: VecDeque<ValuesIter>,
    /// The pieces that are not made yet.
    pieces: Range<usize>,
}

impl LazyValuesIter {
    /// The first value of the next piece that has any.
    #[cold]
    fn advance(&mut self) -> Result<Option<Number>, Error> {
        loop {
            self.piece = self.ready.pop_front();
            match self.piece.as_mut().map(ValuesIter::next) {
                Some(None) => {}
                Some(value) => return Ok(value),
                None if self.pieces.is_empty() => return Ok(None),
                None => self.make_pieces()?,
            }
        }
    }

    /// Each thread makes one piece.
    fn make_pieces(&mut self) -> Result<(), Error> {
        let all = &self.values.0.pieces;
        let rest = std::mem::take(&mut self.pieces);
        let made = self.values.ask(|budget| {
            let count = budget.threads().count().min(rest.len());
            let stage = budget.gauge().stage(1.0, rest.end as f64);
            stage.advance(rest.start as f64);
            budget.threads().try_map(count, |job| all.clone().piece(rest.start + job, budget))
        })?;
        self.pieces = rest.start + made.len()..rest.end;
        self.ready = made.into();
        Ok(())
    }
}

impl Iterator for LazyValuesIter {
    type Item = Result<Number, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        match self.piece.as_mut().and_then(ValuesIter::next) {
            Some(value) => Some(Ok(value)),
            None => self.advance().transpose(),
        }
    }
}

impl FusedIterator for LazyValuesIter {}

impl fmt::Debug for LazyValuesIter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LazyValuesIter").field("values", &self.values).finish_non_exhaustive()
    }
}
