//! The numbers on the table, and the rules of a move on them.

use std::fmt;

use smallvec::SmallVec;

use super::moves::MoveErrorKind::{Illegal, WrongCards};
use super::moves::{Move, MoveError};
use crate::game::{
    Action, Decimal, Decimals, Exact, Hand, Joined, Number, Operands, Position, Rules, Step, Surd,
    Undefined, Use,
};

pub(super) type Places = SmallVec<[usize; 2]>;

/// Unlike a [`Position`], it keeps the numbers where the player sees them.
#[derive(Clone)]
pub(crate) struct Board {
    numbers: SmallVec<[Surd; 6]>,
    /// Whether each number may be joined or take a point: it is a whole card, or cards that were joined.
    joinable: Vec<bool>,
    pub rules: Rules,
}

impl Board {
    pub fn of(hand: &Hand, rules: Rules) -> Board {
        let joinable =
            hand.cards().iter().map(|card| rules.spells_numbers() && Joined::takes(card));
        Board {
            numbers: hand.cards().iter().cloned().map(Surd::from).collect(),
            joinable: joinable.collect(),
            rules,
        }
    }

    pub fn position(&self) -> Position {
        Position::of_surds(&self.numbers, &self.joinable, self.rules)
    }

    pub fn numbers(&self) -> &[Surd] {
        &self.numbers
    }

    pub fn is_joinable(&self, place: usize) -> bool {
        self.joinable[place]
    }

    pub fn moves(&self) -> Vec<Move> {
        let count = self.numbers.len();
        let mut moves = Vec::with_capacity(3 * count * (count - 1));
        for first in 0..count {
            for second in (first + 1..count).filter(|&second| self.may_meet([first, second])) {
                let are_equal = self.numbers[first] == self.numbers[second];
                let steps =
                    self.rules.operations().map(|(op, traded)| (Action::Binary(op), traded));
                let joins = [(Action::Join, false), (Action::Join, true)]
                    .into_iter()
                    .filter(|_| self.rules.joins());
                for (action, traded) in
                    steps.chain(joins).filter(|&(_, traded)| !(traded && are_equal))
                {
                    let places = if traded { [second, first] } else { [first, second] };
                    if let Some(result) = self.result(&places, action) {
                        // Unlike `push`, this writes the move straight into its place.
                        moves.extend(std::iter::once_with(|| {
                            self.with_result(places.into(), action, result)
                        }));
                    }
                }
            }
        }
        if self.rules.has_glyphs() {
            for unary in self.rules.unary() {
                moves.extend(
                    (0..count).filter_map(|place| self.legal(&[place], Action::Unary(unary))),
                );
            }
            moves.extend(self.decimals());
        }
        moves
    }

    /// In order, numbers meet from left to right, and pass over others only if those may stay unused.
    pub fn may_meet(&self, [left, right]: [usize; 2]) -> bool {
        match (self.rules.is_in_order(), self.rules.uses()) {
            (false, _) => left != right,
            (true, Use::Any) => left < right,
            (true, Use::All) => left + 1 == right,
        }
    }

    /// `None` if the move is illegal.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn result(&self, places: &[usize], action: Action) -> Option<Surd> {
        let card = |place: usize| self.numbers[place].as_number().filter(|_| self.joinable[place]);
        match (action, places) {
            _ if !places.windows(2).all(|pair| self.may_meet([pair[0], pair[1]])) => None,
            (Action::Binary(op), &[left, right]) => {
                match (&self.numbers[left], &self.numbers[right]) {
                    (left, right) if self.rules.has_glyphs() => self.rules.step(left, op, right),
                    // No other rules have roots, and this keeps the result in registers.
                    (left, right) => {
                        self.rules.step(left.radicand(), op, right.radicand()).map(Surd::from)
                    }
                }
            }
            (Action::Unary(unary), &[place]) => self.rules.unary_step(unary, &self.numbers[place]),
            (Action::Join, &[left, right]) => {
                let start = card(left).filter(|start| self.rules.joins() && !start.is_zero())?;
                Some(Joined::append(start, card(right)?).into())
            }
            (Action::Decimal([whole, fixed, _]), _) => {
                let cards = places
                    .iter()
                    .map(|&place| card(place).cloned())
                    .collect::<Option<Vec<Number>>>()?;
                let point = usize::from(whole);
                let fixed = usize::from(fixed);
                Some(Decimal::new(&cards, point, point + fixed, self.rules)?.value.into())
            }
            _ => None,
        }
    }

    /// The move, if it is legal.
    pub fn legal(&self, places: &[usize], action: Action) -> Option<Move> {
        Some(self.with_result(places.into(), action, self.result(places, action)?))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn with_result(&self, places: Places, action: Action, result: Surd) -> Move {
        let names_places = (self.rules.is_in_order() || self.rules.spells_numbers())
            && self.has_a_twin(&places, action);
        Move {
            step: Step { action, operands: self.operands(&places), result },
            places,
            names_places,
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn operands(&self, places: &[usize]) -> Operands {
        match *places {
            [left, right] => {
                SmallVec::from_buf([self.numbers[left].clone(), self.numbers[right].clone()])
            }
            _ => places.iter().map(|&place| self.numbers[place].clone()).collect(),
        }
    }

    /// Whether the same text could be a move on other places, which would make another game.
    fn has_a_twin(&self, places: &[usize], action: Action) -> bool {
        if matches!(action, Action::Decimal(_)) && (places.len() > 1 || self.rules.is_in_order()) {
            return true;
        }
        // In any order equal numbers are alike, unless one is a card that may be joined.
        let differs = |other: &Places| match self.rules.is_in_order() {
            true => other[..] != *places,
            false => self.joinable_among(other) != self.joinable_among(places),
        };
        let operands = self.operands(places);
        self.places_of(&operands).filter(differs).any(|other| self.result(&other, action).is_some())
    }

    fn joinable_among(&self, places: &[usize]) -> [Option<&Number>; 2] {
        let card = |place: &usize| self.joinable[*place].then(|| self.numbers[*place].radicand());
        let [a, b] = [0, 1].map(|index| places.get(index).and_then(card));
        [a.min(b), a.max(b)]
    }

    /// Each place that holds one number, or pair of places that holds two.
    pub fn places_of(&self, operands: &[Surd]) -> impl Iterator<Item = Places> {
        let places = move |index: usize| {
            (0..self.numbers.len())
                .filter(move |&place| operands.get(index) == Some(&self.numbers[place]))
        };
        places(0).flat_map(move |first| {
            let pairs = places(1)
                .filter(move |&second| second != first)
                .map(move |second| [first, second].into());
            pairs.chain((operands.len() == 1).then(|| Places::from_slice(&[first])))
        })
    }

    pub fn move_at(&self, places: &[usize], action: Action) -> Result<Move, MoveError> {
        if places.iter().any(|&place| place >= self.numbers.len()) {
            return Err(WrongCards.because(format_args!("no number is at that place among {self}")));
        } else if (1..places.len()).any(|index| places[..index].contains(&places[index])) {
            return Err(WrongCards.because("a move takes two numbers, and not one of them twice"));
        } else if places.len() != action.operands() || places.is_empty() {
            return Err(WrongCards
                .because(format_args!("{action} is no move on {} of the places", places.len())));
        }
        self.legal(places, action).ok_or_else(|| Illegal.because(self.why_not(places, action)))
    }

    fn why_not(&self, places: &[usize], action: Action) -> String {
        let rules = self.rules;
        let operands = self.operands(places);
        let breaks = |result: Option<Surd>, why: Undefined| match result {
            Some(result) => {
                let rule = rules.broken_by(action.op(), &result);
                format!(
                    "that has {}, but {rule}",
                    Step { action, operands: operands.clone(), result }
                )
            }
            None => format!("that {why}"),
        };
        let apart = places.windows(2).find(|pair| !self.may_meet([pair[0], pair[1]]));
        match (action, &operands[..], apart) {
            (Action::Join | Action::Decimal(_), [_, _, ..], _) if !rules.joins() => {
                "these rules do not let cards be joined".into()
            }
            (_, _, Some(&[left, right])) if left > right => {
                format!(
                    "keep the order: {} comes before {}",
                    self.numbers[right], self.numbers[left]
                )
            }
            (_, _, Some(_)) => "keep the order: pick two neighbours".into(),
            (Action::Binary(op), [left, right], _) => {
                breaks(left.combined(op, right, rules), Undefined::of(left, op, right, rules))
            }
            (Action::Unary(unary), ..) if !rules.allows_unary(unary) => {
                format!("these rules do not allow {}", unary.plural())
            }
            (Action::Unary(unary), [operand], _) => {
                breaks(operand.unary(unary, rules), Undefined::of_unary(unary, operand, rules))
            }
            (Action::Decimal(_), ..) if rules.decimals() == Decimals::None => {
                "these rules do not allow decimals".into()
            }
            (Action::Decimal([.., 1..=u8::MAX]), ..) if rules.decimals() == Decimals::Point => {
                "these rules do not let a decimal repeat".into()
            }
            (Action::Decimal([_, 0, 0]), ..) => "the point must stand in front of a card".into(),
            (Action::Join | Action::Decimal([2..=u8::MAX, ..]), [first, ..], _)
                if first.is_zero() =>
            {
                "a joined number cannot start with 0".into()
            }
            (Action::Decimal(_), ..) => "only whole cards can take a point, and no results".into(),
            _ => "only whole cards can be joined, and no results".into(),
        }
    }

    /// Fails if a move's numbers are not at its places.
    pub fn check_numbers(&self, chosen: &Move) -> Result<(), MoveError> {
        let mut expected = chosen.places.iter().zip(chosen.operands());
        if expected.all(|(&place, number)| self.numbers.get(place) == Some(number)) {
            return Ok(());
        }
        Err(WrongCards.because(format_args!("{chosen} is a move of another position than {self}")))
    }

    pub fn after(&self, legal: &Move) -> Board {
        Board {
            numbers: self
                .replaced(legal, self.numbers.iter().cloned(), legal.result().clone())
                .collect(),
            joinable: self
                .replaced(legal, self.joinable.iter().copied(), legal.is_join())
                .collect(),
            rules: self.rules,
        }
    }

    /// What goes with each number after a move: its result at the first of its places, and nothing at
    /// the others. In order, the numbers that it passes over go too, as nothing could use them any more.
    pub fn replaced<T>(
        &self,
        legal: &Move,
        items: impl IntoIterator<Item = T>,
        result: T,
    ) -> impl Iterator<Item = T> {
        let taken = legal.places.iter().map(|place| 1u64 << place).sum::<u64>();
        let mut result = Some(result);
        let first = taken.trailing_zeros() as usize;
        let last = taken.ilog2() as usize;
        let in_order = self.rules.is_in_order();
        items.into_iter().enumerate().filter_map(move |(place, item)| match place {
            _ if place == first => result.take(),
            _ if taken >> place & 1 == 1 || (in_order && (first..last).contains(&place)) => None,
            _ => Some(item),
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, number) in self.numbers.iter().enumerate() {
            write!(f, "{}{number}", if place == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}
