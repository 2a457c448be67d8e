//! Numbers, hands and expressions between Python and the engine.

use make24::{Error, ErrorKind, Estimate, Expr, Hand, Limit, Number, Rules, Step, Surd};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyBytes, PyString, PyTuple, PyType};
use pyo3::{IntoPyObjectExt, intern};

pyo3::import_exception!(make24._types, LimitError);

pub type Object<'py> = Bound<'py, PyAny>;

pub fn error(error: Error) -> PyErr {
    let advice = match error.kind() {
        ErrorKind::Input => return PyValueError::new_err(error.to_string()),
        ErrorKind::Time => "; raise it with time_limit=SECONDS",
        ErrorKind::Memory => "; raise it with memory_limit=BYTES",
        _ => "",
    };
    LimitError::new_err((format!("{error}{advice}"), error.kind().to_string()))
}

/// For a search that was not begun, because of what it would cost.
pub fn refusal(cost: Estimate) -> PyErr {
    let advice = format!("it would take {cost}, which time_limit and memory_limit must allow");
    LimitError::new_err((format!("{}; {advice}", Limit::Cards), ErrorKind::Cards.to_string()))
}

/// Anything but a small integer is read as it prints.
pub fn number(object: &Object, rules: Rules) -> PyResult<Number> {
    static NUMBER: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let is_bool = object.is_instance_of::<PyBool>();
    if !is_bool && let Ok(integer) = object.extract::<i64>() {
        return Ok(integer.into());
    }
    let numeric = NUMBER.import(object.py(), "numbers", "Number")?;
    if is_bool || !(object.is_instance_of::<PyString>() || object.is_instance(numeric)?) {
        let kind = object.get_type().name()?;
        return Err(PyTypeError::new_err(format!("expected a number or a string, not {kind}")));
    }
    // Python refuses to print an integer of thousands of digits.
    let too_long = |cause: PyErr| match cause.is_instance_of::<PyValueError>(object.py()) {
        true => PyValueError::new_err(format!(
            "a card or a target has at most {} digits",
            Number::MAX_DIGITS
        )),
        false => cause,
    };
    rules.parse_number(&object.str().map_err(too_long)?.to_string_lossy()).map_err(error)
}

pub fn hand(cards: &Object, rules: Rules) -> PyResult<Hand> {
    if let Ok(text) = cards.cast::<PyString>() {
        return rules.parse_hand(&text.to_string_lossy()).map_err(error);
    } else if cards.is_instance_of::<PyBytes>() {
        return Err(PyTypeError::new_err("expected cards or a string, not bytes"));
    }
    let mut fault = None;
    let numbers = cards.try_iter()?.map_while(|card| {
        card.and_then(|card| number(&card, rules)).map_err(|e| fault = Some(e)).ok()
    });
    let hand = Hand::new(numbers);
    fault.map_or_else(|| hand.map_err(error), Err)
}

/// By way of `Decimal`, because `int` refuses long strings.
pub fn integer<'py>(py: Python<'py>, integer: &Number) -> PyResult<Object<'py>> {
    match integer.to_i64() {
        Some(small) => small.into_bound_py_any(py),
        None => py
            .import("decimal")?
            .call_method1("Decimal", (integer.to_string(),))?
            .call_method0("__int__"),
    }
}

/// A number is in lowest terms already. So this fills the two slots of a `Fraction` as the standard
/// library does for its own results, which is several times as quick as the constructor and its gcd.
pub fn fraction<'py>(py: Python<'py>, number: &Number) -> PyResult<Object<'py>> {
    static FRACTION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    static ALLOCATE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let allocate = ALLOCATE
        .get_or_try_init(py, || py.get_type::<PyAny>().getattr("__new__").map(Bound::unbind))?;
    let fraction = allocate.bind(py).call1((FRACTION.import(py, "fractions", "Fraction")?,))?;
    fraction.setattr(intern!(py, "_numerator"), integer(py, &number.numerator())?)?;
    fraction.setattr(intern!(py, "_denominator"), integer(py, &number.denominator())?)?;
    Ok(fraction)
}

pub fn fractions<'py>(
    py: Python<'py>,
    numbers: impl IntoIterator<Item = Number>,
) -> PyResult<Vec<Object<'py>>> {
    numbers
        .into_iter()
        .map(|number| py.check_signals().and_then(|()| fraction(py, &number)))
        .collect()
}

/// A `Fraction` if it is rational.
pub fn surd<'py>(py: Python<'py>, surd: &Surd) -> PyResult<Object<'py>> {
    match surd.as_number() {
        Some(number) => fraction(py, number),
        None => py.import("make24._types")?.call_method1("Surd", (surd.to_string(), surd.to_f64())),
    }
}

pub fn surds<'py>(py: Python<'py>, surds: &[Surd]) -> PyResult<Vec<Object<'py>>> {
    surds.iter().map(|number| surd(py, number)).collect()
}

/// An operator such as "+", a unary step such as "sqrt", or else "join" or "decimal".
pub fn op_of(step: &Step) -> String {
    match (step.op(), step.unary()) {
        (Some(op), _) => op.to_string(),
        (_, Some(unary)) => unary.to_string(),
        _ => if step.is_join() { "join" } else { "decimal" }.into(),
    }
}

/// A `make24.Step`.
pub fn step<'py>(py: Python<'py>, step: &Step) -> PyResult<Object<'py>> {
    static STEP: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let operands = PyTuple::new(py, surds(py, step.operands())?)?;
    let fields = (op_of(step), operands, surd(py, step.result())?, step.to_string());
    STEP.import(py, "make24._types", "Step")?.call1(fields)
}

/// A `make24.Expression`. It keeps a second text where the usual one would read back as other cards.
pub fn expression<'py>(py: Python<'py>, expression: &Expr) -> PyResult<Object<'py>> {
    static EXPRESSION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    py.check_signals()?;
    let text = expression.to_string();
    let exact = format!("{expression:#}");
    let object = EXPRESSION.import(py, "make24._types", "Expression")?.call1((&text,))?;
    if exact != text {
        object.setattr("_exact", exact)?;
    }
    Ok(object)
}
