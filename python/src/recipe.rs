//! What a game is started from.

use std::path::PathBuf;

use pyo3::prelude::*;
use serde_json::Value;
use wyrmind::Engine;

use crate::errors::raise;
use crate::values::{from_python, pairs};

/// Names and values, as `--set` takes them.
#[derive(Clone, Default)]
pub struct Params(Vec<(String, String)>);

impl Params {
    pub fn read(params: Option<&Bound<'_, PyAny>>) -> PyResult<Params> {
        let mut all = vec![];
        for (name, value) in params.map(pairs).transpose()?.unwrap_or_default() {
            let text = match from_python(&value)? {
                Value::String(text) => text,
                other => other.to_string(),
            };
            all.push((name, text));
        }
        Ok(Params(all))
    }

    pub fn borrowed(&self) -> Vec<(&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect()
    }
}

#[derive(Clone)]
pub struct Recipe {
    engine: Engine,
    game: String,
    params: Params,
}

impl Recipe {
    pub fn read(
        py: Python<'_>,
        game: String,
        packs: Option<&Bound<'_, PyAny>>,
        params: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Recipe> {
        Ok(Recipe { engine: engine(py, packs)?, game, params: Params::read(params)? })
    }

    pub fn start(&self, seed: u64) -> Result<wyrmind::Game, wyrmind::Error> {
        self.engine.start(&self.game, seed, &self.params.borrowed())
    }
}

/// `packs` is one path or several.
pub fn engine(py: Python<'_>, packs: Option<&Bound<'_, PyAny>>) -> PyResult<Engine> {
    let mut paths: Vec<PathBuf> = vec![];
    if let Some(packs) = packs {
        match packs.extract::<PathBuf>() {
            Ok(path) => paths.push(path),
            Err(_) => {
                for path in packs.try_iter()? {
                    paths.push(path?.extract::<PathBuf>()?);
                }
            }
        }
    }
    paths.into_iter().try_fold(Engine::default(), |engine, path| {
        // A reload must find it after the program has changed its folder.
        let is_on_disk =
            path.is_file() || ["pack.yaml", "pack.yml"].iter().any(|name| path.join(name).exists());
        let path = if is_on_disk { std::path::absolute(path)? } else { path };
        raise(py, engine.with_pack(path))
    })
}
