//! Plain data, to and from Python.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use serde_json::{Map, Number, Value};
use wyrmind::Sighting;

/// A list that holds itself would go on for ever.
const MAX_DEPTH: usize = 32;

pub fn to_python<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(truth) => truth.into_bound_py_any(py),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.into_bound_py_any(py),
            None => number.as_f64().into_bound_py_any(py),
        },
        Value::String(text) => text.into_bound_py_any(py),
        Value::Array(items) => {
            items.iter().map(|item| to_python(py, item)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Value::Object(entries) => {
            let dict = PyDict::new(py);
            entries.iter().try_for_each(|(key, value)| dict.set_item(key, to_python(py, value)?))?;
            Ok(dict.into_any())
        }
    }
}

/// A mapping that refuses writes, since they would not reach the game.
pub fn read_only(py: Python<'_>, entries: Map<String, Value>) -> PyResult<Bound<'_, PyAny>> {
    py.import("types")?.getattr("MappingProxyType")?.call1((to_python(py, &Value::Object(entries))?,))
}

pub fn from_python(value: &Bound<'_, PyAny>) -> PyResult<Value> {
    read(value, 0)
}

fn read(value: &Bound<'_, PyAny>, depth: usize) -> PyResult<Value> {
    Ok(if depth > MAX_DEPTH {
        return Err(PyValueError::new_err(format!("a value can be nested at most {MAX_DEPTH} deep")));
    } else if value.is_none() {
        Value::Null
    } else if value.is_instance_of::<PyBool>() {
        Value::Bool(value.extract()?)
    } else if value.is_instance_of::<PyInt>() {
        Value::from(value.extract::<i64>()?)
    } else if value.is_instance_of::<PyFloat>() {
        let number = Number::from_f64(value.extract()?);
        Value::Number(number.ok_or_else(|| PyValueError::new_err(format!("{value} is not a finite number")))?)
    } else if value.is_instance_of::<PyString>() {
        Value::String(value.extract()?)
    } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        Value::Array(value.try_iter()?.map(|item| read(&item?, depth + 1)).collect::<PyResult<_>>()?)
    } else if value.is_instance_of::<PyDict>() {
        let mut entries = Map::new();
        for (key, value) in pairs(value)? {
            entries.insert(key, read(&value, depth + 1)?);
        }
        Value::Object(entries)
    } else if value.hasattr("tolist")? {
        // NumPy's arrays and numbers.
        read(&value.call_method0("tolist")?, depth + 1)?
    } else {
        return Err(PyTypeError::new_err(format!("{value:?} is not a number, a string, a list or a dict")));
    })
}

/// The entries of any mapping whose keys are strings.
pub fn pairs<'py>(mapping: &Bound<'py, PyAny>) -> PyResult<Vec<(String, Bound<'py, PyAny>)>> {
    if !mapping.hasattr("items")? {
        return Err(PyTypeError::new_err(format!("expected a dict, not {mapping:?}")));
    }
    let mut pairs = vec![];
    for item in mapping.call_method0("items")?.try_iter()? {
        let item = item?;
        pairs.push((item.get_item(0)?.extract::<String>()?, item.get_item(1)?));
    }
    Ok(pairs)
}

/// A thing as one flat row of a table. A stat that has a column's name gets `stat_` before its own.
pub fn row<'py>(py: Python<'py>, thing: &Sighting, turn: u32) -> PyResult<Bound<'py, PyDict>> {
    let row = PyDict::new(py);
    macro_rules! columns {
        ($($name:literal: $value:expr),*) => { $(row.set_item(pyo3::intern!(py, $name), $value)?;)* };
    }
    columns! {
        "turn": turn, "id": thing.id, "kind": thing.kind, "name": &thing.name, "is_item": thing.is_item,
        "x": thing.pos.0, "y": thing.pos.1, "facing_x": thing.facing.0, "facing_y": thing.facing.1,
        "team": thing.team.as_deref(), "holder": thing.holder, "refusal": thing.refusal.as_deref()
    }
    for (name, value) in &thing.stats {
        let column = if row.contains(name)? { format!("stat_{name}") } else { name.clone() };
        row.set_item(column, to_python(py, value)?)?;
    }
    Ok(row)
}

pub fn rows<'py>(py: Python<'py>, things: &[Sighting], turn: u32) -> PyResult<Vec<Bound<'py, PyDict>>> {
    things.iter().map(|thing| row(py, thing, turn)).collect()
}
