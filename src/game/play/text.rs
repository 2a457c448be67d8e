//! The move that a written step means on a board.

use super::board::{Board, Places};
use super::moves::MoveErrorKind::{Illegal, Miscalculated, WrongCards};
use super::moves::{Move, MoveError};
use crate::error::quoted;
use crate::game::{Action, Decimals, Number, Surd, Wording, Written};

impl Board {
    /// Each legal move that the step may mean, the likeliest first. There is at least one.
    pub(crate) fn moves_for(&self, written: &Written) -> Result<Vec<Move>, MoveError> {
        let named = written.places.as_deref();
        let moves = match &written.wording {
            Wording::On(action, operands) => self.moves_on(operands, *action, named)?,
            Wording::Decimal(digits) => vec![self.written_decimal(*digits, named, written.text)?],
        };
        let result = moves[0].result();
        match &written.stated {
            Some(stated) if stated != result => {
                let stated =
                    stated.as_number().map_or_else(|| stated.to_string(), Number::as_written);
                Err(Miscalculated.because(format_args!("that makes {result}, not {stated}")))
            }
            _ => Ok(moves),
        }
    }

    fn moves_on(
        &self,
        operands: &[Surd],
        action: Action,
        named: Option<&[usize]>,
    ) -> Result<Vec<Move>, MoveError> {
        let mut choices: Vec<Places> = self.places_of(operands).collect();
        if choices.is_empty() {
            return Err(self.missing(operands));
        }
        choices.retain(|places| named.is_none_or(|named| places[..] == *named));
        choices.sort_by_cached_key(|places| self.unlikeliness(places));
        let moves: Vec<Move> =
            choices.iter().filter_map(|places| self.legal(places, action)).collect();
        if !moves.is_empty() {
            return Ok(moves);
        }
        match (choices.first(), operands) {
            (Some(places), _) => self.move_at(places, action).map(|legal| vec![legal]),
            (None, [left, right]) => Err(WrongCards
                .because(format_args!("{left} and {right} are at other places among {self}"))),
            (None, _) => Err(WrongCards
                .because(format_args!("{} is at another place among {self}", operands[0]))),
        }
    }

    /// In order, a move goes from left to right and passes over as few numbers as it can. Otherwise it
    /// spares cards for later joins.
    fn unlikeliness(&self, places: &[usize]) -> usize {
        let first = places[0];
        let last = places[places.len() - 1];
        if self.rules.is_in_order() {
            last.checked_sub(first).unwrap_or_else(|| self.numbers().len() + first - last)
        } else {
            places.iter().filter(|&&place| self.is_joinable(place)).count()
        }
    }

    fn written_decimal(
        &self,
        digits: [&str; 3],
        named: Option<&[usize]>,
        text: &str,
    ) -> Result<Move, MoveError> {
        let [whole, fixed, repeating] = digits;
        // `0.4` is `.4`, unless there is a card for its 0.
        let without_zero =
            || (whole == "0").then(|| self.decimal(["", fixed, repeating], named)).flatten();
        match self.decimal(digits, named).or_else(without_zero) {
            Some((places, action)) => self.move_at(&places, action),
            None if self.rules.decimals() == Decimals::None => {
                Err(Illegal.because("these rules do not allow decimals"))
            }
            None => Err(WrongCards.because(format_args!(
                "the rules let no cards among {self} be written as {}",
                quoted(text)
            ))),
        }
    }

    fn missing(&self, operands: &[Surd]) -> MoveError {
        let Some(absent) = operands.iter().find(|operand| !self.numbers().contains(operand)) else {
            return WrongCards
                .because(format_args!("there is only one {} among {self}", operands[0]));
        };
        let is_fraction = absent.as_number().is_some_and(|number| !number.is_integer());
        let advice = if is_fraction && self.rules.decimals() != Decimals::None {
            "; a decimal is a move of its own, such as .4"
        } else if self.rules.joins() {
            "; to join cards, play a move such as join 1 and 2"
        } else {
            ""
        };
        WrongCards.because(format_args!("there is no {absent} among {self}{advice}"))
    }
}
