use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use numpy::{IntoPyArray, PyArray2, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::action::{Action, Order, argument};
use crate::confined::Confined;
use crate::errors::{Error, exception, raise};
use crate::recipe::{Params, Recipe, engine};
use crate::values::{read_only, row, rows, to_python};

/// How long a game plays before Python hears of a Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

type Fallible<T> = Result<T, wyrmind::Error>;

/// A game of its own, or the one that an environment is playing.
pub enum Played {
    Game(Box<wyrmind::Game>),
    Env(Box<wyrmind::env::Env>),
}

impl Played {
    fn of(game: wyrmind::Game) -> Played {
        Played::Game(Box::new(game))
    }

    fn game(&mut self) -> &mut wyrmind::Game {
        match self {
            Played::Game(game) => game,
            Played::Env(env) => env.game_mut(),
        }
    }
}

/// A running game, with its history.
///
/// `packs` are folders, zips or the ids of bundled packs. `params` are as for `--set`, so they also reach definitions, as
/// in `{"orc.stats.hp": 9}`. A script's mistake raises `ScriptError` once its turn has been played, unless `strict` is false.
#[pyclass(frozen, module = "wyrmind")]
pub struct Game {
    pub played: Arc<Confined<Played>>,
    pub is_strict: bool,
}

impl Game {
    fn begin(py: Python<'_>, played: Fallible<Confined<Played>>, is_strict: bool) -> PyResult<Game> {
        let game = Game { played: Arc::new(raise(py, played)?), is_strict };
        game.play(py, |_| Ok(()))?;
        Ok(game)
    }

    fn read<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut wyrmind::Game) -> T + Send) -> T {
        self.played.with(py, |played| work(played.game()))
    }

    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut wyrmind::Game) -> Fallible<T> + Send,
    ) -> PyResult<T> {
        raise(py, self.read(py, work))
    }

    /// Does work in which scripts run.
    fn play<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut wyrmind::Game) -> Fallible<T> + Send,
    ) -> PyResult<T> {
        self.ask(py, |game| work(game).and_then(|result| self.check(game).map(|()| result)))
    }

    fn check(&self, game: &mut wyrmind::Game) -> Fallible<()> {
        if self.is_strict { game.check() } else { Ok(()) }
    }

    /// Plays some of the turns, and returns how many are left.
    fn play_a_while(&self, game: &mut wyrmind::Game, turns: u64) -> Fallible<u64> {
        let started = Instant::now();
        for left in (0..turns).rev() {
            game.advance()?;
            self.check(game)?;
            if game.is_over() || !game.awaited().is_empty() {
                break;
            }
            if started.elapsed() > SIGNAL_INTERVAL {
                return Ok(left);
            }
        }
        Ok(0)
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (game, seed = 1, packs = None, params = None, *, strict = true))]
    fn new(
        py: Python<'_>,
        game: String,
        seed: u64,
        packs: Option<&Bound<'_, PyAny>>,
        params: Option<&Bound<'_, PyAny>>,
        strict: bool,
    ) -> PyResult<Game> {
        let recipe = Recipe::read(py, game, packs, params)?;
        Game::begin(py, Confined::new(py, || recipe.start(seed).map(Played::of)), strict)
    }

    /// Loads a save.
    #[staticmethod]
    #[pyo3(signature = (path, packs = None, *, strict = true))]
    fn load(py: Python<'_>, path: PathBuf, packs: Option<&Bound<'_, PyAny>>, strict: bool) -> PyResult<Game> {
        let engine = engine(py, packs)?;
        Game::begin(py, Confined::new(py, || engine.load(&path).map(Played::of)), strict)
    }

    /// A new game with the packs and params that this one began with, and any more `params`. It is much quicker than making a `Game`.
    #[pyo3(signature = (seed, params = None))]
    fn restart(&self, py: Python<'_>, seed: u64, params: Option<&Bound<'_, PyAny>>) -> PyResult<Game> {
        let params = Params::read(params)?;
        let played = self.played.derive(py, |it| it.game().restart(seed, &params.borrowed()).map(Played::of));
        Game::begin(py, played, self.is_strict)
    }

    /// A game of its own that goes on from this moment, with any `params` changed. Its history and its log begin here.
    #[pyo3(signature = (params = None))]
    fn fork(&self, py: Python<'_>, params: Option<&Bound<'_, PyAny>>) -> PyResult<Game> {
        let params = Params::read(params)?;
        let played = self.played.derive(py, |it| {
            let mut fork = it.game().fork();
            fork.set_params(&params.borrowed())?;
            Ok(Played::of(fork))
        });
        Game::begin(py, played, self.is_strict)
    }

    /// Changes some of the game's params from now on.
    fn set_params(&self, py: Python<'_>, params: &Bound<'_, PyAny>) -> PyResult<()> {
        let params = Params::read(Some(params))?;
        self.ask(py, |game| game.set_params(&params.borrowed()))
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<Game> {
        self.fork(py, None)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python<'_>, _memo: &Bound<'_, PyAny>) -> PyResult<Game> {
        self.fork(py, None)
    }

    /// Plays some turns, and returns the game. It stops early at the end, or when a controlled actor must decide.
    #[pyo3(signature = (turns = 1))]
    fn advance<'py>(slf: Bound<'py, Self>, turns: i64) -> PyResult<Bound<'py, Self>> {
        let negative = |_| PyValueError::new_err("`turns` cannot be negative: `rewind` goes back");
        let (py, this, mut left) = (slf.py(), slf.get(), u64::try_from(turns).map_err(negative)?);
        while left > 0 {
            left = this.ask(py, move |game| this.play_a_while(game, left))?;
            py.check_signals()?;
        }
        Ok(slf)
    }

    /// Presses keys for the player, as `--keys` does.
    fn press(&self, py: Python<'_>, keys: &str) -> PyResult<()> {
        keys.chars().try_for_each(|key| self.play(py, |game| game.press(key)))
    }

    /// Takes over the actors with these ids, and hands all others back to their brains.
    fn control(&self, py: Python<'_>, actors: &Bound<'_, PyAny>) -> PyResult<()> {
        let mut ids: Vec<u32> = vec![];
        for id in actors.try_iter()? {
            ids.push(id?.extract()?);
        }
        self.ask(py, |game| game.control(ids))
    }

    /// What an actor can do now. While the player has a question, these are its answers.
    fn actions(&self, py: Python<'_>, actor: u32) -> PyResult<Vec<Action>> {
        Ok(self.ask(py, |game| game.actions(actor))?.into_iter().map(Action).collect())
    }

    /// Any action, listed or not. A cell or a direction is a tuple `(x, y)`, and a thing is a dict with its `id`.
    #[pyo3(signature = (name, *args))]
    fn action(&self, py: Python<'_>, name: &str, args: &Bound<'_, PyTuple>) -> PyResult<Action> {
        let args = args.iter().map(|value| argument(&value)).collect::<PyResult<Vec<_>>>()?;
        self.ask(py, |game| game.action(name, &args)).map(Action)
    }

    /// An answer to the player's question, to be submitted. `None` cancels it.
    fn answer(&self, py: Python<'_>, value: &Bound<'_, PyAny>) -> PyResult<Action> {
        let value = argument(value)?;
        self.ask(py, |game| game.answer(&value)).map(Action)
    }

    /// Does an action for each awaited actor, by its id, and plays on. One action will do for one actor. An action may be
    /// given as its words.
    fn submit(&self, py: Python<'_>, actions: &Bound<'_, PyAny>) -> PyResult<()> {
        let mut orders: Vec<(u32, Order)> = vec![];
        if let Ok(actions) = actions.cast::<PyDict>() {
            for (id, action) in actions.iter() {
                orders.push((id.extract()?, Order::read(&action)?));
            }
        } else {
            let nobody = || {
                Error::new_err(
                    "the game is waiting for nobody (call `control` with an actor's id, and then `advance`)",
                )
            };
            orders.push((*self.awaited(py).first().ok_or_else(nobody)?, Order::read(actions)?));
        }
        self.play(py, |game| {
            let actions = orders.into_iter().map(|(id, order)| order.action(game, id).map(|it| (id, it)));
            let actions = actions.collect::<Fallible<Vec<_>>>()?;
            game.submit(actions)
        })
    }

    /// Runs a line of Lua as a rule would run, with `world` and `thing(id)`. Returns what it printed and returned.
    fn evaluate(&self, py: Python<'_>, lua: &str) -> PyResult<String> {
        self.play(py, |game| game.evaluate(lua))
    }

    /// Reads the packs again, and says whether they had changed. After an error the last good version plays on.
    fn reload(&self, py: Python<'_>) -> PyResult<bool> {
        self.ask(py, |game| game.reload())
    }

    /// Goes to the end of an earlier turn, or forward again. Playing on from there replaces the future.
    fn rewind(&self, py: Python<'_>, turn: u32) -> PyResult<()> {
        self.ask(py, |game| game.rewind(turn))
    }

    /// Writes a save, for `Game.load` and `--load`.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        self.ask(py, |game| game.save(path))
    }

    /// Writes the history so far as a recording, for `wyrmind replay` and `wyrmind why`.
    fn record(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        self.ask(py, |game| game.record(path))
    }

    /// The level's actors and items, or those with a tag, as rows for `pandas.DataFrame`. Each stat is a column.
    #[pyo3(signature = (tag = None))]
    fn things<'py>(&self, py: Python<'py>, tag: Option<&str>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let (things, turn) = self.ask(py, |game| {
            Ok((tag.map_or_else(|| Ok(game.things()), |tag| game.tagged(tag))?, game.turn()))
        })?;
        rows(py, &things, turn)
    }

    /// One such row, if that thing is on the level.
    fn thing<'py>(&self, py: Python<'py>, id: u32) -> PyResult<Option<Bound<'py, PyDict>>> {
        let (thing, turn) = self.read(py, |game| (game.thing(id), game.turn()));
        thing.map(|thing| row(py, &thing, turn)).transpose()
    }

    /// An amount in every cell, as an array that is indexed `[y, x]`.
    fn field<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (cells, (width, height)) = self.ask(py, |game| Ok((game.field(name)?, game.size())))?;
        cells.into_pyarray(py).reshape([height, width])
    }

    /// Whether each cell's tile has a tag, as an array that is indexed `[y, x]`.
    fn tiles<'py>(&self, py: Python<'py>, tag: &str) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let (cells, (width, height)) = self.ask(py, |game| Ok((game.tiles(tag)?, game.size())))?;
        cells.into_pyarray(py).reshape([height, width])
    }

    /// What an actor senses: the rows `me`, `sees` and `carries`, and `tiles` by cell.
    fn senses<'py>(&self, py: Python<'py>, actor: u32) -> PyResult<Bound<'py, PyDict>> {
        let (senses, turn) = self.ask(py, |game| Ok((game.senses(actor)?, game.turn())))?;
        let (all, tiles) = (PyDict::new(py), PyDict::new(py));
        senses.tiles.iter().try_for_each(|&(cell, tile)| tiles.set_item(cell, tile))?;
        all.set_item("me", row(py, &senses.me, turn)?)?;
        all.set_item("sees", rows(py, &senses.sees, turn)?)?;
        all.set_item("carries", rows(py, &senses.carries, turn)?)?;
        all.set_item("tiles", tiles)?;
        Ok(all)
    }

    /// What an actor senses, as lines of text.
    fn describe(&self, py: Python<'_>, actor: u32) -> PyResult<String> {
        self.ask(py, |game| game.describe(actor))
    }

    /// Explains an actor's last decision, as `wyrmind why` does.
    fn why(&self, py: Python<'_>, actor: u32) -> Option<String> {
        self.read(py, |game| game.why(actor)).map(|why| why.text)
    }

    /// The same as data, as `wyrmind why --json` prints it.
    fn decision<'py>(&self, py: Python<'py>, actor: u32) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.read(py, |game| game.why(actor)).map(|why| to_python(py, &why.json)).transpose()
    }

    /// The level as an SVG, drawn with the game's views.
    fn svg(&self, py: Python<'_>) -> String {
        self.read(py, |game| game.svg())
    }

    /// The level as coloured squares, in an array that is indexed `[y, x, channel]`.
    fn pixels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let wyrmind::Pixels { width, height, bytes } = self.read(py, |game| game.pixels());
        bytes.into_pyarray(py).reshape([height, width, 3])
    }

    /// The game's full id.
    #[getter]
    fn id(&self, py: Python<'_>) -> &'static str {
        self.read(py, |game| game.id())
    }

    /// The seed of all its random numbers.
    #[getter]
    fn seed(&self, py: Python<'_>) -> u64 {
        self.read(py, |game| game.seed())
    }

    /// Each of the game's params, with the value that is in force. It is read-only: use `set_params`.
    #[getter]
    fn params<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        read_only(py, self.read(py, |game| game.params()))
    }

    /// A read-only copy of all that the rules have stored in `world.vars`.
    #[getter]
    fn vars<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        read_only(py, self.read(py, |game| game.vars()))
    }

    /// The turn under way, or the last one played.
    #[getter]
    fn turn(&self, py: Python<'_>) -> u32 {
        self.read(py, |game| game.turn())
    }

    /// How it ended, if it has.
    #[getter]
    fn outcome(&self, py: Python<'_>) -> Option<String> {
        self.read(py, |game| game.outcome())
    }

    /// Whether it has ended, and no last question waits for an answer.
    #[getter]
    fn is_over(&self, py: Python<'_>) -> bool {
        self.read(py, |game| game.is_over())
    }

    /// A hash of the whole state, as `wyrmind run` prints it.
    #[getter]
    fn hash(&self, py: Python<'_>) -> String {
        format!("{:016x}", self.read(py, |game| game.hash()))
    }

    /// The last value of each metric that has been recorded.
    #[getter]
    fn metrics<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let metrics = PyDict::new(py);
        self.read(py, |game| game.metrics()).into_iter().try_for_each(|it| metrics.set_item(it.0, it.1))?;
        Ok(metrics)
    }

    /// The names that `field` takes.
    #[getter]
    fn fields(&self, py: Python<'_>) -> Vec<String> {
        self.read(py, |game| game.fields())
    }

    /// The running level's name.
    #[getter]
    fn level(&self, py: Python<'_>) -> String {
        self.read(py, |game| game.level())
    }

    /// The whole level as rows of glyphs.
    #[getter]
    fn map(&self, py: Python<'_>) -> Vec<String> {
        self.read(py, |game| game.map())
    }

    /// The player's id, if there is one.
    #[getter]
    fn player(&self, py: Python<'_>) -> Option<u32> {
        self.read(py, |game| game.player())
    }

    /// The ids of the controlled actors that the game is waiting for.
    #[getter]
    fn awaited(&self, py: Python<'_>) -> Vec<u32> {
        self.read(py, |game| game.awaited())
    }

    /// The question that waits for a controlled player's answer, as text.
    #[getter]
    fn question(&self, py: Python<'_>) -> Option<String> {
        self.read(py, |game| game.question())
    }

    /// The log, oldest first, each line with its turn.
    #[getter]
    fn messages(&self, py: Python<'_>) -> Vec<(u32, String)> {
        self.read(py, |game| game.messages())
    }

    /// The mistakes that scripts have made since the last reload or rewind, each once.
    #[getter]
    fn errors<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let errors = self.read(py, |game| game.errors());
        errors.iter().map(|error| Ok(exception(py, error)?.value(py).clone().into_any())).collect()
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        self.read(py, |game| format!("<Game {}, seed {}, turn {}>", game.id(), game.seed(), game.turn()))
    }

    fn __str__(&self, py: Python<'_>) -> String {
        self.map(py).join("\n")
    }

    fn _repr_svg_(&self, py: Python<'_>) -> String {
        self.svg(py)
    }
}
