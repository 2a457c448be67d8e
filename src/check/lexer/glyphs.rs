//! Roots, factorials and repeating decimals, where the rules have them.

use super::Lexer;
use crate::check::token::{Banned, Token};
use crate::game::{Decimals, Unary};

impl Lexer<'_> {
    /// The token for a function that is written before its operand.
    pub(super) fn function(&self, function: Banned) -> Token {
        let unary = match function {
            // `\sqrt[3]{8}` is no square root.
            Banned::Root
                if self.peek(0) == Some(b'[') && self.puzzle.rules().allows_unary(Unary::Sqrt) =>
            {
                return Token::Banned(Banned::Function);
            }
            Banned::Root => Some(Unary::Sqrt),
            Banned::Factorial => Some(Unary::Factorial),
            _ => None,
        };
        unary
            .filter(|&unary| self.puzzle.rules().allows_unary(unary))
            .map_or(Token::Banned(function), Token::Prefix)
    }

    /// The factorial that a `!` begins, if the rules have it. Where they have no double factorial,
    /// `3!!` is `(3!)!`.
    pub(super) fn kind_of_factorial(&mut self) -> Option<Unary> {
        let rules = self.puzzle.rules();
        if rules.allows_unary(Unary::DoubleFactorial) && self.eat("!") {
            return Some(Unary::DoubleFactorial);
        }
        rules.allows_unary(Unary::Factorial).then_some(Unary::Factorial)
    }

    /// The sign is a factorial, unless it follows the target where that is stated, as in `= 24!` and
    /// `makes 24!`.
    pub(super) fn factorial(&self, kind: Unary, is_stated: bool) -> Token {
        let is_target = match self.tokens.last() {
            Some(&Token::Digits { start, end }) if is_stated => {
                self.text[start as usize..end as usize] == self.puzzle.target().to_string()
            }
            _ => false,
        };
        if is_target || !self.follows_operand() { Token::Break } else { Token::Postfix(kind) }
    }

    /// The length of a repeating part such as `(142857)` that starts so far ahead, or 0.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn repeating_length(&self, ahead: usize) -> usize {
        if self.peek(ahead) != Some(b'(') || self.puzzle.rules().decimals() == Decimals::None {
            return 0;
        }
        let digits = (ahead + 1..).take_while(|&at| self.is_digit(at)).count();
        if digits > 0 && self.peek(ahead + 1 + digits) == Some(b')') { digits + 2 } else { 0 }
    }
}

/// Writes `.\overline{45}`, `.\dot4` and `.4̅5̅` with brackets around the digits that repeat.
pub(super) fn without_overlines(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut rest = text;
    // Where the brackets that were last put in end, as digits that repeat together share them.
    let mut closed = None;
    while let Some(first) = rest.chars().next() {
        let Some((digits, after)) = overlined(rest) else {
            out.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        };
        if closed == Some(out.len()) {
            out.truncate(out.len() - 1)
        } else {
            out.push('(')
        }
        out.extend([digits, ")"]);
        closed = Some(out.len());
        rest = after;
    }
    out
}

/// The digits under an overline or a dot at the start of a text, and what follows them.
fn overlined(text: &str) -> Option<(&str, &str)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        return Some((&text[..1], text[1..].strip_prefix(['\u{304}', '\u{305}', '\u{307}'])?));
    }
    let argument = [r"\overline", r"\bar", r"\dot"]
        .iter()
        .find_map(|name| text.strip_prefix(name))?
        .trim_start_matches(' ');
    match argument.strip_prefix('{') {
        Some(inside) => {
            Some((&inside[..digits(inside)], inside[digits(inside)..].strip_prefix('}')?))
        }
        None => Some(argument.split_at(digits(argument).min(1))),
    }
    .filter(|(digits, _)| !digits.is_empty())
}
