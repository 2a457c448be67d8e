//! Which statements of a text are its answer. The cards decide that, and never the value, so it
//! cannot be the best of several guesses.

use smallvec::{SmallVec, smallvec};

use super::attempt::{Attempt, Play, Played, Run, Stated};
use super::grade::{Fault, Syntax, Verdict};
use super::reader::Side;
use super::statement;
use super::token::Token;
use super::working::{Line, Working};
use crate::game::{Hand, Use};

/// The most tokens that are looked for in an earlier try. A bound keeps the time linear.
const LONGEST_QUOTE: usize = 32;

/// How much of an answer a text holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Coverage {
    /// The target by itself, which the cards do not allow as an answer.
    Target,
    /// An equation on the way.
    Step,
    /// An expression with the wrong cards.
    Part,
    /// A try that uses the hand, or a claim of no solution.
    Whole,
}

/// A statement or a line of steps, and how it did.
#[derive(Clone)]
pub(super) struct Try {
    /// Places among the statements, ascending. Never empty.
    places: SmallVec<[usize; 4]>,
    pub played: Played,
}

impl Try {
    pub fn first(&self) -> usize {
        self.places[0]
    }

    pub fn last(&self) -> usize {
        self.places[self.places.len() - 1]
    }
}

impl From<Line> for Try {
    fn from(Line { places, played }: Line) -> Try {
        Try { places: places.into(), played }
    }
}

impl Attempt<'_> {
    /// The last whole try and `true`, or else the last expression. There must be a statement.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn final_try(&self, statements: &[Run]) -> (Try, bool) {
        let last = self.alone(statements, statements.len() - 1);
        let is_whole = last.played.fits && !last.played.is_unfinished;
        if statements.len() == 1 {
            let is_whole =
                is_whole || (!last.played.is_unfinished && self.is_whole_anyway(statements, &last));
            return (last, is_whole);
        } else if self.is_quoted_from_the_try_before(statements, &last) {
            return self.final_try(&statements[..statements.len() - 1]);
        } else if is_whole && !self.is_rejected(statements, &last) {
            return (self.after_its_expression(statements, last), true);
        }
        let working = Working::new(self, statements);
        match self.last_whole_try(&working, &last) {
            Some(whole) => (self.after_its_expression(statements, whole), true),
            None => (self.with_its_steps(&working, last), false),
        }
    }

    /// Whether the last statement is a mere part of the one before it, which is said to make the
    /// target: `12 * (6 / (9 - 6)) = 24. The other 6 is used in 9 - 6.` Only where cards may stay
    /// unused could that part pass for a try.
    fn is_quoted_from_the_try_before(&self, statements: &[Run], last: &Try) -> bool {
        let [.., before, quote] = statements else { return false };
        if self.puzzle.rules().uses() == Use::All || last.played.stated != Stated::Nothing {
            return false;
        }
        let is_same = |(a, b): (&Token, &Token)| match (*a, *b) {
            (Token::Digits { .. }, Token::Digits { .. }) => {
                self.result_of(&[*a]) == self.result_of(&[*b])
            }
            _ => a == b,
        };
        let is_quote = |part: &[Token]| part.iter().zip(&self.tokens[quote.clone()]).all(is_same);
        let is_in_a_sentence = self.tokens[..quote.start].last() == Some(&Token::Word);
        is_in_a_sentence
            && quote.len() <= LONGEST_QUOTE
            && self.most_numbers(quote) < self.most_numbers(before)
            && self.alone(statements, statements.len() - 2).played.stated == Stated::Target
            && self.tokens[before.clone()].windows(quote.len()).any(is_quote)
    }

    /// The last expression that uses the hand, or complete line of steps. Tries that the writer
    /// rejects give way to the one before them, if that is said to make the target.
    ///
    /// Where cards may stay unused, any step would pass for a try. So there a step counts as a
    /// check on the try before it if that has its cards and more, and else as the start of a new try.
    fn last_whole_try(&self, working: &Working, last: &Try) -> Option<Try> {
        let statements = working.statements;
        let mut checks = Vec::<u64>::new();
        let mut rejected = None;
        for place in (0..statements.len()).rev() {
            let next = statements.get(place + 1);
            let alone = if next.is_none() { last.clone() } else { self.alone(statements, place) };
            let Some(candidate) = self.whole_try(working, alone) else { continue };
            let Played { used, is_unfinished, stated, .. } = candidate.played;
            let goes_on = |next: &Run| {
                self.is_equation(next)
                    && self.are_adjacent(&statements[place], next)
                    && !self.is_turned_down(next)
            };
            if self.is_rejected(statements, &candidate) {
                // A bare expression that the writer turned down and left behind is not even a miss.
                let is_an_end = !is_unfinished && (stated == Stated::Miss || next.is_none());
                rejected = rejected.or(is_an_end.then_some(candidate));
            } else if rejected.is_some() {
                let stands = stated == Stated::Target && checks.is_empty();
                return if stands { Some(candidate) } else { rejected };
            } else if (candidate.places.len() > 1 && next.is_some_and(goes_on))
                || (is_unfinished && used == 0)
            {
                break;
            } else if is_unfinished {
                checks.push(used);
            } else {
                let are_checks = checks.iter().all(|&check| check & !used == 0 && check != used);
                return are_checks.then_some(candidate);
            }
        }
        rejected
    }

    /// Working that an expression leads to is said to equal it, so the expression must be right too.
    fn after_its_expression(&self, statements: &[Run], working: Try) -> Try {
        let leads_here = |&place: &usize| {
            let between = self.tokens.get(statements[place].end..statements[place + 1].start);
            between.is_some_and(|tokens| tokens.contains(&Token::Working))
        };
        let expression = working.first().checked_sub(1).filter(leads_here);
        let expression = expression.map(|place| self.alone(statements, place));
        expression.filter(|candidate| !candidate.played.grade.is_correct()).unwrap_or(working)
    }

    /// What is said to make the target is meant, whatever words follow it.
    fn is_rejected(&self, statements: &[Run], candidate: &Try) -> bool {
        candidate.played.stated != Stated::Target
            && self.is_turned_down(&statements[candidate.last()])
    }

    /// The last statement, with the steps that seem to lead to it.
    fn with_its_steps(&self, working: &Working, last: Try) -> Try {
        if self.has_its_numbers(&last.played) {
            return last;
        }
        let series = |start: usize| working.unbroken(start..=last.last());
        let shortest = self
            .starts(working.statements)
            .map(series)
            .find(|candidate| self.has_its_numbers(&candidate.played));
        self.with_adjacent(working, shortest.map_or(last, Try::from))
    }

    /// The text whose claims of no solution still stand. A try takes back those before it, unless it
    /// is there to show a miss. So does one with the wrong cards, if it has as many numbers as a try.
    pub fn not_taken_back(&self, statements: &[Run], candidate: &Try, is_whole: bool) -> &str {
        let is_try = match is_whole {
            true => statement::computes(&self.tokens[statements[candidate.first()].clone()]),
            false => self.is_long_enough(&statements[candidate.last()]),
        };
        let taken_back = match is_try {
            true if candidate.played.stated == Stated::Miss => &statements[..candidate.first()],
            true => &statements[..=candidate.last()],
            false => &[],
        };
        taken_back.last().map_or(self.text, |run| self.text_after(run))
    }

    /// The statements of a try. One that is only begun takes in the equations that the cards allow.
    pub fn record(&self, statements: &[Run], candidate: &Try) -> Vec<Side> {
        let so_far = &statements[..=candidate.last()];
        let fits = |&start: &usize| {
            start <= candidate.first() && self.play(&so_far[start..], Play::SoFar).fits
        };
        let series: Vec<Run> = match self.starts(so_far).filter(fits).last() {
            Some(start) => so_far[start..].to_vec(),
            None => candidate.places.iter().map(|&place| statements[place].clone()).collect(),
        };
        self.play(&series, Play::Recording).sides
    }

    /// The whole try that ends with a statement.
    fn whole_try(&self, working: &Working, alone: Try) -> Option<Try> {
        if alone.played.fits {
            return Some(alone);
        }
        let line = working.whole_line(alone.last()).map(Try::from);
        line.or_else(|| self.is_whole_anyway(working.statements, &alone).then_some(alone))
    }

    /// Whether a statement that does not fit the hand is still meant as a whole try.
    fn is_whole_anyway(&self, statements: &[Run], alone: &Try) -> bool {
        let run = &statements[alone.last()];
        match &alone.played.grade.fault {
            Some(Fault::Unreadable(Syntax::ManyReadings)) => true,
            Some(Fault::Unreadable(_)) => self.is_long_enough(run),
            Some(Fault::Unused(cards)) => {
                alone.last() + 1 == statements.len() && cards.len() == 1 && self.is_offered(run)
            }
            fault => fault.as_ref().is_none_or(|fault| fault.verdict() != Verdict::WrongCards),
        }
    }

    #[inline]
    fn alone(&self, statements: &[Run], place: usize) -> Try {
        Try {
            places: smallvec![place],
            played: self.play(&statements[place..=place], Play::ToTheEnd),
        }
    }

    /// A check states a result. What ends a sentence without one, and is no single step, is a try.
    fn is_offered(&self, run: &Run) -> bool {
        let numbers = self.tokens[run.clone()].iter().filter(|token| token.is_number()).count();
        numbers > 2 && !self.is_equation(run) && self.tokens.get(run.end) != Some(&Token::Word)
    }

    /// Where a series that ends with the last statement may start, from late to early.
    fn starts<'s>(&'s self, statements: &'s [Run]) -> impl Iterator<Item = usize> + 's {
        let most = self.most_steps().saturating_sub(1);
        (0..statements.len() - 1)
            .rev()
            .take(most)
            .take_while(|&at| self.is_equation(&statements[at]))
    }

    /// Takes in the equations directly before a series, short of one that is a try by itself.
    fn with_adjacent(&self, working: &Working, series: Try) -> Try {
        let statements = working.statements;
        let belongs = |&at: &usize| {
            let is_a_try = || {
                let alone = self.alone(statements, at).played;
                alone.fits && !alone.is_unfinished
            };
            self.is_equation(&statements[at])
                && self.are_adjacent(&statements[at], &statements[at + 1])
                && !self.is_turned_down(&statements[at])
                && !is_a_try()
        };
        let start = (0..series.first()).rev().take(Hand::MAX_CARDS).take_while(belongs).last();
        let last = series.last();
        start.map_or(series, |start| working.unbroken(start..=last).into())
    }
}
