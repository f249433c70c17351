//! A running game, with its keys, its history and the packs that can change under it.

mod capture;
mod change;
mod checkpoints;
mod disk;
mod format;
mod history;
mod loaded;
mod lock;
mod loops;
mod past;
mod profile;
mod recording;
mod reload;
mod rerun;
mod save;
mod seats;
mod settings;
mod slot;
mod snapshot;
mod threads;
mod variants;
mod views;
#[cfg(feature = "watch")]
mod watch;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use change::{Change, TwoHistories};
pub(crate) use disk::{
    WholeFile, check_writable, expand_home, home_folder, is_stream, real_path, write_whole,
};
pub use history::{History, Input};
pub use loaded::LoadedPacks;
pub(crate) use lock::FileLock;
pub use loops::Loop;
pub(crate) use loops::LoopFinder;
pub use past::Removal;
pub(crate) use profile::StoredProfile;
pub use recording::Replayed;
pub use reload::Reload;
pub use rerun::Rerun;
pub use save::Prepared;
pub use settings::{Settable, SettableFinder, typed};
pub(crate) use slot::SaveSlot;
pub use snapshot::PackSnapshot;
pub(crate) use threads::{STACK_BYTES, cores};
#[cfg(feature = "watch")]
pub use watch::PackWatcher;

use crate::defs::{Fact, Id, Name, Text};
use crate::diagnostic::{Diagnostic, Problems};
use crate::script::ConsoleVariables;
use crate::sim::{Action, Answer, Control, Pause, Setup, Simulation, State, Tone, Vars};

/// A seed for a game that was given none. Six digits are enough for variety, and few enough to pass on.
pub(crate) fn random_seed() -> u64 {
    rand::TryRng::try_next_u64(&mut rand::rngs::SysRng).unwrap_or(1) % 1_000_000
}

pub struct Session {
    pub game: Simulation,
    pub history: History,
    /// The packs that the game is running under. In the past, these are the ones that ran then.
    loaded: Rc<LoadedPacks>,
    /// The last good version of the packs, which is what play goes on with.
    latest: Rc<LoadedPacks>,
    /// What is wrong with the files as they are now.
    broken: Option<Problems>,
    notices: Vec<Diagnostic>,
    /// Whether it goes on from a save.
    is_resumed: bool,
    /// From a save of a game that was rewound after its end: the profile as that end left it.
    profile_at_end: Option<Vars>,
    /// See [`Session::prepare_seek`].
    approach: Option<Rerun>,
}

impl Session {
    pub fn start(
        loaded: Rc<LoadedPacks>,
        game: Name,
        seed: u64,
        params: BTreeMap<Text, Fact>,
    ) -> Result<Session, Diagnostic> {
        let game = loaded.start(game, seed, params)?;
        Ok(Session::around(loaded, game))
    }

    /// A session whose history begins where the game is now.
    pub fn around(loaded: Rc<LoadedPacks>, game: Simulation) -> Session {
        loaded.host.take_printed().iter().for_each(|line| game.say(line.as_str(), Tone::Printed));
        Session {
            history: History::new(&game, &loaded),
            game,
            latest: loaded.clone(),
            loaded,
            broken: None,
            notices: vec![],
            is_resumed: false,
            profile_at_end: None,
            approach: None,
        }
    }

    pub fn loaded(&self) -> &Rc<LoadedPacks> {
        &self.loaded
    }

    pub fn latest(&self) -> &Rc<LoadedPacks> {
        &self.latest
    }

    pub fn broken(&self) -> Option<&Problems> {
        self.broken.as_ref()
    }

    /// The warnings from a load, a reload or a replay that the user has not been shown yet.
    pub fn take_notices(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.notices)
    }

    /// Begins history again from here, with what has been set in the packs and the setup.
    pub fn under(
        self,
        loaded: Rc<LoadedPacks>,
        Setup { params, side_numbers, .. }: Setup,
    ) -> Result<Session, Diagnostic> {
        let mut world = self.game.world_mut();
        (world.state.params, world.state.side_numbers) = (params, side_numbers);
        drop(world);
        let game = loaded.adopt(&self.game)?;
        let Session { notices, is_resumed, profile_at_end, .. } = self;
        Ok(Session { notices, is_resumed, profile_at_end, ..Session::around(loaded, game) })
    }

    /// Plays on to the next pause.
    pub fn advance(&mut self) -> Result<Pause, Diagnostic> {
        if self.game.pause() == Pause::BetweenTurns {
            self.play(Input::Advance)?;
        }
        Ok(self.game.pause())
    }

    /// Does the action of the one actor that the game is waiting for, and plays on to the next pause.
    pub fn submit(&mut self, action: Action) -> Result<Pause, Diagnostic> {
        self.submit_all(self.game.awaited().first().map(|&actor| (actor, action)).into_iter().collect())
    }

    /// The same, with an action for each of the [`Simulation::awaited`].
    pub fn submit_all(&mut self, mut actions: BTreeMap<Id, Action>) -> Result<Pause, Diagnostic> {
        let missing =
            |actor| Diagnostic::new(format!("{} needs an action too", self.game.world().label(actor)));
        let ordered =
            self.game.awaited().into_iter().map(|actor| actions.remove(&actor).ok_or_else(|| missing(actor)));
        let ordered: Vec<Action> = ordered.collect::<Result<_, _>>()?;
        if let Some(&actor) = actions.keys().next() {
            return Err(Diagnostic::new(format!(
                "the game is not waiting for {}",
                self.game.world().label(actor)
            )));
        }
        if !ordered.is_empty() {
            self.play(self.history.input_for(ordered))?;
        }
        Ok(self.game.pause())
    }

    /// Answers the question that the game has paused for, with nil to cancel it, and plays on to the next pause.
    pub fn answer(&mut self, value: Fact) -> Result<Pause, Diagnostic> {
        if self.game.pause() == Pause::ForAnswer {
            self.play(Input::Answer(Box::new(value)))?;
        }
        Ok(self.game.pause())
    }

    pub fn set_control(&mut self, control: Control) -> Result<(), Diagnostic> {
        if *self.game.control.borrow() == control {
            Ok(())
        } else {
            self.play(Input::Control(control.into()))
        }
    }

    /// Hands the player to the human, or to its own brain.
    pub fn set_human_control(&mut self, player: bool) -> Result<(), Diagnostic> {
        let actors = self.game.control.borrow().actors.clone();
        self.set_control(Control { player, actors })
    }

    /// A session of its own, whose history begins at the pause that is shown.
    pub fn fork(&self) -> Session {
        Session { latest: self.latest.clone(), ..Session::around(self.loaded.clone(), self.game.fork()) }
    }

    /// Runs a line of Lua. It becomes part of history only if it changes the world. The inner error is its own.
    pub fn evaluate(&mut self, line: &str, me: Option<Id>) -> Result<Result<String, Diagnostic>, Diagnostic> {
        Ok(self.run_lua(line, me)?.map(|answer| answer.text))
    }

    /// The same at a console, which keeps its variables unless the line fails.
    pub fn evaluate_with(
        &mut self,
        variables: &mut ConsoleVariables,
        line: &str,
        me: Option<Id>,
    ) -> Result<Result<String, Diagnostic>, Diagnostic> {
        let answer = self.run_lua(&variables.statement(line), me)?;
        Ok(answer.inspect(|answer| variables.update(answer)).map(|answer| answer.text))
    }

    /// The same for a history that must stay as it is. A line that would change the world fails.
    pub fn evaluate_read_only(
        &self,
        variables: &mut ConsoleVariables,
        line: &str,
        me: Option<Id>,
    ) -> Result<String, Diagnostic> {
        let (answer, is_change) = self.try_lua(&variables.statement(line), me)?;
        let answer = answer?;
        if is_change {
            return Err(Diagnostic::new("this line would change the game, which you can only watch"));
        }
        variables.update(&answer);
        Ok(answer.text)
    }

    fn run_lua(&mut self, line: &str, me: Option<Id>) -> Result<Result<Answer, Diagnostic>, Diagnostic> {
        let (answer, is_change) = self.try_lua(line, me)?;
        if is_change {
            self.play(Input::Lua(Box::new((line.into(), me))))?;
        }
        Ok(answer)
    }

    /// Runs a line on a copy of the game, and also returns whether it changed that copy.
    fn try_lua(&self, line: &str, me: Option<Id>) -> Result<(Result<Answer, Diagnostic>, bool), Diagnostic> {
        let trial = self.latest.resume(self.game.world().state.clone())?;
        let summary = |state: &State| (state.hash(), state.written_sprites());
        let before = summary(&trial.world().state);
        let answer = trial.evaluate(line, me)?.map(|answer| {
            let journal = trial.journal.borrow();
            let printed = journal.messages.iter().map(|message| message.text.to_string());
            let text = printed.chain([answer.text]).collect::<Vec<_>>().join("  ");
            Answer { text: text.trim().into(), ..answer }
        });
        let is_change = summary(&trial.world().state) != before;
        Ok((answer, is_change))
    }

    /// Builds the game again at its last pause, after a panic may have left it half changed.
    pub fn recover(&mut self) -> Result<(), Diagnostic> {
        self.restore(self.history.cursor())
    }

    /// Makes an input part of history, in place of any future. If time or memory runs out, nothing has happened.
    pub fn play(&mut self, input: Input) -> Result<(), Diagnostic> {
        if !Rc::ptr_eq(&self.loaded, &self.latest) {
            self.record(Input::Reload(PackSnapshot::of(&self.latest)))?;
        }
        self.record(input)
    }

    fn record(&mut self, input: Input) -> Result<(), Diagnostic> {
        let (said, started) = (self.game.journal.borrow().message_count, std::time::Instant::now());
        if let Err(halt) = input.apply(&mut self.game, &mut self.loaded) {
            self.history.keep_journal(&self.game, said);
            self.restore(self.history.cursor())?;
            return Err(halt);
        }
        self.approach = None;
        self.history.push(input, started.elapsed(), &self.game, &self.loaded);
        Ok(())
    }
}
