//! Finds the final answer of a reply, as a careful marker would. `docs/grading.md` has the rules.

use smallvec::SmallVec;

use super::attempt::{Attempt, Play, Run};
use super::grade::{Grade, Syntax};
use super::lexer::{self, Tokens};
use super::reader::Side;
use super::statement::Statements;
use super::token::Token;
use super::tries::Extent;
use super::{MAX_READINGS, MAX_REPLY_BYTES, claim, markers, tags};
use crate::game::{Allowance, Op, Puzzle};

/// How often each token may be played, as a part of one series or another.
const PLAYS_PER_TOKEN: usize = 4;

/// What a grader asks of an answer, beside the rules.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Style {
    pub allow_negation: bool,
    pub strict: bool,
}

pub(super) enum Answer {
    NoSolution,
    /// With its statements, if they were asked for.
    Given(Grade, Vec<Side>),
}

struct Finder<'f> {
    puzzle: &'f Puzzle,
    allow_negation: bool,
    records: bool,
    readings: Allowance,
    tokens_to_play: Allowance,
}

#[inline]
pub(super) fn final_answer(puzzle: &Puzzle, reply: &str, style: Style, records: bool) -> Answer {
    let finder = Finder {
        puzzle,
        allow_negation: style.allow_negation,
        records,
        readings: Allowance::new(MAX_READINGS),
        tokens_to_play: Allowance::new(
            MAX_READINGS + PLAYS_PER_TOKEN * reply.len().min(MAX_REPLY_BYTES),
        ),
    };
    let found = match reply.len() {
        ..=MAX_REPLY_BYTES if style.strict => finder.strictly(&tags::without_thinking(reply)),
        ..=MAX_REPLY_BYTES => finder.leniently(&tags::without_thinking(reply)),
        _ => Err(Syntax::LongReply),
    };
    found.unwrap_or_else(|syntax| Answer::Given(Grade::unreadable(syntax), Vec::new()))
}

impl Finder<'_> {
    #[inline]
    fn leniently(&self, reply: &str) -> Result<Answer, Syntax> {
        let reply = lexer::plain(reply, self.has_powers());
        let mut too_little = None;
        for marked in markers::marked(&reply) {
            // JSON's escapes may have hidden signs that are not plain.
            match self.answer_in(&lexer::plain(&marked.text, self.has_powers())) {
                Some((answer, extent)) if extent >= marked.needs => return Ok(answer),
                found => too_little = too_little.or(found),
            }
        }
        self.answer_in(&reply).or(too_little).map(|(answer, _)| answer).ok_or(Syntax::NoExpression)
    }

    #[inline]
    fn answer_in(&self, text: &str) -> Option<(Answer, Extent)> {
        let mut tokens = Tokens::new();
        lexer::tokens(text, self.has_powers(), &mut tokens);
        let attempt = self.attempt(text, &tokens);
        let mut statements: SmallVec<[Run; 4]> = Statements::with_operators(&tokens).collect();
        statements.reverse();

        let whole = attempt.last_whole_try(&statements);
        let end_of = |run: &Run| tokens[run.clone()].iter().rev().find_map(|token| token.end());
        let later =
            &text[whole.as_ref().and_then(|own| end_of(&statements[own.end - 1])).unwrap_or(0)..];
        if claim::is_in(later, self.puzzle.target())
            || (statements.is_empty() && claim::is_plain_no(text))
        {
            return Some((Answer::NoSolution, Extent::Whole));
        }
        if statements.is_empty() {
            statements.push(Statements::bare(&tokens).next()?);
        }
        let is_whole = whole.is_some();
        let own = whole.unwrap_or_else(|| attempt.last_expression(&statements));
        let extent = match &own.played {
            played if is_whole || played.grade.is_correct() => Extent::Whole,
            _ if attempt.is_target(&tokens[statements[own.end - 1].clone()]) => Extent::Target,
            played if played.is_unfinished => Extent::Step,
            _ => Extent::Part,
        };
        let sides = if self.records { attempt.record(&statements, &own) } else { Vec::new() };
        Some((Answer::Given(own.played.grade, sides), extent))
    }

    fn strictly(&self, reply: &str) -> Result<Answer, Syntax> {
        let text = lexer::plain(tags::last_answer(reply).ok_or(Syntax::NoTag)?, self.has_powers());
        if claim::is_all(&text, self.puzzle.target()) {
            return Ok(Answer::NoSolution);
        }
        let mut tokens = Tokens::new();
        lexer::strict_tokens(&text, self.has_powers(), &mut tokens);
        let is_visible = |token: &Token| *token != Token::NewLine;
        let (first, last) =
            (tokens.iter().position(is_visible), tokens.iter().rposition(is_visible));
        let run =
            first.zip(last).map(|(first, last)| first..last + 1).ok_or(Syntax::NoExpression)?;

        let attempt = self.attempt(&text, &tokens);
        let mut sides = tokens[run.clone()].splitn(2, |&token| token == Token::Equals);
        let is_one = sides
            .next()
            .is_some_and(|side| !side.is_empty() && !side.iter().any(|own| own.separates()));
        if !is_one || !sides.all(|result| attempt.is_target(result)) {
            return Err(Syntax::MoreThanAnAnswer);
        }
        let series = [run];
        let sides =
            if self.records { attempt.play(&series, Play::Recording).sides } else { Vec::new() };
        Ok(Answer::Given(attempt.play(&series, Play::ToTheEnd).grade, sides))
    }

    fn has_powers(&self) -> bool {
        self.puzzle.rules().allows(Op::Pow)
    }

    #[inline]
    fn attempt<'a>(&'a self, text: &'a str, tokens: &'a [Token]) -> Attempt<'a> {
        let Finder { puzzle, allow_negation, readings, tokens_to_play, .. } = self;
        Attempt { puzzle, text, tokens, allow_negation: *allow_negation, readings, tokens_to_play }
    }
}
