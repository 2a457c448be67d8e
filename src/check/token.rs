//! The words of an answer.

use crate::game::{Op, Unary};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    /// Where a number is in the text. It is converted only if it turns out to matter.
    Digits {
        start: u32,
        end: u32,
    },
    Face {
        letter: u8,
        end: u32,
    },
    Op(Op),
    /// `sqrt` or `factorial` before its operand, and `!` or `!!` after it, where the rules have that step.
    Prefix(Unary),
    Postfix(Unary),
    Open,
    Close,
    Equals,
    /// It ends an expression, as `≈` does, and denies the number that follows.
    Unequal,
    Banned(Banned),
    Unknown(char),
    /// Prose, punctuation and the end of a line all end an expression.
    Word,
    Break,
    NewLine,
    /// An `=` or a colon that leads from an expression to its working.
    Working,
}

impl Token {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn ends_operand(self) -> bool {
        matches!(self, Token::Digits { .. } | Token::Face { .. } | Token::Close | Token::Postfix(_))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_number(self) -> bool {
        matches!(self, Token::Digits { .. } | Token::Face { .. })
    }

    /// Where a number ends in the text.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn end(self) -> Option<usize> {
        match self {
            Token::Digits { end, .. } | Token::Face { end, .. } => Some(end as usize),
            _ => None,
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn separates(self) -> bool {
        matches!(
            self,
            Token::Word | Token::Break | Token::NewLine | Token::Unequal | Token::Working
        )
    }
}

/// An operator that the game does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Banned {
    Power,
    Root,
    Factorial,
    Remainder,
    FloorDivision,
    Rounding,
    Function,
    Spelled,
}

impl Banned {
    pub fn named(word: &str) -> Option<Banned> {
        Some(match word {
            "pow" | "squared" | "cubed" => Banned::Power,
            "sqrt" | "Sqrt" | "SQRT" => Banned::Root,
            "factorial" => Banned::Factorial,
            "mod" | "bmod" | "pmod" | "modulo" => Banned::Remainder,
            "floor" | "ceil" | "round" | "lfloor" | "rfloor" | "lceil" | "rceil" => {
                Banned::Rounding
            }
            "plus" | "minus" | "times" | "divided" | "multiplied" => Banned::Spelled,
            _ => return None,
        })
    }

    pub fn description(self) -> &'static str {
        match self {
            Banned::Power => "a power (** or ^)",
            Banned::Root => "a square root",
            Banned::Factorial => "a factorial (!)",
            Banned::Remainder => "a remainder (% or mod)",
            Banned::FloorDivision => "floor division (//)",
            Banned::Rounding => "rounding",
            Banned::Function => "a function",
            Banned::Spelled => "an operator spelled as a word",
        }
    }
}
