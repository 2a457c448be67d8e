//! Which statements of a text are its answer. The cards decide that, and never the value, so it
//! cannot be the best of several guesses.

use super::attempt::{Attempt, Play, Played, Run};
use super::grade::{Fault, Syntax, Verdict};
use super::reader::Side;
use super::token::Token;
use crate::game::{Hand, Use};

/// How much of an answer a text holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Extent {
    /// The target by itself, which the cards do not allow as an answer.
    Target,
    /// An equation on the way.
    Step,
    /// An expression with the wrong cards.
    Part,
    /// A try that uses the hand, or a claim of no solution.
    Whole,
}

/// Some statements in a row, and how they did.
#[derive(Clone)]
pub(super) struct Try {
    pub start: usize,
    pub end: usize,
    pub played: Played,
}

impl Attempt<'_> {
    /// The last whole try and `true`, or else the last expression. There must be a statement.
    #[inline]
    pub fn final_try(&self, statements: &[Run]) -> (Try, bool) {
        let last = self.tried(statements, statements.len() - 1);
        if last.played.fits && !last.played.is_unfinished {
            return (last, true);
        }
        match self.last_whole_try(statements, &last) {
            Some(whole) => (whole, true),
            None => (self.with_its_steps(statements, last), false),
        }
    }

    /// The last expression that uses the hand, or complete series of steps.
    ///
    /// Where cards may stay unused, any step would pass for that. So there a step counts as a
    /// check on the try before it if that has its cards and more, and else as the start of a new try.
    fn last_whole_try(&self, statements: &[Run], last: &Try) -> Option<Try> {
        let mut checks: Vec<u64> = Vec::new();
        for end in (1..=statements.len()).rev() {
            let (so_far, next) = (&statements[..end], statements.get(end));
            let alone = if next.is_none() { last.clone() } else { self.tried(so_far, end - 1) };
            let Some(own) = self.whole_try(so_far, alone, next.is_none()) else { continue };
            let Played { used, is_unfinished, .. } = own.played;
            let goes_on =
                |next: &Run| self.is_equation(next) && self.are_adjacent(&so_far[end - 1], next);
            if (own.start + 1 < end && next.is_some_and(goes_on)) || (is_unfinished && used == 0) {
                break;
            } else if !is_unfinished {
                return checks
                    .iter()
                    .all(|&check| check & !used == 0 && check != used)
                    .then_some(own);
            }
            checks.push(used);
        }
        None
    }

    /// The last statement, with the steps that seem to lead to it.
    fn with_its_steps(&self, statements: &[Run], last: Try) -> Try {
        let has_its_numbers = |played: &Played| {
            played.grade.fault.as_ref().is_none_or(|own| own.has_its_numbers(self.puzzle.rules()))
        };
        if has_its_numbers(&last.played) {
            return last;
        }
        let series = self.shortest_series(statements, has_its_numbers);
        self.with_adjacent(statements, series.unwrap_or(last))
    }

    /// The statements of a try. One that is only begun takes in the equations that the cards allow.
    pub fn record(&self, statements: &[Run], own: &Try) -> Vec<Side> {
        let series = &statements[..own.end];
        let fits =
            |&start: &usize| start < own.start && self.play(&series[start..], Play::SoFar).fits;
        let start = self.starts(series).filter(fits).last().unwrap_or(own.start);
        self.play(&series[start..], Play::Recording).sides
    }

    /// The whole try that ends with the last of these statements.
    fn whole_try(&self, statements: &[Run], alone: Try, is_last: bool) -> Option<Try> {
        if alone.played.fits {
            return Some(alone);
        }
        let series = self.shortest_series(statements, |played| played.fits);
        let series = series.map(|series| self.with_adjacent(statements, series));
        let is_whole_anyway = || match &alone.played.grade.fault {
            Some(Fault::Unreadable(Syntax::ManyReadings)) => true,
            Some(Fault::Unreadable(_)) => self.is_long_enough(&statements[alone.start]),
            Some(Fault::Unused(cards)) => {
                is_last && cards.len() == 1 && self.is_offered(&statements[alone.start])
            }
            fault => fault.as_ref().is_none_or(|own| own.verdict() != Verdict::WrongCards),
        };
        match series.filter(|series| series.played.fits) {
            None if is_whole_anyway() => Some(alone),
            series => series,
        }
    }

    #[inline]
    fn tried(&self, statements: &[Run], start: usize) -> Try {
        Try {
            start,
            end: statements.len(),
            played: self.play(&statements[start..], Play::ToTheEnd),
        }
    }

    /// A check states a result. What ends a sentence without one, and is no single step, is a try.
    fn is_offered(&self, run: &Run) -> bool {
        let numbers = self.tokens[run.clone()].iter().filter(|token| token.is_number()).count();
        numbers > 2 && !self.is_equation(run) && self.tokens.get(run.end) != Some(&Token::Word)
    }

    /// Whether a statement has enough numbers for a try, whatever they are.
    pub fn is_long_enough(&self, run: &Run) -> bool {
        let needed = match self.puzzle.rules() {
            rules if rules.uses() == Use::Any || rules.joins() => 2,
            _ => self.puzzle.hand().cards().len(),
        };
        self.tokens[run.clone()]
            .split(|&token| token == Token::Equals)
            .any(|side| side.iter().filter(|token| token.is_number()).count() >= needed)
    }

    /// Where a series that ends with the last statement may start, from late to early.
    fn starts<'s>(&'s self, statements: &'s [Run]) -> impl Iterator<Item = usize> + 's {
        let most = self.puzzle.hand().cards().len().saturating_sub(2);
        (0..statements.len() - 1)
            .rev()
            .take(most)
            .take_while(|&at| self.is_equation(&statements[at]))
    }

    fn shortest_series(&self, statements: &[Run], fits: impl Fn(&Played) -> bool) -> Option<Try> {
        self.starts(statements)
            .map(|start| self.tried(statements, start))
            .find(|own| fits(&own.played))
    }

    /// Takes in the equations directly before a series, short of one that is a try by itself.
    fn with_adjacent(&self, statements: &[Run], series: Try) -> Try {
        let belongs = |&at: &usize| {
            let is_a_try = || {
                let alone = self.play(&statements[at..=at], Play::ToTheEnd);
                alone.fits && !alone.is_unfinished
            };
            self.is_equation(&statements[at])
                && self.are_adjacent(&statements[at], &statements[at + 1])
                && !is_a_try()
        };
        let start = (0..series.start).rev().take(Hand::MAX_CARDS).take_while(belongs).last();
        start.map_or(series, |start| self.tried(statements, start))
    }

    /// Whether no more than a line break and a label such as `Step 2:` lie between two statements.
    fn are_adjacent(&self, first: &Run, second: &Run) -> bool {
        let between = &self.tokens[first.end..second.start];
        let count = |wanted: Token| between.iter().filter(|&&token| token == wanted).count();
        let is_label = matches!(between, [.., Token::Word, Token::Digits { .. }, Token::Break]);
        count(Token::NewLine) <= 1 && count(Token::Word) <= usize::from(is_label)
    }
}
