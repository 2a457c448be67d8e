//! `make24 score` for rows that come a batch at a time.

use super::RowReader;
use crate::cli::args::Format;
use crate::cli::exit::bad_row;
use crate::cli::input::Raw;
use crate::cli::scoring::{Groups, RowGrader};
use crate::{Error, Grader, Solver};

pub struct Scorer {
    grader: RowGrader,
    groups: Groups,
    shows_solutions: bool,
    rows: u64,
}

impl Scorer {
    pub fn new(grader: Grader, by: Vec<String>, solutions: bool) -> Scorer {
        let (groups, grader) = (Groups::new(&by), RowGrader::new(grader, by, solutions));
        Scorer { grader, groups, shows_solutions: solutions, rows: 0 }
    }

    /// It stops at the first row that cannot be read, and says which that is, counted from 0.
    pub fn add(
        &mut self,
        solver: &Solver,
        reader: &RowReader,
        rows: Vec<String>,
    ) -> Result<(), Error> {
        let rows: Vec<Raw> = rows.into_iter().map(Raw::Json).collect();
        let remark = |remark| reader.remark(remark);
        let grade = |solver: &Solver, raw: &Raw| {
            let row = reader.puzzles.with_replies(raw, &reader.header, &remark)?;
            self.grader.grade(solver, &row, &remark)
        };
        for graded in solver.each(&rows, grade) {
            match graded {
                Ok(graded) => drop(self.groups.add(graded)),
                Err(Error::Input(cause)) => return Err(bad_row!("row {}: {cause}", self.rows)),
                Err(error) => return Err(error),
            }
            self.rows += 1;
        }
        Ok(())
    }

    /// As `make24 score --format json` prints it.
    pub fn table(self, ks: &[u64]) -> Result<String, Error> {
        self.groups.check_fields()?;
        Ok(self.groups.table(ks, self.shows_solutions).written(Format::Json))
    }
}
