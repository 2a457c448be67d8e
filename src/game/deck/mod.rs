//! Decks, and the numbering of their hands.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use dashu_int::UBig;
use smallvec::SmallVec;

use super::{Hand, Number};
use crate::error::{Error, bad_input, quoted};

/// The cards that hands are drawn from.
///
/// It parses from `1..13` (inclusive, each value any number of times), `cards` (four of each of
/// 1 to 13), `countdown` (1 to 10 twice, and 25, 50, 75 and 100), or a list such as `1,1,2,3,5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck {
    name: String,
    /// Ascending values, each with its number of copies.
    cards: Vec<(i64, usize)>,
}

/// A hand of a deck, as the ascending places of its cards among the deck's values.
pub(crate) type Places = SmallVec<[usize; 8]>;

impl Deck {
    const MOST_VALUES: u64 = 1_000_000;

    /// Every integer of a range, any number of times. Fails if it has none or over a million.
    pub fn range(values: RangeInclusive<i64>) -> Result<Deck, Error> {
        let name = format!("{}..{}", values.start(), values.end());
        if range_len(&values)? > Deck::MOST_VALUES.into() {
            return Err(bad_input!("the deck {name} has more than {} values", Deck::MOST_VALUES));
        }
        Ok(Deck { name, cards: values.map(|value| (value, Hand::MAX_CARDS)).collect() })
    }

    fn of(name: &str, cards: impl IntoIterator<Item = i64>) -> Deck {
        let mut cards: Vec<i64> = cards.into_iter().collect();
        cards.sort_unstable();
        let cards = cards.chunk_by(i64::eq).map(|run| (run[0], run.len())).collect();
        Deck { name: name.into(), cards }
    }

    /// How many different values it has.
    pub(crate) fn width(&self) -> usize {
        self.cards.len()
    }

    pub(crate) fn value(&self, place: usize) -> i64 {
        self.cards[place].0
    }

    pub(crate) fn hand(&self, places: &[usize]) -> Hand {
        Hand::of_valid(places.iter().map(|&place| self.value(place).into()).collect())
    }

    /// The hands of a size, in lexicographic order.
    pub(crate) fn hands(&self, size: usize) -> impl Iterator<Item = Places> + Send + '_ {
        // Completes a hand with the lowest cards from a place on.
        let filled = move |start: &[usize], from: usize| {
            let copies = |place: usize| std::iter::repeat_n(place, self.cards[place].1);
            let rest = (from..self.width()).flat_map(copies);
            let hand: Places = start.iter().copied().chain(rest).take(size).collect();
            (hand.len() == size).then_some(hand)
        };
        std::iter::successors(filled(&[], 0), move |hand| {
            (0..size).rev().find_map(|raised| filled(&hand[..raised], hand[raised] + 1))
        })
    }

    /// Counts the hands of a size, so that each has a number. Fails if there can be none.
    pub(crate) fn numbering(&self, size: usize) -> Result<Numbering, Error> {
        const MOST_COUNTS: usize = 5_000_000;
        let held: usize = self.cards.iter().map(|card| card.1).sum();
        if !(1..=Hand::MAX_CARDS).contains(&size) {
            return Err(bad_input!("a hand has from 1 to {} cards, not {size}", Hand::MAX_CARDS));
        } else if size > held {
            return Err(bad_input!(
                "a hand of {size} cards is larger than the deck '{self}', which has {held}"
            ));
        } else if size * self.width() > MOST_COUNTS {
            let most = MOST_COUNTS / size;
            return Err(bad_input!(
                "for hands of {size} cards a deck may have at most {most} values"
            ));
        }
        let mut counts = vec![vec![UBig::ONE; self.width() + 1]];
        for cards in 1..=size {
            let mut row = vec![UBig::ZERO; self.width() + 1];
            for (place, &(_, copies)) in self.cards.iter().enumerate().rev() {
                // Hands without this value, and those with it, less those with a copy too many.
                row[place] = &row[place + 1] + &counts[cards - 1][place];
                if let Some(rest) = cards.checked_sub(copies + 1) {
                    row[place] -= &counts[rest][place + 1];
                }
            }
            counts.push(row);
        }
        Ok(Numbering { counts })
    }
}

/// A number for each hand of one size, from 0 up.
#[derive(Clone)]
pub(crate) struct Numbering {
    /// `counts[k][place]` hands of `k` cards use only the values from that place on.
    counts: Vec<Vec<UBig>>,
}

impl Numbering {
    /// How many hands there are of a size up to the one that was asked for.
    pub fn count(&self, size: usize) -> &UBig {
        &self.counts[size][0]
    }

    pub fn hand(&self, mut number: UBig) -> Places {
        let (mut hand, mut missing) = (Places::new(), self.counts.len() - 1);
        while missing > 0 {
            let place = self.counts[missing].partition_point(|count| *count > number) - 1;
            while missing > 0 && number >= self.counts[missing][place + 1] {
                number -= &self.counts[missing][place + 1];
                hand.push(place);
                missing -= 1;
            }
        }
        hand
    }
}

/// How many integers a range has. Fails if it has none.
pub(crate) fn range_len(range: &RangeInclusive<i64>) -> Result<u128, Error> {
    match range.is_empty() {
        true => Err(bad_input!("the range {}..{} is empty", range.start(), range.end())),
        false => Ok(u128::from(range.end().abs_diff(*range.start())) + 1),
    }
}

fn integer(text: &str) -> Result<i64, Error> {
    let integer = text.parse::<Number>()?.to_i64();
    integer.ok_or_else(|| bad_input!("{} is not an integer of up to 18 digits", quoted(text)))
}

/// Reads an integer, or an inclusive range such as `100..999`.
fn parse_range(text: &str) -> Result<RangeInclusive<i64>, Error> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let range = integer(low)?..=integer(high.trim_start_matches('='))?;
    range_len(&range).map(|_| range)
}

impl Default for Deck {
    /// `1..13`
    fn default() -> Deck {
        Deck::range(1..=13).expect("the range is small and not empty")
    }
}

impl FromStr for Deck {
    type Err = Error;

    fn from_str(text: &str) -> Result<Deck, Error> {
        let text = text.trim().to_ascii_lowercase();
        match text.as_str() {
            "cards" => Ok(Deck::of(&text, (1..=13).flat_map(|card| [card; 4]))),
            "countdown" => Ok(Deck::of(&text, (1..=10).chain(1..=10).chain([25, 50, 75, 100]))),
            range if range.contains("..") => Deck::range(parse_range(range)?),
            list if list.contains(',') => {
                Ok(Deck::of(list, list.split(',').map(integer).collect::<Result<Vec<_>, _>>()?))
            }
            other => Err(bad_input!(
                "a deck is a range such as 1..13, cards, countdown, or a list such as 1,1,2,3, not {}",
                quoted(other)
            )),
        }
    }
}

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbering_lists_each_hand_once() {
        for (deck, size) in
            [("1..13", 4), ("cards", 5), ("countdown", 6), ("1,1,1,2,3,3", 6), ("5..5", 9)]
        {
            let deck: Deck = deck.parse().unwrap();
            let numbering = deck.numbering(size).unwrap();
            let count = usize::try_from(numbering.count(size)).unwrap();
            let mut numbered: Vec<_> =
                (0..count).map(|number| numbering.hand(number.into())).collect();
            numbered.sort();
            assert_eq!(numbered, deck.hands(size).collect::<Vec<_>>());
        }
    }
}
