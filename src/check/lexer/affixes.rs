//! Signs that touch an operand, such as those of `!4`, `.4~` and `4r`. Each means something in some
//! game, so dropping it would grade another expression than the one that was written.

use super::Lexer;
use super::prose::starts_operand;
use super::punctuation::ends_in_a_step;
use crate::check::token::Token;

impl Lexer<'_> {
    /// Whether the sign that was just read, from `start` on, is written onto the end of an operand.
    /// A stated result is no operand, so `= 24pts` has no suffix.
    pub(super) fn is_suffix(&self, start: usize) -> bool {
        let touches = self.text[..start].ends_with(|c: char| c.is_ascii_digit() || c == ')');
        touches && self.follows_operand() && !self.follows_stated_number()
    }

    /// Whether that sign is written onto the start of an operand, and not onto a word before it.
    pub(super) fn is_prefix(&self, start: usize) -> bool {
        // At the start of a text, nothing else is there for a sign to belong to.
        let rest = if self.tokens.is_empty() && !self.text[start..].starts_with(char::is_alphabetic)
        {
            self.rest().trim_start_matches(' ')
        } else {
            self.rest()
        };
        let touches = starts_operand(rest);
        let stands_free = self.text[..start]
            .chars()
            .next_back()
            .is_none_or(|before| before.is_whitespace() || "([{+-/×$`".contains(before));
        touches && stands_free && self.tokens.last() != Some(&Token::Equals)
    }

    /// A tilde is a space in LaTeX, as in `4~+~5`, and two strike a text out in Markdown.
    pub(super) fn tilde(&mut self, start: usize) {
        let ends_a_word =
            self.rest().chars().next().is_none_or(|c| c.is_whitespace() || ")}.,".contains(c));
        let is_suffix = self.is_suffix(start) && (ends_a_word || self.follows_decimal());
        if is_suffix || self.is_prefix(start) {
            self.tokens.push(Token::Unknown('~'));
        } else {
            self.skip_struck();
        }
    }

    /// An apostrophe on an operand is a prime, unless it closes a quotation.
    pub(super) fn apostrophe(&mut self, start: usize) -> Token {
        let is_prime = self.is_suffix(start) && !self.has_opened_quote;
        self.has_opened_quote |= !self.text[..start].ends_with(char::is_alphanumeric) && !is_prime;
        if is_prime { Token::Unknown('\'') } else { Token::Break }
    }

    /// A full stop, unless it makes a decimal go on for ever, as in `.4...`.
    pub(super) fn full_stop(&self, start: usize) -> Token {
        let repeats = self.peek(0) == Some(b'.') && self.is_suffix(start) && self.follows_decimal();
        if repeats { Token::Unknown('…') } else { Token::Break }
    }

    fn follows_decimal(&self) -> bool {
        let Some(&Token::Digits { start, end }) = self.tokens.last() else { return false };
        self.text[start as usize..end as usize].contains('.')
    }

    /// Whether the last tokens are `=` and a number such as `24`, `-7` or `8/3`.
    fn follows_stated_number(&self) -> bool {
        self.follows_result() || ends_in_a_step(self.tokens)
    }
}
