//! Python's lists of results, which take time and memory as a search does.

use std::time::{Duration, Instant};

use make24::{Error, Limit, Solver};
use pyo3::prelude::*;

use crate::convert::LimitError;

const ITEMS_PER_CHECK: usize = 1 << 12;

/// The limits of one call, from its start.
pub struct Lists {
    start: Instant,
    time: Duration,
    memory: Option<usize>,
    /// What to do in place of asking for such a list.
    advice: &'static str,
}

impl Lists {
    pub fn new(time: Duration, memory: Option<usize>, advice: &'static str) -> Lists {
        Lists { start: Instant::now(), time, memory, advice }
    }

    /// Refuses so many items if they cannot fit.
    pub fn make_room(&self, count: usize, bytes_each: usize) -> PyResult<()> {
        // Asking the system for its memory takes longer than a short list does.
        let memory = || self.memory.unwrap_or_else(|| Solver::new().max_memory());
        let is_too_long = count > ITEMS_PER_CHECK && count > memory() / bytes_each;
        if is_too_long { Err(self.refusal(Limit::Memory)) } else { Ok(()) }
    }

    /// Takes the items while there is time.
    pub fn collect<T>(&self, items: impl Iterator<Item = PyResult<T>>) -> PyResult<Vec<T>> {
        let in_time = |(item, count): (PyResult<T>, usize)| {
            let is_late = count.is_multiple_of(ITEMS_PER_CHECK) && self.start.elapsed() > self.time;
            if is_late { Err(self.refusal(Limit::Time)) } else { item }
        };
        items.zip(1..).map(in_time).collect()
    }

    fn refusal(&self, limit: Limit) -> PyErr {
        let kind = Error::from(limit).kind();
        let message = format!("the list is too long for the {kind} limit; {}", self.advice);
        LimitError::new_err((message, kind.to_string()))
    }
}

/// While this lives, Python's collector of cycles rests. New numbers have no cycles, but it would go
/// through all of them again and again, which takes longer than making them.
pub struct CollectorPause<'py>(Option<Bound<'py, PyModule>>);

impl<'py> CollectorPause<'py> {
    pub fn for_objects(py: Python<'py>, count: usize) -> PyResult<Self> {
        if count <= ITEMS_PER_CHECK {
            return Ok(CollectorPause(None));
        }
        let collector = py.import("gc")?;
        let was_running = collector.call_method0("isenabled")?.is_truthy()?;
        collector.call_method0("disable")?;
        Ok(CollectorPause(was_running.then_some(collector)))
    }
}

impl Drop for CollectorPause<'_> {
    fn drop(&mut self) {
        self.0.iter().for_each(|collector| drop(collector.call_method0("enable")));
    }
}
