use std::collections::HashMap;
use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use wyrmind::env::{Agent, Observations};

use crate::confined::Confined;
use crate::errors::{Error, raise, warn};
use crate::game::{Game, Played};
use crate::observations::{Layout, Observed};
use crate::options;
use crate::recipe::Recipe;
use crate::values::pairs;

type Dict<'py> = Bound<'py, PyDict>;
type Inner = wyrmind::env::Env;

/// What `wyrmind.gym` and `wyrmind.pettingzoo` are made of.
#[pyclass(frozen, module = "wyrmind._core")]
pub struct Env {
    played: Arc<Confined<Played>>,
    layout: Arc<Layout>,
    is_strict: bool,
}

/// What a reset or a step has led to.
struct Step {
    agents: Vec<Agent>,
    observations: Observations,
    turn: u32,
    outcome: Option<String>,
    warnings: Vec<wyrmind::Error>,
}

impl Step {
    fn of(env: &mut Inner) -> Step {
        let (game, mut observations) = (env.game(), Observations::default());
        (0..env.agents().len()).for_each(|place| env.observe(place, &mut observations));
        let (turn, outcome) = (game.turn(), game.outcome());
        Step { agents: env.agents().to_vec(), observations, turn, outcome, warnings: env.take_warnings() }
    }

    fn info<'py>(&self, py: Python<'py>, agent: &Agent) -> PyResult<Dict<'py>> {
        let info = PyDict::new(py);
        info.set_item(intern!(py, "turn"), self.turn)?;
        if let Some(refusal) = agent.refusal.as_deref() {
            info.set_item(intern!(py, "refusal"), refusal)?;
        }
        if let Some(outcome) = &self.outcome {
            info.set_item(intern!(py, "outcome"), outcome)?;
        }
        Ok(info)
    }
}

fn inner(played: &mut Played) -> &mut Inner {
    match played {
        Played::Env(env) => env,
        Played::Game(_) => unreachable!("an environment should hold one"),
    }
}

/// An action's number, from any sort of integer.
pub fn number(action: i64) -> PyResult<usize> {
    usize::try_from(action).map_err(|_| PyValueError::new_err(format!("there is no action {action}")))
}

impl Env {
    fn play(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Inner) -> Result<(), wyrmind::Error> + Send,
    ) -> PyResult<Step> {
        let step = raise(py, self.played.with(py, |it| work(inner(it)).map(|()| Step::of(inner(it)))))?;
        warn(py, &step.warnings)?;
        Ok(step)
    }

    /// Reads something of the agent with this name, or of the only one.
    fn read<T: Send>(&self, py: Python<'_>, name: Option<&str>, read: fn(&Inner, usize) -> T) -> PyResult<T> {
        let found = self.played.with(py, |played| {
            let env = inner(played);
            let place = env.agents().iter().position(|agent| name.is_none_or(|name| *agent.name == *name));
            place.map(|place| read(env, place))
        });
        found.ok_or_else(|| match name {
            Some(name) => Error::new_err(format!("no agent is called `{name}` now")),
            None => Error::new_err("no episode is running (reset the environment)"),
        })
    }

    /// Observations, rewards, terminations, truncations and infos, each by the agents' names.
    fn by_name<'py>(&self, py: Python<'py>, step: &Step) -> PyResult<Vec<Dict<'py>>> {
        let all: Vec<Dict> = (0..5).map(|_| PyDict::new(py)).collect();
        for (place, agent) in step.agents.iter().enumerate() {
            let (name, info) = (PyString::new(py, &agent.name), step.info(py, agent)?);
            info.set_item(intern!(py, "id"), agent.id)?;
            info.set_item(intern!(py, "acted"), agent.has_acted)?;
            all[0].set_item(&name, self.layout.dict(py, &Observed::One(&step.observations, place))?)?;
            all[1].set_item(&name, agent.reward)?;
            all[2].set_item(&name, agent.is_terminated)?;
            all[3].set_item(&name, agent.is_truncated)?;
            all[4].set_item(&name, info)?;
        }
        Ok(all)
    }
}

#[pymethods]
impl Env {
    #[new]
    fn new(
        py: Python<'_>,
        game: String,
        packs: Option<&Bound<'_, PyAny>>,
        params: Option<&Bound<'_, PyAny>>,
        options: &Bound<'_, PyAny>,
        single: bool,
    ) -> PyResult<Env> {
        let (recipe, options) = (Recipe::read(py, game, packs, params)?, options::read(options, single)?);
        let make = || Inner::new(recipe.start(1)?, &options).map(|env| Played::Env(Box::new(env)));
        let played = raise(py, Confined::new(py, make))?;
        let layout = Layout::new(py, played.with(py, |it| inner(it).spaces().clone()));
        Ok(Env { played: Arc::new(played), layout: Arc::new(layout), is_strict: options.is_strict })
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python<'_>, _memo: &Bound<'_, PyAny>) -> PyResult<Env> {
        let played = raise(py, self.played.derive(py, |it| Ok(Played::Env(Box::new(inner(it).fork())))))?;
        Ok(Env { played: Arc::new(played), layout: self.layout.clone(), is_strict: self.is_strict })
    }

    fn game(&self) -> Game {
        Game { played: self.played.clone(), is_strict: self.is_strict }
    }

    fn parts(&self) -> Vec<(&'static str, Vec<usize>, Option<usize>)> {
        self.layout.parts()
    }

    fn names<'py>(&self, py: Python<'py>) -> PyResult<Dict<'py>> {
        self.layout.names(py)
    }

    fn reset<'py>(&self, py: Python<'py>, seed: u64) -> PyResult<(Dict<'py>, Dict<'py>)> {
        let step = self.play(py, |env| env.reset(seed))?;
        Ok((self.layout.dict(py, &Observed::One(&step.observations, 0))?, step.info(py, &step.agents[0])?))
    }

    fn step<'py>(&self, py: Python<'py>, action: i64) -> PyResult<(Dict<'py>, f64, bool, bool, Dict<'py>)> {
        let action = number(action)?;
        let step = self.play(py, |env| env.step(&[action]))?;
        let (agent, observation) =
            (&step.agents[0], self.layout.dict(py, &Observed::One(&step.observations, 0))?);
        Ok((observation, agent.reward, agent.is_terminated, agent.is_truncated, step.info(py, agent)?))
    }

    fn reset_all<'py>(&self, py: Python<'py>, seed: u64) -> PyResult<Vec<Dict<'py>>> {
        self.by_name(py, &self.play(py, |env| env.reset(seed))?)
    }

    /// Actions for agents that are done are ignored, since many learners send them.
    fn step_all<'py>(&self, py: Python<'py>, actions: &Bound<'py, PyAny>) -> PyResult<Vec<Dict<'py>>> {
        let (mut given, mut numbers) = (HashMap::new(), vec![]);
        for (name, action) in pairs(actions)? {
            given.insert(name, action);
        }
        let agents = self.played.with(py, |it| inner(it).agents().to_vec());
        for agent in agents.iter().filter(|agent| !agent.is_done()) {
            let missing = || Error::new_err(format!("the agent `{}` was given no action", agent.name));
            numbers.push(number(given.get(&*agent.name).ok_or_else(missing)?.extract()?)?);
        }
        self.by_name(py, &self.play(py, |env| env.step(&numbers))?)
    }

    #[pyo3(signature = (agent = None))]
    fn choices(&self, py: Python<'_>, agent: Option<&str>) -> PyResult<Vec<(usize, String)>> {
        self.read(py, agent, Inner::choices)
    }

    #[pyo3(signature = (agent = None))]
    fn mask<'py>(&self, py: Python<'py>, agent: Option<&str>) -> PyResult<Bound<'py, PyArray1<i8>>> {
        Ok(self.read(py, agent, Inner::mask)?.into_pyarray(py))
    }

    #[pyo3(signature = (agent = None))]
    fn actor(&self, py: Python<'_>, agent: Option<&str>) -> PyResult<u32> {
        self.read(py, agent, |env, place| env.agents()[place].id)
    }
}
