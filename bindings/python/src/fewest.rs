//! The fewest cards for some targets.

use make24::{Error, Fewest, Solver};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{self, Object};
use crate::lists::CollectorPause;
use crate::options::Options;

/// The fields of a `make24.Fewest`.
type RawFewest<'py> = (Object<'py>, Option<Object<'py>>, Option<usize>, usize, Option<String>);

fn raw(py: Python<'_>, answer: Fewest, counts_only: bool) -> PyResult<RawFewest<'_>> {
    let count = answer.count();
    let limit = answer.stopped_by.map(|limit| Error::from(limit).kind().to_string());
    let expression = crate::found(py, answer.expression.filter(|_| !counts_only))?;
    Ok((convert::fraction(py, &answer.target)?, expression, count, answer.at_least, limit))
}

#[pyfunction]
pub fn fewest<'py>(
    cards: Object<'py>,
    targets: Object,
    counts_only: bool,
    options: Bound<PyDict>,
) -> PyResult<Vec<RawFewest<'py>>> {
    let py = cards.py();
    let options = Options::of(&options)?;
    let hand = convert::hand(&cards, options.rules)?;
    let targets = targets.try_iter()?.take(Fewest::MAX_TARGETS + 1);
    let targets = targets.map(|target| convert::number(&target?, options.rules));
    let targets = targets.collect::<PyResult<Vec<_>>>()?;
    let answers = options.run(py, |solver| solver.fewest(&hand, options.rules, targets))?;
    answers.into_iter().map(|answer| raw(py, answer, counts_only)).collect()
}

#[pyfunction]
pub fn fewest_in<'py>(
    cards: Object<'py>,
    ends: (i64, i64),
    counts_only: bool,
    options: Bound<PyDict>,
) -> PyResult<Vec<RawFewest<'py>>> {
    /// The answer, its target and any expression of some ten cards.
    const BYTES_PER_TARGET: usize = 400;
    let py = cards.py();
    let options = Options::of(&options)?;
    let hand = convert::hand(&cards, options.rules)?;
    let ask = if counts_only { Solver::fewest_counts } else { Solver::fewest_in };
    let table = options.run(py, |solver| ask(solver, &hand, options.rules, ends.0..=ends.1))?;
    let answers = table.iter();
    options.lists("give a smaller range").make_room(answers.len(), BYTES_PER_TARGET)?;
    let _pause = CollectorPause::for_objects(py, answers.len())?;
    answers.map(|answer| py.check_signals().and_then(|()| raw(py, answer, counts_only))).collect()
}
