use std::ffi::CString;

use pyo3::create_exception;
use pyo3::exceptions::{PyException, PyRuntimeWarning};
use pyo3::prelude::*;

create_exception!(wyrmind, Error, PyException, "Something that wyrmind could not do.");
create_exception!(
    wyrmind,
    ScriptError,
    Error,
    "A mistake in one of a pack's files, with its `file` and `line`."
);

pub fn raise<T>(py: Python<'_>, result: Result<T, wyrmind::Error>) -> PyResult<T> {
    let error = match result {
        Ok(value) => return Ok(value),
        Err(error) => error,
    };
    Err(exception(py, &error)?)
}

pub fn exception(py: Python<'_>, error: &wyrmind::Error) -> PyResult<PyErr> {
    let Some(file) = error.file() else { return Ok(Error::new_err(error.to_string())) };
    let exception = ScriptError::new_err(error.to_string());
    exception.value(py).setattr("file", file)?;
    exception.value(py).setattr("line", error.line())?;
    Ok(exception)
}

pub fn warn(py: Python<'_>, warnings: &[wyrmind::Error]) -> PyResult<()> {
    warnings.iter().try_for_each(|warning| {
        // The level above the method of the Python package's own class.
        PyErr::warn(py, py.get_type::<PyRuntimeWarning>().as_any(), &CString::new(warning.to_string())?, 2)
    })
}
