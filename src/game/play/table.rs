//! The numbers on the table, and the rules of a move on them.

use std::fmt;

use super::moves::MoveErrorKind::{Illegal, WrongCards};
use super::moves::{Move, MoveError};
use crate::game::{Cards, Hand, Joined, Number, Op, Position, Rules, Step, Undefined, Use};

/// Unlike a [`Position`], it keeps the numbers where the player sees them.
#[derive(Clone)]
pub(super) struct Table {
    numbers: Cards,
    /// Whether each number may be joined: it is a whole card, or cards that were joined.
    joinable: Vec<bool>,
    pub rules: Rules,
}

impl Table {
    pub fn of(hand: &Hand, rules: Rules) -> Table {
        let joinable = hand.cards().iter().map(|card| rules.joins() && Joined::takes(card));
        Table { numbers: hand.cards().into(), joinable: joinable.collect(), rules }
    }

    pub fn of_position(position: &Position) -> Table {
        let joinable = (0..position.numbers().len()).map(|place| position.may_join(1 << place));
        Table {
            numbers: position.numbers().into(),
            joinable: joinable.collect(),
            rules: position.rules(),
        }
    }

    pub fn position(&self) -> Position {
        Position::of(self.numbers.iter().cloned().zip(self.joinable.iter().copied()), self.rules)
    }

    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    pub fn moves(&self) -> Vec<Move> {
        let count = self.numbers.len();
        let mut moves = Vec::with_capacity(3 * count * (count - 1));
        for first in 0..count {
            for second in (first + 1..count).filter(|&second| self.may_meet([first, second])) {
                let are_equal = self.numbers[first] == self.numbers[second];
                let steps = self.rules.moves().map(|(op, traded)| (Some(op), traded));
                let joins =
                    [(None, false), (None, true)].into_iter().filter(|_| self.rules.joins());
                for (op, traded) in steps.chain(joins).filter(|&(_, traded)| !(traded && are_equal))
                {
                    let places = if traded { [second, first] } else { [first, second] };
                    if let Some(result) = self.result(places, op) {
                        moves.push(self.legal(places, op, result));
                    }
                }
            }
        }
        moves
    }

    /// In order, numbers meet from left to right, and pass over others only if those may stay unused.
    fn may_meet(&self, [left, right]: [usize; 2]) -> bool {
        match (self.rules.is_in_order(), self.rules.uses()) {
            (false, _) => left != right,
            (true, Use::Any) => left < right,
            (true, Use::All) => left + 1 == right,
        }
    }

    /// `None` if the move is illegal. An `op` of `None` joins.
    #[inline]
    fn result(&self, places: [usize; 2], op: Option<Op>) -> Option<Number> {
        let (left, right) = (&self.numbers[places[0]], &self.numbers[places[1]]);
        match op {
            _ if !self.may_meet(places) => None,
            Some(op) => self.rules.step(left, op, right),
            None => (places.iter().all(|&place| self.joinable[place]) && !left.is_zero())
                .then(|| Joined::append(left, right)),
        }
    }

    #[inline]
    fn legal(&self, places: [usize; 2], op: Option<Op>, result: Number) -> Move {
        let operands = [self.numbers[places[0]].clone(), self.numbers[places[1]].clone()];
        // Otherwise equal numbers are alike, unless one is a card that may be joined.
        let differs = |other: [usize; 2]| match self.rules.is_in_order() {
            true => other != places,
            false => self.joinable_among(other) != self.joinable_among(places),
        };
        let names_places = (self.rules.is_in_order() || self.rules.joins())
            && self
                .places_of(&operands)
                .filter(|&other| differs(other))
                .any(|other| self.result(other, op).is_some());
        Move { places, op, operands, result, names_places }
    }

    fn joinable_among(&self, places: [usize; 2]) -> [Option<&Number>; 2] {
        let [a, b] = places.map(|place| self.joinable[place].then_some(&self.numbers[place]));
        [a.min(b), a.max(b)]
    }

    /// Each pair of places that holds two numbers.
    pub fn places_of(&self, [left, right]: &[Number; 2]) -> impl Iterator<Item = [usize; 2]> {
        let places = move |number| {
            (0..self.numbers.len()).filter(move |&place| &self.numbers[place] == number)
        };
        places(left).flat_map(move |first| {
            places(right).filter(move |&second| second != first).map(move |second| [first, second])
        })
    }

    /// How many cards that could be joined a move on some places would use up.
    pub fn joinable_count(&self, places: [usize; 2]) -> usize {
        places.iter().filter(|&&place| self.joinable[place]).count()
    }

    pub fn move_at(&self, places: [usize; 2], op: Option<Op>) -> Result<Move, MoveError> {
        if places.iter().any(|&place| place >= self.numbers.len()) {
            return Err(WrongCards.because(format_args!("no number is at that place among {self}")));
        } else if places[0] == places[1] {
            return Err(WrongCards.because("a move takes two numbers, and not one of them twice"));
        }
        match self.result(places, op) {
            Some(result) => Ok(self.legal(places, op, result)),
            None => Err(Illegal.because(self.why_not(places, op))),
        }
    }

    fn why_not(&self, places: [usize; 2], op: Option<Op>) -> String {
        let [left, right] = places.map(|place| self.numbers[place].clone());
        match op {
            None if !self.rules.joins() => "these rules do not let cards be joined".into(),
            _ if !self.may_meet(places) && places[0] > places[1] => {
                format!("keep the order: {right} comes before {left}")
            }
            _ if !self.may_meet(places) => "keep the order: pick two neighbours".into(),
            None if left.is_zero() => "a joined number cannot start with 0".into(),
            None => "only whole cards can be joined, and no results".into(),
            Some(op) => {
                match (Undefined::of(&left, op, &right, self.rules), Step::new(left, op, right)) {
                    (_, Some(step)) => {
                        format!(
                            "that has {step}, but {}",
                            self.rules.broken_by(Some(op), &step.result().clone().into())
                        )
                    }
                    (why, None) => format!("that {why}"),
                }
            }
        }
    }

    /// Fails if a move's numbers are not at its places.
    pub fn check_numbers(&self, chosen: &Move) -> Result<(), MoveError> {
        let mut expected = chosen.places.iter().zip(&chosen.operands);
        if expected.all(|(&place, number)| self.numbers.get(place) == Some(number)) {
            return Ok(());
        }
        Err(WrongCards.because(format_args!("{chosen} is a move of another position than {self}")))
    }

    pub fn after(&self, legal: &Move) -> Table {
        Table {
            numbers: self
                .replaced(legal, self.numbers.iter().cloned(), legal.result.clone())
                .collect(),
            joinable: self
                .replaced(legal, self.joinable.iter().copied(), legal.is_join())
                .collect(),
            rules: self.rules,
        }
    }

    /// What goes with each number after a move: its result at the first of its places, and nothing at
    /// the other. In order, the numbers that it passes over go too, as nothing could use them any more.
    pub fn replaced<T>(
        &self,
        legal: &Move,
        items: impl IntoIterator<Item = T>,
        result: T,
    ) -> impl Iterator<Item = T> {
        let ([a, b], in_order, mut result) = (legal.places, self.rules.is_in_order(), Some(result));
        let (first, last) = (a.min(b), a.max(b));
        items.into_iter().enumerate().filter_map(move |(place, item)| match place {
            _ if place == first => result.take(),
            _ if place == last || (in_order && (first..last).contains(&place)) => None,
            _ => Some(item),
        })
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Hand::of_valid(self.numbers.clone()).fmt(f)
    }
}
