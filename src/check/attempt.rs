//! Plays statements against the cards, each taking from what the ones before have left.

use std::ops::Range;

use super::grade::{Fault, Grade, Syntax, Verdict};
use super::layouts::Layouts;
use super::reader::{Context, Side};
use super::token::Token;
use super::{rejection, statement};
use crate::game::{Allowance, Cards, Hand, Number, Puzzle, Rules, Term, Unary, Use};

/// Where a statement is among the tokens.
pub(super) type Run = Range<usize>;

/// One text of a reply, ready to be played.
pub(super) struct Attempt<'a> {
    pub puzzle: &'a Puzzle,
    pub text: &'a str,
    pub tokens: &'a [Token],
    pub allow_negation: bool,
    /// These two are for the whole reply, so that many statements cannot add up to a long wait.
    pub readings: &'a Allowance,
    pub tokens_to_play: &'a Allowance,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Play {
    ToTheEnd,
    /// Cards may be left over.
    SoFar,
    /// As `SoFar`, but it keeps every statement, and goes on after a number that is not there.
    Recording,
}

/// What the writer gives as the result of the last statement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stated {
    Nothing,
    Target,
    Miss,
}

#[derive(Clone)]
pub(super) struct Played {
    pub grade: Grade,
    /// Whether each statement had its numbers, taking stated results on trust. A series that rounds
    /// does not fit, as it is only a check.
    pub fits: bool,
    pub stated: Stated,
    /// Whether it states a miss, with cards still to use.
    pub is_unfinished: bool,
    /// The places in the hand that a single statement uses. None are known of a series, or of joins.
    pub used: u64,
    pub sides: Vec<Side>,
}

impl Attempt<'_> {
    pub fn is_equation(&self, run: &Run) -> bool {
        self.tokens[run.clone()].contains(&Token::Equals)
    }

    #[inline]
    pub fn play(&self, series: &[Run], play: Play) -> Played {
        let cards = self.puzzle.hand().cards();
        let rules = self.puzzle.rules();
        let grade = Grade::of(None, None, None);
        let mut played = Played {
            grade,
            fits: true,
            stated: Stated::Nothing,
            is_unfinished: false,
            used: 0,
            sides: Vec::new(),
        };
        // Under the other rules it is enough to count the cards.
        let mut layouts = (rules.spells_numbers() || rules.is_in_order())
            .then(|| Layouts::new(self.puzzle, self.readings));
        let mut left = Cards::new();
        for (run, number) in series.iter().zip(1..) {
            let step = (series.len() > 1).then_some(number);
            let is_last = number == series.len();
            let pool = match &layouts {
                Some(layouts) if rules.spells_numbers() => layouts.pool(),
                _ if number == 1 => cards,
                _ => &left[..],
            };
            let context = self.context(pool, layouts.as_ref(), is_last, play);
            let side = self.tokens_to_play.spend(run.len()).map_err(Syntax::from);
            let mut side = match side
                .and_then(|()| statement::evaluate(&self.tokens[run.clone()], &context))
            {
                Ok(side) => side,
                Err(syntax) => return played.unreadable(syntax, step),
            };
            let unused = pool.iter().enumerate().filter(|(place, _)| side.used >> place & 1 == 0);
            let unused = unused.map(|(_, card)| card.clone());
            let has_spare = (side.used.count_ones() as usize) < pool.len();
            let has_cards =
                side.fault.as_ref().is_none_or(|fault| fault.verdict() != Verdict::WrongCards);

            // With joins, the layouts have looked for unused cards already.
            if context.must_finish
                && rules.uses() == Use::All
                && !rules.spells_numbers()
                && has_cards
                && has_spare
            {
                side.fault = Some(Fault::Unused(unused.clone().collect()));
            }
            played.note(&side, step, rules);
            if is_last {
                played.stated = match self.is_equation(run) {
                    true if side.result() == Some(self.puzzle.target()) => Stated::Target,
                    true => Stated::Miss,
                    false => Stated::Nothing,
                };
                played.is_unfinished = played.stated == Stated::Miss && has_spare;
                played.used = if number == 1 && !rules.spells_numbers() { side.used } else { 0 };
            } else if let Some(result) =
                side.result().filter(|_| has_cards || play == Play::Recording)
            {
                left = [result.clone()].into_iter().chain(unused).take(Hand::MAX_CARDS).collect();
                if let Some(layouts) = &mut layouts
                    && let Err(too_many) = layouts.play(&side.numbers(rules), result)
                {
                    return played.unreadable(too_many.into(), step);
                }
            } else {
                played.fits = false;
                played.sides.extend((play == Play::Recording).then_some(side));
                return played;
            }
            if play == Play::Recording {
                played.sides.push(side);
            }
        }
        if played.grade.fault.is_none() {
            played.grade.fault = self.fault_of_value(played.grade.value.as_ref(), series.last());
        }
        played
    }

    pub fn has_its_numbers(&self, played: &Played) -> bool {
        played.grade.fault.as_ref().is_none_or(|fault| fault.has_its_numbers(self.puzzle.rules()))
    }

    /// Whether no more than a line break and a label such as `Step 2:` lie between two statements.
    pub fn are_adjacent(&self, first: &Run, second: &Run) -> bool {
        // The steps of a running sum overlap.
        let between = self.tokens.get(first.end..second.start).unwrap_or_default();
        let count = |wanted: Token| between.iter().filter(|&&token| token == wanted).count();
        let is_label = matches!(between, [.., Token::Word, Token::Digits { .. }, Token::Break]);
        count(Token::NewLine) <= 1 && count(Token::Word) <= usize::from(is_label)
    }

    /// Whether the words after a statement turn it down.
    pub fn is_turned_down(&self, run: &Run) -> bool {
        rejection::starts(self.text_after(run), self.puzzle.target())
    }

    /// Whether the writer starts again between two statements.
    pub fn restarts(&self, first: &Run, second: &Run) -> bool {
        let length = self.text_after(first).len().saturating_sub(self.text_after(second).len());
        rejection::restarts(self.text_after(first).get(..length).unwrap_or(""))
    }

    /// The most steps that a solution is followed through, each in a statement of its own.
    pub fn most_steps(&self) -> usize {
        const UNARY_STEPS_PER_CARD: usize = 8;
        let cards = self.puzzle.hand().cards().len();
        cards - 1 + if self.puzzle.rules().has_glyphs() { UNARY_STEPS_PER_CARD * cards } else { 0 }
    }

    /// Whether a statement has enough numbers for a try, whatever they are.
    pub fn is_long_enough(&self, run: &Run) -> bool {
        let needed = match self.puzzle.rules() {
            rules if rules.uses() == Use::Any || rules.spells_numbers() => 2,
            _ => self.puzzle.hand().cards().len(),
        };
        self.most_numbers(run) >= needed
    }

    /// How many numbers the longest side of a statement has.
    pub fn most_numbers(&self, run: &Run) -> usize {
        let sides = self.tokens[run.clone()].split(|&token| token == Token::Equals);
        sides.map(|side| side.iter().filter(|token| token.is_number()).count()).max().unwrap_or(0)
    }

    /// What the writer of some arithmetic goes on with, whatever its cards are.
    #[inline]
    pub fn result_of(&self, tokens: &[Token]) -> Option<Number> {
        let side = statement::evaluate(tokens, &self.context(&[], None, false, Play::SoFar));
        side.ok()?.result().cloned()
    }

    /// Whether some tokens are the target, written as one number.
    pub fn is_target(&self, tokens: &[Token]) -> bool {
        statement::is_one_number(tokens)
            && self.result_of(tokens).as_ref() == Some(self.puzzle.target())
    }

    /// The text from the last number of a statement on.
    #[inline]
    pub fn text_after(&self, run: &Run) -> &str {
        let end = self.tokens[run.clone()].iter().rev().find_map(|token| token.end());
        &self.text[end.unwrap_or(0)..]
    }

    #[inline]
    fn fault_of_value(&self, value: Option<&Number>, last: Option<&Run>) -> Option<Fault> {
        if value != Some(self.puzzle.target()) {
            return Some(Fault::Missed(self.puzzle.target().clone()));
        }
        let denied = self.tokens[last?.end..].strip_prefix(&[Token::Unequal])?;
        self.is_target(denied.split(|token| token.separates()).next()?).then_some(Fault::Denied)
    }

    #[inline]
    fn context<'c>(
        &'c self,
        pool: &'c [Number],
        layouts: Option<&'c Layouts>,
        is_last: bool,
        play: Play,
    ) -> Context<'c> {
        Context {
            text: self.text,
            puzzle: self.puzzle,
            pool,
            rules: self.puzzle.rules(),
            layouts,
            must_finish: is_last && play == Play::ToTheEnd,
            keeps_terms: layouts.is_some() || play == Play::Recording,
            allow_negation: self.allow_negation || self.puzzle.rules().allows_unary(Unary::Negate),
        }
    }
}

impl Played {
    /// The grade is that of the first statement with a fault.
    #[inline]
    fn note(&mut self, side: &Side, step: Option<usize>, rules: Rules) {
        self.fits &= side.fault.as_ref().is_none_or(|fault| fault.has_its_numbers(rules));
        self.fits &= step.is_none() || !side.is_rounded();
        if self.grade.fault.is_none() {
            let names_step =
                side.fault.as_ref().is_some_and(|fault| !matches!(fault, Fault::Unused(_)));
            self.grade =
                Grade::of(side.fault.clone(), side.value.clone(), step.filter(|_| names_step));
        }
    }

    fn unreadable(mut self, syntax: Syntax, step: Option<usize>) -> Played {
        if self.grade.fault.is_none() || syntax == Syntax::ManyReadings {
            self.grade = Grade { step, ..Grade::unreadable(syntax) };
        }
        Played { fits: false, ..self }
    }
}

/// Recorded statements as one expression. A number is the latest result that equals it, or else a card.
pub(super) fn as_one(sides: Vec<Side>) -> Vec<Term> {
    let mut results: Vec<(Option<Number>, Vec<Term>)> = Vec::new();
    for side in sides {
        let mut terms = Vec::new();
        for term in side.terms {
            let is_it = |(value, _): &(Option<Number>, _)| matches!((&term, value), (Term::Number(number), Some(value)) if number.value == *value);
            match results.iter().rposition(is_it) {
                Some(place) => terms.extend(results.remove(place).1),
                None => terms.push(term),
            }
        }
        results.push((side.value, terms));
    }
    results.pop().map_or(Vec::new(), |(_, terms)| terms)
}
