//! The moves that write cards with a decimal point.

use super::board::Board;
use super::moves::Move;
use crate::game::{Action, Decimals, Surd};

impl Board {
    /// The decimals that joining cards first would not give. A joined number cannot start with 0, so each
    /// part of these is some zeros and then one number.
    pub(super) fn decimals(&self) -> Vec<Move> {
        /// The series of cards and their moves together. Four cards have a few hundred.
        const MOST_LISTED: usize = 10_000;
        if self.rules.decimals() == Decimals::None {
            return Vec::new();
        }
        let is_zero = |place: &usize| self.numbers()[*place].is_zero();
        let mut moves = Vec::new();
        let mut series = 0;
        self.for_each_series(&mut |places| {
            series += 1;
            if series + moves.len() > MOST_LISTED {
                return false;
            }
            let is_listed = |parts: &[u8; 3]| {
                let (whole, rest) = places.split_at(parts[0].into());
                let (fixed, repeating) = rest.split_at(parts[1].into());
                [whole, fixed, repeating].iter().all(|part| part.iter().rev().skip(1).all(is_zero))
            };
            moves.extend(
                cuts(places.len())
                    .filter(is_listed)
                    .filter_map(|parts| self.legal(places, Action::Decimal(parts))),
            );
            places.iter().filter(|place| !is_zero(place)).count() < 3
        });
        moves
    }

    /// The move that writes a decimal's three runs of digits, from the fewest numbers unless their
    /// places are named.
    pub(super) fn decimal(
        &self,
        digits: [&str; 3],
        named: Option<&[usize]>,
    ) -> Option<(Vec<usize>, Action)> {
        let text = |places: &[usize]| self.digits_at(places);
        let action = |places: &[usize]| {
            let spells = |parts: &[u8; 3]| {
                let point = usize::from(parts[0]);
                let repeat = usize::from(parts[0] + parts[1]);
                text(&places[..point]).as_deref() == Some(digits[0])
                    && text(&places[point..repeat]).as_deref() == Some(digits[1])
            };
            let is_all = places.len() <= self.numbers().len() && text(places)? == digits.concat();
            is_all
                .then(|| cuts(places.len()).find(spells))?
                .map(|parts| (places.to_vec(), Action::Decimal(parts)))
        };
        if let Some(places) = named {
            return action(places);
        }
        let all = digits.concat();
        let mut found = Vec::new();
        self.for_each_series(&mut |places| {
            let goes_on = text(places).is_some_and(|start| all.starts_with(&start));
            found.extend(goes_on.then(|| action(places)).flatten());
            goes_on
        });
        found.into_iter().min_by_key(|(places, _)| {
            (
                places.len(),
                places[places.len() - 1].abs_diff(places[0])
                    * usize::from(self.rules.is_in_order()),
            )
        })
    }

    /// The numbers at some places, written side by side. `None` if there is no such place.
    pub(super) fn digits_at(&self, places: &[usize]) -> Option<String> {
        places.iter().map(|&place| self.numbers().get(place).map(Surd::to_string)).collect()
    }

    /// Visits each series of cards that may be written as one number, while `visit` says to go on
    /// from it. Of equal cards it takes the first, except where a series starts in a fixed order.
    /// Returns whether it got to the end.
    pub(super) fn for_each_series(&self, visit: &mut dyn FnMut(&[usize]) -> bool) -> bool {
        /// Cards such as 1, 11 and 111 spell a long text in countless ways.
        const MOST_SERIES: usize = 10_000;
        let mut tries = 0..MOST_SERIES;
        self.extend_series(&mut Vec::new(), &mut |places| tries.next().is_some() && visit(places));
        !tries.is_empty()
    }

    fn extend_series(&self, places: &mut Vec<usize>, visit: &mut dyn FnMut(&[usize]) -> bool) {
        if !places.is_empty() && !self.rules.joins() {
            return;
        }
        for place in 0..self.numbers().len() {
            let is_free = |other: usize| self.is_joinable(other) && !places.contains(&other);
            let first =
                if self.rules.is_in_order() { places.last().copied().unwrap_or(place) } else { 0 };
            let is_spare = (first..place)
                .any(|other| is_free(other) && self.numbers()[other] == self.numbers()[place]);
            if is_free(place)
                && !is_spare
                && places.last().is_none_or(|&last| self.may_meet([last, place]))
            {
                places.push(place);
                if visit(places) {
                    self.extend_series(places, visit);
                }
                places.pop();
            }
        }
    }
}

/// Each way to deal so many numbers to the three parts of a decimal.
fn cuts(count: usize) -> impl Iterator<Item = [u8; 3]> {
    let count = count as u8;
    (0..count).flat_map(move |whole| {
        (0..=count - whole).map(move |last| [whole, count - whole - last, last])
    })
}
