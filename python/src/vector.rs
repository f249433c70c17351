use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use wyrmind::env::{Batch, Observations, VectorEnv};

use crate::env::number;
use crate::errors::{Error, raise, warn};
use crate::observations::{Layout, Observed};
use crate::options;
use crate::recipe::Recipe;

type Column<'py, T> = Bound<'py, PyArray1<T>>;

/// Observations, rewards, terminations, truncations, turns, and the outcomes by each game's place.
type Steps<'py> = (
    Bound<'py, PyDict>,
    Column<'py, f64>,
    Column<'py, bool>,
    Column<'py, bool>,
    Column<'py, u32>,
    Vec<(usize, String)>,
);

/// What `wyrmind.gym.VectorEnv` is made of.
#[pyclass(module = "wyrmind._core")]
pub struct Vector {
    /// Nothing once it is closed. The lock only makes it `Sync`.
    games: Mutex<Option<VectorEnv>>,
    layout: Layout,
    /// Its threads are not in any child of this process.
    process: u32,
}

impl Vector {
    fn open(&mut self) -> PyResult<(&mut VectorEnv, &Layout)> {
        if self.process != std::process::id() {
            return Err(Error::new_err("a vector environment works only in the process that made it"));
        }
        let games = self.games.get_mut().unwrap_or_else(PoisonError::into_inner).as_mut();
        Ok((games.ok_or_else(|| Error::new_err("the vector environment is closed"))?, &self.layout))
    }
}

fn steps<'py>(py: Python<'py>, layout: &Layout, batches: &[Batch]) -> PyResult<Steps<'py>> {
    fn column<'py, T: numpy::Element + Copy>(
        py: Python<'py>,
        batches: &[Batch],
        part: fn(&Batch) -> &Vec<T>,
    ) -> Column<'py, T> {
        batches.iter().flat_map(part).copied().collect::<Vec<T>>().into_pyarray(py)
    }
    batches.iter().try_for_each(|batch| warn(py, &batch.warnings))?;
    let observations: Vec<&Observations> = batches.iter().map(|batch| &batch.observations).collect();
    let outcomes = batches.iter().flat_map(|batch| &batch.outcomes).enumerate();
    Ok((
        layout.dict(py, &Observed::All(&observations, batches.iter().map(|it| it.rewards.len()).sum()))?,
        column(py, batches, |it| &it.rewards),
        column(py, batches, |it| &it.terminated),
        column(py, batches, |it| &it.truncated),
        column(py, batches, |it| &it.turns),
        outcomes.filter_map(|(place, outcome)| Some((place, outcome.clone()?))).collect(),
    ))
}

#[pymethods]
impl Vector {
    #[new]
    fn new(
        py: Python<'_>,
        game: String,
        packs: Option<&Bound<'_, PyAny>>,
        params: Option<&Bound<'_, PyAny>>,
        options: &Bound<'_, PyAny>,
        count: usize,
        threads: Option<usize>,
    ) -> PyResult<Vector> {
        let (recipe, options) = (Recipe::read(py, game, packs, params)?, options::read(options, true)?);
        let games =
            raise(py, py.detach(|| VectorEnv::new(move || recipe.start(1), &options, count, threads)))?;
        let layout = Layout::new(py, games.spaces().clone());
        Ok(Vector { games: Mutex::new(Some(games)), layout, process: std::process::id() })
    }

    fn parts(&self) -> Vec<(&'static str, Vec<usize>, Option<usize>)> {
        self.layout.parts()
    }

    fn names<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.layout.names(py)
    }

    fn reset<'py>(&mut self, py: Python<'py>, seeds: Vec<u64>) -> PyResult<Steps<'py>> {
        let (games, layout) = self.open()?;
        let seeds = &seeds;
        steps(py, layout, raise(py, py.detach(move || VectorEnv::reset(games, seeds)))?)
    }

    fn step<'py>(&mut self, py: Python<'py>, actions: Vec<i64>) -> PyResult<Steps<'py>> {
        let (games, layout) = self.open()?;
        let actions = &actions.into_iter().map(number).collect::<PyResult<Vec<_>>>()?;
        steps(py, layout, raise(py, py.detach(move || VectorEnv::step(games, actions)))?)
    }

    fn record(&mut self, py: Python<'_>, place: usize, path: PathBuf) -> PyResult<()> {
        let (games, _) = self.open()?;
        raise(py, py.detach(|| games.visit(place, move |env| env.game().record(path)).flatten()))
    }

    fn close(&mut self) {
        let games = self.games.get_mut().unwrap_or_else(PoisonError::into_inner).take();
        if self.process != std::process::id() {
            // To wait for its threads would be to wait for ever.
            std::mem::forget(games);
        }
    }
}

impl Drop for Vector {
    fn drop(&mut self) {
        self.close();
    }
}
