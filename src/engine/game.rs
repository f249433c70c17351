//! Playing a game, and moving about in its history.

use std::cell::Ref;
use std::path::Path;
use std::rc::Rc;

use super::error::{Error, unless_any};
use super::repertoire::RepertoireCache;
use crate::defs::Id;
use crate::diagnostic::Diagnostic;
use crate::pack::{PackRegistry, param};
use crate::session::{Input, LoadedPacks, Reload, Session};
use crate::sim::{Control, Pause, Setup, Thing, World};
use crate::ui::Keyboard;

/// A running game, with its history. It holds a Lua VM, so it stays on the thread that made it.
///
/// A script's mistake does not stop it: see [`Game::errors`] and [`Game::check`]. A method that plays fails only if it is
/// misused, or if time or memory runs out, and then the game is where it was.
pub struct Game {
    pub(super) session: Session,
    pub(super) repertoires: RepertoireCache,
    registry: Rc<PackRegistry>,
    /// What it started from.
    setup: Rc<Setup>,
    keyboard: Keyboard,
    /// How often each reported mistake had happened when they were last checked.
    checked: Vec<u64>,
}

impl Game {
    pub(super) fn start(
        registry: Rc<PackRegistry>,
        loaded: &Rc<LoadedPacks>,
        mut setup: Setup,
        params: &[(&str, &str)],
    ) -> Result<Game, Error> {
        let loaded = loaded.with_settings(&mut setup, params)?;
        let game = loaded.start_from(setup.clone())?;
        Ok(Game::around(Session::around(loaded, game), registry, setup.into()))
    }

    pub(super) fn around(session: Session, registry: Rc<PackRegistry>, setup: Rc<Setup>) -> Game {
        let (repertoires, keyboard, checked) = Default::default();
        Game { session, repertoires, registry, setup, keyboard, checked }
    }

    /// A new game with the packs and params that this one began with, and any more `params`. It loads nothing again, so it is much quicker than
    /// [`Engine::start`](super::Engine::start).
    pub fn restart(&self, seed: u64, params: &[(&str, &str)]) -> Result<Game, Error> {
        let setup = Setup { seed, ..Setup::clone(&self.setup) };
        Game::start(self.registry.clone(), self.session.latest(), setup, params)
    }

    /// Plays to the end of a turn, or until an actor that you [control](Game::control) must decide. The player's own brain
    /// decides for it, unless it is one of those. It fails while the game is [waiting](Game::awaited) for one.
    pub fn advance(&mut self) -> Result<(), Error> {
        self.session.set_human_control(false)?;
        if let Some(&actor) = self.awaited().first() {
            let problem = Diagnostic::new(format!("the game is waiting for {}", self.world().label(actor)));
            return Err(problem.help("submit an action for it, or stop controlling it").into());
        }
        self.session.advance()?;
        Ok(())
    }

    /// Takes over these actors, and hands all others back to their brains. The game then waits for
    /// [`Game::submit`] whenever one of them must decide.
    pub fn control(&mut self, actors: impl IntoIterator<Item = u32>) -> Result<(), Error> {
        let control = Control { player: false, actors: actors.into_iter().collect() };
        let (world, known) = (self.world(), self.session.game.control.borrow());
        // One that has died or left while it was controlled may stay in the list.
        control.actors.difference(&known.actors).try_for_each(|&id| actor(&world, id).map(drop))?;
        drop((world, known));
        Ok(self.session.set_control(control)?)
    }

    /// The controlled actors that the game is waiting for. Only under `order: together` can there be several.
    pub fn awaited(&self) -> Vec<u32> {
        let game = &self.session.game;
        match game.awaited() {
            awaited if awaited.is_empty() && game.question().is_some() => Vec::from_iter(self.player()),
            awaited => awaited,
        }
    }

    /// Plays on to the player's next decision, and presses a key as `--keys` does. It does nothing once there is
    /// no player, and fails if the key can lead to no action.
    pub fn press(&mut self, key: char) -> Result<(), Error> {
        if self.session.game.control.borrow().actors.iter().any(|&id| Some(id) != self.player()) {
            let problem = Diagnostic::new("keys are for the player, but other actors are controlled too");
            return Err(problem.help("submit actions for them all").into());
        }
        Ok(self.keyboard.press(&mut self.session, key)?)
    }

    /// Runs a line of Lua as a rule would run, with `world` and `thing(id)`. Returns what it printed and returned.
    pub fn evaluate(&mut self, lua: &str) -> Result<String, Error> {
        Ok(self.session.evaluate(lua, None)??)
    }

    /// Changes some of the game's params from now on. That becomes part of history. If any name or value is wrong, none changes.
    pub fn set_params(&mut self, params: &[(&str, &str)]) -> Result<(), Error> {
        let read = |&(name, text): &(&str, &str)| {
            let advice = "only a param can change in a running game: `restart` takes other values too";
            param(self.world().game(), name, text)
                .map_err(|it| if name.contains('.') { it.more_help(advice) } else { it })
        };
        for setting in params.iter().map(read).collect::<Result<Vec<_>, _>>()? {
            self.session.play(Input::Param(Box::new(setting)))?;
        }
        Ok(())
    }

    /// Reads the packs again, and says whether they had changed. After an error the last good version plays on.
    pub fn reload(&mut self) -> Result<bool, Error> {
        let outcome = self.session.reload(&self.registry);
        self.take_mistakes();
        self.session
            .broken()
            .map_or(Ok(outcome != Reload::Unchanged), |problems| Err(problems.clone().into()))
    }

    /// Goes to the end of an earlier turn, or forward again. Playing on from there replaces the future. The actors that
    /// were controlled then are controlled again. It fails if history does not have that turn.
    pub fn rewind(&mut self, turn: u32) -> Result<(), Error> {
        let history = &self.session.history;
        let (first, last) = (history.turn_at(0), history.turn_at(history.end()));
        if !(first..=last).contains(&turn) {
            let problem = Diagnostic::new(format!("history has turns {first} to {last}, not {turn}"));
            let reason = "the history of a fork or a loaded game begins at the turn when it was made";
            return Err(problem.help(if turn < first { reason } else { "`advance` plays new turns" }).into());
        }
        self.session.seek(self.session.history.end_of_turn(turn))?;
        self.take_mistakes();
        Ok(())
    }

    /// A game of its own that goes on from this moment, under the same packs. Its history and its log begin here.
    pub fn fork(&self) -> Game {
        let fork = Game::around(self.session.fork(), self.registry.clone(), self.setup.clone());
        Game { repertoires: self.repertoires.clone(), ..fork }
    }

    /// Writes a save. A file that is there already is replaced only once the new one is whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(self.session.save(path.as_ref())?)
    }

    /// Writes its history as a recording, for `wyrmind replay` and `wyrmind why`. That plays it all once more.
    pub fn record(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(self.session.write_recording(path.as_ref())?)
    }

    /// Whether it has ended, and no last question waits for an answer.
    pub fn is_over(&self) -> bool {
        self.session.game.pause() == Pause::Over
    }

    /// The player's id, if the game has one. It may have been removed.
    pub fn player(&self) -> Option<u32> {
        self.world().state.player
    }

    /// The mistakes that scripts have made since the last reload or rewind, each once.
    pub fn errors(&self) -> Vec<Error> {
        self.session.game.journal.borrow().reports().map(|report| report.problem.clone().into()).collect()
    }

    /// Fails with the mistakes that scripts have made since this was last called, if there are any.
    pub fn check(&mut self) -> Result<(), Error> {
        unless_any(self.take_mistakes())
    }

    pub(super) fn take_mistakes(&mut self) -> Vec<Diagnostic> {
        let journal = self.session.game.journal.borrow();
        self.checked.resize(journal.reports().len(), 0);
        let reports = journal.reports().zip(&mut self.checked);
        let fresh = reports.filter_map(|(report, count)| {
            (std::mem::replace(count, report.count) < report.count).then(|| report.problem.clone())
        });
        fresh.collect()
    }

    pub(super) fn world(&self) -> Ref<'_, World> {
        self.session.game.world()
    }
}

/// An actor on the running level.
pub(super) fn actor(world: &World, id: Id) -> Result<&Thing, Error> {
    match world.here(id) {
        Some(item) if world.kind(item).is_item => {
            Err(Error::new(format!("{} is an item, not an actor", world.label(id))))
        }
        Some(actor) => Ok(actor),
        None => Err(Error::new(format!("no actor on this level has the id {id}"))),
    }
}
