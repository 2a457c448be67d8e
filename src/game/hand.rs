//! The cards of a puzzle.

use std::fmt;
use std::str::FromStr;

use smallvec::SmallVec;

use super::{Faces, Number};
use crate::error::{Error, bad_input, quoted};

/// A few numbers; up to six stay off the heap.
pub(crate) type Cards = SmallVec<[Number; 6]>;

/// From 1 to [`Hand::MAX_CARDS`] cards, in the order given.
///
/// ```
/// use make24::Hand;
///
/// assert_eq!("[8, 3, 8, 3]".parse::<Hand>()?, Hand::new([8, 3, 8, 3])?);
/// assert_eq!("K 0.5 -2".parse::<Hand>()?.to_string(), "13 1/2 -2");
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hand(Cards);

impl Hand {
    /// The most cards in a hand.
    pub const MAX_CARDS: usize = 64;

    /// A hand of these cards.
    ///
    /// # Errors
    /// [`Error::Input`] if there are no cards or too many, or if one is too long.
    pub fn new(cards: impl IntoIterator<Item = impl Into<Number>>) -> Result<Hand, Error> {
        Hand::validated(cards.into_iter().take(Hand::MAX_CARDS + 1).map(Into::into).collect())
    }

    /// The cards, in the order given.
    pub fn cards(&self) -> &[Number] {
        &self.0
    }

    /// The cards in ascending order, which every search starts from.
    #[inline]
    pub(crate) fn sorted(&self) -> Cards {
        let mut cards: Cards = self.0.iter().cloned().collect();
        cards.sort_unstable();
        cards
    }

    /// For callers that have checked the limits already.
    pub(crate) fn of_valid(cards: Cards) -> Hand {
        Hand(cards)
    }

    fn validated(cards: Cards) -> Result<Hand, Error> {
        if cards.is_empty() {
            return Err(bad_input!("no cards were given"));
        }
        if cards.len() > Hand::MAX_CARDS {
            return Err(bad_input!("too many cards: a hand holds at most {}", Hand::MAX_CARDS));
        }
        cards.iter().try_for_each(Number::check_length)?;
        Ok(Hand(cards))
    }
}

/// Refuses text in which a comma may be a decimal point or a thousands separator.
fn check_commas(text: &str) -> Result<(), Error> {
    let between_digits =
        |near: &[u8]| near[0].is_ascii_digit() && near[1] == b',' && near[2].is_ascii_digit();
    if !text.as_bytes().windows(3).any(between_digits) {
        return Ok(());
    }
    let other_separator = text.contains(|c: char| c.is_whitespace() || c == ';');
    let padded = |card: &str| matches!(card.as_bytes(), [b'0', b'0'..=b'9', ..]);
    if other_separator || text.split(',').skip(1).any(padded) {
        return Err(bad_input!(
            "{} reads two ways, as a comma may part two cards or belong to a number; \
             write 1.5 or 1500, and part all the cards in the same way",
            quoted(text)
        ));
    }
    Ok(())
}

/// Refuses the no-break spaces that spreadsheets put between thousands.
fn check_spaces(text: &str) -> Result<(), Error> {
    let is_group = |rest: &str| rest.bytes().take_while(u8::is_ascii_digit).count() == 3;
    if !text.is_ascii() && text.split(['\u{A0}', '\u{202F}', '\u{2009}']).skip(1).any(is_group) {
        return Err(bad_input!(
            "{} reads two ways, as a no-break space may part two cards or the thousands of one; use plain spaces between cards only",
            quoted(text)
        ));
    }
    Ok(())
}

impl FromStr for Hand {
    type Err = Error;

    /// Reads cards parted by spaces, commas or semicolons, with or without brackets around them.
    fn from_str(text: &str) -> Result<Hand, Error> {
        Hand::read(text, Faces::Rank)
    }
}

impl Hand {
    pub(super) fn read(text: &str, faces: Faces) -> Result<Hand, Error> {
        let text = text.trim();
        let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
        let list = [('[', ']'), ('(', ')'), ('{', '}'), ('"', '"')].into_iter().find_map(inside);
        let list = list.map_or(text, str::trim);
        check_commas(list)?;
        check_spaces(list)?;

        let mut cards = Cards::new();
        let words = list.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '，'));
        for word in words.filter(|word| !word.is_empty()).take(Hand::MAX_CARDS + 1) {
            let card = Number::read(word.trim_matches(['"', '\'']), faces);
            cards.push(card.map_err(|cause| bad_input!("card {}: {cause}", cards.len() + 1))?);
        }
        Hand::validated(cards)
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, card) in self.0.iter().enumerate() {
            f.write_str(if place == 0 { "" } else { " " })?;
            card.write_to(f)?;
        }
        Ok(())
    }
}

impl<'a> IntoIterator for &'a Hand {
    type Item = &'a Number;
    type IntoIter = std::slice::Iter<'a, Number>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl IntoIterator for Hand {
    type Item = Number;
    type IntoIter = std::vec::IntoIter<Number>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_vec().into_iter()
    }
}
