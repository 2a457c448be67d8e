//! Grading. The verdict is a native class, because `check` is called millions of times.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use make24::{Error, Grade, Grader, Number, Puzzle, Solver};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyType};

use crate::convert::{self, Object};
use crate::options::Options;

/// The result of `check`. It is true if the answer is correct.
#[pyclass(frozen, module = "make24")]
pub struct Verdict {
    /// "correct", "wrong_value", "wrong_cards", "illegal_step", "division_by_zero", "unreadable",
    /// or for a claim of no solution, "wrong_claim" or "unknown".
    #[pyo3(get)]
    verdict: String,
    /// The reason, in a player's words.
    #[pyo3(get)]
    message: String,
    value: Option<Value>,
    /// For an answer given as steps, the first wrong one, counted from 1.
    #[pyo3(get)]
    wrong_step: Option<usize>,
}

/// A `Fraction` is slow to make, so it waits until it is asked for.
enum Value {
    Pending(Number),
    Unpickled(Py<PyAny>),
}

impl From<Grade> for Verdict {
    fn from(grade: Grade) -> Verdict {
        let verdict = grade.verdict().to_string();
        let message = grade.to_string();
        Verdict {
            verdict,
            message,
            value: grade.value().cloned().map(Value::Pending),
            wrong_step: grade.wrong_step(),
        }
    }
}

type Parts<'a, 'py> = (&'a str, &'a str, Option<Object<'py>>, Option<usize>);

#[pymethods]
impl Verdict {
    #[new]
    fn new(
        verdict: String,
        message: String,
        value: Option<Py<PyAny>>,
        wrong_step: Option<usize>,
    ) -> Self {
        Verdict { verdict, message, value: value.map(Value::Unpickled), wrong_step }
    }

    /// Whether the answer is correct.
    #[getter]
    fn correct(&self) -> bool {
        self.verdict == "correct"
    }

    /// The answer's exact value, or None if it has none.
    #[getter]
    fn value<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        match &self.value {
            Some(Value::Pending(number)) => convert::fraction(py, number).map(Some),
            Some(Value::Unpickled(fraction)) => Ok(Some(fraction.bind(py).clone())),
            None => Ok(None),
        }
    }

    fn __bool__(&self) -> bool {
        self.correct()
    }

    fn __eq__(&self, py: Python, other: &Self) -> PyResult<bool> {
        self.__reduce__(py)?.into_pyobject(py)?.eq(other.__reduce__(py)?)
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        PyString::new(py, &self.message).hash()
    }

    fn __repr__(&self) -> String {
        format!("<Verdict {}: {}>", self.verdict, self.message)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Parts<'_, 'py>)> {
        Ok((
            py.get_type::<Verdict>(),
            (&self.verdict, &self.message, self.value(py)?, self.wrong_step),
        ))
    }
}

/// What is no text, such as the `None` of a failed generation, holds no answer.
fn text<'a>(answer: &'a Object) -> Cow<'a, str> {
    answer.cast::<PyString>().map_or("".into(), |text| text.to_string_lossy())
}

/// Whether negation is allowed, the grader is strict, and the prompt opened the thinking.
pub type Style = (bool, bool, bool);

fn grader((allow_negation, strict, starts_thinking): Style) -> Grader {
    Grader::new().allow_negation(allow_negation).strict(strict).starts_thinking(starts_thinking)
}

/// No answer makes `check` raise, so a claim that a limit leaves open gets a verdict too.
impl From<Result<Grade, Error>> for Verdict {
    fn from(grade: Result<Grade, Error>) -> Verdict {
        let unknown = |cause: Error| {
            let message = format!("says that there is no solution, and {cause}");
            Verdict::new(make24::Verdict::Unknown.to_string(), message, None, None)
        };
        grade.map_or_else(unknown, Verdict::from)
    }
}

/// The grade of one reply, or the limit that left its claim open.
pub fn grade(
    py: Python,
    grader: Grader,
    puzzle: &Puzzle,
    reply: &str,
    options: &Options,
) -> PyResult<Result<Grade, Error>> {
    const LONG_REPLY: usize = 20_000;
    /// Only a claim of no solution needs a search, and so a thread that Ctrl-C can stop.
    static NO_SEARCH: LazyLock<Solver> =
        LazyLock::new(|| Solver::new().cancel_on(Arc::new(true.into())));
    let at_once = || grader.check_with(&NO_SEARCH, puzzle, reply);
    match if reply.len() < LONG_REPLY { at_once() } else { py.detach(at_once) } {
        Ok(grade) => Ok(Ok(grade)),
        Err(_) => options.ask(py, puzzle, |solver, _| Ok(grader.check_with(solver, puzzle, reply))),
    }
}

#[pyfunction]
pub fn check(
    answer: Object,
    cards: Object,
    target: Object,
    style: Style,
    options: Bound<PyDict>,
) -> PyResult<Verdict> {
    let options = Options::of(&options)?;
    let puzzle = options.puzzle(&cards, &target)?;
    grade(answer.py(), grader(style), &puzzle, &text(&answer), &options).map(Verdict::from)
}

#[pyfunction]
pub fn check_many(
    rows: Vec<(Object, Object, Object)>,
    style: Style,
    options: Bound<PyDict>,
) -> PyResult<Vec<Verdict>> {
    let py = options.py();
    let options = Options::of(&options)?;
    let rows = rows.iter().map(|(answer, cards, target)| {
        py.check_signals()?;
        Ok((text(answer), options.puzzle(cards, target)?))
    });
    let rows = rows.collect::<PyResult<Vec<_>>>()?;
    let grade = |solver: &Solver, (reply, puzzle): &(Cow<str>, Puzzle)| {
        Ok(grader(style).check_with(solver, puzzle, reply).into())
    };
    options.run(py, |solver| solver.each(&rows, grade).into_iter().collect())
}

#[pyfunction]
pub fn label(
    answer: Object,
    cards: Object,
    target: Object,
    style: Style,
    options: Bound<PyDict>,
) -> PyResult<Vec<(String, String)>> {
    let options = Options::of(&options)?;
    let reply = text(&answer);
    let steps = options.ask(answer.py(), &options.puzzle(&cards, &target)?, |solver, puzzle| {
        grader(style).label(solver, puzzle, &reply)
    })?;
    Ok(steps.into_iter().map(|labelled| (labelled.step, labelled.label.to_string())).collect())
}

#[pyfunction]
pub fn which_solution<'py>(
    answer: Object<'py>,
    cards: Object,
    target: Object,
    style: Style,
    options: Bound<PyDict>,
) -> PyResult<Option<Object<'py>>> {
    let py = answer.py();
    let options = Options::of(&options)?;
    let reply = text(&answer);
    let puzzle = options.puzzle(&cards, &target)?;
    crate::found(
        py,
        options
            .ask(py, &puzzle, |solver, puzzle| grader(style).solution(solver, puzzle, &reply))?,
    )
}

#[pyfunction]
pub fn spoken(reply: Bound<PyString>) -> String {
    Grader::new().spoken(&reply.to_string_lossy()).into()
}
