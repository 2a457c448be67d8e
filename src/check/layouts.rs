//! Follows an answer's cards where they may be joined, take a point, or must keep their order.
//!
//! An answer is right if some reading of its numbers is, so every reading is followed.

use std::ops::ControlFlow::{Break, Continue};

use super::grade::{Fault, Syntax};
use crate::game::{Allowance, Number, Numeral, Position, Puzzle, Rules, TooManyReadings, Use};

pub(super) struct Layouts<'a> {
    /// Where the steps so far may have led if the order is ignored. Never empty.
    unordered: Vec<Position>,
    /// The same with the order kept, if the rules ask for that.
    ordered: Vec<Position>,
    rules: Rules,
    allowance: &'a Allowance,
}

pub(super) enum Taken {
    Rightly,
    OutOfOrder,
    NotThere,
}

impl From<TooManyReadings> for Syntax {
    fn from(_: TooManyReadings) -> Syntax {
        Syntax::ManyReadings
    }
}

impl<'a> Layouts<'a> {
    pub fn new(puzzle: &Puzzle, allowance: &'a Allowance) -> Layouts<'a> {
        let hand = puzzle.hand();
        let rules = puzzle.rules();
        Layouts {
            unordered: vec![Position::new(hand, rules.with_in_order(false))],
            ordered: Vec::from_iter(rules.is_in_order().then(|| Position::new(hand, rules))),
            rules,
            allowance,
        }
    }

    /// Where the game may stand under the rules.
    pub fn positions(&self) -> &[Position] {
        if self.rules.is_in_order() { &self.ordered } else { &self.unordered }
    }

    /// What is left, in one of the readings.
    pub fn pool(&self) -> &[Number] {
        self.unordered[0].numbers()
    }

    pub fn can_spell(&self, number: &Number) -> bool {
        matches!(self.most_taken(&self.unordered, &[number.clone().into()], false), Ok(Some(_)))
    }

    /// Whether cards can spell a decimal, apart from any card that has its value.
    pub fn spells_as_decimal(&self, decimal: &Numeral) -> bool {
        // No card is equal to this, so only the digits can match.
        let beyond_the_cards = self.pool().iter().fold(Number::ONE, |sum, card| sum + card.abs());
        let digits = Numeral { value: beyond_the_cards, ..decimal.clone() };
        matches!(self.most_taken(&self.unordered, &[digits], false), Ok(Some(_)))
    }

    /// How much of the hand one side of an equation takes, and what is wrong with its cards.
    pub fn judge(
        &self,
        numbers: &[Numeral],
        must_finish: bool,
    ) -> Result<(usize, Option<Fault>), Syntax> {
        let must_use_all = must_finish && self.rules.uses() == Use::All;
        let has_all =
            |(position, taken): (&Position, u64)| !must_use_all || taken == position.all();
        // Only where all must be used does it matter how many cards a joined number holds.
        let count =
            |taken: u64| if must_use_all { taken.count_ones() as usize } else { numbers.len() };
        let in_order = self.most_taken(&self.ordered, numbers, must_use_all)?;
        if let Some((_, taken)) = in_order.filter(|&best| has_all(best)) {
            return Ok((count(taken), None));
        }
        let Some((position, taken)) = self.most_taken(&self.unordered, numbers, must_use_all)?
        else {
            let fails = |end: &usize| {
                matches!(self.most_taken(&self.unordered, &numbers[..*end], false), Ok(None))
            };
            let first = (1..numbers.len()).find(fails).unwrap_or(numbers.len());
            return Ok((0, Some(Fault::NotSpelled(numbers[first - 1].written()))));
        };
        let unused =
            position.numbers().iter().zip(0..).filter(|(_, place)| taken >> place & 1 == 0);
        let fault = match has_all((position, taken)) {
            true => self.rules.is_in_order().then_some(Fault::OutOfOrder),
            false => Some(Fault::Unused(unused.map(|(card, _)| card.clone()).collect())),
        };
        Ok((count(taken), fault))
    }

    /// Lets some numbers give way to a result. If they are not all there, the first that is does.
    pub fn play(&mut self, numbers: &[Numeral], result: &Number) -> Result<Taken, TooManyReadings> {
        let after = |positions: &[Position], numbers: &[Numeral]| {
            Position::after(positions, numbers, result, self.allowance)
        };
        let mut unordered = after(&self.unordered, numbers)?;
        let ordered = after(&self.ordered, numbers)?;
        let taken = match (unordered.is_empty(), ordered.is_empty() && !self.ordered.is_empty()) {
            (true, _) => Taken::NotThere,
            (false, true) => Taken::OutOfOrder,
            (false, false) => Taken::Rightly,
        };
        for number in numbers.chunks(1) {
            if unordered.is_empty() {
                unordered = after(&self.unordered, number)?;
            }
        }
        self.ordered = ordered;
        if !unordered.is_empty() {
            self.unordered = unordered;
        }
        Ok(taken)
    }

    /// The first reading of some numbers, or if `is_greedy` the one that leaves the least.
    fn most_taken<'p>(
        &self,
        positions: &'p [Position],
        numbers: &[Numeral],
        is_greedy: bool,
    ) -> Result<Option<(&'p Position, u64)>, TooManyReadings> {
        let left = |(position, taken): (&Position, u64)| (position.all() ^ taken).count_ones();
        let mut best = None;
        let is_done =
            |best: Option<(&Position, u64)>| best.is_some_and(|best| !is_greedy || left(best) == 0);
        for position in positions {
            position.read(numbers, self.allowance, |taken| {
                best = best
                    .into_iter()
                    .chain([(position, taken)])
                    .min_by_key(|&reading| left(reading));
                if is_done(best) { Break(()) } else { Continue(()) }
            })?;
            if is_done(best) {
                break;
            }
        }
        Ok(best)
    }
}
