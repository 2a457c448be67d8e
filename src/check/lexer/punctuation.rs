//! Signs that are arithmetic in one place and punctuation in another.
//!
//! In doubt they are arithmetic, so that no part of an expression is taken for the whole.

use super::prose::starts_with_prose;
use super::{Lexer, Mode};
use crate::check::token::{Banned, Token};
use crate::game::Op;

/// How many bytes are looked at to tell what a sign is. A bound keeps the time linear.
const NEAR: usize = 160;

/// The signs with which arithmetic goes on after a bracket.
const SIGNS: [char; 8] = ['+', '-', '*', '/', '×', '^', '=', '('];

/// The words after which `1:` is a heading.
const HEADINGS: [&str; 12] = [
    "step", "try", "attempt", "option", "method", "approach", "way", "case", "solution", "target",
    "make", "get",
];

impl Lexer<'_> {
    /// A bracket that starts with prose, such as `(left: 5 6 6)`, is a remark.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn open(&mut self, start: usize) {
        if let Some(length) = self.aside_length() {
            self.aside_end = self.at + length;
            if self.eat("=") {
                return self.tokens.push(Token::Equals);
            }
            self.at += if self.mode == Mode::ReadAsides { 0 } else { length };
            return self.tokens.push(Token::Break);
        }
        let is_remark = match self.is_digit(0) {
            true => self.is_remark_from_a_digit(start),
            false => starts_with_prose(self.rest()),
        };
        if !is_remark {
            return self.tokens.push(Token::Open);
        }
        self.at +=
            bracket_length(self.rest().as_bytes()).unwrap_or_else(|rest_of_line| rest_of_line);
        self.tokens.push(Token::Break);
    }

    /// The length of a bracket that holds an equation and is no operand, as in `add (4 + 5 = 9), and`,
    /// or that holds a result, as in `4 + 5 (= 9)`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn aside_length(&self) -> Option<usize> {
        let is_operand = matches!(
            self.tokens.last(),
            Some(Token::Op(_) | Token::Prefix(_) | Token::Open | Token::Equals)
        );
        if !self.has_equals || is_operand || self.mode == Mode::Strict || self.at < self.aside_end {
            return None;
        }
        let length = bracket_length(self.near()).ok()?;
        let (inside, after) = self.rest().split_at(length);
        let goes_on = || after.trim_start_matches(' ').starts_with(SIGNS);
        (inside.as_bytes().contains(&b'=') && !goes_on()).then_some(length)
    }

    /// Whether an `=` or a colon only leads from an expression to its working: what follows is an
    /// equation for a part of that expression, and another that uses its result. So in `40 - 9 - 7 = 40 - 9 = 31`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn starts_working(&self, start: usize) -> bool {
        // The shortest such text is `1+1=2,1=`.
        self.rest().len() > 6 && self.repeats_a_part(start)
    }

    fn repeats_a_part(&self, start: usize) -> bool {
        const MOST_TOKENS: usize = 160;
        let mut sides = self.near().splitn(2, |&byte| byte == b'=');
        let Some((part, rest)) =
            sides.next().zip(sides.next()).filter(|(_, rest)| rest.contains(&b'='))
        else {
            return false;
        };
        let before = self
            .tokens
            .iter()
            .rev()
            .take(MOST_TOKENS)
            .skip_while(|&&token| token == Token::NewLine);
        let expression = before.take_while(|token| !token.separates() && **token != Token::Equals);
        let Some(&Token::Digits { start: first, .. }) =
            expression.filter(|token| token.is_number()).last()
        else {
            return false;
        };
        let whole = symbols(&self.text.as_bytes()[first as usize..start]);
        let part = symbols(part);
        self.mode != Mode::Strict
            && (3..whole.len()).contains(&part.len())
            && whole.windows(part.len()).any(|window| window == part)
            && computes_with_its_first_number(&symbols(rest))
    }

    /// As in `(4 cards used)`, the numbering of `(1) 9 - 5 = 4`, and `… = 24 (4 * 6)`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn is_remark_from_a_digit(&self, start: usize) -> bool {
        if matches!(
            self.tokens.last(),
            Some(Token::Op(_) | Token::Prefix(_) | Token::Open | Token::Equals)
        ) {
            return false;
        }
        let near = self.near();
        let digits = near.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let after_digits = &self.rest()[digits..];
        let is_numbering = matches!(near[digits..], [b')', b' ', b'0'..=b'9', ..]);
        let ends_a_check = || {
            let after = bracket_length(near).map(|length| near[length..].trim_ascii_start());
            after.is_ok_and(|after| after.first().is_none_or(|next| !b"=+-*/".contains(next)))
        };
        is_numbering
            || starts_with_prose(after_digits.strip_prefix(' ').unwrap_or(after_digits))
            || (ends_in_a_step(self.tokens) && self.text[..start].ends_with(' ') && ends_a_check())
    }

    /// Ends a step where the next one begins after a mere space, as in `9-5=4 4*3=12`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn part_steps(&mut self, start: usize) {
        let is_arithmetic = |byte: &&u8| !b"=\n".contains(byte);
        if ends_in_a_step(self.tokens) && self.text[..start].ends_with(' ') {
            let side = self.near().iter().take_while(is_arithmetic).count();
            let computes = self.near()[..side].iter().any(|byte| !b"0123456789 ".contains(byte));
            if computes && self.peek(side) == Some(b'=') {
                self.tokens.push(Token::Break);
            }
        }
    }

    /// `96:4` and `96 : 4` divide. `24: 4 * 6` and `Step 1:9-5=4` do not.
    pub(super) fn colon(&mut self, start: usize) -> Token {
        let before = &self.text[..start];
        let is_wide = self.at - start > 1;
        let starts_operand = self.next_visible().is_some_and(|c| c.is_ascii_digit() || c == '(');
        let is_heading = match self.tokens[..] {
            [.., Token::Word, Token::Digits { start, .. }] => {
                let words = self.text[..start as usize].trim_end();
                let word = words.rsplit(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or("");
                is_wide
                    || words.ends_with(['骤', '法'])
                    || HEADINGS.iter().any(|heading| heading.eq_ignore_ascii_case(word))
            }
            _ => false,
        };
        let is_spaced_as_prose = self.peek(0) == Some(b' ') && !before.ends_with(' ');
        let may_divide = self.follows_operand() && starts_operand && !is_spaced_as_prose;
        match may_divide && !is_heading {
            true if self.starts_working(start) => Token::Working,
            true => Token::Op(Op::Div),
            false => Token::Break,
        }
    }

    /// `#` after code. Between numbers it may be meant as an operator, unless it is set off.
    pub(super) fn starts_comment(&self, start: usize) -> bool {
        let before = &self.text[..start];
        let goes_on =
            self.next_visible().is_some_and(|c| c.is_ascii_digit() || "(+-*/".contains(c));
        before.ends_with("  ") || (before.ends_with(' ') && !goes_on)
    }

    /// What is left of a broken tag, unlike the signs of `2 < 3` and `96 >> 2`.
    pub(super) fn is_stray_angle(&self) -> bool {
        let goes_on = |next: char| next.is_ascii_digit() || "(<>=-".contains(next);
        !(self.follows_operand() && self.next_visible().is_some_and(goes_on))
    }

    /// A dash beside prose is punctuation.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn minus(&mut self) {
        let is_spaced = self.peek(0) == Some(b' ');
        let is_dash = (is_spaced && self.tokens.last() == Some(&Token::Word))
            || (!self.is_digit(usize::from(is_spaced))
                && starts_with_prose(self.rest().trim_start_matches(' ')));
        if is_dash { self.tokens.push(Token::Break) } else { self.join(Token::Op(Op::Sub)) }
    }

    /// `4!` is a factorial, but in `= 24!` and `makes 24!` the mark is punctuation.
    pub(super) fn exclamation(&mut self, start: usize) -> Token {
        if self.text[..start].ends_with(' ') && self.eat("=") {
            return Token::Unequal;
        }
        if self.is_prefix(start) && !self.follows_operand() {
            return Token::Unknown('!');
        }
        let kind = self.kind_of_factorial();
        let goes_on = self.next_visible().is_some_and(|c| "+-/×=".contains(c))
            || (self.peek(0) == Some(b'*') && self.emphasis == 0);
        let ends_sentence = matches!(self.tokens[..], [.., Token::Word, Token::Digits { .. }]);
        let is_stated = (self.follows_result() || ends_sentence) && !goes_on;
        if let Some(kind) = kind {
            return self.factorial(kind, is_stated);
        }
        let is_punctuation = !self.follows_operand() || is_stated;
        if is_punctuation { Token::Break } else { Token::Banned(Banned::Factorial) }
    }

    pub(super) fn near(&self) -> &[u8] {
        let rest = self.rest().as_bytes();
        &rest[..rest.len().min(NEAR)]
    }
}

/// Whether the last tokens are a computation, `=` and its result.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn ends_in_a_step(tokens: &[Token]) -> bool {
    use Token::{Close, Digits, Equals};
    let before_result = match tokens {
        [before @ .., Digits { .. }, Token::Op(Op::Div), Digits { .. }] => before,
        [before @ .., Digits { .. }] => before,
        _ => return false,
    };
    let before_sign = before_result.strip_suffix(&[Token::Op(Op::Sub)]);
    matches!(
        before_sign.unwrap_or(before_result),
        [.., Token::Op(_) | Token::Prefix(_), _, Equals] | [.., Close | Token::Postfix(_), Equals]
    )
}

fn computes_with_its_first_number(symbols: &[&[u8]]) -> bool {
    let first = symbols.iter().find(|symbol| symbol[0].is_ascii_digit());
    let is_operator = |symbol: &[u8]| b"+-*/x\\".contains(&symbol[0]) || !symbol.is_ascii();
    let is_operand = |pair: &[&[u8]]| match pair {
        [number, sign] if Some(number) == first => is_operator(sign),
        [sign, number] => Some(number) == first && is_operator(sign),
        _ => false,
    };
    symbols.windows(2).any(is_operand)
}

/// The numbers and operators of some arithmetic.
fn symbols(text: &[u8]) -> Vec<&[u8]> {
    let symbols = text.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    symbols.filter(|symbol| !b" \r\n()".contains(&symbol[0])).collect()
}

/// The length up to and with the closing bracket, or else that of the rest of the line.
fn bracket_length(inside: &[u8]) -> Result<usize, usize> {
    let mut depth = 1usize;
    let end = inside.iter().position(|&byte| {
        depth = depth + usize::from(matches!(byte, b'(' | b'['))
            - usize::from(matches!(byte, b')' | b']'));
        depth == 0 || byte == b'\n'
    });
    let end = end.unwrap_or(inside.len());
    if depth == 0 { Ok(end + 1) } else { Err(end) }
}
