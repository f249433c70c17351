use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use serde_json::json;
use wyrmind::{Argument, GameAction};

use crate::values::{from_python, to_python};

/// An action with all its arguments, or an answer to the player's question. It prints as words, such as `move east`.
#[pyclass(frozen, eq, module = "wyrmind")]
#[derive(PartialEq)]
pub struct Action(pub GameAction);

#[pymethods]
impl Action {
    /// The action's name, or `answer`.
    #[getter]
    fn name(&self) -> &'static str {
        self.0.name()
    }

    /// Its arguments. A cell or a direction is a tuple `(x, y)`, and a thing is a dict with its `id`.
    #[getter]
    fn args<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let convert = |argument| match argument {
            Argument::Pos(x, y) => (x, y).into_bound_py_any(py),
            Argument::Thing(id) => to_python(py, &json!({ "id": id })),
            Argument::Data(value) => to_python(py, &value),
        };
        self.0.args().into_iter().map(convert).collect()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Action {}>", self.0)
    }
}

pub fn argument(value: &Bound<'_, PyAny>) -> PyResult<Argument> {
    if value.is_instance_of::<PyTuple>()
        && let Ok((x, y)) = value.extract::<(i32, i32)>()
    {
        return Ok(Argument::Pos(x, y));
    }
    if value.is_instance_of::<PyDict>() && value.contains("id")? {
        return Ok(Argument::Thing(value.get_item("id")?.extract()?));
    }
    Ok(Argument::Data(from_python(value)?))
}

/// What is submitted for an actor: an action, or the words of one that is listed.
pub enum Order {
    Action(GameAction),
    Words(String),
}

impl Order {
    pub fn read(value: &Bound<'_, PyAny>) -> PyResult<Order> {
        if let Ok(words) = value.extract::<String>() {
            return Ok(Order::Words(words));
        }
        Ok(Order::Action(value.cast::<Action>()?.get().0.clone()))
    }

    pub fn action(self, game: &wyrmind::Game, actor: u32) -> Result<GameAction, wyrmind::Error> {
        match self {
            Order::Action(action) => Ok(action),
            Order::Words(words) => game.find_action(actor, &words),
        }
    }
}
