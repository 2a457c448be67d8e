//! Statements: the runs of arithmetic between the words of a reply.

use std::ops::Range;

use super::MAX_NUMBERS;
use super::grade::{Fault, Syntax, Verdict};
use super::reader::{self, Context, Side};
use super::token::Token;
use crate::game::Hand;

/// The statements of a reply, from the last to the first.
pub(super) struct Statements<'t> {
    tokens: &'t [Token],
    end: usize,
    wanted: fn(&[Token], Range<usize>) -> bool,
}

impl<'t> Statements<'t> {
    /// Those that compute something.
    #[inline]
    pub fn with_operators(tokens: &'t [Token]) -> Self {
        Statements { tokens, end: tokens.len(), wanted: |tokens, run| computes(&tokens[run]) }
    }

    /// Those that are a lone number, on a line of their own or in an equation such as `24 = 24`.
    pub fn bare(tokens: &'t [Token]) -> Self {
        let wanted = |tokens: &[Token], run: Range<usize>| {
            let in_line = |token: &&Token| **token != Token::NewLine;
            let (before, after) = (tokens[..run.start].iter().rev(), tokens[run.end..].iter());
            let mut beside =
                before.take(8).take_while(in_line).chain(after.take(8).take_while(in_line));
            let has_number = |side: &&[Token]| side.iter().any(|token| token.is_number());
            let sides =
                tokens[run].split(|&token| token == Token::Equals).filter(has_number).count();
            sides > 1 || (sides == 1 && !beside.any(|&token| token == Token::Word))
        };
        Statements { tokens, end: tokens.len(), wanted }
    }
}

impl Iterator for Statements<'_> {
    type Item = Range<usize>;

    #[inline]
    fn next(&mut self) -> Option<Range<usize>> {
        loop {
            let end = self.tokens[..self.end].iter().rposition(|token| !token.separates())? + 1;
            self.end = self.tokens[..end]
                .iter()
                .rposition(|token| token.separates())
                .map_or(0, |at| at + 1);
            if (self.wanted)(self.tokens, self.end..end) {
                return Some(self.end..end);
            }
        }
    }
}

/// Whether an operator, even a banned or unwritten one, joins a number with something.
#[inline]
fn computes(run: &[Token]) -> bool {
    let joins = |pair: &[Token]| match *pair {
        [Token::Banned(_), next] => next == Token::Open || next.is_number(),
        [operand, Token::Banned(_)] => operand.ends_operand(),
        _ => false,
    };
    let operates = |three: &[Token]| {
        three[0].ends_operand()
            && matches!(three[1], Token::Op(_) | Token::Open)
            && (three[2].is_number() || matches!(three[2], Token::Open | Token::Op(_)))
    };
    run.windows(3).any(operates) || run.windows(2).any(joins)
}

/// Reads an expression and the results stated beside it.
///
/// The answer is the first side or a longest one, whichever uses more of the cards, and all the
/// other sides must equal it. So it may come before its working, or after its result.
#[inline]
pub(super) fn evaluate(run: &[Token], context: &Context) -> Result<Side, Syntax> {
    let (mut numbers, mut equations) = (0, 0);
    for token in run {
        match token {
            Token::Banned(banned) => return Err(Syntax::Banned(*banned)),
            Token::Unknown(symbol) => return Err(Syntax::Unknown(*symbol)),
            Token::Equals => equations += 1,
            _ => numbers += usize::from(token.is_number()),
        }
    }
    let count = |side: &[Token]| side.iter().filter(|token| token.is_number()).count();
    let sides = run.split(|&token| token == Token::Equals).filter(|side| !side.is_empty());
    let most = if equations == 0 { numbers } else { sides.clone().map(count).max().unwrap_or(0) };
    if most > 4 * Hand::MAX_CARDS {
        return Ok(Side {
            value: None,
            used: 0,
            terms: Vec::new(),
            misstated: None,
            fault: Some(Fault::TooManyNumbers),
        });
    } else if numbers > MAX_NUMBERS {
        return Err(Syntax::LongLine);
    } else if equations == 0 {
        return reader::read(run, context);
    }

    let mut sides = sides
        .map(|side| Ok((count(side), reader::read(side, context)?)))
        .collect::<Result<smallvec::SmallVec<[_; 2]>, Syntax>>()?;
    let rank = |&place: &usize| {
        let (numbers, side) = &sides[place];
        let verdict = side.fault.as_ref().map(Fault::verdict);
        let may_be_answer = *numbers == most || (place == 0 && *numbers > 1);
        let fits = may_be_answer && verdict != Some(Verdict::WrongCards);
        (!fits, if fits { side.used.count_zeros() as usize } else { most - numbers }, verdict)
    };
    let best = (0..sides.len()).min_by_key(rank).ok_or(Syntax::NoExpression)?;
    let (_, mut answer) = sides.remove(best);
    if let Some((_, untrue)) = sides.into_iter().find(|(_, side)| side.value != answer.value) {
        answer.fault.get_or_insert_with(|| Fault::Misstated(untrue.value.clone()));
        answer.misstated = untrue.value;
    }
    Ok(answer)
}
