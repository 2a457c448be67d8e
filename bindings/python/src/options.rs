//! The keyword options, and calls that release the interpreter lock and answer Ctrl-C.

use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use make24::{Error, Puzzle, Rules, Solver};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::checkpoint::Checkpoint;
use crate::convert::{self, Object, error};
use crate::lists::Lists;

/// Each call has a solver, and so threads, of its own. That keeps a forked process working.
#[derive(Clone, Default)]
pub struct Options {
    pub rules: Rules,
    threads: usize,
    time_limit: Option<Duration>,
    memory_limit: Option<usize>,
    /// These two are set by `_long.py`.
    checkpoint: Option<make24::Checkpoint>,
    report: Option<Arc<Py<PyAny>>>,
}

/// The keywords that override one rule each, and the other keywords.
const RULES: [&str; 11] = [
    "use",
    "steps",
    "ops",
    "max_step",
    "in_order",
    "join",
    "faces",
    "unary",
    "decimals",
    "max_digits",
    "zero_power",
];
const OTHERS: [&str; 4] = ["rules", "threads", "time_limit", "memory_limit"];

pub fn parsed<T: FromStr<Err = Error>>(text: &Object) -> PyResult<T> {
    text.extract::<String>()?.parse().map_err(error)
}

fn positive(name: &str, value: &Object) -> PyResult<f64> {
    let amount = Some(value.extract::<f64>()?).filter(|&amount| amount > 0.0);
    amount.ok_or_else(|| PyValueError::new_err(format!("{name} must be positive, not {value}")))
}

impl Options {
    pub fn of(keywords: &Bound<PyDict>) -> PyResult<Options> {
        let mut options = Options::default();
        let mut overrides = Vec::new();
        for (name, value) in keywords {
            match name.extract::<String>()?.as_str() {
                name if value.is_none() && (RULES.contains(&name) || OTHERS.contains(&name)) => {}
                "rules" => options.rules = parsed(&value)?,
                name @ "unary" if !value.is_instance_of::<PyString>() => {
                    let steps = value.try_iter()?.map(|step| step?.extract::<String>());
                    let list = steps.collect::<PyResult<Vec<_>>>()?.join(",");
                    overrides
                        .push((name.to_owned(), if list.is_empty() { "none".into() } else { list }))
                }
                name @ ("use" | "steps" | "ops" | "decimals") => {
                    overrides.push((name.to_owned(), value.extract::<String>()?))
                }
                name if RULES.contains(&name) => {
                    overrides.push((name.to_owned(), value.str()?.to_string()))
                }
                name @ "threads" => options.threads = positive(name, &value)?.ceil() as usize,
                name @ "memory_limit" => {
                    options.memory_limit = Some(positive(name, &value)? as usize)
                }
                name @ "time_limit" => {
                    let time = Duration::try_from_secs_f64(positive(name, &value)?);
                    options.time_limit = Some(time.unwrap_or(Duration::MAX));
                }
                "_checkpoint" => {
                    options.checkpoint = Some(value.cast::<Checkpoint>()?.get().0.clone())
                }
                "_report" => options.report = (!value.is_none()).then(|| Arc::new(value.unbind())),
                name => {
                    return Err(PyTypeError::new_err(format!(
                        "unexpected keyword argument '{name}'"
                    )));
                }
            }
        }
        for (name, value) in overrides {
            options.rules = options.rules.with_option(&name, &value).map_err(error)?;
        }
        Ok(options)
    }

    pub fn puzzle(&self, cards: &Object, target: &Object) -> PyResult<Puzzle> {
        let puzzle =
            Puzzle::new(convert::hand(cards, self.rules)?, convert::number(target, self.rules)?);
        Ok(puzzle.map_err(error)?.with_rules(self.rules))
    }

    pub fn solver(&self) -> Solver {
        let solver = Solver::new().threads(self.threads);
        let solver = self.time_limit.into_iter().fold(solver, Solver::time_limit);
        let solver = self.memory_limit.into_iter().fold(solver, Solver::memory_limit);
        let solver = self.checkpoint.iter().fold(solver, Solver::checkpoint);
        self.report.iter().cloned().fold(solver, |solver, report| {
            solver.on_progress(move |progress| {
                Python::attach(|py| drop(report.call1(py, (progress.fraction, progress.target))))
            })
        })
    }

    pub fn lists(&self, advice: &'static str) -> Lists {
        let time = self.solver().max_time();
        Lists::new(time, self.memory_limit, advice)
    }

    /// The same for work on many hands, which has no time limit unless one was given.
    pub fn long_lists(&self, advice: &'static str) -> Lists {
        Lists::new(self.time_limit.unwrap_or(Duration::MAX), self.memory_limit, advice)
    }

    pub fn ask<T: Send>(
        &self,
        py: Python,
        puzzle: &Puzzle,
        question: impl FnOnce(&Solver, &Puzzle) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.ask_about(py, puzzle.hand().cards().len(), |solver| question(solver, puzzle))
    }

    /// Asks about so many cards.
    pub fn ask_about<T: Send>(
        &self,
        py: Python,
        cards: usize,
        question: impl FnOnce(&Solver) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        if is_quick(cards, self.rules) {
            question(&self.solver()).map_err(error)
        } else {
            self.run(py, question)
        }
    }

    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Solver) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let cancel = Arc::<AtomicBool>::default();
        let solver = self.solver().cancel_on(cancel.clone());
        interruptible(py, &cancel, || work(&solver))
    }
}

/// Four cards take less time than handing the work to a thread does, unless they may have glyphs.
pub fn is_quick(cards: usize, rules: Rules) -> bool {
    cards <= 4 && !rules.has_glyphs()
}

/// Python handles signals on its main thread only, so that thread waits and another one works.
pub fn interruptible<T: Send>(
    py: Python,
    cancel: &AtomicBool,
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> PyResult<T> {
    py.detach(|| {
        std::thread::scope(|scope| {
            let (finished, running) = mpsc::channel::<()>();
            let worker = std::thread::Builder::new().spawn_scoped(scope, move || {
                let _until_done = finished;
                work()
            })?;
            while running.recv_timeout(Duration::from_millis(50))
                == Err(mpsc::RecvTimeoutError::Timeout)
            {
                Python::attach(|py| py.check_signals())
                    .inspect_err(|_| cancel.store(true, Ordering::Relaxed))?;
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(error)
        })
    })
}
