//! Markdown and tags.

use super::prose::starts_with_prose;
use super::{Lexer, Mode};
use crate::check::token::{Banned, Token};
use crate::game::Op;

impl Lexer<'_> {
    /// Asterisks are multiplication, a power, or Markdown's emphasis.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn asterisks(&mut self, start: usize) {
        let count = 1 + self.eat_while(|byte| byte == b'*');
        let follows_operand = self.follows_operand() && !self.stresses_a_word(start);
        if count == 1 && follows_operand && self.emphasis != 1 {
            return self.tokens.push(Token::Op(Op::Mul));
        }
        let starts_operand = |c: char| c.is_ascii_digit() || "([{-\\".contains(c);
        let touches_operand =
            self.rest().starts_with(|c: char| starts_operand(c) || c.is_ascii_alphabetic());
        let closes =
            count == self.emphasis && !touches_operand && !self.text[..start].ends_with(' ');
        let follows_op = matches!(self.tokens.last(), Some(Token::Op(_)));
        if closes {
            self.emphasis = 0;
        } else if count == 1 && (follows_operand || follows_op) {
            self.tokens.push(Token::Op(Op::Mul));
        } else if follows_operand
            && (touches_operand || self.next_visible().is_some_and(starts_operand))
        {
            self.tokens.push(if count == 2 { self.power } else { Token::Banned(Banned::Power) });
        } else {
            self.emphasis = count;
        }
    }

    /// Whether some asterisks open an emphasis on prose, as in `24 **Got it!**` and `24 *(checked)*`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn stresses_a_word(&self, start: usize) -> bool {
        self.peek(0).is_some_and(|next| next >= b'A' || next == b'(')
            && self.text[..start].ends_with(' ')
            && starts_with_prose(self.rest().trim_start_matches('('))
            && self.near().iter().take_while(|&&byte| byte != b'\n').any(|&byte| byte == b'*')
    }

    /// Skips what `~~` strikes out, where the first tilde has been read. In LaTeX, tildes are spaces.
    pub(super) fn skip_struck(&mut self) {
        let opens = self.text[..self.at - 1].chars().next_back().is_none_or(char::is_whitespace);
        if self.mode != Mode::Strict && opens && self.eat("~") {
            let near = self.near();
            let struck = near.windows(2).position(|pair| pair == b"~~").map(|end| &near[..end]);
            let is_markdown = |inner: &&[u8]| {
                inner.trim_ascii() == *inner && inner.iter().any(u8::is_ascii_digit)
            };
            self.at += struck.filter(is_markdown).map_or(0, |struck| struck.len() + 2);
        }
    }

    /// Skips `- `, `* `, `> `, `## `, `1. ` and `1) ` at the start of a line, and a rule of dashes.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn skip_list_marker(&mut self) {
        self.eat_while(|byte| byte == b' ' || byte == b'\t');
        let start = self.at;
        let line = |lexer: &Self| lexer.rest().lines().next().unwrap_or("");
        self.is_in_table = self.peek(0) == Some(b'|') && line(self).matches('|').count() > 2;
        if self.peek(0) == Some(b'(') && self.skip_numbering() {
            return;
        }
        let is_marker = match self.eat_while(|byte| byte.is_ascii_digit()) {
            0 if self.eat("- ") => {
                self.is_in_list = self.is_bullet(line(self));
                return self.at = if self.is_in_list { self.at } else { start };
            }
            0 if self.eat_while(|byte| byte == b'-') > 0 => {
                self.at - start >= 3 && line(self).trim().is_empty()
            }
            0 => self.eat_while(|byte| matches!(byte, b'#' | b'>')) > 0 || self.eat("* "),
            1 | 2 => (self.eat(". ") || self.eat(") ")) && self.peek(0).is_some(),
            _ => false,
        };
        self.is_in_list &= matches!(self.peek(0), Some(b'\n' | b'\r'));
        if !is_marker {
            self.at = start;
        }
    }

    /// `(1)4*5` is a product, unless the next line starts with `(2)`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn skip_numbering(&mut self) -> bool {
        let next = b'1' + self.numbered;
        let is_next = self.near().starts_with(&[b'(', next, b')'])
            && next <= b'9'
            && (next > b'1' || self.near().windows(4).any(|start| start == b"\n(2)"));
        self.numbered += u8::from(is_next);
        self.at += 3 * usize::from(is_next);
        is_next
    }

    /// A dash before a bare expression is a minus if it starts the text or can go on from the
    /// line before. Outside the marks of code or mathematics, it is no part of what they hold.
    fn is_bullet(&self, line: &str) -> bool {
        let before = self.tokens.iter().rev().take(8).find(|&&token| token != Token::NewLine);
        self.is_in_list
            || before.is_some_and(|token| token.separates() || matches!(token, Token::Unknown(_)))
            || line.contains('=')
            || (before.is_none() && line.starts_with(['`', '$']))
            || starts_with_prose(line.trim_start_matches('*'))
    }

    /// Skips a tag such as `<br />`, `<|end▁of▁sentence|>` or `[/ANSWER]`, which ends in `close`.
    pub(super) fn skip_tag(&mut self, close: u8) -> bool {
        let name = self
            .rest()
            .bytes()
            .take_while(|byte| byte.is_ascii_alphabetic() || "/|_ ▁".as_bytes().contains(byte))
            .count();
        let is_tag = name > 0 && self.peek(name) == Some(close) && &self.rest()[..name] != "sup";
        self.at += if is_tag { name + 1 } else { 0 };
        is_tag
    }
}
