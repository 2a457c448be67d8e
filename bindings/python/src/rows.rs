//! Rows of data sets, whose fields the command's own reader finds.

use std::path::PathBuf;

use make24::files::rows::{self, Reply, RowReader, Style};
use make24::files::{FileOptions, reading};
use make24::{Error, Grade, Hand, Number, Solver, Thinking};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::convert::{self, Object};
use crate::json;
use crate::options::Options;
use crate::verdict::{self, Verdict};

/// Reads rows with some names of fields, under some options.
#[pyclass(frozen, module = "make24._native")]
pub struct Reader {
    file_options: FileOptions,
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
    #[pyo3(signature = (options, *, cards_field=None, target_field=None, answer=None, rules_field=None, rows_field=None, target_last=false, target=None, style=(false, false, None)))]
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
        style: (bool, bool, Option<bool>),
    ) -> PyResult<Reader> {
        let options = Options::of(&options)?;
        let cards_fields = cards_field.iter().flat_map(|list| list.split(','));
        let file_options = FileOptions {
            input_format: None,
            cards_field: cards_fields.map(String::from).collect(),
            target_field,
            answer_field: answer,
            rules_field,
            rows_field,
            target_last,
        };
        let target = target.map(|target| convert::number(&target, options.rules)).transpose()?;
        let (allow_negation, strict, starts_thinking) = style;
        let style = Style { allow_negation, strict, starts_thinking };
        Ok(Reader {
            reader: RowReader::new(&file_options, target, options.rules, style),
            file_options,
            options,
        })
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
        let puzzles = reading::puzzles_in(&path, &self.file_options, self.options.rules, remark);
        warn(py, remarks)?;
        let puzzles = puzzles.map_err(error)?;
        Ok(puzzles.into_iter().map(as_text).collect())
    }

    /// The verdict on a reply to a trainer's ground truth, and whether it is a miss. `None` for a row
    /// of another task.
    fn check(
        &self,
        place: u64,
        reply: Object,
        truth: Object,
        extra: Option<Object>,
        prompt: Option<Object>,
    ) -> PyResult<Option<(Verdict, bool)>> {
        let py = reply.py();
        let extra = || json::of(&extra?).ok();
        let puzzle =
            self.reader.ground_truth(place, &json::of_row(&truth)?, extra).map_err(error)?;
        self.warn(py)?;
        let Some(puzzle) = puzzle else { return Ok(None) };
        let mut reply = reply_in(&reply)?;
        if let Some(prompt) = prompt.and_then(|prompt| prompt.cast_into::<PyString>().ok()) {
            reply.origin.prompt_opens_thinking |= Thinking::is_opened_by(&prompt.to_string_lossy());
        }
        let grader = self.reader.reward_grader(&reply);
        let grade = verdict::grade(py, grader, &puzzle, &reply.text, &self.options)?;
        let is_miss = grade.as_ref().is_ok_and(Grade::is_miss);
        Ok(Some((grade.into(), is_miss)))
    }

    /// For the rows from the place `first` on. With `are_lists`, a row's answer is a list of replies.
    fn grade(
        &self,
        py: Python,
        first: u64,
        rows: Vec<Object>,
        are_lists: bool,
    ) -> PyResult<Vec<Graded>> {
        let rows = rows.iter().map(json::of_row).collect::<PyResult<Vec<_>>>()?;
        let rows: Vec<(u64, String)> = (first..).zip(rows).collect();
        let grade = |solver: &Solver, (place, row): &(u64, String)| {
            Ok(match self.reader.grades(solver, *place, row.clone(), are_lists) {
                Ok(grades) => Graded::Verdicts(grades.into_iter().map(Verdict::from).collect()),
                Err(cause) => Graded::Fault(with_keywords(&cause.to_string())),
            })
        };
        let graded =
            self.options.run(py, |solver| solver.each(&rows, grade).into_iter().collect())?;
        self.reader.refuse_if_misread().map_err(error)?;
        self.warn(py).map(|()| graded)
    }

    /// Raises if all the rows together show that some were graded by a wrong guess.
    fn verify(&self) -> PyResult<()> {
        self.reader.verify().map_err(error)
    }

    /// The table of `make24 score`, as lines of JSON, for an iterable of lists of rows.
    fn score(
        &self,
        batches: Object,
        by: Vec<String>,
        pass_at: Vec<u64>,
        solutions: bool,
    ) -> PyResult<String> {
        let py = batches.py();
        let mut scorer = rows::Scorer::new(by, solutions);
        for batch in batches.try_iter()? {
            let rows =
                batch?.try_iter()?.map(|row| json::of_row(&row?)).collect::<PyResult<_>>()?;
            let added =
                self.options.run(py, |solver| Ok(scorer.add(solver, &self.reader, rows)))?;
            self.warn(py)?;
            added.map_err(error)?;
        }
        self.verify()?;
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
    /// The options that take the name of a field.
    const FIELDS: [(&str, &str); 4] = [
        ("--cards-field", "cards_field="),
        ("--target-field", "target_field="),
        ("--answer-field", "answer="),
        ("--rows-field", "rows_field="),
    ];
    const OTHERS: [(&str, &str); 5] = [
        ("--target-last", "target_last=True"),
        ("--starts-thinking=false", "starts_thinking=False"),
        ("--starts-thinking", "starts_thinking=True"),
        (" -t 24", " target=24"),
        (" -t ", " target= "),
    ];
    let mut message = message.to_owned();
    for (option, keyword) in FIELDS {
        let mut parts = message.split(option);
        let start = parts.next().unwrap_or_default().to_owned();
        message = parts.fold(start, |text, rest| text + keyword + &with_quoted_name(rest));
    }
    OTHERS.iter().fold(message, |text, (option, keyword)| text.replace(option, keyword))
}

/// What follows an option in a message, with the name that the option is given as a Python string.
fn with_quoted_name(rest: &str) -> String {
    match rest.strip_prefix(' ') {
        Some(named) if named.starts_with('"') => named.into(),
        Some(named)
            if !named.starts_with("or ")
                && !named.starts_with("and ")
                && !named.starts_with("to ") =>
        {
            let (name, after) = named.split_at(named.find([' ', ',']).unwrap_or(named.len()));
            format!("'{name}'{after}")
        }
        _ => rest.into(),
    }
}

fn as_text((hand, target): (Hand, Option<Number>)) -> Excluded {
    (hand.to_string(), target.map(|target| target.to_string()))
}

/// A text, or of chat messages the last one from the assistant. All else, such as the `None` of a
/// generation that failed, holds no answer.
fn reply_in(reply: &Object) -> PyResult<Reply> {
    Ok(match reply.cast::<PyString>() {
        Ok(text) => Reply::of_text(text.to_string_lossy()),
        Err(_) if reply.is_none() => Reply::default(),
        Err(_) => reading::reply_in(json::of(reply)?).unwrap_or_default(),
    })
}

#[pyfunction]
pub fn reply_text(reply: Object) -> PyResult<String> {
    reply_in(&reply).map(|reply| reply.text)
}

/// What is left of a dotted path after the name of a field, or `None` if it does not start there.
#[pyfunction]
pub fn rest_of_path(path: &str, field: &str) -> Option<String> {
    rows::rest_of_path(path, field).map(String::from)
}

/// Whether the name of a field suggests a hand or a target.
#[pyfunction]
pub fn may_be_read(name: String) -> bool {
    rows::may_be_read(&name)
}
