//! What `make24.Expression` knows of itself. It holds only a text, which is read again when asked.

use make24::{Expr, Node, Part, Step};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{self, Object, error};

#[pyclass(frozen, module = "make24._native")]
pub struct Parsed(Expr);

#[pymethods]
impl Parsed {
    #[new]
    fn new(text: &str) -> PyResult<Parsed> {
        text.parse().map(Parsed).map_err(error)
    }

    fn value<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        convert::fraction(py, &self.0.value())
    }

    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        self.0.steps().iter().map(|step| convert::step(py, step)).collect()
    }

    fn tree<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        tree(py, self.0.as_part())
    }

    fn latex(&self) -> String {
        self.0.latex()
    }
}

fn tree<'py>(py: Python<'py>, part: Part) -> PyResult<Bound<'py, PyDict>> {
    let node = part.node();
    let fields = PyDict::new(py);
    let set_step = |op: String, parts: &[Part]| {
        fields.set_item("op", op)?;
        fields.set_item(
            "parts",
            parts.iter().map(|&part| tree(py, part)).collect::<PyResult<Vec<_>>>()?,
        )
    };
    fields.set_item("kind", node.kind())?;
    fields.set_item("value", convert::surd(py, &part.value())?)?;
    match node {
        Node::Unary(unary, operand) => set_step(unary.to_string(), &[operand])?,
        Node::Binary(left, op, right) => set_step(op.to_string(), &[left, right])?,
        _ => fields.set_item("cards", convert::fractions(py, part.cards().cloned())?)?,
    }
    if let Node::Decimal { whole, repeating, .. } = node {
        fields.set_item("whole", whole.len())?;
        fields.set_item("repeating", repeating.len())?;
    }
    Ok(fields)
}

#[pyfunction]
pub fn parse_step<'py>(py: Python<'py>, text: &str) -> PyResult<Object<'py>> {
    convert::step(py, &text.parse::<Step>().map_err(error)?)
}
