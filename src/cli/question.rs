//! What a command must say about itself to be run on one hand or on a file.

use super::exit::{Exit, Failure};
use crate::files::{Cells, Input, Others, PuzzleReader, Remark, Row, Target};
use crate::{Error, Puzzle, Solver};

/// A row of a file, as it was read.
pub struct FileRow<'r> {
    pub line: u64,
    pub row: &'r Row,
    pub others: &'r Others,
}

/// What a command asks about each hand, and how it shows the answer.
pub trait Question: Sync {
    type Answer;

    fn target(&self) -> Target;
    fn ask(&self, solver: &Solver, puzzle: &Puzzle) -> Result<Self::Answer, Error>;
    fn exit(&self, answer: &Self::Answer) -> Exit;
    /// The names of the cells, which follow `cards` and `target`.
    fn columns(&self) -> Vec<&'static str>;
    fn cells(&self, puzzle: &Puzzle, answer: &Self::Answer) -> Cells;
    /// The answer for people, without a final line break.
    fn text(&self, puzzle: &Puzzle, answer: &Self::Answer, out: &mut String);

    /// The answer for people on one line, as a file's rows need it.
    fn line(&self, puzzle: &Puzzle, answer: &Self::Answer, out: &mut String) {
        let start = out.len();
        self.text(puzzle, answer, out);
        if out[start..].contains('\n') {
            let joined = out.split_off(start).replace('\n', "; ");
            out.push_str(&joined);
        }
    }

    /// Whether an answer says what cannot be made, and so rests on the bounds of the rules.
    fn is_a_proof(&self, _answer: &Self::Answer) -> bool {
        false
    }

    /// The cells of a row that got no answer, where they should not be null.
    fn unanswered(&self, _status: &str) -> Cells {
        Cells::new()
    }

    /// What to add to the message of an error.
    fn advice(&self, _solver: &Solver, _puzzle: &Puzzle, _error: &Error) -> Option<String> {
        None
    }

    /// Whether text output repeats a field of the input.
    fn repeats_field(&self, _name: &str) -> bool {
        true
    }

    /// The puzzle of a file's row, and its answer.
    fn ask_row(
        &self,
        solver: &Solver,
        puzzles: &PuzzleReader,
        FileRow { row, others, .. }: FileRow,
        remark: &dyn Fn(Remark),
    ) -> Result<(Puzzle, Self::Answer), Error> {
        let puzzle = puzzles.with_doubts(row, others, remark)?;
        let answer = self.ask(solver, &puzzle)?;
        Ok((puzzle, answer))
    }

    /// Refuses a file after its last row, if the rows together show that it was misread.
    fn verify(&self, _input: &Input) -> Result<(), Failure> {
        Ok(())
    }

    /// Refuses a file that cannot have what the question needs.
    fn accepts(&self, _input: &Input) -> Result<(), Failure> {
        Ok(())
    }
}
