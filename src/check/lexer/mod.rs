//! Turns what people and models write into tokens, dropping prose, Markdown and LaTeX.

mod affixes;
mod glyphs;
mod latex;
mod markup;
mod prose;
mod punctuation;

use std::borrow::Cow;

use latex::Brace;
use prose::starts_with_prose;
use punctuation::ends_in_a_step;
use smallvec::SmallVec;

use super::token::{Banned, Token};
use crate::game::{Decimals, Op, Puzzle, Rules, half_width};

pub(super) type Tokens = SmallVec<[Token; 24]>;

/// Replaces full-width characters and typographic operators with their ASCII twins.
#[inline]
pub(super) fn normalized(text: &str, rules: Rules) -> Cow<'_, str> {
    let twin = |c: char| match c {
        '•' => '*',
        '−' | '–' | '—' | '‐' | '‑' | '➖' => '-',
        '➕' => '+',
        'ˆ' => '^',
        '÷' | '∕' | '⁄' | '➗' => '/',
        '·' | '⋅' | '∙' | '∗' | '✕' | '✖' | '⨯' => '×',
        '【' | '〔' => '(',
        '】' | '〕' => ')',
        '。' | '、' | '→' | '⇒' | '“' | '”' | '…' => ';',
        '‘' | '’' => '\'',
        // It needs no space after it, so it cannot pass for the ASCII colon.
        '：' => c,
        '\u{200B}'..='\u{200F}' | '\u{FE0F}' | '\u{FEFF}' => ' ',
        _ if c.is_whitespace() && !c.is_ascii() => ' ',
        _ => half_width(c),
    };
    let text = if rules.allows(Op::Pow) { with_carets(text).into() } else { Cow::from(text) };
    let text = if rules.decimals() == Decimals::None {
        text
    } else {
        glyphs::without_overlines(&text).into()
    };
    if text.is_ascii() { text } else { text.chars().map(twin).collect::<String>().into() }
}

/// Writes `2³⁺¹` and `2<sup>3+1</sup>` as `2^(3+1)`.
fn with_carets(text: &str) -> String {
    let lowered = |c: char| {
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾"
            .chars()
            .zip("0123456789+-()".chars())
            .find(|pair| pair.0 == c)
            .map(|pair| pair.1)
    };
    let mut out = String::with_capacity(text.len());
    let mut is_raised = false;
    for c in text.replace("<sup>", "^(").replace("</sup>", ")").replace(r"\*\*", "**").chars() {
        let low = if c.is_ascii() { None } else { lowered(c) };
        if low.is_some() != std::mem::replace(&mut is_raised, low.is_some()) {
            out.push_str(if is_raised { "^(" } else { ")" });
        }
        out.push(low.unwrap_or(c));
    }
    out + if is_raised { ")" } else { "" }
}

/// How much of a text is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// There are no lists and no corrections, so nothing in front of an expression is dropped.
    Strict,
    /// An aside, which is an equation in brackets within prose, is skipped like any other remark.
    SkipAsides,
    ReadAsides,
}

/// The tokens of a [`plain`] text, in one pass. Returns whether the text has an aside.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn tokens(text: &str, puzzle: &Puzzle, mode: Mode, tokens: &mut Tokens) -> bool {
    let mut lexer = Lexer::new(text, puzzle, mode, tokens);
    if mode != Mode::Strict {
        lexer.skip_list_marker();
    }
    lexer.run();
    lexer.aside_end > 0
}

struct Lexer<'l> {
    text: &'l str,
    puzzle: &'l Puzzle,
    /// What `^` and `**` are under the rules.
    power: Token,
    at: usize,
    tokens: &'l mut Tokens,
    braces: SmallVec<[Brace; 8]>,
    /// How many asterisks opened an emphasis on this line.
    emphasis: usize,
    mode: Mode,
    /// The place after the closing bracket of the latest aside.
    aside_end: usize,
    /// Most answers have no `=`, and so no aside to look for.
    has_equals: bool,
    /// Whether the latest line with arithmetic began with a dash as its bullet.
    is_in_list: bool,
    is_in_table: bool,
    has_opened_quote: bool,
    /// How many lines have begun with `(1)`, `(2)` and so on.
    numbered: u8,
}

impl<'l> Lexer<'l> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn new(text: &'l str, puzzle: &'l Puzzle, mode: Mode, tokens: &'l mut Tokens) -> Self {
        let power = if puzzle.rules().allows(Op::Pow) {
            Token::Op(Op::Pow)
        } else {
            Token::Banned(Banned::Power)
        };
        let braces = SmallVec::new();
        Lexer {
            text,
            puzzle,
            power,
            at: 0,
            tokens,
            braces,
            emphasis: 0,
            mode,
            aside_end: 0,
            has_equals: text.as_bytes().iter().fold(false, |any, &byte| any | (byte == b'=')),
            is_in_list: false,
            is_in_table: false,
            has_opened_quote: false,
            numbered: 0,
        }
    }

    fn run(&mut self) {
        while let Some(byte) = self.peek(0) {
            self.step(byte);
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn step(&mut self, byte: u8) {
        let start = self.at;
        self.at += 1;
        let token = match byte {
            b' ' | b'\t' | b'\r' | b'$' | b'`' | b'_' | b'&' => return,
            b'~' => return self.tilde(start),
            b'0'..=b'9' => {
                if self.has_equals {
                    self.part_steps(start);
                }
                self.number(start)
            }
            b'.' if (self.is_digit(0) || self.repeating_length(0) > 0)
                && !self.text[..start].ends_with(|c: char| c == '.' || c.is_alphanumeric()) =>
            {
                self.number(start)
            }
            b'+' => return self.join(Token::Op(Op::Add)),
            b'-' | b'=' if self.eat(">") => Token::Break,
            b'-' => return self.minus(),
            b'*' => return self.asterisks(start),
            b'/' if self.eat("/") => Token::Banned(Banned::FloorDivision),
            b'/' => return self.join(Token::Op(Op::Div)),
            b'[' if self.peek(0) == Some(b'/') && self.skip_tag(b']') => Token::Break,
            b'(' | b'[' => return self.open(start),
            b')' | b']' if self.at == self.aside_end => Token::Word,
            b')' | b']' if self.is_digit(0) => {
                return self.tokens.extend([Token::Close, Token::Op(Op::Mul)]);
            }
            b')' | b']' => Token::Close,
            b'{' => self.brace(Brace::Bracket),
            b'}' => return self.close_brace(),
            b'=' if self.starts_working(start) => Token::Working,
            b'=' => {
                self.eat("=");
                return self.join(Token::Equals);
            }
            b'\n' => return self.new_line(),
            b'\\' => return self.latex(),
            b'^' => self.power,
            b'%' if starts_with_prose(self.rest().trim_start_matches(' '))
                && !self.follows_result() =>
            {
                Token::Word
            }
            b'%' => Token::Banned(Banned::Remainder),
            b'!' => self.exclamation(start),
            b',' if self.follows_operand() && self.is_digit(0) && !self.follows_result() => {
                Token::Unknown(',')
            }
            b'.' => self.full_stop(start),
            b'\'' => self.apostrophe(start),
            b',' | b';' | b'?' | b'"' => Token::Break,
            b'|' if self.is_in_table => Token::Break,
            b':' => self.colon(start),
            b'#' if self.starts_comment(start) => Token::Break,
            b'<' if self.skip_tag(b'>') => Token::Break,
            b'<' | b'>' if self.is_stray_angle() => Token::Break,
            _ if self.text[start..].starts_with('×') => {
                self.at = start + '×'.len_utf8();
                return self.join(Token::Op(Op::Mul));
            }
            b'a'..=b'z' | b'A'..=b'Z' => return self.word(start),
            _ => self.other(start),
        };
        self.tokens.push(token);
    }

    fn rest(&self) -> &'l str {
        &self.text[self.at..]
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn peek(&self, ahead: usize) -> Option<u8> {
        self.text.as_bytes().get(self.at + ahead).copied()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn is_digit(&self, ahead: usize) -> bool {
        self.peek(ahead).is_some_and(|byte| byte.is_ascii_digit())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn eat(&mut self, start: &str) -> bool {
        let found = self.text.as_bytes()[self.at..].starts_with(start.as_bytes());
        self.at += if found { start.len() } else { 0 };
        found
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn eat_while(&mut self, wanted: impl Fn(u8) -> bool) -> usize {
        let start = self.at;
        while self.peek(0).is_some_and(&wanted) {
            self.at += 1;
        }
        self.at - start
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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
            self.at += 4;
            group = 3;
        }
        if self.peek(0) == Some(b'.') && (self.is_digit(1) || self.repeating_length(1) > 0) {
            self.at += 1;
            self.eat_while(|byte| byte.is_ascii_digit());
            self.at += self.repeating_length(0);
        }
        Token::Digits { start: start as u32, end: self.at as u32 }
    }

    /// Pushes `=` or an operator. At the start of a line, it goes on from the line before, unless
    /// that line is a finished step and this is the sign of the next step's first number.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn join(&mut self, token: Token) {
        let breaks =
            self.tokens.iter().rev().take(3).take_while(|&&token| token == Token::NewLine).count();
        let before = self.tokens.len() - breaks;
        let goes_on = |line: &[Token]| match token {
            Token::Equals => true,
            Token::Op(Op::Sub) if ends_in_a_step(line) && self.peek(0) != Some(b' ') => false,
            _ => line.last().is_some_and(|last| last.ends_operand()),
        };
        if breaks > 0 && goes_on(&self.tokens[..before]) {
            self.tokens.truncate(before);
        }
        self.tokens.push(token);
    }

    /// Ends a line, unless it ends in an operator.
    fn end_line(&mut self) {
        if !matches!(self.tokens[..], [.., operand, Token::Op(_)] if operand.ends_operand()) {
            self.tokens.push(Token::NewLine);
        }
    }

    fn new_line(&mut self) {
        self.end_line();
        self.emphasis = 0;
        if self.mode != Mode::Strict {
            self.skip_list_marker();
        }
    }
}
