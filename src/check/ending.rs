//! Whether a reply got as far as its answer.
//!
//! Thinking that is cut off is full of tries, and the last is often right. But it hardly ever *ends*
//! in a marked answer.

use std::borrow::Cow;

use super::claim;
use super::grade::Syntax;
use super::lexer::{self, Mode, Tokens};
use super::markers::{self, Marker};
use super::style::Style;
use super::thinking::{self, Thinking};
use super::token::Token;
use crate::game::Puzzle;

/// The part of a reply that may hold its answer.
#[inline]
pub(super) fn answering_part<'r>(
    reply: &'r str,
    puzzle: &Puzzle,
    style: Style,
) -> Result<Cow<'r, str>, Syntax> {
    let spoken = thinking::spoken(reply, style.starts_thinking);
    let may_be_thinking = style.may_start_thinking && Thinking::of(reply) == Thinking::Unmarked;
    match (style.is_cut_off, may_be_thinking) {
        (true, true) => Err(Syntax::CutOff),
        (true, false) => up_to_last_closed_marker(&spoken).map(Cow::Owned).ok_or(Syntax::CutOff),
        (false, true) if !ends_in_an_answer(&spoken, puzzle) => Err(Syntax::Unfinished),
        (false, _) => Ok(spoken),
    }
}

fn up_to_last_closed_marker(text: &str) -> Option<String> {
    let marker = markers::markers(text).find(|marker| marker.is_closed)?;
    Some(text[..text.len() - marker.after.len()].into())
}

/// Whether a text has no prose after one of its markers, or none at all.
fn ends_in_an_answer(text: &str, puzzle: &Puzzle) -> bool {
    let holds_something =
        |marker: &Marker| marker.is_closed || marker.after.contains(char::is_alphanumeric);
    let markers = markers::markers(text).filter(holds_something);
    let mut endings = markers.map(|marker| marker.after).chain([text]);
    is_json_object(text) || endings.any(|ending| is_free_of_prose(ending, puzzle))
}

/// A whole object was not cut off, whichever field comes last.
fn is_json_object(text: &str) -> bool {
    let text = text.trim().trim_start_matches("```json").trim_matches('`').trim();
    text.starts_with('{') && text.ends_with('}')
}

fn is_free_of_prose(text: &str, puzzle: &Puzzle) -> bool {
    /// Room for the working of the largest hand. A bound keeps the time linear.
    const LONGEST: usize = 8000;
    if text.len() > LONGEST {
        return false;
    }
    let text = lexer::normalized(text, puzzle.rules());
    let mut tokens = Tokens::new();
    lexer::tokens(&text, puzzle, Mode::SkipAsides, &mut tokens);
    !tokens.contains(&Token::Word) || claim::is_all(&text, puzzle.target())
}
