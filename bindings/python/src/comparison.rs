//! The three methods side by side.

use make24::{Approach, Comparison};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{self, Object};
use crate::options::{Options, parsed};

/// The fields of a `make24.Run`.
type RawRun<'py> = (String, usize, &'static str, Option<Object<'py>>, Option<usize>, u64, f64);

#[pyfunction]
pub fn compare<'py>(
    cards: Object<'py>,
    target: Option<Object>,
    methods: Vec<Object>,
    growth: bool,
    options: Bound<PyDict>,
) -> PyResult<Vec<RawRun<'py>>> {
    let py = cards.py();
    let options = Options::of(&options)?;
    let rules = options.rules;
    let hand = convert::hand(&cards, rules)?;
    let target = target.map(|target| convert::number(&target, rules)).transpose()?;
    let approaches: Vec<Approach> = methods.iter().map(parsed).collect::<PyResult<_>>()?;
    let comparisons: Vec<Comparison> = options.run(py, |solver| match growth {
        true => solver.growth(&hand, rules, target.as_ref(), &approaches).collect(),
        false => Ok(vec![solver.compare(&hand, rules, target.as_ref(), &approaches)?]),
    })?;

    let mut runs = Vec::new();
    for Comparison { hand, reports, .. } in &comparisons {
        for (approach, report) in reports {
            runs.push((
                approach.to_string(),
                hand.cards().len(),
                report.status(),
                crate::found(py, report.solution().cloned())?,
                report.count(),
                report.work,
                report.time.as_secs_f64(),
            ));
        }
    }
    Ok(runs)
}
