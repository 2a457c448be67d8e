//! Decks, and their hands.

mod numbering;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

pub(crate) use numbering::Numbering;
use smallvec::SmallVec;

use crate::error::{Error, bad_input, quoted};
use crate::game::{Faces, Hand, Number};

/// The cards that hands are drawn from.
///
/// It parses from `1..13` (inclusive, each value any number of times), `cards` (four of each of
/// 1 to 13), `countdown` (1 to 10 twice, and 25, 50, 75 and 100), `krypto` (that game's 56 cards),
/// or a list such as `1,1,2,3,5` or `1..9,10,10,10`, where a range gives each of its values once.
/// After any of them, `up to 50` leaves out the cards that are larger in absolute value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck {
    name: String,
    /// Ascending, so that a deck takes no more memory than its text.
    runs: Arc<[Run]>,
    width: usize,
}

/// Consecutive values with the same number of copies, up to the place of the next run.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Run {
    place: usize,
    first: i64,
    copies: usize,
}

/// A hand of a deck, as the places of its cards among the deck's values.
pub(crate) type Places = SmallVec<[usize; 8]>;

impl Deck {
    const MOST_VALUES: u64 = 1_000_000;

    /// Every integer of a range, any number of times.
    ///
    /// # Errors
    /// [`Error::Input`] if the range has no value, or over a million.
    pub fn range(values: RangeInclusive<i64>) -> Result<Deck, Error> {
        let name = format!("{}..{}", values.start(), values.end());
        let width = range_len(&values)?;
        if width > Deck::MOST_VALUES.into() {
            return Err(bad_input!("the deck {name} has more than {} values", Deck::MOST_VALUES));
        }
        let run = Run { place: 0, first: *values.start(), copies: Hand::MAX_CARDS };
        Ok(Deck { name, runs: [run].into(), width: width as usize })
    }

    /// One card for each value of each range.
    fn of(name: &str, ranges: impl IntoIterator<Item = RangeInclusive<i64>>) -> Deck {
        let ends = |range: RangeInclusive<i64>| {
            [(i128::from(*range.start()), 1), (i128::from(*range.end()) + 1, -1)]
        };
        let mut changes: Vec<(i128, isize)> = ranges.into_iter().flat_map(ends).collect();
        changes.sort_unstable();
        let mut runs = Vec::new();
        let mut width = 0;
        let mut copies = 0;
        for (&(first, change), &(end, _)) in changes.iter().zip(&changes[1..]) {
            copies += change;
            if copies > 0 && first < end {
                runs.push(Run { place: width, first: first as i64, copies: copies as usize });
                width += (end - first) as usize;
            }
        }
        Deck { name: name.into(), runs: runs.into(), width }
    }

    /// Without the cards that are larger in absolute value. Fails if none is left.
    fn up_to(&self, most: i64) -> Result<Deck, Error> {
        let ends = self.runs.iter().skip(1).map(|run| run.place).chain([self.width]);
        let mut runs = Vec::new();
        let mut width = 0;
        for (run, end) in self.runs.iter().zip(ends) {
            let first = run.first.max(most.saturating_neg());
            if let Ok(kept) = range_len(&(first..=self.value(end - 1).min(most))) {
                runs.push(Run { place: width, first, copies: run.copies });
                width += kept as usize;
            }
        }
        if runs.is_empty() {
            return Err(bad_input!("the deck {} has no card up to {most}", quoted(&self.name)));
        }
        Ok(Deck { name: format!("{self} up to {most}"), runs: runs.into(), width })
    }

    /// The largest absolute value of a card.
    pub(crate) fn largest(&self) -> u64 {
        self.value(0).unsigned_abs().max(self.value(self.width - 1).unsigned_abs())
    }

    /// How many different values it has.
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    fn run_at(&self, place: usize) -> &Run {
        &self.runs[self.runs.partition_point(|run| run.place <= place) - 1]
    }

    pub(crate) fn value(&self, place: usize) -> i64 {
        let run = self.run_at(place);
        run.first + (place - run.place) as i64
    }

    pub(crate) fn copies(&self, place: usize) -> usize {
        self.run_at(place).copies
    }

    pub(crate) fn hand(&self, places: &[usize]) -> Hand {
        Hand::of_valid(places.iter().map(|&place| self.value(place).into()).collect())
    }

    /// The hands of a size, in lexicographic order. Their cards ascend, unless two orders of some
    /// cards count as two hands.
    pub(crate) fn hands(
        &self,
        size: usize,
        in_order: bool,
    ) -> impl Iterator<Item = Places> + Send + '_ {
        // Completes a hand with the lowest cards that are left, the next one from a place on.
        let filled = move |start: &[usize], mut from: usize| {
            let mut hand = Places::from_slice(start);
            while hand.len() < size {
                let is_left = |&place: &usize| {
                    hand.iter().filter(|&&held| held == place).count() < self.copies(place)
                };
                let place = (from..self.width()).find(is_left)?;
                hand.push(place);
                from = if in_order { 0 } else { place };
            }
            Some(hand)
        };
        std::iter::successors(filled(&[], 0), move |hand| {
            (0..size).rev().find_map(|raised| filled(&hand[..raised], hand[raised] + 1))
        })
    }

    /// The same deck with J, Q and K counting something else.
    pub(crate) fn with_faces(&self, faces: Faces) -> Result<Deck, Error> {
        if faces == Faces::Rank { Ok(self.clone()) } else { Deck::read(&self.name, faces) }
    }

    fn read(text: &str, faces: Faces) -> Result<Deck, Error> {
        let text = text.trim().to_ascii_lowercase();
        if let Some((all, caps)) = text.split_once(" up to ") {
            let mut caps = caps.split(" up to ").map(|cap| integer(cap, faces));
            let most = caps.try_fold(i64::MAX, |most, cap| cap.map(|cap| most.min(cap)))?;
            return Deck::read(all, faces)?.up_to(most);
        }
        let one = |card: i64| card..=card;
        match text.as_str() {
            "cards" => {
                Ok(Deck::of(&text, (1..=13).flat_map(|rank| [faces.of_rank(rank); 4]).map(one)))
            }
            "countdown" => {
                Ok(Deck::of(&text, [1..=10, 1..=10].into_iter().chain([25, 50, 75, 100].map(one))))
            }
            "krypto" => Ok(Deck::of(&text, [1..=25, 1..=17, 1..=10, 7..=10])),
            list if list.contains(',') => {
                let ranges = list
                    .split(',')
                    .map(|item| parse_range(item, faces))
                    .collect::<Result<Vec<_>, _>>()?;
                if ranges.iter().map(range_len).sum::<Result<u128, _>>()? > Deck::MOST_VALUES.into()
                {
                    return Err(bad_input!(
                        "the deck {} has more than {} cards",
                        quoted(list),
                        Deck::MOST_VALUES
                    ));
                }
                Ok(Deck::of(list, ranges))
            }
            range if range.contains("..") => {
                let deck = Deck::range(parse_range(range, faces)?)?;
                // A letter stays in the name, since what it counts depends on the rules.
                Ok(if range.contains(['j', 'q', 'k']) {
                    Deck { name: range.into(), ..deck }
                } else {
                    deck
                })
            }
            other => Err(bad_input!(
                "a deck is a range such as 1..13, cards, countdown, krypto, or a list such as 1,1,2,3, not {}",
                quoted(other)
            )),
        }
    }
}

/// How many integers a range has. Fails if it has none.
pub(crate) fn range_len(range: &RangeInclusive<i64>) -> Result<u128, Error> {
    match range.is_empty() {
        true => Err(bad_input!("the range {}..{} is empty", range.start(), range.end())),
        false => Ok(u128::from(range.end().abs_diff(*range.start())) + 1),
    }
}

fn integer(text: &str, faces: Faces) -> Result<i64, Error> {
    let integer = Number::read(text, faces)?.to_i64();
    integer.ok_or_else(|| bad_input!("{} is not an integer of up to 18 digits", quoted(text)))
}

/// Reads an integer, or an inclusive range such as `100..999`.
fn parse_range(text: &str, faces: Faces) -> Result<RangeInclusive<i64>, Error> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let range = integer(low, faces)?..=integer(high.trim_start_matches('='), faces)?;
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
        Deck::read(text, Faces::Rank)
    }
}

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
