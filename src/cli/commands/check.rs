//! `make24 check`

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use serde_json::{Value, json};

use crate::cli::args::CheckArgs;
use crate::cli::batch;
use crate::cli::exit::{Exit, Failure, tell};
use crate::cli::question::{FileRow, Question};
use crate::cli::session::Session;
use crate::cli::text::put;
use crate::files::evaluation::{Evaluation, targets};
use crate::files::reply::Reply;
use crate::files::{Cell, Cells, Input, PuzzleReader, Remark, Target, reply};
use crate::{Error, Expr, Grade, Grader, LabelledStep, Limit, Puzzle, Solver, Verdict};

const VERDICTS: [Verdict; 8] = [
    Verdict::Correct,
    Verdict::WrongValue,
    Verdict::IllegalStep,
    Verdict::DivisionByZero,
    Verdict::WrongCards,
    Verdict::Unreadable,
    Verdict::WrongClaim,
    Verdict::Unknown,
];

struct Check<'s> {
    session: &'s Session,
    args: CheckArgs,
    evaluation: Evaluation,
    counts: [AtomicU64; VERDICTS.len()],
}

struct Checked {
    grade: Grade,
    steps: Vec<LabelledStep>,
    solution: Option<Expr>,
}

pub fn run(args: CheckArgs) -> Result<Exit, Failure> {
    let session = Session::new(&args.puzzle.common);
    let puzzles = PuzzleReader::new(args.puzzle.target(), session.rules);
    let answer_field = args.puzzle.hands.file.answer_field.clone();
    let evaluation = Evaluation::new(puzzles, args.style.get(), answer_field, "line");
    let check = Check { session: &session, args, evaluation, counts: Default::default() };
    let exit = batch::run(&session, &check.args.puzzle.hands, &check)?;
    if check.args.puzzle.hands.cards.is_empty() && check.evaluation.first_misread().is_none() {
        let counts = check.counts.map(AtomicU64::into_inner);
        let total: u64 = counts.iter().sum();
        tell(format_args!("{total} graded"));
        for (verdict, count) in VERDICTS.iter().zip(counts).filter(|(_, count)| *count > 0) {
            tell(format_args!(
                "  {verdict:<17}{count:>9}  {:>5.1}%",
                100.0 * count as f64 / total as f64
            ));
        }
    }
    Ok(exit)
}

impl Check<'_> {
    /// The reply that `--answer` gives.
    fn given_reply(&self) -> Result<Reply, Error> {
        self.args.answer.as_deref().map(Reply::of_text).ok_or_else(|| {
            Error::Input(
                "there is no answer to check: give --answer, an answer field or --answer-field"
                    .into(),
            )
        })
    }

    /// Counts a grade, and adds what `--explain` asks for.
    fn checked(
        &self,
        solver: &Solver,
        puzzle: &Puzzle,
        reply: &Reply,
        grade: Grade,
    ) -> Result<Checked, Error> {
        let mut checked = Checked { grade, steps: Vec::new(), solution: None };
        if self.args.explain {
            let grader = self.grader(reply);
            checked.steps = grader.label(solver, puzzle, &reply.text)?;
            checked.solution = match grader.solution(solver, puzzle, &reply.text) {
                // `solve --all` lists nothing for so many cards.
                Err(Error::Limit(Limit::Cards)) => None,
                solution => solution?,
            };
        }
        self.counts[checked.grade.verdict() as usize].fetch_add(1, Relaxed);
        Ok(checked)
    }

    fn grader(&self, reply: &Reply) -> Grader {
        self.evaluation.style.grader(reply)
    }
}

impl Question for Check<'_> {
    type Answer = Checked;

    fn target(&self) -> Target {
        self.args.puzzle.target()
    }

    fn ask(&self, solver: &Solver, puzzle: &Puzzle) -> Result<Checked, Error> {
        let reply = self.given_reply()?;
        let grade = self.grader(&reply).check_with(solver, puzzle, &reply.text)?;
        let has_default_target =
            self.target() == Target::Default && !self.args.puzzle.hands.file.target_last;
        if has_default_target
            && targets::makes_last_card(self.grader(&reply), puzzle, &reply.text, &grade)
            && let Some(card) = grade.value()
        {
            self.session.remark(Remark::LastCardAsTarget(card.clone()));
        }
        self.checked(solver, puzzle, &reply, grade)
    }

    fn ask_row(
        &self,
        solver: &Solver,
        _: &PuzzleReader,
        FileRow { line, row, others }: FileRow,
        remark: &dyn Fn(Remark),
    ) -> Result<(Puzzle, Checked), Error> {
        let case = self.evaluation.case(line, row, others, remark)?;
        let field = self.evaluation.answer_field();
        let reply = match &row.answer {
            // The solution that a file holds must not be graded in place of the user's.
            Some(_) if row.is_reference && self.args.answer.is_some() => self.given_reply()?,
            Some(cell) => reply::one(cell, field)?.in_row(others, field),
            None => self.given_reply()?,
        };
        let grade = self.evaluation.grade(solver, &case, &reply)?;
        let checked = self.checked(solver, &case.puzzle, &reply, grade)?;
        Ok((case.puzzle, checked))
    }

    fn verify(&self, input: &Input) -> Result<(), Failure> {
        self.evaluation.verify(&input.beside_rows()).map_err(Failure::bad_input)
    }

    fn accepts(&self, input: &Input) -> Result<(), Failure> {
        let advice = "add one, or give --answer-field or --answer";
        if self.args.answer.is_some() {
            Ok(())
        } else {
            input.require_answers(advice).map_err(Failure::bad_input)
        }
    }

    fn exit(&self, Checked { grade, .. }: &Checked) -> Exit {
        if grade.verdict() == Verdict::Unknown { Exit::Limit } else { Exit::of(grade.is_correct()) }
    }

    fn columns(&self) -> Vec<&'static str> {
        let all = ["correct", "verdict", "value", "message", "steps", "solution"];
        all[..if self.args.explain { 6 } else { 4 }].to_vec()
    }

    fn cells(&self, _: &Puzzle, Checked { grade, steps, solution }: &Checked) -> Cells {
        let mut cells = vec![
            ("correct", Cell::literal(grade.is_correct())),
            ("verdict", Cell::text(grade.verdict())),
            ("value", Cell::text_or_null(grade.value())),
            ("message", Cell::text(grade)),
        ];
        if self.args.explain {
            let json =
                |step: &LabelledStep| json!({ "step": step.step, "label": step.label.to_string() });
            cells.push(("steps", Cell::literal(steps.iter().map(json).collect::<Value>())));
            cells.push(("solution", self.args.puzzle.common.notation.cell(solution.as_ref())));
        }
        cells
    }

    fn unanswered(&self, status: &str) -> Cells {
        vec![("correct", Cell::literal(false)), ("verdict", Cell::text(status))]
    }

    fn text(&self, _: &Puzzle, Checked { grade, steps, solution }: &Checked, out: &mut String) {
        steps.iter().for_each(|step| put!(out, "{step}\n"));
        put!(out, "{}: {grade}", grade.verdict());
        solution.iter().for_each(|solution| {
            put!(out, ", and counts as {}", self.args.puzzle.common.notation.of(solution))
        });
    }

    /// A whole reply would bury its verdict.
    fn repeats_field(&self, name: &str) -> bool {
        let path = self.evaluation.answer_field();
        ![path, path.split('.').next().unwrap_or(path)]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(name))
    }
}
