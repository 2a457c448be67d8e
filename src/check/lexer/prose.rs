//! Telling words and punctuation from cards and operators.

use super::Lexer;
use crate::check::token::{Banned, Token};
use crate::game::Op;

impl Lexer<'_> {
    pub(super) fn word(&mut self, start: usize) {
        self.eat_while(|byte| byte.is_ascii_alphabetic());
        let word = &self.text[start..self.at];
        if spells_cards(word) && self.is_arithmetic(word) {
            let token = |letter: u8| match letter {
                b'x' | b'X' => Token::Op(Op::Mul),
                _ => Token::Face(letter),
            };
            return self.tokens.extend(word.bytes().map(token));
        }
        let is_call = self.peek(0) == Some(b'(')
            && !["is", "answer"].contains(&word)
            && !starts_with_prose(&self.rest()[1..]);
        let has_argument =
            self.next_visible().is_some_and(|next| "(}".contains(next) || next.is_ascii_digit());
        let is_operator =
            self.follows_operand() || matches!(self.tokens.last(), Some(Token::Op(_)));
        let is_glued =
            self.text[..start].ends_with(|c: char| c.is_ascii_digit()) && self.is_digit(0);
        let token = match Banned::named(word) {
            Some(Banned::Spelled) if !is_operator => Token::Word,
            Some(banned) if has_argument || is_operator => Token::Banned(banned),
            _ if is_call => Token::Banned(Banned::Function),
            _ if is_glued => Token::Unknown(char::from(self.text.as_bytes()[start])),
            _ => Token::Word,
        };
        if ["left", "remaining"].iter().any(|label| word.eq_ignore_ascii_case(label))
            && self.eat(":")
        {
            self.eat_while(|byte| byte != b'\n');
        }
        self.tokens.push(token);
    }

    /// Whether letters such as `A`, `x` and `KxQ` are cards and operators here, and not prose.
    fn is_arithmetic(&self, word: &str) -> bool {
        let next = self.next_visible().unwrap_or('\n');
        if word.starts_with(['x', 'X']) {
            return self.follows_operand();
        }
        let follows_op =
            matches!(self.tokens.last(), Some(Token::Op(_) | Token::Open | Token::Equals));
        let precedes_x = self
            .rest()
            .trim_start_matches(' ')
            .get(..2)
            .is_some_and(|next| next.eq_ignore_ascii_case("x "));
        follows_op
            || word.len() > 1
            || precedes_x
            || "+-*/×\\=".contains(next)
            || (next == '^' && self.power == Token::Op(Op::Pow))
            || self.peek(0) == Some(b'(')
    }

    /// A bracket that starts with prose, such as `(left: 5 6 6)`, is a remark.
    #[inline(always)]
    pub(super) fn open(&mut self) {
        if self.is_digit(0) || !starts_with_prose(self.rest()) {
            return self.tokens.push(Token::Open);
        }
        let mut depth = 1usize;
        let end = self.rest().bytes().position(|byte| {
            depth = depth + usize::from(matches!(byte, b'(' | b'['))
                - usize::from(matches!(byte, b')' | b']'));
            depth == 0 || byte == b'\n'
        });
        self.at = end.map_or(self.text.len(), |end| self.at + end + usize::from(depth == 0));
        self.tokens.push(Token::Break);
    }

    /// A dash beside prose is punctuation.
    #[inline(always)]
    pub(super) fn minus(&mut self) {
        let is_spaced = self.peek(0) == Some(b' ');
        let is_dash = (is_spaced && self.tokens.last() == Some(&Token::Word))
            || (!self.is_digit(usize::from(is_spaced))
                && starts_with_prose(self.rest().trim_start_matches(' ')));
        if is_dash { self.tokens.push(Token::Break) } else { self.join(Token::Op(Op::Sub)) }
    }

    /// `4!` is a factorial, but in `= 24!` and `makes 24!` the mark is punctuation.
    pub(super) fn exclamation(&mut self) -> Token {
        let goes_on = self.next_visible().is_some_and(|c| "+-/×=".contains(c))
            || (self.peek(0) == Some(b'*') && self.emphasis == 0);
        let ends_sentence = matches!(self.tokens[..], [.., Token::Word, Token::Digits { .. }]);
        let is_punctuation =
            !self.follows_operand() || ((self.follows_result() || ends_sentence) && !goes_on);
        if is_punctuation { Token::Break } else { Token::Banned(Banned::Factorial) }
    }

    pub(super) fn other(&mut self, start: usize) -> Token {
        let symbol = self.text[start..].chars().next().unwrap_or_default();
        self.at = start + symbol.len_utf8();
        match symbol {
            '²' | '³' | '¹' | '⁰' | '⁴'..='⁹' => Token::Banned(Banned::Power),
            '√' => Token::Banned(Banned::Root),
            '⌊' | '⌋' | '⌈' | '⌉' => Token::Banned(Banned::Rounding),
            // Letters of other scripts, ticks and emoji are prose.
            _ if symbol.is_alphabetic() && symbol != 'π' => Token::Word,
            '\u{2600}'..='\u{27BF}' | '\u{1F300}'.. => Token::Break,
            _ => Token::Unknown(symbol),
        }
    }
}

/// Whether a word alternates between face cards and `x`.
fn spells_cards(word: &str) -> bool {
    let is_times = |letter: &u8| letter.eq_ignore_ascii_case(&b'x');
    let alternates =
        word.as_bytes().windows(2).all(|pair| is_times(&pair[0]) != is_times(&pair[1]));
    alternates && word.bytes().all(|letter| b"ajqkx".contains(&letter.to_ascii_lowercase()))
}

/// Whether a text starts with a word or a symbol that is no part of arithmetic.
pub(super) fn starts_with_prose(text: &str) -> bool {
    let (word, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    if word.is_empty() {
        return text.starts_with(|c: char| !c.is_ascii() && (c.is_alphabetic() || c >= '\u{2600}'));
    }
    // In `(a valid solution)` the ace is an article.
    let next_letters =
        rest.trim_start_matches(' ').bytes().take_while(u8::is_ascii_alphabetic).count();
    let is_card = spells_cards(word) && next_letters < 2;
    !is_card && !rest.starts_with('(') && Banned::named(word).is_none()
}
