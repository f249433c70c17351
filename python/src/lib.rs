//! The module `wyrmind._core`. It only converts between Python's values and those of the `wyrmind` library.

mod action;
mod confined;
mod env;
mod errors;
mod game;
mod observations;
mod options;
mod recipe;
mod values;
mod vector;

use pyo3::prelude::*;

/// The full ids of the games in the bundled packs, and in any others that are given.
#[pyfunction]
#[pyo3(signature = (packs = None))]
fn games(py: Python<'_>, packs: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<String>> {
    errors::raise(py, recipe::engine(py, packs)?.games())
}

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("Error", py.get_type::<errors::Error>())?;
    module.add("ScriptError", py.get_type::<errors::ScriptError>())?;
    module.add_class::<action::Action>()?;
    module.add_class::<game::Game>()?;
    module.add_class::<env::Env>()?;
    module.add_class::<vector::Vector>()?;
    module.add_function(wrap_pyfunction!(games, module)?)
}
