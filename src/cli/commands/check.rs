//! `make24 check`

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use serde_json::{Value, json};

use crate::cli::args::{CheckArgs, Target};
use crate::cli::batch;
use crate::cli::exit::{Exit, Failure, bad_row, tell};
use crate::cli::input::{Input, Row, doubts, reply};
use crate::cli::output::{Cell, Cells, Others, put};
use crate::cli::question::Question;
use crate::cli::remarks::Remark;
use crate::cli::session::Session;
use crate::{Error, Expr, Grade, LabelledStep, Limit, Puzzle, Solver, Verdict};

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
    counts: [AtomicU64; VERDICTS.len()],
}

struct Checked {
    grade: Grade,
    steps: Vec<LabelledStep>,
    solution: Option<Expr>,
}

pub fn run(args: CheckArgs) -> Result<Exit, Failure> {
    let session = Session::new(&args.puzzle.common);
    let check = Check { session: &session, args, counts: Default::default() };
    let exit = batch::run(&session, &check.args.puzzle.hands, &check)?;
    if check.args.puzzle.hands.cards.is_empty() {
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
    fn answer_field(&self) -> Option<&str> {
        self.args.puzzle.hands.file.answer_field.as_deref()
    }
}

impl Question for Check<'_> {
    type Answer = Checked;

    fn target(&self) -> Target {
        self.args.puzzle.target()
    }

    fn ask(&self, solver: &Solver, puzzle: &Puzzle, row: &Row) -> Result<Checked, Error> {
        let field = self.answer_field().unwrap_or("answer");
        let own = row.answer.as_ref().map(|cell| reply::text(cell, field)).transpose()?;
        let answer = own.as_deref().or(self.args.answer.as_deref()).ok_or_else(|| {
            bad_row!(
                "there is no answer to check: give --answer, an answer field or --answer-field"
            )
        })?;
        let grader = self.args.style.grader();
        let grade = grader.check_with(solver, puzzle, answer)?;
        if row.target.is_none() && self.target() == Target::Default {
            let remark = doubts::about_last_card(grader, puzzle, answer, &grade);
            remark.into_iter().for_each(|remark| self.session.remark(remark));
        }
        let mut checked = Checked { grade, steps: Vec::new(), solution: None };
        if self.args.explain {
            checked.steps = grader.label(solver, puzzle, answer)?;
            checked.solution = match grader.solution(solver, puzzle, answer) {
                // `solve --all` lists nothing for so many cards.
                Err(Error::Limit(Limit::Cards)) => None,
                solution => solution?,
            };
        }
        self.counts[checked.grade.verdict() as usize].fetch_add(1, Relaxed);
        Ok(checked)
    }

    fn doubt(&self, row: &Row, others: &Others) -> Result<Option<Remark>, Error> {
        doubts::about_answer(row, others, self.answer_field())
    }

    fn accepts(&self, input: &Input) -> Result<(), Failure> {
        let advice = "add one, or give --answer-field or --answer";
        if self.args.answer.is_some() { Ok(()) } else { input.require_answers(advice) }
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
            ("correct", Cell::plain(grade.is_correct())),
            ("verdict", Cell::text(grade.verdict())),
            ("value", Cell::text_or_null(grade.value())),
            ("message", Cell::text(grade)),
        ];
        if self.args.explain {
            let json =
                |own: &LabelledStep| json!({ "step": own.step, "label": own.label.to_string() });
            cells.push(("steps", Cell::plain(steps.iter().map(json).collect::<Value>())));
            cells.push(("solution", Cell::text_or_null(solution.as_ref())));
        }
        cells
    }

    fn unanswered(&self, status: &str) -> Cells {
        vec![("correct", Cell::plain(false)), ("verdict", Cell::text(status))]
    }

    fn text(&self, _: &Puzzle, Checked { grade, steps, solution }: &Checked, out: &mut String) {
        steps.iter().for_each(|step| put!(out, "{step}\n"));
        put!(out, "{}: {grade}", grade.verdict());
        solution.iter().for_each(|solution| put!(out, ", and counts as {solution}"));
    }

    /// A whole reply would bury its verdict.
    fn repeats_field(&self, name: &str) -> bool {
        let path = self.answer_field().unwrap_or("answer");
        ![path, path.split('.').next().unwrap_or(path)]
            .iter()
            .any(|own| own.eq_ignore_ascii_case(name))
    }
}
