//! Grading: an answer is parsed, never executed, and evaluated exactly.

mod extract;
mod grade;
mod layouts;
mod lexer;
mod reader;
mod statement;
mod token;

use std::ops::Range;

use grade::{Fault, Syntax};
pub use grade::{Grade, Verdict};
use layouts::Layouts;
use reader::Context;
use statement::Statements;
use token::Token;

use crate::game::{Allowance, Cards, Hand, Number, Op, Puzzle, Use};

const MAX_REPLY_BYTES: usize = 4 << 20;
const MAX_NESTING: usize = 200;
const MAX_NUMBERS: usize = 5000;
const MAX_READINGS: usize = 1_000_000;
/// Room for a long decimal, or for a wrong number that should still be named in the message.
const SPARE_DIGITS: usize = 100;

/// Grades answers as people and language models write them.
///
/// It reads plain text, Unicode, LaTeX and Markdown, finds the final answer in a long reply, and
/// follows answers that are given as steps. A reply may have 4 MB and nest 200 brackets.
///
/// ```
/// use make24::{Grader, Puzzle, Verdict};
///
/// let (grader, puzzle) = (Grader::new(), Puzzle::new([3, 3, 8, 8], 24)?);
/// assert!(grader.check(&puzzle, r"So it is $\boxed{\frac{8}{3 - 8/3}}$.").is_correct());
///
/// let grade = grader.check(&puzzle, "8 × 3 × 3 ÷ 3");
/// assert_eq!(grade.verdict(), Verdict::WrongCards);
/// assert_eq!(grade.to_string(), "uses 3 three times; the hand has two");
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Grader {
    allow_negation: bool,
}

impl Grader {
    /// A grader under which a minus sign may only subtract, or start a negative card.
    pub fn new() -> Grader {
        Grader::default()
    }

    /// Whether unary minus is a legal step.
    #[must_use]
    pub fn allow_negation(self, allow_negation: bool) -> Grader {
        Grader { allow_negation }
    }

    /// Grades a reply. This never fails: what cannot be read is [`Verdict::Unreadable`].
    pub fn check(&self, puzzle: &Puzzle, reply: &str) -> Grade {
        Grade { rules: puzzle.rules(), ..self.grade(puzzle, reply) }
    }

    #[inline]
    fn grade(&self, puzzle: &Puzzle, reply: &str) -> Grade {
        if reply.len() > MAX_REPLY_BYTES {
            return Grade::unreadable(Syntax::LongReply);
        }
        let has_powers = puzzle.rules().allows(Op::Pow);
        let reply = lexer::plain(reply, has_powers);
        let (text, mut tokens) = (extract::final_part(&reply), lexer::Tokens::new());
        lexer::tokens(text, has_powers, &mut tokens);
        let (allow_negation, readings) = (self.allow_negation, Allowance::new(MAX_READINGS));
        let attempt = Attempt { puzzle, text, tokens: &tokens, allow_negation, readings };

        let mut statements = Statements::with_operators(&tokens);
        let Some(last) = statements.next().or_else(|| Statements::bare(&tokens).next()) else {
            return Grade::unreadable(Syntax::NoExpression);
        };
        let alone = attempt.follow(std::slice::from_ref(&last));
        if alone.has_its_numbers(puzzle.rules()) {
            return alone;
        }
        attempt.as_steps(last, statements).unwrap_or(alone)
    }
}

struct Attempt<'a> {
    puzzle: &'a Puzzle,
    text: &'a str,
    tokens: &'a [Token],
    allow_negation: bool,
    /// For the whole reply, so that many statements cannot add up to a long wait.
    readings: Allowance,
}

impl Attempt<'_> {
    /// Reads the last statement as the end of a series of steps, if equations come before it.
    ///
    /// The series starts as late as the cards allow, and takes in the equations that come directly
    /// before that. Only the cards decide this, so it cannot pick the best of several tries.
    fn as_steps(&self, last: Range<usize>, earlier: Statements) -> Option<Grade> {
        let is_equation = |run: &Range<usize>| self.tokens[run.clone()].contains(&Token::Equals);
        let mut series: Vec<_> = earlier.take_while(is_equation).take(Hand::MAX_CARDS).collect();
        series.reverse();
        series.push(last);
        let (end, cards) = (series.len() - 1, self.puzzle.hand().cards().len());
        let fits =
            |&start: &usize| self.follow(&series[start..]).has_its_numbers(self.puzzle.rules());
        let fitting = (0..end).rev().take(cards.saturating_sub(2)).find(fits);

        let mut start = fitting.unwrap_or(end);
        while start > 0 && self.are_adjacent(&series[start - 1], &series[start]) {
            start -= 1;
        }
        if fitting.is_none() && start == end {
            return None;
        }
        Some(self.follow(&series[start..]))
    }

    /// Whether no more than a line break and a label such as `Step 2:` lie between two statements.
    fn are_adjacent(&self, first: &Range<usize>, second: &Range<usize>) -> bool {
        let between = &self.tokens[first.end..second.start];
        let count = |wanted: Token| between.iter().filter(|&&token| token == wanted).count();
        let is_label = matches!(between, [.., Token::Word, Token::Digits { .. }, Token::Break]);
        count(Token::NewLine) <= 1 && count(Token::Word) <= usize::from(is_label)
    }

    /// Plays the statements in order, each taking from what the ones before have left.
    #[inline]
    fn follow(&self, series: &[Range<usize>]) -> Grade {
        let (cards, target, rules) =
            (self.puzzle.hand().cards(), self.puzzle.target(), self.puzzle.rules());
        // Nothing that the cards make has even half as many digits as they have bits.
        let longest_number =
            SPARE_DIGITS + cards.iter().chain([target]).map(Number::bits).sum::<usize>() / 2;
        let powers = usize::from(rules.allows(Op::Pow)) * cards.len();
        let longest_number = longest_number + powers * Number::MAX_POWER_DIGITS;
        let (mut left, mut last, mut layouts) =
            (Cards::new(), None, Layouts::new(self.puzzle, &self.readings));
        for (run, number) in series.iter().zip(1..) {
            let (step, is_last) = ((series.len() > 1).then_some(number), number == series.len());
            let pool = match &layouts {
                Some(layouts) if rules.joins() => layouts.pool(),
                _ if number == 1 => cards,
                _ => &left[..],
            };
            let (text, allow_negation) = (self.text, self.allow_negation);
            let context = Context {
                text,
                pool,
                rules,
                layouts: layouts.as_ref(),
                is_last,
                allow_negation,
                longest_number,
            };
            let side = match statement::evaluate(&self.tokens[run.clone()], &context) {
                Ok(side) => side,
                Err(syntax) => return Grade { step, ..Grade::unreadable(syntax) },
            };

            let unused = pool.iter().enumerate().filter(|(place, _)| side.used >> place & 1 == 0);
            let unused = unused.map(|(_, card)| card.clone());
            // With joins, the layouts have looked for unused cards already.
            let must_be_done = is_last && rules.uses() == Use::All && !rules.joins();
            let has_wrong_cards =
                side.fault.as_ref().is_some_and(|fault| fault.verdict() == Verdict::WrongCards);
            if must_be_done && !has_wrong_cards && (side.used.count_ones() as usize) < pool.len() {
                return Grade::of(Some(Fault::Unused(unused.collect())), side.value, None);
            } else if side.fault.is_some() {
                let step = step.filter(|_| !matches!(side.fault, Some(Fault::Unused(_))));
                return Grade::of(side.fault, side.value, step);
            } else if !is_last {
                left = unused.chain(side.value.clone()).collect();
                if let (Some(layouts), Some(result)) = (&mut layouts, &side.value)
                    && let Err(syntax) = layouts.play(&side.numbers, result)
                {
                    return Grade { step, ..Grade::unreadable(syntax) };
                }
            }
            last = side.value;
        }
        let fault = (last.as_ref() != Some(target)).then(|| Fault::Missed(target.clone()));
        Grade::of(fault, last, None)
    }
}
