//! Telling words from cards and operators.

use super::Lexer;
use crate::check::token::{Banned, Token};
use crate::game::{Op, Unary};

impl Lexer<'_> {
    pub(super) fn word(&mut self, start: usize) {
        self.eat_while(|byte| byte.is_ascii_alphabetic());
        let word = &self.text[start..self.at];
        if spells_cards(word) && self.is_arithmetic(word) {
            let token = |letter: u8| match letter {
                b'x' | b'X' => Token::Op(Op::Mul),
                _ => Token::Face { letter, end: self.at as u32 },
            };
            return self.tokens.extend(word.bytes().map(token));
        }
        if let Some(relation) = self.relation(start) {
            return self.tokens.push(relation);
        }
        let is_call = self.peek(0) == Some(b'(')
            && !["is", "answer"].contains(&word)
            && !starts_with_prose(&self.rest()[1..]);
        let has_argument =
            self.next_visible().is_some_and(|next| "(}".contains(next) || next.is_ascii_digit());
        let is_operator =
            self.follows_operand() || matches!(self.tokens.last(), Some(Token::Op(_)));
        let letter = Token::Unknown(char::from(self.text.as_bytes()[start]));
        let is_between_digits =
            self.text[..start].ends_with(|c: char| c.is_ascii_digit()) && self.is_digit(0);
        if let Some(function) = self.named_function(word) {
            return self.tokens.push(Token::Banned(function));
        }
        let token = match Banned::named(word) {
            _ if word == "root"
                && self.rest().strip_prefix(" of ").is_some_and(starts_operand)
                && self.eat(" of") =>
            {
                self.function(Banned::Root)
            }
            Some(Banned::Spelled) if !is_operator => Token::Word,
            Some(banned) if has_argument || is_operator => self.function(banned),
            // A root may also stand before `{`, `.4` or another root.
            Some(Banned::Root)
                if self.puzzle.rules().allows_unary(Unary::Sqrt)
                    && !starts_with_prose(self.rest().trim_start_matches(' ')) =>
            {
                self.function(Banned::Root)
            }
            _ if is_call => Token::Banned(Banned::Function),
            _ if is_between_digits || (word.len() == 1 && self.is_prefix(start)) => letter,
            // It spoils the expression that it ends, but not the next one, as in `1st 4 * 6`.
            _ if self.is_suffix(start) => {
                self.tokens.push(letter);
                Token::Word
            }
            _ => Token::Word,
        };
        if token == Token::Banned(Banned::Spelled) {
            self.eat(" by");
        }
        if ["left", "remaining"].iter().any(|label| word.eq_ignore_ascii_case(label))
            && self.eat(":")
        {
            self.eat_while(|byte| byte != b'\n');
        }
        self.tokens.push(token);
    }

    /// A word that changes the value of the number after it, as in `ln 5` and `half of 5`.
    fn named_function(&mut self, word: &str) -> Option<Banned> {
        const FUNCTIONS: &str = "ln log lg exp sin cos tan cot sec csc sinh cosh tanh arcsin arccos \
            arctan abs sgn gamma cbrt";
        const IN_WORDS: &str = "twice thrice double triple half negative reciprocal square cube";
        let rest = self.rest().strip_prefix(" of").unwrap_or(self.rest());
        let argument = rest.trim_start_matches([' ', '}', '_']);
        let has_argument =
            starts_operand(argument) && !starts_with_prose(argument.trim_start_matches('('));
        let is_among = |list: &str| list.split(' ').any(|name| name.eq_ignore_ascii_case(word));
        let function = match has_argument {
            true if is_among(FUNCTIONS) => Banned::Function,
            true if is_among(IN_WORDS) => Banned::Spelled,
            _ => return None,
        };
        self.at = self.text.len() - rest.len();
        Some(function)
    }

    /// `4 * 6 is 24` states a result, and `4 * 6 is not 24` denies one.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn relation(&mut self, start: usize) -> Option<Token> {
        let computed = matches!(
            self.tokens[..],
            [.., Token::Op(_) | Token::Prefix(_), _] | [.., Token::Close | Token::Postfix(_)]
        );
        if !computed || !self.follows_operand() {
            return None;
        }
        let (token, rest) = relation_at(&self.text[start..])?;
        // In `is 100% right` and `is 1 way`, the number is no result.
        let after = rest.strip_prefix(|c: char| c.is_ascii_digit())?;
        let after = after.trim_start_matches(|c: char| c.is_ascii_digit() || c == '/');
        let ends = after.starts_with([',', '.', ';', '!', '\n', '\r']) || after.is_empty();
        if !ends && !after.starts_with(" and ") {
            return None;
        }
        self.at = self.text.len() - rest.len();
        Some(token)
    }

    /// Whether letters such as `A`, `x` and `KxQ` are cards and operators here, and not prose.
    fn is_arithmetic(&self, word: &str) -> bool {
        let next = self.next_visible().unwrap_or('\n');
        if word.starts_with(['x', 'X']) {
            return self.follows_operand();
        }
        let follows_op = matches!(
            self.tokens.last(),
            Some(Token::Op(_) | Token::Prefix(_) | Token::Open | Token::Equals)
        );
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
            || (next == '!' && self.puzzle.rules().unary().any(|unary| unary.postfix().is_some()))
    }

    pub(super) fn other(&mut self, start: usize) -> Token {
        let symbol = self.text[start..].chars().next().unwrap_or_default();
        self.at = start + symbol.len_utf8();
        match symbol {
            '²' | '³' | '¹' | '⁰' | '⁴'..='⁹' => Token::Banned(Banned::Power),
            '加' | '减' | '乘' | '除' if self.follows_operand() => {
                let _ = self.eat("以") || self.eat("上") || self.eat("去");
                Token::Banned(Banned::Spelled)
            }
            '：' => self.colon(start),
            '≠' => Token::Unequal,
            '≈' | '①'..='⑳' => Token::Break,
            '等' | '不' => self.relation(start).unwrap_or(Token::Word),
            '根' if self.eat("号") => self.function(Banned::Root),
            '的' if self.follows_operand() && (self.eat("平方") || self.eat("立方")) => {
                Token::Banned(Banned::Power)
            }
            '√' => self.function(Banned::Root),
            '⌊' | '⌋' | '⌈' | '⌉' => Token::Banned(Banned::Rounding),
            // Letters of other scripts, ticks and emoji are prose.
            _ if symbol.is_alphabetic() && !self.is_notation(symbol, start) => Token::Word,
            '\u{2600}'..='\u{27BF}' | '\u{1F300}'.. => Token::Break,
            _ => Token::Unknown(symbol),
        }
    }

    /// Whether a letter is a sign of mathematics: a Greek or raised one that is in no word, as in
    /// `Γ(5)`, `2π` and `4ⁿ`.
    fn is_notation(&self, letter: char, start: usize) -> bool {
        let may_be_sign = |c: char| matches!(c, 'ʰ'..='Ͽ' | 'ἀ'..='⅏');
        may_be_sign(letter)
            && !self.text[..start].ends_with(may_be_sign)
            && !self.rest().starts_with(may_be_sign)
    }
}

/// The words for `=` or `≠` that a text starts with, and what follows them.
fn relation_at(text: &str) -> Option<(Token, &str)> {
    const DENIALS: [&str; 5] = ["is not ", "isn't ", "does not equal ", "doesn't equal ", "不等于"];
    const VERBS: [&str; 10] = [
        "is ",
        "equals ",
        "gives ",
        "yields ",
        "makes ",
        "leaves ",
        "produces ",
        "results ",
        "becomes ",
        "等于",
    ];
    const FILLERS: [&str; 7] = ["us ", "you ", "me ", "in ", "to ", "equal to ", " "];
    fn after_any<'t>(text: &'t str, starts: &[&str]) -> Option<&'t str> {
        starts.iter().find_map(|start| text.strip_prefix(start))
    }
    let (token, rest) = match after_any(text, &DENIALS) {
        Some(rest) => (Token::Unequal, rest),
        None => (Token::Equals, after_any(text, &VERBS)?),
    };
    Some((token, after_any(rest, &FILLERS).unwrap_or(rest).trim_start_matches(' ')))
}

pub(super) fn starts_operand(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit() || c == '(')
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
