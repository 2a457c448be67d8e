//! Turns what people and models write into tokens, dropping prose, Markdown and LaTeX.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::token::{Banned, Token};
use crate::number::half_width;
use crate::op::Op;

pub(super) type Tokens = SmallVec<[Token; 24]>;

/// Replaces full-width characters and typographic operators with their ASCII twins.
#[inline]
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    let twin = |c: char| match c {
        '−' | '–' | '‐' | '‑' | '➖' => '-',
        '➕' => '+',
        '÷' | '∕' | '⁄' | '➗' => '/',
        '·' | '⋅' | '∙' | '∗' | '✕' | '✖' | '⨯' => '×',
        '【' | '〔' => '(',
        '】' | '〕' => ')',
        '。' | '、' | '—' | '→' | '⇒' | '•' | '“' | '”' | '‘' | '’' | '…' => {
            ';'
        }
        '\u{200B}'..='\u{200F}' | '\u{FE0F}' | '\u{FEFF}' => ' ',
        _ if c.is_whitespace() && !c.is_ascii() => ' ',
        _ => half_width(c),
    };
    if text.is_ascii() { text.into() } else { text.chars().map(twin).collect::<String>().into() }
}

/// The tokens of a [`plain`] text, in one pass.
#[inline]
pub(super) fn tokens(text: &str, tokens: &mut Tokens) {
    let mut lexer = Lexer { text, at: 0, tokens, braces: SmallVec::new(), emphasis: 0 };
    lexer.skip_list_marker();
    while let Some(byte) = lexer.peek(0) {
        lexer.step(byte);
    }
}

/// What a `{` stood for, which decides what its `}` does.
#[derive(Clone, Copy)]
enum Brace {
    Bracket,
    Silent,
    Numerator,
    Denominator,
}

struct Lexer<'l> {
    text: &'l str,
    at: usize,
    tokens: &'l mut Tokens,
    braces: SmallVec<[Brace; 8]>,
    /// How many asterisks opened an emphasis on this line.
    emphasis: usize,
}

impl<'l> Lexer<'l> {
    #[inline(always)]
    fn step(&mut self, byte: u8) {
        let start = self.at;
        self.at += 1;
        let token = match byte {
            b' ' | b'\t' | b'\r' | b'$' | b'`' | b'_' | b'&' | b'~' => return,
            b'0'..=b'9' => self.number(start),
            b'.' if self.is_digit(0)
                && !self.text[..start].ends_with(|c: char| c == '.' || c.is_alphanumeric()) =>
            {
                self.number(start)
            }
            b'+' => Token::Op(Op::Add),
            b'-' | b'=' if self.eat(">") => Token::Break,
            b'-' => Token::Op(Op::Sub),
            b'*' => return self.asterisks(start),
            b'/' if self.eat("/") => Token::Banned(Banned::FloorDivision),
            b'/' => Token::Op(Op::Div),
            b'(' | b'[' => return self.open(),
            b')' | b']' if self.is_digit(0) => {
                return self.tokens.extend([Token::Close, Token::Op(Op::Mul)]);
            }
            b')' | b']' => Token::Close,
            b'{' => self.brace(Brace::Bracket),
            b'}' => return self.close_brace(),
            b'=' => return self.equals(),
            b'\n' => return self.new_line(),
            b'\\' => return self.latex(),
            b'^' => Token::Banned(Banned::Power),
            b'%' => Token::Banned(Banned::Remainder),
            b'!' => self.exclamation(),
            b',' if self.follows_operand() && self.is_digit(0) && !self.follows_result() => {
                Token::Unknown(',')
            }
            b'.' | b',' | b';' | b':' | b'?' | b'"' | b'\'' => Token::Break,
            b'<' if self.skip_html_tag() => Token::Break,
            b'a'..=b'z' | b'A'..=b'Z' => return self.word(start),
            _ => self.other(start),
        };
        self.tokens.push(token);
    }

    fn rest(&self) -> &'l str {
        &self.text[self.at..]
    }

    #[inline(always)]
    fn peek(&self, ahead: usize) -> Option<u8> {
        self.text.as_bytes().get(self.at + ahead).copied()
    }

    #[inline(always)]
    fn is_digit(&self, ahead: usize) -> bool {
        self.peek(ahead).is_some_and(|byte| byte.is_ascii_digit())
    }

    #[inline(always)]
    fn eat(&mut self, start: &str) -> bool {
        let found = self.text.as_bytes()[self.at..].starts_with(start.as_bytes());
        self.at += if found { start.len() } else { 0 };
        found
    }

    #[inline(always)]
    fn eat_while(&mut self, wanted: impl Fn(u8) -> bool) -> usize {
        let start = self.at;
        while self.peek(0).is_some_and(&wanted) {
            self.at += 1;
        }
        self.at - start
    }

    #[inline(always)]
    fn follows_operand(&self) -> bool {
        self.tokens.last().is_some_and(|token| token.ends_operand())
    }

    /// Whether the last tokens are `= number`.
    fn follows_result(&self) -> bool {
        matches!(self.tokens[..], [.., Token::Equals, Token::Digits { .. }])
    }

    /// The next character that is not a space.
    fn next_visible(&self) -> Option<char> {
        self.rest().trim_start_matches(' ').chars().next()
    }

    #[inline(always)]
    fn number(&mut self, start: usize) -> Token {
        self.at = start;
        let mut group = self.eat_while(|byte| byte.is_ascii_digit());
        // `1,000` is one number, but `= 33,100 + 33` is the end of one step and the start of another.
        while group <= 3
            && self.peek(0) == Some(b',')
            && (1..=3).all(|n| self.is_digit(n))
            && !self.is_digit(4)
        {
            let goes_on =
                self.rest()[4..].trim_start_matches(' ').starts_with(['+', '-', '*', '/', '×']);
            if goes_on && self.tokens.last() == Some(&Token::Equals) {
                break;
            }
            (self.at, group) = (self.at + 4, 3);
        }
        if self.peek(0) == Some(b'.') && self.is_digit(1) {
            self.at += 1;
            self.eat_while(|byte| byte.is_ascii_digit());
        }
        Token::Digits { start: start as u32, end: self.at as u32 }
    }

    /// Asterisks are multiplication, a power, or Markdown's emphasis.
    #[inline(always)]
    fn asterisks(&mut self, start: usize) {
        let count = 1 + self.eat_while(|byte| byte == b'*');
        let follows_operand = self.follows_operand();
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
            self.tokens.push(Token::Banned(Banned::Power));
        } else {
            self.emphasis = count;
        }
    }

    /// A bracket that starts with a word, such as `(left: 5 6 6)`, is a remark.
    #[inline(always)]
    fn open(&mut self) {
        let letters = self.text.as_bytes()[self.at..]
            .iter()
            .take_while(|byte| byte.is_ascii_alphabetic())
            .count();
        let word = &self.rest()[..letters];
        if letters < 2 || spells_cards(word) || self.peek(letters) == Some(b'(') {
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

    fn brace(&mut self, brace: Brace) -> Token {
        self.braces.push(brace);
        Token::Open
    }

    fn close_brace(&mut self) {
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
        let (start, is_bare) = (self.at as u32, self.is_digit(0));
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

    /// A line that starts with `=` goes on from the line before.
    fn equals(&mut self) {
        self.eat("=");
        let breaks =
            self.tokens.iter().rev().take(3).take_while(|&&token| token == Token::NewLine).count();
        self.tokens.truncate(self.tokens.len() - breaks);
        self.tokens.push(Token::Equals);
    }

    fn new_line(&mut self) {
        self.tokens.push(Token::NewLine);
        self.emphasis = 0;
        self.skip_list_marker();
    }

    /// Skips `- `, `* `, `> `, `## `, `1. ` and `1) ` at the start of a line.
    #[inline(always)]
    fn skip_list_marker(&mut self) {
        self.eat_while(|byte| byte == b' ' || byte == b'\t');
        let start = self.at;
        let is_marker = match self.eat_while(|byte| byte.is_ascii_digit()) {
            0 => {
                self.eat_while(|byte| matches!(byte, b'#' | b'>')) > 0
                    || self.eat("- ")
                    || self.eat("* ")
            }
            1 | 2 => (self.eat(". ") || self.eat(") ")) && self.peek(0).is_some(),
            _ => false,
        };
        if !is_marker {
            self.at = start;
        }
    }

    fn skip_html_tag(&mut self) -> bool {
        let name = self
            .rest()
            .bytes()
            .take_while(|byte| byte.is_ascii_alphabetic() || *byte == b'/')
            .count();
        let is_tag = name > 0 && self.peek(name) == Some(b'>') && &self.rest()[..name] != "sup";
        self.at += if is_tag { name + 1 } else { 0 };
        is_tag
    }

    /// `4!` is a factorial, but `= 24!` is joy.
    fn exclamation(&mut self) -> Token {
        let goes_on = self.next_visible().is_some_and(|c| "+-/×=".contains(c))
            || (self.peek(0) == Some(b'*') && self.emphasis == 0);
        let is_joy = !self.follows_operand() || (self.follows_result() && !goes_on);
        if is_joy { Token::Break } else { Token::Banned(Banned::Factorial) }
    }

    fn latex(&mut self) {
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
            "times" | "cdot" | "ast" => Token::Op(Op::Mul),
            "div" => Token::Op(Op::Div),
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
            "quad" | "qquad" | "to" | "rightarrow" | "Rightarrow" | "implies" | "therefore"
            | "checkmark" => Token::Break,
            name => Banned::named(name).map_or(Token::Unknown('\\'), Token::Banned),
        };
        self.tokens.push(token);
    }

    fn word(&mut self, start: usize) {
        self.eat_while(|byte| byte.is_ascii_alphabetic());
        let word = &self.text[start..self.at];
        if spells_cards(word) && self.is_arithmetic(word) {
            let token = |letter: u8| match letter {
                b'x' | b'X' => Token::Op(Op::Mul),
                _ => Token::Face(letter),
            };
            return self.tokens.extend(word.bytes().map(token));
        }
        let is_call = self.peek(0) == Some(b'(') && !["is", "answer"].contains(&word);
        let is_operator =
            self.follows_operand() || matches!(self.tokens.last(), Some(Token::Op(_)));
        let is_glued =
            self.text[..start].ends_with(|c: char| c.is_ascii_digit()) && self.is_digit(0);
        let token = match Banned::named(word) {
            Some(banned) if is_call || is_operator => Token::Banned(banned),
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
            || self.peek(0) == Some(b'(')
    }

    fn other(&mut self, start: usize) -> Token {
        let symbol = self.text[start..].chars().next().unwrap_or_default();
        self.at = start + symbol.len_utf8();
        match symbol {
            '×' => Token::Op(Op::Mul),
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
