//! A number for each hand of a deck. Generated files depend on it, so it must never change.

use std::sync::Arc;

use dashu_base::DivRem;
use dashu_int::UBig;

use super::{Deck, Places};
use crate::error::{Error, Limited, bad_input};
use crate::game::Hand;

/// A number for each hand of one size, from 0 up.
#[derive(Clone)]
pub(crate) struct Numbering {
    /// `counts[k][place]` hands of `k` cards use only the values from that place on.
    counts: Arc<[Vec<UBig>]>,
    size: usize,
    /// Whether two orders of some cards are two hands.
    in_order: bool,
}

impl Numbering {
    /// Counts the hands of a size. Fails if there can be none, or if `allow` does, which is asked
    /// now and then with the bytes that the counts will take.
    pub fn new(
        deck: &Deck,
        size: usize,
        in_order: bool,
        allow: impl Fn(usize) -> Limited<()>,
    ) -> Result<Numbering, Error> {
        const MOST_COUNTS: usize = 5_000_000;
        let copies = || (0..deck.width()).map(|place| deck.copies(place));
        let held: usize = copies().sum();
        // In order the counts are longer, and each is a longer sum.
        let most = MOST_COUNTS / size.max(1).saturating_pow(1 + u32::from(in_order));
        if !(1..=Hand::MAX_CARDS).contains(&size) {
            return Err(bad_input!("a hand has from 1 to {} cards, not {size}", Hand::MAX_CARDS));
        } else if size > held {
            return Err(bad_input!(
                "a hand of {size} cards is larger than the deck '{deck}', which has {held}"
            ));
        } else if deck.width() > most {
            return Err(bad_input!(
                "for hands of {size} cards a deck may have at most {most} values"
            ));
        }
        let digit_bytes = |cards: usize| cards * (deck.width().ilog2() as usize + 1) / 8;
        let heap_bytes =
            |cards| Some(digit_bytes(cards)).filter(|&bytes| bytes > size_of::<u128>());
        let bytes = (0..=size).map(|cards| size_of::<UBig>() + heap_bytes(cards).unwrap_or(0));
        let bytes = bytes.sum::<usize>() * deck.width();
        allow(bytes)?;
        let mut counts = vec![vec![UBig::ONE; deck.width() + 1]];
        for cards in 1..=size {
            let mut row = vec![UBig::ZERO; deck.width() + 1];
            for (place, copies) in copies().enumerate().rev() {
                row[place] = row[place + 1].clone();
                if in_order {
                    // Hands without this value, and those with it in so many of their seats.
                    for seats in 1..=copies.min(cards) {
                        row[place] += &counts[cards - seats][place + 1] * choose(cards, seats);
                    }
                    continue;
                }
                // Hands without this value, and those with it, less those with a copy too many.
                row[place] += &counts[cards - 1][place];
                if let Some(rest) = cards.checked_sub(copies + 1) {
                    row[place] -= &counts[rest][place + 1];
                }
            }
            counts.push(row);
            allow(bytes)?;
        }
        Ok(Numbering { counts: counts.into(), size, in_order })
    }

    /// The numbering of hands that are no larger, which shares the counts.
    pub fn of_size(&self, size: usize) -> Numbering {
        Numbering { size, ..self.clone() }
    }

    /// How many hands there are.
    pub fn count(&self) -> &UBig {
        &self.counts[self.size][0]
    }

    pub fn hand(&self, number: UBig) -> Places {
        match self.in_order {
            false => self.ascending_hand(number),
            true => self.ordered_hand(number),
        }
    }

    /// The lowest value of the hand that has this number among those of so many cards.
    fn lowest(&self, cards: usize, number: &UBig) -> usize {
        self.counts[cards].partition_point(|count| count > number) - 1
    }

    fn ascending_hand(&self, mut number: UBig) -> Places {
        let mut hand = Places::new();
        let mut missing = self.size;
        while missing > 0 {
            let place = self.lowest(missing, &number);
            while missing > 0 && number >= self.counts[missing][place + 1] {
                number -= &self.counts[missing][place + 1];
                hand.push(place);
                missing -= 1;
            }
        }
        hand
    }

    /// Gives the lowest value its seats, and then numbers the other seats in the same way.
    fn ordered_hand(&self, mut number: UBig) -> Places {
        let size = self.size;
        let mut hand = Places::from_elem(0, size);
        let mut free = Vec::from_iter(0..size);
        while !free.is_empty() {
            let cards = free.len();
            let mut seats = 0;
            let place = self.lowest(cards, &number);
            let with = |seats: usize| &self.counts[cards - seats][place + 1] * choose(cards, seats);
            while number >= with(seats) {
                number -= with(seats);
                seats += 1;
            }
            let mut choice;
            (number, choice) = number.div_rem(choose(cards, seats));
            // The combinatorial number system names that choice of seats.
            for index in (0..cards).rev() {
                if seats > 0 && choice >= choose(index, seats) {
                    choice -= choose(index, seats);
                    seats -= 1;
                    hand[free.remove(index)] = place;
                }
            }
        }
        hand
    }
}

/// The binomial coefficient, which fits a word for up to 64 things.
fn choose(things: usize, chosen: usize) -> u64 {
    let next = |count: u128, taken: usize| {
        count * things.saturating_sub(taken) as u128 / (taken as u128 + 1)
    };
    (0..chosen).fold(1, next) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbering_lists_each_hand_once() {
        let ascending =
            [("1..13", 4), ("cards", 5), ("countdown", 6), ("1,1,1,2,3,3", 6), ("5..5", 9)];
        let ordered =
            [("1..9", 4), ("countdown", 3), ("1,1,1,2,3,3", 6), ("1,1,1,2,3,3,7", 4), ("5..5", 64)];
        for (in_order, decks) in [(false, ascending), (true, ordered)] {
            for (deck, size) in decks {
                let deck: Deck = deck.parse().unwrap();
                let numbering = Numbering::new(&deck, size, in_order, |_| Ok(())).unwrap();
                let count = usize::try_from(numbering.count()).unwrap();
                let mut numbered: Vec<_> =
                    (0..count).map(|number| numbering.hand(number.into())).collect();
                numbered.sort();
                assert_eq!(numbered, deck.hands(size, in_order).collect::<Vec<_>>());
            }
        }
    }
}
