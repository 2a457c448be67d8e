//! LaTeX commands and braces.

use super::Lexer;
use crate::check::token::{Banned, Token};
use crate::game::Op;

/// What a `{` stood for, which decides what its `}` does.
#[derive(Clone, Copy)]
pub(super) enum Brace {
    Bracket,
    Silent,
    Numerator,
    Denominator,
}

impl Lexer<'_> {
    pub(super) fn latex(&mut self) {
        let start = self.at;
        if self.eat_while(|byte| byte.is_ascii_alphabetic()) == 0 {
            let token = match self.peek(0) {
                Some(b'\\') => Some(Token::NewLine),
                Some(b'{') => Some(Token::Open),
                Some(b'}') => Some(Token::Close),
                Some(b'*') => Some(Token::Op(Op::Mul)),
                Some(b'(' | b')' | b'[' | b']' | b',' | b';' | b':' | b'!' | b' ') => None,
                _ => return,
            };
            self.at += 1;
            return self.tokens.extend(token);
        }
        let token = match &self.text[start..self.at] {
            "times" | "cdot" | "ast" => return self.join(Token::Op(Op::Mul)),
            "div" => return self.join(Token::Op(Op::Div)),
            "frac" | "dfrac" | "tfrac" | "cfrac" => {
                self.tokens.push(Token::Open);
                return if self.argument(Brace::Numerator) {
                    self.denominator()
                };
            }
            "left" | "right" | "displaystyle" => return,
            name if name.starts_with("big") || name.starts_with("Big") => return,
            name if ["text", "math", "boxed", "fbox", "operatorname"]
                .iter()
                .any(|kind| name.starts_with(kind)) =>
            {
                return if self.eat("{") {
                    self.braces.push(Brace::Silent)
                };
            }
            "begin" | "end" => {
                self.eat_while(|byte| byte.is_ascii_alphabetic() || matches!(byte, b'{' | b'*'));
                self.eat("}");
                Token::NewLine
            }
            "quad" | "qquad" => return self.end_line(),
            "ne" | "neq" => Token::Unequal,
            "to" | "approx" | "rightarrow" | "Rightarrow" | "implies" | "therefore"
            | "checkmark" => Token::Break,
            name => {
                Banned::named(name).map_or(Token::Unknown('\\'), |banned| self.function(banned))
            }
        };
        self.tokens.push(token);
    }

    pub(super) fn brace(&mut self, brace: Brace) -> Token {
        self.braces.push(brace);
        Token::Open
    }

    pub(super) fn close_brace(&mut self) {
        match self.braces.pop() {
            Some(Brace::Bracket) => self.tokens.push(Token::Close),
            Some(Brace::Silent) | None => {}
            Some(Brace::Numerator) => {
                self.close_argument();
                self.denominator();
            }
            Some(Brace::Denominator) => {
                self.close_argument();
                self.tokens.push(Token::Close);
            }
        }
    }

    /// A lone number needs no brackets, so that `\frac{1}{2}` can be the card `1/2`.
    fn close_argument(&mut self) {
        match self.tokens[..] {
            [.., Token::Open, Token::Digits { .. }] => {
                self.tokens.swap_remove(self.tokens.len() - 2);
            }
            _ => self.tokens.push(Token::Close),
        }
    }

    /// Starts an argument of `\frac`, and says whether that was all of it: a bare digit.
    fn argument(&mut self, brace: Brace) -> bool {
        self.eat_while(|byte| byte == b' ');
        let start = self.at as u32;
        let is_bare = self.is_digit(0);
        let token = match () {
            () if is_bare => Token::Digits { start, end: start + 1 },
            () if self.eat("{") => self.brace(brace),
            () => Token::Unknown('\\'),
        };
        self.at += usize::from(is_bare);
        self.tokens.push(token);
        is_bare
    }

    fn denominator(&mut self) {
        self.tokens.push(Token::Op(Op::Div));
        if self.argument(Brace::Denominator) {
            self.tokens.push(Token::Close);
        }
    }
}
