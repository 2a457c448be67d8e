//! A long question with its finished parts.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use make24::Task;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{self, Object, error};
use crate::options::{Options, parsed};

#[pyclass(module = "make24._native", frozen)]
pub struct Checkpoint(pub make24::Checkpoint);

/// The arguments of `solve`, `gaps` or `census`, which their number tells apart.
#[derive(FromPyObject)]
pub enum Question<'py> {
    Solve(Object<'py>, Object<'py>),
    Gaps(Object<'py>, Object<'py>, Option<Object<'py>>, Option<usize>),
    Census(Object<'py>, usize, (i64, i64)),
}

/// The integers that `gaps` settles, and how many gaps it gives at most.
pub fn wanted_gaps(
    (min, max, limit): (&Object, Option<&Object>, Option<usize>),
    options: &Options,
) -> PyResult<(RangeInclusive<i64>, Option<usize>)> {
    let integer = |end: &Object| i64::try_from(convert::number(end, options.rules)?).map_err(error);
    Ok((integer(min)?..=max.map_or(Ok(i64::MAX), integer)?, limit.or(max.is_none().then_some(1))))
}

impl Question<'_> {
    fn task(self, options: &Options) -> PyResult<Task> {
        let rules = options.rules;
        Ok(match self {
            Question::Solve(cards, target) => Task::Solve(options.puzzle(&cards, &target)?),
            Question::Gaps(cards, min, max, limit) => {
                let (range, limit) = wanted_gaps((&min, max.as_ref(), limit), options)?;
                Task::Gaps { hand: convert::hand(&cards, rules)?, rules, range, limit }
            }
            Question::Census(deck, size, (low, high)) => {
                Task::Census { deck: parsed(&deck)?, size, targets: low..=high, rules }
            }
        })
    }
}

/// The seconds, the bytes, and both in words.
#[pyfunction]
pub fn estimate(question: Question, options: Bound<PyDict>) -> PyResult<(f64, usize, String)> {
    let options = Options::of(&options)?;
    let cost = options.solver().estimate_task(&question.task(&options)?).map_err(error)?;
    Ok((cost.time().as_secs_f64(), cost.memory(), cost.to_string()))
}

/// A write that failed.
fn disk_error(cause: std::io::Error) -> PyErr {
    convert::LimitError::new_err((cause.to_string(), make24::ErrorKind::Disk.to_string()))
}

#[pymethods]
impl Checkpoint {
    #[new]
    fn new(question: Question, folder: Option<PathBuf>, options: Bound<PyDict>) -> PyResult<Self> {
        let task = question.task(&Options::of(&options)?)?;
        Ok(Checkpoint(match folder {
            Some(folder) => make24::Checkpoint::open(folder, task).map_err(error)?,
            None => make24::Checkpoint::new(task),
        }))
    }

    fn ignored(&self) -> Vec<String> {
        self.0.ignored()
    }

    fn parts(&self) -> usize {
        self.0.parts()
    }

    fn to_text(&self) -> String {
        self.0.to_text()
    }

    fn add_text(&self, text: &str) -> PyResult<()> {
        self.0.add_text(text).map_err(error)
    }

    fn save(&self) -> PyResult<()> {
        self.0.save().map_err(disk_error)
    }

    fn run_shard(&self, index: u64, count: u64, options: Bound<PyDict>) -> PyResult<()> {
        Options::of(&options)?.run(options.py(), |solver| solver.run_shard(&self.0, index, count))
    }
}
