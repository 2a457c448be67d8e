//! `make24 score`

use std::io::IsTerminal;

use crate::cli::args::ScoreArgs;
use crate::cli::batches::Batches;
use crate::cli::exit::{Exit, Failure};
use crate::cli::session::Session;
use crate::files::PuzzleReader;
use crate::files::evaluation::Evaluation;
use crate::files::scoring::{Groups, RowGrader};
use crate::{Error, Limit};

pub fn run(args: ScoreArgs) -> Result<Exit, Failure> {
    if args.input.is_none() && std::io::stdin().is_terminal() {
        return Err(Failure::bad_input("no replies were given; try `make24 score --input FILE`"));
    }
    let session = Session::new(&args.common);
    let mut batches = Batches::open(&session, args.input.as_deref(), &args.file)?;
    batches.input.require_answers("add one, or give --answer-field").map_err(Failure::bad_input)?;
    let puzzles = PuzzleReader::new(args.target.get(), session.rules);
    let answer_field = args.file.answer_field.clone();
    let evaluation = Evaluation::new(puzzles, args.style.get(), answer_field, "line");
    let grader = RowGrader::new(args.by.clone(), args.solutions);
    let mut groups = Groups::new(&args.by);
    let remark = |remark| session.remark(remark);

    let exit = batches.each(|rows, header, tally| {
        let graded = session.solver.each(rows, |solver, (line, raw)| {
            grader.grade(solver, &evaluation, &evaluation.samples(*line, raw, header, &remark)?)
        });
        if let Some(doubt) = evaluation.first_misread() {
            return Err(Failure::bad_input(doubt));
        }
        for ((line, _), graded) in rows.iter().zip(graded) {
            match graded.map(|graded| groups.add(graded)) {
                Ok(None) => {}
                Err(error @ Error::Limit(Limit::Cancelled)) => return Err(session.failure(error)),
                Ok(Some(error)) | Err(error) => {
                    tally.note(*line, &error, || session.explain(&error))
                }
            }
        }
        Ok(())
    });
    if evaluation.first_misread().is_some() {
        return exit;
    }
    evaluation.verify(&batches.input.beside_rows()).map_err(Failure::bad_input)?;
    // After a fault in the file or Ctrl-C, the table is of the rows before it.
    let has_fields = groups.check_fields().map_err(Failure::bad_input);
    session.write(&mut groups.table(&args.pass_at, args.solutions).written(session.format))?;
    has_fields.and(exit)
}
