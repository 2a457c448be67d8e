//! `make24 score` for rows that come a batch at a time.

use super::RowReader;
use crate::files::scoring::{Groups, RowGrader};
use crate::files::{Format, Raw, bad_row};
use crate::{Error, Solver};

pub struct Scorer {
    grader: RowGrader,
    groups: Groups,
    shows_solutions: bool,
    rows: u64,
}

impl Scorer {
    pub fn new(by: Vec<String>, solutions: bool) -> Scorer {
        let groups = Groups::new(&by);
        let grader = RowGrader::new(by, solutions);
        Scorer { grader, groups, shows_solutions: solutions, rows: 0 }
    }

    /// It stops at the first row that cannot be read, and says which that is, counted from 0.
    pub fn add(
        &mut self,
        solver: &Solver,
        reader: &RowReader,
        rows: Vec<String>,
    ) -> Result<(), Error> {
        let rows: Vec<(u64, Raw)> = (self.rows..).zip(rows.into_iter().map(Raw::Json)).collect();
        let remark = |remark| reader.remark(remark);
        let grade = |solver: &Solver, (place, raw): &(u64, Raw)| {
            let samples = reader.evaluation.samples(*place, raw, &reader.header, &remark)?;
            self.grader.grade(solver, &reader.evaluation, &samples)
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
