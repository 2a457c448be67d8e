//! Every board that a written step may lead to.
//!
//! A player of a [`Game`](super::Game) makes one move at a time. A step that is only written down is
//! less exact: in order, `2 + 3` can be either pair of 2 3 5 2 3, and `12 * 2` may first join 1 and 2.

use super::board::Board;
use crate::error::{Error, Limit, Limited};
use crate::game::{Action, Surd, Wording, Written};

/// Cards such as 1, 11 and 111 spell two long numbers in countless ways.
const MOST_SPELLINGS: usize = 10_000;

impl Board {
    /// The likeliest comes first. Fails if there is none.
    pub(crate) fn after_each_reading(&self, written: &Written) -> Result<Vec<Board>, Error> {
        let mut boards = Vec::new();
        let mut fault = None;
        for start in self.with_operands_spelled(written)? {
            match start.moves_for(written) {
                Ok(moves) => boards.extend(moves.iter().map(|legal| start.after(legal))),
                Err(cause) => fault = Some(cause),
            }
        }
        fault.filter(|_| boards.is_empty()).map_or(Ok(boards), |fault| Err(fault.into()))
    }

    /// This board, and those on which cards have been put together as one or both of the operands.
    fn with_operands_spelled(&self, written: &Written) -> Limited<Vec<Board>> {
        let mut boards = vec![self.clone()];
        let (Wording::On(_, operands), None) = (&written.wording, &written.places) else {
            return Ok(boards);
        };
        for operand in operands.iter().filter(|_| self.rules.spells_numbers()) {
            for place in 0..boards.len() {
                let spelled = boards[place].spellings(operand)?;
                boards.extend(spelled);
                if boards.len() > MOST_SPELLINGS {
                    return Err(Limit::Cards);
                }
            }
        }
        Ok(boards)
    }

    /// The boards on which some cards have been joined into a number, or written as a decimal of it.
    fn spellings(&self, number: &Surd) -> Limited<Vec<Board>> {
        let decimals = self.decimals().into_iter().filter(|decimal| decimal.result() == number);
        let mut boards: Vec<Board> = decimals.map(|decimal| self.after(&decimal)).collect();
        let digits = number.to_string();
        let is_complete = self.for_each_series(&mut |places| {
            let start = self.digits_at(places).unwrap_or_default();
            if places.len() > 1 && start == digits {
                boards.extend(self.after_joining(places));
            }
            digits.starts_with(&start)
        });
        if is_complete { Ok(boards) } else { Err(Limit::Cards) }
    }

    fn after_joining(&self, places: &[usize]) -> Option<Board> {
        let mut board = self.clone();
        // For each number on the board, the last of the first board's cards that has gone into it.
        let mut origins: Vec<usize> = (0..self.numbers().len()).collect();
        for pair in places.windows(2) {
            let now = |origin: usize| origins.iter().position(|&known| known == origin);
            let join = board.legal(&[now(pair[0])?, now(pair[1])?], Action::Join)?;
            origins = board.replaced(&join, origins, pair[1]).collect();
            board = board.after(&join);
        }
        Some(board)
    }
}
