//! Statements: the runs of arithmetic between the words of a reply.

use std::ops::Range;

use smallvec::SmallVec;

use super::MAX_NUMBERS;
use super::grade::{Fault, Syntax, Verdict};
use super::reader::{self, Context, Side};
use super::token::{Banned, Token};
use crate::game::{Hand, Number, Op};

pub(super) type Statements = SmallVec<[Range<usize>; 4]>;

/// The runs that compute something. Failing those, the last one in words, such as `4 times 6`, or
/// the last lone number.
#[inline]
pub(super) fn all(tokens: &[Token]) -> Statements {
    let mut statements = SmallVec::new();
    let mut in_words = None;
    let mut bare = None;
    let mut start = 0;
    for piece in tokens.split(|token| token.separates()) {
        let run = start..start + piece.len();
        start = run.end + 1;
        if !computes(piece) {
            bare = if statements.is_empty() && is_bare(tokens, &run) { Some(run) } else { bare };
        } else if is_in_words(piece) {
            in_words = Some(run);
        } else {
            statements.push(run);
        }
    }
    if statements.is_empty() {
        statements.extend(in_words.or(bare));
    }
    statements
}

#[inline]
fn is_in_words(run: &[Token]) -> bool {
    !run.iter().any(|token| matches!(token, Token::Op(_)))
        && run.contains(&Token::Banned(Banned::Spelled))
}

/// Whether a number is on a line of its own, or in an equation such as `24 = 24`.
#[inline]
fn is_bare(tokens: &[Token], run: &Range<usize>) -> bool {
    let in_line = |token: &&Token| **token != Token::NewLine;
    let before = tokens[..run.start].iter().rev();
    let after = tokens[run.end..].iter();
    let mut beside = before.take(8).take_while(in_line).chain(after.take(8).take_while(in_line));
    let has_number = |side: &&[Token]| side.iter().any(|token| token.is_number());
    let sides =
        tokens[run.clone()].split(|&token| token == Token::Equals).filter(has_number).count();
    sides > 1 || (sides == 1 && !beside.any(|&token| token == Token::Word))
}

/// The tokens of `-8/3`.
pub(super) const LONGEST_NUMBER: usize = 4;

/// Whether some tokens are a number such as `24`, `-7` or `8/3`.
pub(super) fn is_one_number(tokens: &[Token]) -> bool {
    let unsigned = tokens.strip_prefix(&[Token::Op(Op::Sub)]).unwrap_or(tokens);
    matches!(unsigned, [_] | [Token::Digits { .. }, Token::Op(Op::Div), Token::Digits { .. }])
}

/// Whether an operator, even a banned or unwritten one, joins a number with something.
#[inline]
pub(super) fn computes(run: &[Token]) -> bool {
    let joins = |pair: &[Token]| match *pair {
        [Token::Banned(_) | Token::Prefix(_), next] => next == Token::Open || next.is_number(),
        [operand, Token::Banned(_) | Token::Postfix(_)] => operand.ends_operand(),
        _ => false,
    };
    let operates = |three: &[Token]| {
        three[0].ends_operand()
            && matches!(three[1], Token::Op(_) | Token::Open)
            && (three[2].is_number()
                || matches!(three[2], Token::Open | Token::Op(_) | Token::Prefix(_)))
    };
    run.windows(3).any(operates) || run.windows(2).any(joins)
}

/// Reads an expression and the results stated beside it.
///
/// The answer is the first side or a longest one, whichever uses more of the cards, and all the
/// other sides must equal it. So it may come before its working, or after its result. A fraction
/// such as the `1/3` of `2 / 6 = 1/3` is a result, even where the cards have a 1 and a 3.
#[inline]
pub(super) fn evaluate(run: &[Token], context: &Context) -> Result<Side, Syntax> {
    let mut numbers = 0;
    let mut equations = 0;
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

    // The usual `... = 24` needs no choice among its sides.
    if let [expression @ .., Token::Equals, result @ Token::Digits { .. }] = run
        && (equations, most > 1) == (1, true)
    {
        let mut answer = reader::read(expression, context)?;
        let stated = context.number(*result)?;
        if stated != answer.value {
            answer.fault.get_or_insert_with(|| Fault::Misstated(stated.clone()));
            answer.misstated = stated;
        }
        return Ok(answer);
    }
    let mut sides = sides
        .map(|side| Ok((side, reader::read(side, context)?)))
        .collect::<Result<SmallVec<[_; 2]>, Syntax>>()?;
    // With glyphs, one number can be a whole expression, as in `sqrt(.(1)) = 1/3`.
    let has_glyphs = context.rules.has_glyphs();
    let starts_with_work = has_glyphs || sides.first().is_some_and(|(first, _)| count(first) > 1);
    let rank = |&place: &usize| {
        let (tokens, side) = &sides[place];
        let numbers = count(tokens);
        let verdict = side.fault.as_ref().map(Fault::verdict);
        let is_result = place > 0 && starts_with_work && is_fraction(tokens, side, context);
        let may_be_answer =
            numbers == most || (place == 0 && starts_with_work) || (has_glyphs && computes(tokens));
        let fits = may_be_answer && verdict != Some(Verdict::WrongCards);
        let shortfall = if fits { side.used.count_zeros() as usize } else { most - numbers };
        (is_result, !fits, shortfall, verdict)
    };
    let best = (0..sides.len()).min_by_key(rank).ok_or(Syntax::NoExpression)?;
    let (_, mut answer) = sides.remove(best);
    if let Some((_, untrue)) = sides.into_iter().find(|(_, side)| side.value != answer.value) {
        answer.fault.get_or_insert_with(|| Fault::Misstated(untrue.value.clone()));
        answer.misstated = untrue.value;
    }
    Ok(answer)
}

/// Whether a side is written as results are: `-1/3`, without spaces and in lowest terms.
fn is_fraction(tokens: &[Token], side: &Side, context: &Context) -> bool {
    let [.., Token::Digits { end, .. }, _, last @ Token::Digits { start, .. }] = *tokens else {
        return false;
    };
    let denominator =
        side.value.as_ref().filter(|value| !value.is_integer()).map(Number::denominator);
    is_one_number(tokens)
        && start == end + 1
        && denominator.is_some()
        && context.number(last) == Ok(denominator)
}
