//! Rows of data sets, whose fields the command's own reader finds.

use std::path::PathBuf;

use make24::cli::reading;
use make24::cli::rows::{self, FieldNames, RowReader, Unread};
use make24::{Error, Hand, Number, Solver};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{self, Object};
use crate::json;
use crate::options::Options;
use crate::verdict::{self, Style, Verdict};

/// Reads rows with some names of fields, under some options.
#[pyclass(frozen, module = "make24._native")]
pub struct Reader {
    names: FieldNames,
    reader: RowReader,
    options: Options,
}

/// A hand and perhaps its target, as they print.
type Excluded = (String, Option<String>);

/// The verdicts of a row, or why it has none.
#[derive(IntoPyObject)]
enum Graded {
    Verdicts(Vec<Verdict>),
    Fault(String),
}

#[pymethods]
impl Reader {
    #[new]
    #[pyo3(signature = (options, *, cards_field=None, target_field=None, answer=None, rules_field=None, rows_field=None, target_last=false, target=None))]
    #[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        options: Bound<PyDict>,
        cards_field: Option<String>,
        target_field: Option<String>,
        answer: Option<String>,
        rules_field: Option<String>,
        rows_field: Option<String>,
        target_last: bool,
        target: Option<Object>,
    ) -> PyResult<Reader> {
        let options = Options::of(&options)?;
        let (cards, rules, rows) = (cards_field, rules_field, rows_field);
        let names = FieldNames { cards, target: target_field, answer, rules, rows, target_last };
        let target = target.map(|own| convert::number(&own, options.rules)).transpose()?;
        Ok(Reader { reader: RowReader::new(names.clone(), target, options.rules), names, options })
    }

    /// Of some names of fields, those that may hold a part of the puzzle.
    fn puzzle_fields(&self, names: Vec<String>) -> PyResult<Vec<String>> {
        self.reader.puzzle_fields(&names).map_err(error)
    }

    fn excluded_by_row(&self, row: Object) -> PyResult<Excluded> {
        let read = self.reader.hand_and_target(json::of_row(&row)?);
        self.warn(row.py())?;
        read.map(as_text).map_err(error)
    }

    fn excluded_by_file(&self, py: Python, path: PathBuf) -> PyResult<Vec<Excluded>> {
        let mut remarks = Vec::new();
        let remark = |text: String| remarks.push(format!("{}: {text}", path.display()));
        let puzzles = reading::puzzles_in(&path, self.names.clone(), self.options.rules, remark);
        warn(py, remarks)?;
        let puzzles = puzzles.map_err(|cause| PyValueError::new_err(with_keywords(&cause)))?;
        Ok(puzzles.into_iter().map(as_text).collect())
    }

    /// The verdict on a reply to a trainer's ground truth, or `None` for a row of another task.
    fn check(&self, reply: Object, truth: Object, style: Style) -> PyResult<Option<Verdict>> {
        let puzzle = self.reader.ground_truth(&json::of_row(&truth)?).map_err(error)?;
        self.warn(reply.py())?;
        puzzle.map(|puzzle| verdict::of_reply(&reply, &puzzle, style, &self.options)).transpose()
    }

    /// With `are_lists`, a row's answer is a list of replies.
    fn grade(
        &self,
        py: Python,
        rows: Vec<Object>,
        are_lists: bool,
        style: Style,
    ) -> PyResult<Vec<Graded>> {
        let rows = rows.iter().map(json::of_row).collect::<PyResult<Vec<_>>>()?;
        let grade =
            |solver: &Solver, row: &String| match self.reader.replies(row.clone(), are_lists) {
                Ok((puzzle, replies)) => {
                    let grade =
                        |reply: &String| verdict::with_solver(solver, &puzzle, reply, style);
                    Ok(Graded::Verdicts(replies.iter().map(grade).collect()))
                }
                Err(Unread::Row(cause)) => Ok(Graded::Fault(with_keywords(&cause.to_string()))),
                Err(Unread::TargetElsewhere(path)) => Err(Error::Input(format!(
                    "no column is named target; give target_field='{path}'"
                ))),
            };
        let graded =
            self.options.run(py, |solver| solver.each(&rows, grade).into_iter().collect())?;
        self.warn(py).map(|()| graded)
    }

    /// The table of `make24 score`, as lines of JSON, for an iterable of lists of rows.
    fn score(
        &self,
        batches: Object,
        by: Vec<String>,
        pass_at: Vec<u64>,
        solutions: bool,
        style: Style,
    ) -> PyResult<String> {
        let (py, mut scorer) =
            (batches.py(), rows::Scorer::new(verdict::grader(style), by, solutions));
        for batch in batches.try_iter()? {
            let rows =
                batch?.try_iter()?.map(|row| json::of_row(&row?)).collect::<PyResult<_>>()?;
            let added =
                self.options.run(py, |solver| Ok(scorer.add(solver, &self.reader, rows)))?;
            self.warn(py)?;
            added.map_err(error)?;
        }
        scorer.table(&pass_at).map_err(error)
    }
}

impl Reader {
    fn warn(&self, py: Python) -> PyResult<()> {
        warn(py, self.reader.take_remarks())
    }
}

fn warn(py: Python, remarks: Vec<String>) -> PyResult<()> {
    for remark in remarks {
        py.import("warnings")?.call_method1("warn", (with_keywords(&remark),))?;
    }
    Ok(())
}

fn error(cause: Error) -> PyErr {
    match cause {
        Error::Input(message) => PyValueError::new_err(with_keywords(&message)),
        cause => convert::error(cause),
    }
}

/// A message of the command, with Python's keywords in place of its options.
fn with_keywords(message: &str) -> String {
    const KEYWORDS: [(&str, &str); 6] = [
        ("--cards-field", "cards_field="),
        ("--target-field", "target_field="),
        ("--answer-field", "answer="),
        ("--rows-field", "rows_field="),
        ("--target-last", "target_last=True"),
        (" -t ", " target= "),
    ];
    KEYWORDS.iter().fold(message.into(), |text, (option, keyword)| text.replace(option, keyword))
}

fn as_text((hand, target): (Hand, Option<Number>)) -> Excluded {
    (hand.to_string(), target.map(|own| own.to_string()))
}

/// The text to grade in chat messages.
#[pyfunction]
pub fn reply_text(messages: Object) -> PyResult<String> {
    reading::reply_text(json::of(&messages)?, "answer").map_err(error)
}

/// What is left of a dotted path after the name of a field, or `None` if it does not start there.
#[pyfunction]
pub fn rest_of_path(path: &str, field: &str) -> Option<String> {
    rows::rest_of_path(path, field).map(String::from)
}

/// Whether the name of a field suggests a hand, a target or a reply.
#[pyfunction]
pub fn may_be_read(name: String) -> bool {
    rows::may_be_read(&name)
}
