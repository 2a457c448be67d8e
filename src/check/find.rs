//! Finds the final answer of a reply, as a careful marker would. `docs/grading.md` has the rules.

use std::borrow::Cow;

use super::attempt::{Attempt, Play};
use super::grade::{Grade, Syntax};
use super::lexer::{self, Mode, Tokens};
use super::reader::Side;
use super::style::Style;
use super::token::{Banned, Token};
use super::tries::Coverage;
use super::{
    MAX_MARKED_BYTES, MAX_READINGS, MAX_REPLY_BYTES, claim, ending, markers, statement, tags,
};
use crate::game::{Allowance, Puzzle};

pub(super) enum Answer {
    NoSolution,
    /// With its statements, if they were asked for.
    Given(Grade, Vec<Side>),
}

/// The answer that one text holds, and how much of one it is.
type Found = (Answer, Coverage);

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
        tokens_to_play: Allowance::new(MAX_READINGS + reply.len()),
    };
    let spoken = || ending::answering_part(reply, puzzle, style);
    let found = match reply.len() {
        ..=MAX_REPLY_BYTES if style.strict => spoken().and_then(|text| finder.strictly(&text)),
        ..=MAX_REPLY_BYTES => spoken().and_then(|text| finder.leniently(&text)),
        _ => Err(Syntax::LongReply),
    };
    found.unwrap_or_else(|syntax| Answer::Given(Grade::unreadable(syntax), Vec::new()))
}

impl Finder<'_> {
    #[inline]
    fn leniently(&self, reply: &str) -> Result<Answer, Syntax> {
        let reply = lexer::normalized(reply, self.puzzle.rules());
        let mut too_little = None;
        let mut marked_bytes = 0;
        for marker in markers::markers(&reply) {
            for marked in marker.parts {
                marked_bytes += marked.text.len();
                if marked_bytes > MAX_MARKED_BYTES {
                    return Err(Syntax::LongMarked);
                }
                let text = match marked.text {
                    // JSON's escapes may have hidden signs that are not plain.
                    Cow::Owned(text) => {
                        lexer::normalized(&text, self.puzzle.rules()).into_owned().into()
                    }
                    unchanged => unchanged,
                };
                if marker.is_closed && self.is_a_call(&text) {
                    return Err(Syntax::Banned(Banned::Function));
                }
                match self.answer_in(&text) {
                    Some((answer, extent)) if extent >= marked.needs => return Ok(answer),
                    found => too_little = too_little.or(found),
                }
            }
        }
        self.answer_in(&reply).or(too_little).map(|(answer, _)| answer).ok_or(Syntax::NoExpression)
    }

    /// Whether all that a tag or a box holds is one word in lower case and an expression, as in
    /// `erf 5 * 6`. No list has every function, and few words of prose stand so.
    fn is_a_call(&self, text: &str) -> bool {
        const PROSE: [&str; 12] = [
            "answer",
            "equation",
            "expression",
            "formula",
            "hence",
            "is",
            "result",
            "so",
            "solution",
            "thus",
            "try",
            "use",
        ];
        let word = text.trim_start().split(|c: char| !c.is_ascii_lowercase()).next().unwrap_or("");
        if word.is_empty() || PROSE.contains(&word) {
            return false;
        }
        let mut tokens = Tokens::new();
        lexer::tokens(text.trim(), self.puzzle, Mode::Strict, &mut tokens);
        let Some((Token::Word, argument)) = tokens.split_first() else { return false };
        argument.first() != Some(&Token::Equals)
            && statement::computes(argument)
            && !argument.iter().any(|token| token.separates())
    }

    #[inline]
    fn answer_in(&self, text: &str) -> Option<Found> {
        let mut tokens = Tokens::new();
        let has_asides = lexer::tokens(text, self.puzzle, Mode::SkipAsides, &mut tokens);
        let outside = self.answer_among(text, &tokens);
        match outside {
            Some((_, Coverage::Whole)) => outside,
            _ if has_asides => self.with_asides(text, outside),
            _ => outside,
        }
    }

    /// Equations in brackets count only where they complete a try that the text around them lacks.
    #[cold]
    fn with_asides(&self, text: &str, outside: Option<Found>) -> Option<Found> {
        let mut tokens = Tokens::new();
        lexer::tokens(text, self.puzzle, Mode::ReadAsides, &mut tokens);
        let counts = |(_, extent): &Found| outside.is_none() || *extent == Coverage::Whole;
        self.answer_among(text, &tokens).filter(counts).or(outside)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn answer_among(&self, text: &str, tokens: &[Token]) -> Option<Found> {
        const CLAIM: Found = (Answer::NoSolution, Coverage::Whole);
        let attempt = self.attempt(text, tokens);
        let target = self.puzzle.target();
        let mut statements = statement::all(tokens);
        attempt.part_running_sums(&mut statements);
        if statements.is_empty() {
            let is_claim = claim::is_in(text, target) || claim::is_plain_no(text);
            return is_claim.then_some(CLAIM);
        }
        let (final_try, is_whole) = attempt.final_try(&statements);
        let last = &statements[final_try.last()];
        if claim::may_deny(text)
            && claim::is_in(attempt.not_taken_back(&statements, &final_try, is_whole), target)
        {
            return Some(CLAIM);
        }
        let extent = match &final_try.played {
            played if is_whole && played.grade.is_correct() => Coverage::Whole,
            _ if attempt.is_target(&tokens[last.clone()]) => Coverage::Target,
            _ if is_whole => Coverage::Whole,
            played if played.is_unfinished => Coverage::Step,
            _ => Coverage::Part,
        };
        let sides = if self.records { attempt.record(&statements, &final_try) } else { Vec::new() };
        let has_step = statement::computes(&tokens[last.clone()]);
        Some((Answer::Given(Grade { has_step, ..final_try.played.grade }, sides), extent))
    }

    fn strictly(&self, reply: &str) -> Result<Answer, Syntax> {
        let text =
            lexer::normalized(tags::last_answer(reply).ok_or(Syntax::NoTag)?, self.puzzle.rules());
        if claim::is_all(&text, self.puzzle.target()) {
            return Ok(Answer::NoSolution);
        }
        let mut tokens = Tokens::new();
        lexer::tokens(&text, self.puzzle, Mode::Strict, &mut tokens);
        let is_visible = |token: &Token| *token != Token::NewLine;
        let first = tokens.iter().position(is_visible);
        let last = tokens.iter().rposition(is_visible);
        let run =
            first.zip(last).map(|(first, last)| first..last + 1).ok_or(Syntax::NoExpression)?;

        let attempt = self.attempt(&text, &tokens);
        let mut sides = tokens[run.clone()].splitn(2, |&token| token == Token::Equals);
        let is_one = sides
            .next()
            .is_some_and(|side| !side.is_empty() && !side.iter().any(|token| token.separates()));
        if !is_one || !sides.all(|result| attempt.is_target(result)) {
            return Err(Syntax::MoreThanAnAnswer);
        }
        let has_step = statement::computes(&tokens[run.clone()]);
        let series = [run];
        let sides =
            if self.records { attempt.play(&series, Play::Recording).sides } else { Vec::new() };
        Ok(Answer::Given(Grade { has_step, ..attempt.play(&series, Play::ToTheEnd).grade }, sides))
    }

    #[inline]
    fn attempt<'a>(&'a self, text: &'a str, tokens: &'a [Token]) -> Attempt<'a> {
        let Finder { puzzle, allow_negation, readings, tokens_to_play, .. } = self;
        Attempt { puzzle, text, tokens, allow_negation: *allow_negation, readings, tokens_to_play }
    }
}
