//! A row of Python objects as JSON, which is what the command's reader takes.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyList, PyMapping, PyString, PyType};

use crate::convert::Object;

/// No field that is read lies deeper, and an object may hold itself.
const DEEPEST: usize = 12;

/// Of a row, which is anything with `items`, such as a pandas `Series`.
pub fn of_row(row: &Object) -> PyResult<String> {
    let mut out = String::new();
    write_fields(row, DEEPEST, &mut out).map(|()| out)
}

pub fn of(object: &Object) -> PyResult<String> {
    let mut out = String::new();
    write(object, DEEPEST, &mut out).map(|()| out)
}

/// A date, or a number that JSON lacks such as a `Fraction`, is a text. Whatever else it lacks is null.
fn write(object: &Object, depth: usize, out: &mut String) -> PyResult<()> {
    static NUMBER: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    if object.is_none() || depth == 0 || object.is_instance_of::<PyBytes>() {
        out.push_str("null");
    } else if object.is_instance_of::<PyString>() {
        write_text(object, out)?;
    } else if let Ok(flag) = object.cast::<PyBool>() {
        out.push_str(if flag.is_true() { "true" } else { "false" });
    } else if let Ok(float) = object.cast::<PyFloat>() {
        // pandas has NaN for a missing value, which becomes null.
        out.push_str(&serde_json::Value::from(float.value()).to_string());
    } else if object.is_instance_of::<PyList>() {
        write_items(object, depth, out)?;
    } else if object.is_instance_of::<PyDict>() {
        write_fields(object, depth, out)?;
    } else if let Ok(integer) = object.extract::<i64>() {
        out.push_str(&integer.to_string());
    } else if object.cast::<PyMapping>().is_ok() {
        write_fields(object, depth, out)?;
    } else if object.try_iter().is_ok() {
        write_items(object, depth, out)?;
    } else if object.is_instance(NUMBER.import(object.py(), "numbers", "Number")?)?
        || object.hasattr("isoformat")?
    {
        write_text(object, out)?;
    } else if let Ok(flag) = object.extract::<bool>() {
        out.push_str(if flag { "true" } else { "false" });
    } else {
        out.push_str("null");
    }
    Ok(())
}

fn write_text(object: &Object, out: &mut String) -> PyResult<()> {
    out.push_str(&serde_json::Value::from(object.str()?.to_string_lossy()).to_string());
    Ok(())
}

fn write_items(items: &Object, depth: usize, out: &mut String) -> PyResult<()> {
    out.push('[');
    for (place, item) in items.try_iter()?.enumerate() {
        out.extend((place > 0).then_some(','));
        write(&item?, depth - 1, out)?;
    }
    out.push(']');
    Ok(())
}

fn write_fields(fields: &Object, depth: usize, out: &mut String) -> PyResult<()> {
    out.push('{');
    for (place, field) in fields.call_method0("items")?.try_iter()?.enumerate() {
        let (name, value): (Object, Object) = field?.extract()?;
        out.extend((place > 0).then_some(','));
        write_text(&name, out)?;
        out.push(':');
        write(&value, depth - 1, out)?;
    }
    out.push('}');
    Ok(())
}
