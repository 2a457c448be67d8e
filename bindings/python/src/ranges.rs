//! Lazy values, their ways, and gaps.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use make24::{Error, LazyValues, LazyValuesIter, Number, Rules, Selection};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::checkpoint::wanted_gaps;
use crate::convert::{self, Object, error};
use crate::lists::CollectorPause;
use crate::options::{Options, interruptible, is_quick};

#[pyclass(module = "make24._native", frozen)]
pub struct Values {
    values: LazyValues,
    rules: Rules,
    asker: Asker,
}

#[derive(Clone)]
struct Asker {
    cancel: Arc<AtomicBool>,
    is_quick: bool,
}

impl Asker {
    /// Ctrl-C stops one question, and not those that come after it.
    fn ask<T: Send>(
        &self,
        py: Python,
        question: impl FnOnce() -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        if self.is_quick {
            return question().map_err(error);
        }
        self.cancel.store(false, Ordering::Relaxed);
        interruptible(py, &self.cancel, question)
    }
}

fn selection(
    integers: bool,
    min: Option<Object>,
    max: Option<Object>,
    rules: Rules,
) -> PyResult<Selection> {
    let bound = |end: Option<Object>| end.map(|end| convert::number(&end, rules)).transpose();
    let selection = if integers { Selection::all().integers() } else { Selection::all() };
    let selection = bound(min)?.into_iter().fold(selection, Selection::min);
    Ok(bound(max)?.into_iter().fold(selection, Selection::max))
}

#[pymethods]
impl Values {
    #[new]
    fn new(
        cards: Object,
        integers: bool,
        min: Option<Object>,
        max: Option<Object>,
        options: Bound<PyDict>,
    ) -> PyResult<Values> {
        let options = Options::of(&options)?;
        let cancel = Arc::<AtomicBool>::default();
        let rules = options.rules;
        let hand = convert::hand(&cards, options.rules)?;
        let selection = selection(integers, min, max, rules)?;
        let solver = options.solver().cancel_on(cancel.clone());
        let asker = Asker { cancel, is_quick: is_quick(hand.cards().len(), rules) };
        let values = asker.ask(cards.py(), move || solver.values(&hand, rules, &selection))?;
        Ok(Values { values, rules, asker })
    }

    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        convert::fractions(py, self.values.hand().cards().to_vec())
    }

    fn count(&self, py: Python) -> PyResult<usize> {
        self.asker.ask(py, || self.values.count())
    }

    fn contains(&self, value: Object) -> PyResult<bool> {
        let py = value.py();
        let value = convert::number(&value, self.rules)?;
        self.asker.ask(py, || self.values.contains(value))
    }

    fn expression<'py>(&self, value: Object<'py>, simplest: bool) -> PyResult<Option<Object<'py>>> {
        let py = value.py();
        let value = convert::number(&value, self.rules)?;
        let find = if simplest { LazyValues::simplest } else { LazyValues::expression };
        crate::found(py, self.asker.ask(py, || find(&self.values, value))?)
    }

    fn subset(&self, cards: Object) -> PyResult<Values> {
        let hand = convert::hand(&cards, self.rules)?;
        let values = self.asker.ask(cards.py(), || self.values.subset(hand))?;
        Ok(Values { values, rules: self.rules, asker: self.asker.clone() })
    }

    fn reader(&self) -> ValueReader {
        ValueReader { rest: self.values.iter(), asker: self.asker.clone() }
    }
}

#[pyclass(module = "make24._native")]
pub struct ValueReader {
    rest: LazyValuesIter,
    asker: Asker,
}

impl ValueReader {
    fn take<T: Send>(
        &mut self,
        py: Python,
        most: usize,
        convert: impl Fn(Number) -> Result<T, Error> + Send,
    ) -> PyResult<Vec<T>> {
        let rest = &mut self.rest;
        self.asker.ask(py, move || rest.take(most).map(|value| convert(value?)).collect())
    }
}

#[pymethods]
impl ValueReader {
    fn skip(&mut self, py: Python, count: usize) -> PyResult<()> {
        self.take(py, count, |_| Ok(())).map(drop)
    }

    fn fractions<'py>(&mut self, py: Python<'py>, most: usize) -> PyResult<Vec<Object<'py>>> {
        let values = self.take(py, most, Ok)?;
        let _pause = CollectorPause::for_objects(py, values.len())?;
        convert::fractions(py, values)
    }

    /// The bytes of an array of `int64` or of `float64`.
    fn array(&mut self, py: Python, most: usize, integers: bool) -> PyResult<Vec<u8>> {
        let bytes = |value: Number| match integers {
            true => i64::try_from(value).map(i64::to_ne_bytes),
            false => Ok(value.to_f64().to_ne_bytes()),
        };
        Ok(self.take(py, most, bytes)?.into_flattened())
    }

    /// The bytes of two arrays of `int64`: the numerators and the denominators.
    fn arrays(&mut self, py: Python, most: usize) -> PyResult<(Vec<u8>, Vec<u8>)> {
        let words = |value: Number| {
            let words = value.numerator().to_i64().zip(value.denominator().to_i64());
            words.ok_or_else(|| Error::Input(format!("the value {value} does not fit int64")))
        };
        let (numerators, denominators): (Vec<_>, Vec<_>) = self
            .take(py, most, words)?
            .into_iter()
            .map(|(p, q)| (p.to_ne_bytes(), q.to_ne_bytes()))
            .unzip();
        Ok((numerators.into_flattened(), denominators.into_flattened()))
    }
}

#[pyfunction]
pub fn ways<'py>(
    cards: Object<'py>,
    integers: bool,
    min: Option<Object>,
    max: Option<Object>,
    options: Bound<PyDict>,
) -> PyResult<Bound<'py, PyDict>> {
    /// A `Fraction`, three integers, and their place in the dictionary.
    const BYTES_PER_ENTRY: usize = 256;
    let py = cards.py();
    let options = Options::of(&options)?;
    let hand = convert::hand(&cards, options.rules)?;
    let selection = selection(integers, min, max, options.rules)?;
    let lists = options.lists("narrow it with integers, min or max");
    let size = hand.cards().len();
    let ways =
        options.ask_about(py, size, |solver| solver.ways(&hand, options.rules, &selection))?;
    lists.make_room(ways.len(), BYTES_PER_ENTRY)?;
    let _pause = CollectorPause::for_objects(py, ways.len())?;
    let dictionary = PyDict::new(py);
    lists.collect(ways.iter().map(|(value, count)| {
        py.check_signals()?;
        dictionary.set_item(convert::fraction(py, value)?, convert::integer(py, count)?)
    }))?;
    Ok(dictionary)
}

#[pyfunction]
pub fn gaps(
    cards: Object,
    min: Object,
    max: Option<Object>,
    limit: Option<usize>,
    options: Bound<PyDict>,
) -> PyResult<Vec<i64>> {
    /// A Python integer, and its place in two lists.
    const BYTES_PER_GAP: usize = 48;
    const GAPS_PER_CHECK: usize = 1 << 15;
    let options = Options::of(&options)?;
    let rules = options.rules;
    let hand = convert::hand(&cards, options.rules)?;
    let (range, limit) = wanted_gaps((&min, max.as_ref(), limit), &options)?;
    let lists = options.lists("give a limit, or a smaller range");
    let mut found = Vec::new();
    let (stop, unsettled) = options.run(cards.py(), |solver| {
        let mut gaps = solver.gaps(&hand, rules, range)?.at_most(limit.unwrap_or(usize::MAX));
        let done = lists.collect(gaps.by_ref().map(|gap| {
            found.push(gap.map_err(error)?);
            match found.len() {
                count if count.is_multiple_of(GAPS_PER_CHECK) => {
                    lists.make_room(count, BYTES_PER_GAP)
                }
                _ => Ok(()),
            }
        }));
        Ok((done.err(), gaps.unsettled()))
    })?;
    let Some(stop) = stop else { return Ok(found) };
    stop.value(cards.py()).setattr("gaps", found)?;
    stop.value(cards.py()).setattr("unsettled", unsettled)?;
    Err(stop)
}
