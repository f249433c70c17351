//! An environment's keyword arguments.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use wyrmind::env::EnvOptions;

use crate::values::pairs;

pub fn read(given: &Bound<'_, PyAny>, is_single: bool) -> PyResult<EnvOptions> {
    let mut options = EnvOptions { is_single, ..EnvOptions::default() };
    for (name, value) in pairs(given)?.into_iter().filter(|(_, value)| !value.is_none()) {
        let is_known = set(&mut options, &name, &value).map_err(|error| {
            PyErr::from_type(error.get_type(given.py()), format!("`{name}`: {}", error.value(given.py())))
        })?;
        if !is_known {
            let own = if is_single { "agent" } else { "agents, births" };
            let shared =
                "actions, observe, radius, slots, stats, fields, reward, outcomes, max_steps or strict";
            return Err(PyTypeError::new_err(format!("unknown option `{name}` (expected {own}, {shared})")));
        }
    }
    Ok(options)
}

fn set(options: &mut EnvOptions, name: &str, value: &Bound<'_, PyAny>) -> PyResult<bool> {
    match (name, options.is_single) {
        ("agent", true) | ("agents", false) => options.agents = words(value)?,
        ("births", false) => options.births = value.extract()?,
        ("actions", _) => options.actions = Some(words(value)?),
        ("observe", _) => options.observe = Some(words(value)?),
        ("radius", _) => options.radius = Some(value.extract()?),
        ("slots", _) => options.slots = value.extract()?,
        ("stats", _) => options.stats = Some(words(value)?),
        ("fields", _) => options.fields = Some(words(value)?),
        ("reward", _) => options.reward = weights(value)?,
        ("outcomes", _) => options.outcomes = weights(value)?,
        ("max_steps", _) => options.max_steps = value.extract()?,
        ("strict", _) => options.is_strict = value.extract()?,
        _ => return Ok(false),
    }
    Ok(true)
}

/// One string, or several.
fn words(value: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    if let Ok(word) = value.extract::<String>() {
        return Ok(vec![word]);
    }
    value.try_iter()?.map(|word| word?.extract::<String>()).collect()
}

/// Numbers by name. A name alone has 1.
fn weights(value: &Bound<'_, PyAny>) -> PyResult<Vec<(String, f64)>> {
    if let Ok(name) = value.extract::<String>() {
        return Ok(vec![(name, 1.0)]);
    }
    pairs(value)?.into_iter().map(|(name, weight)| Ok((name, weight.extract::<f64>()?))).collect()
}
