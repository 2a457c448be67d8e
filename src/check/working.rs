//! Follows working in which steps are repeated, abandoned or taken back.
//!
//! Each number of a step is a card or the result of an earlier equation. So the working is traced
//! backwards from its last step, and an equation that it does not need is passed over. Stated results
//! are taken on trust here, and the latest equations that fit are taken, true or not.

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use super::attempt::{Attempt, Play, Played, Run};
use super::grade::{Fault, Syntax};
use super::statement;
use super::token::Token;
use crate::game::Number;

/// How many statements may lie between a step and the next one that the working takes.
const MOST_PASSED_OVER: usize = 64;

/// The statements of a text, as steps.
pub(super) struct Working<'w> {
    attempt: &'w Attempt<'w>,
    pub statements: &'w [Run],
    equations: Vec<OnceCell<Option<Equation>>>,
}

/// The numbers of an equation.
struct Equation {
    /// The text `8/3` gives the operands 8, 3 and 8/3, and `-3` gives 3 and -3, as only the
    /// cards can tell which is meant.
    operands: Vec<Number>,
    result: Number,
    is_a_try: bool,
    /// Whether the writer starts again after it.
    is_given_up: bool,
}

impl PartialEq for Equation {
    fn eq(&self, other: &Equation) -> bool {
        (&self.operands, &self.result) == (&other.operands, &other.result)
    }
}

/// The steps that lead to a statement, and that statement last.
pub(super) struct Line {
    /// Places among the statements, ascending.
    pub places: Vec<usize>,
    pub played: Played,
}

impl<'w> Working<'w> {
    pub fn new(attempt: &'w Attempt<'w>, statements: &'w [Run]) -> Working<'w> {
        Working {
            attempt,
            statements,
            equations: statements.iter().map(|_| OnceCell::new()).collect(),
        }
    }

    /// The latest line that ends with a statement and uses the hand.
    pub fn whole_line(&self, last: usize) -> Option<Line> {
        self.line_to(last, Play::ToTheEnd, |line| {
            line.played.fits && !self.leaves_out_a_step(&line.places)
        })
    }

    /// The latest line to a statement that `fits` and has at least one step before it. A line that
    /// ran past the limit on readings ends the search, and is returned too.
    ///
    /// A fraction that an equation made is that result, and only failing that a new division.
    fn line_to(&self, last: usize, play: Play, fits: impl Fn(&Line) -> bool) -> Option<Line> {
        let mut dividing: Option<(usize, Line)> = None;
        let is_made_fraction = |number: &&Number| {
            !number.is_integer()
                && self.before(last).any(|(_, equation)| equation.result == **number)
        };
        let found = self.longer(&[last], &self.operands(last), play, &mut |line, unmade| {
            let fits = fits(&line);
            // `-1/2` lists 1/2 as well, so the right line may have some too.
            let divisions = if fits { unmade.iter().filter(is_made_fraction).count() } else { 0 };
            if divisions > 0 {
                if dividing.as_ref().is_none_or(|(fewest, _)| divisions < *fewest) {
                    dividing = Some((divisions, line));
                }
                return None;
            }
            let is_past_limit =
                line.played.grade.fault == Some(Fault::Unreadable(Syntax::ManyReadings));
            (fits || is_past_limit).then_some(line)
        });
        found.or(dividing.map(|(_, line)| line))
    }

    /// Puts more steps in front of some, each an equation that makes one of the `wanted` numbers,
    /// until a line is accepted. `accept` also gets the numbers that no step of the line makes.
    fn longer(
        &self,
        places: &[usize],
        wanted: &[Number],
        play: Play,
        accept: &mut dyn FnMut(Line, &[Number]) -> Option<Line>,
    ) -> Option<Line> {
        if places.len() >= self.attempt.most_steps() {
            return None;
        }
        let mut tried: Vec<&Equation> = Vec::new();
        self.before(places[0]).find_map(|(place, equation)| {
            let made = wanted.iter().position(|number| *number == equation.result)?;
            // An earlier copy of a step has only fewer steps before it.
            if tried.contains(&equation) {
                return None;
            }
            tried.push(equation);
            let places = [&[place], places].concat();
            let wanted = [&wanted[..made], &wanted[made + 1..], &equation.operands].concat();
            // The search pays for its own work too. Once nothing is left, the next play says so.
            self.attempt.tokens_to_play.spend(wanted.len()).ok();
            let line = Line { played: self.play(&places, play), places: places.clone() };
            accept(line, &wanted).or_else(|| self.longer(&places, &wanted, play, accept))
        })
    }

    /// The equations that may be the step before a statement, the latest first. A writer starts
    /// afresh after a bare expression, a try or "start over", so the working does not reach back
    /// past one.
    fn before(&self, place: usize) -> impl Iterator<Item = (usize, &Equation)> {
        let places = (0..place).rev().take(MOST_PASSED_OVER);
        let mut is_past_a_try = false;
        let mut has_restarted = false;
        let equations = places.map_while(|place| Some((place, self.equation(place)?)));
        equations.take_while(move |&(earlier, equation)| {
            has_restarted |= equation.is_given_up;
            // Between two steps in a row, such words are only a remark.
            let is_borrowed = has_restarted && earlier + 1 < place;
            !std::mem::replace(&mut is_past_a_try, equation.is_a_try) && !is_borrowed
        })
    }

    /// Some statements in a row, whatever their numbers are.
    pub fn unbroken(&self, places: RangeInclusive<usize>) -> Line {
        let played = self.attempt.play(&self.statements[places.clone()], Play::ToTheEnd);
        Line { places: places.collect(), played }
    }

    fn play(&self, places: &[usize], play: Play) -> Played {
        let series: Vec<Run> = places.iter().map(|&place| self.statements[place].clone()).collect();
        self.attempt.play(&series, play)
    }

    /// Whether a line fits only because it passes over an equation that the writer meant as a step.
    fn leaves_out_a_step(&self, line: &[usize]) -> bool {
        let places = line[0].saturating_sub(1)..line[line.len() - 1];
        places.filter(|place| !line.contains(place)).any(|place| {
            let is_meant = match place < line[0] {
                true => self.invents_a_number(place, line),
                false => self.renews_a_result(place, line),
            };
            is_meant && !self.attempt.is_turned_down(&self.statements[place])
        })
    }

    /// Whether the equation directly before a line makes one of its numbers from numbers that were
    /// never there, so that it can be no abandoned branch.
    fn invents_a_number(&self, place: usize, line: &[usize]) -> bool {
        let has_its_numbers = |played: &Played| self.attempt.has_its_numbers(played);
        let feeds = |equation: &Equation| {
            line.iter().any(|&step| self.operands(step).contains(&equation.result))
        };
        self.attempt.are_adjacent(&self.statements[place], &self.statements[place + 1])
            && self.equation(place).is_some_and(feeds)
            && !has_its_numbers(&self.play(&[place], Play::SoFar))
            && self.line_to(place, Play::SoFar, |line| has_its_numbers(&line.played)).is_none()
    }

    /// Whether an equation turns the result of the step before it into the same number, as the
    /// second does in `8 / 4 = 2, 4 - 2 = 2, 12 / 2 = 6`. Nothing then shows a way back.
    fn renews_a_result(&self, place: usize, line: &[usize]) -> bool {
        let (Some(current), Some(before)) = (self.equation(place), self.equation(place - 1)) else {
            return false;
        };
        line.contains(&(place - 1))
            && current.result == before.result
            && current.operands.contains(&current.result)
            && line.iter().all(|&step| self.equation(step) != Some(current))
    }

    fn equation(&self, place: usize) -> Option<&Equation> {
        let attempt = self.attempt;
        let run = &self.statements[place];
        let read = || {
            let result = attempt
                .is_equation(run)
                .then(|| attempt.result_of(&attempt.tokens[run.clone()]))??;
            let operands = self.operands(place);
            // With a fraction that was made before, a step may look like a whole try.
            let is_whole = || {
                let alone = self.play(&[place], Play::ToTheEnd);
                alone.fits && !alone.is_unfinished && operands.iter().all(Number::is_integer)
            };
            let is_a_try = attempt.most_numbers(run) > 2
                && attempt.is_long_enough(run)
                && (result == *attempt.puzzle.target() || is_whole());
            let next = self.statements.get(place + 1);
            let is_given_up = next.is_some_and(|next| attempt.restarts(run, next));
            Some(Equation { operands, result, is_a_try, is_given_up })
        };
        self.equations[place].get_or_init(read).as_ref()
    }

    fn operands(&self, place: usize) -> Vec<Number> {
        let tokens = &self.attempt.tokens[self.statements[place].clone()];
        let sides = tokens.split(|&token| token == Token::Equals);
        let mut operands = Vec::new();
        for side in sides.filter(|side| statement::computes(side)) {
            if !operands.is_empty() && statement::is_one_number(side) {
                continue;
            }
            let spans = (0..side.len()).flat_map(|start| {
                (1..=statement::LONGEST_NUMBER).map(move |length| start..start + length)
            });
            // A side that is only `8 / 3` is the step that makes this fraction.
            for span in spans.filter(|span| span.end <= side.len() && span.len() < side.len()) {
                let before = &side[..span.start];
                let number = &side[span];
                let subtracts = before.last().is_some_and(|token| token.ends_operand());
                if !subtracts
                    && number[number.len() - 1].is_number()
                    && statement::is_one_number(number)
                {
                    operands.extend(self.attempt.result_of(number));
                }
            }
        }
        operands
    }
}
