//! What the worker of an exported page asks of the engine. The files that it names are in the worker's memory.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::remote::{Remote, Tab};
use crate::bundle::{Bundle, Contents, HeadlessRun};
use crate::diagnostic::{Diagnostic, Problems, cannot_read};
use crate::session::StoredProfile;
use crate::ui::{Request, Ui};

/// Each tab has a worker of its own.
const TAB: Tab = Tab(0);
/// A save that takes no longer than this is made at every move.
const QUICK_SAVE: Duration = Duration::from_millis(20);
/// After a slower one, play goes on for this many times its excess.
const PLAY_PER_SAVE: u32 = 4;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum WorkerRequest {
    /// Takes the bundle. This comes first.
    Read(PathBuf),
    /// Opens the game, with a home folder.
    Open(PathBuf),
    /// What the page has said.
    Receive(String),
    Tick,
    Flush,
    /// Asks for the path of the running game's save.
    SaveFile,
    Import(PathBuf),
    MergeProfiles {
        base: PathBuf,
        ours: PathBuf,
        theirs: PathBuf,
    },
    /// Plays with no page, as `wyrmind run` does.
    Run(HeadlessRun),
}

#[derive(Default)]
pub struct WebRuntime {
    bundle: Option<Bundle>,
    game: Option<HostedGame>,
}

impl WebRuntime {
    /// Says which source a runtime was built from. The page and the bundle suit no other.
    pub const STAMP: &str =
        concat!("wyrmind web runtime ", env!("CARGO_PKG_VERSION"), " (", env!("WYRMIND_SOURCE"), ")");

    /// Returns `{"Ok": …}`, or `{"Err": "why not"}`, or `{"Panic": null}`, after which it must not be called again.
    pub fn call(&mut self, request: &str) -> String {
        let reply = match catch_unwind(AssertUnwindSafe(|| self.answer(request))) {
            Ok(Ok(value)) => json!({ "Ok": value }),
            Ok(Err(problems)) => json!({ "Err": problems.errors().next().map(Diagnostic::to_string) }),
            Err(_) => json!({ "Panic": null }),
        };
        reply.to_string()
    }

    fn answer(&mut self, request: &str) -> Result<Value, Problems> {
        let request = serde_json::from_str(request).map_err(|error| Diagnostic::new(error.to_string()))?;
        match (request, &self.bundle, &mut self.game) {
            (WorkerRequest::Read(path), ..) => {
                let bundle = Bundle::from_bytes(&fs::read(&path).map_err(cannot_read(&path))?)?;
                let Bundle { id, contents, .. } = self.bundle.insert(bundle);
                Ok(json!({ "id": id, "has_saves": matches!(contents, Contents::Game(_)) }))
            }
            (WorkerRequest::MergeProfiles { base, ours, theirs }, ..) => {
                Ok(StoredProfile::merge_files(&base, &ours, &theirs).map(|()| Value::Null)?)
            }
            (WorkerRequest::Run(run), Some(bundle), _) => run.play(bundle),
            (WorkerRequest::Open(home), Some(bundle), game) => {
                Ok(game.insert(HostedGame::open(bundle, home)?).progress())
            }
            (WorkerRequest::SaveFile, _, Some(game)) => Ok(json!(game.save_file()?)),
            (request, Some(bundle), Some(game)) => {
                match request {
                    WorkerRequest::Receive(text) => game.receive(&text, bundle)?,
                    WorkerRequest::Import(file) => game.import(&file)?,
                    WorkerRequest::Flush => game.save(),
                    _ => game.tick(),
                }
                Ok(game.progress())
            }
            _ => Err(Diagnostic::new("no game is open").into()),
        }
    }
}

/// A tab may close with no warning, so a game is saved before each move is shown.
struct HostedGame {
    ui: Ui,
    remote: Remote,
    home: PathBuf,
    wants_save: bool,
    earliest_save: Instant,
    last_save_took: Duration,
}

impl HostedGame {
    fn open(bundle: &Bundle, home: PathBuf) -> Result<HostedGame, Problems> {
        let (ui, mut remote) = (fresh_ui(bundle, &home)?, Remote::default());
        remote.open(TAB);
        Ok(HostedGame {
            ui,
            remote,
            home,
            wants_save: false,
            earliest_save: Instant::now(),
            last_save_took: Duration::ZERO,
        })
    }

    fn receive(&mut self, text: &str, bundle: &Bundle) -> Result<(), Problems> {
        let (pauses, request) = (self.pauses(), self.remote.receive(&mut self.ui, TAB, text));
        self.wants_save |= self.pauses() != pauses;
        if let Some(Request::Edit { .. }) = request {
            self.ui.tell("There is no editor in the browser.");
        }
        // A page has nothing to go back to, so quitting leads to the start again.
        if self.ui.is_done() {
            let left = std::mem::replace(&mut self.ui, fresh_ui(bundle, &self.home)?);
            left.close().problems.errors().for_each(|problem| self.ui.tell(problem));
            self.remote.activate(&mut self.ui, TAB);
        }
        Ok(())
    }

    fn tick(&mut self) {
        let pauses = self.pauses();
        self.remote.tick(&mut self.ui, Instant::now());
        // A game that runs by itself is saved every few seconds, as it is anywhere.
        self.wants_save |= self.pauses() != pauses && !self.ui.runs_by_itself();
    }

    /// Changes with each move.
    fn pauses(&self) -> (usize, usize) {
        let history = &self.ui.session().history;
        (history.cursor(), history.end())
    }

    fn next_save(&self) -> Option<Instant> {
        self.wants_save.then_some(self.earliest_save)
    }

    fn save(&mut self) {
        let started = Instant::now();
        self.ui.flush();
        // One slow save says little: the first one also compiles its code.
        let took = started.elapsed();
        let excess = took.min(std::mem::replace(&mut self.last_save_took, took)).saturating_sub(QUICK_SAVE);
        (self.wants_save, self.earliest_save) = (false, Instant::now() + PLAY_PER_SAVE * excess);
    }

    fn save_file(&mut self) -> Result<&Path, Diagnostic> {
        self.save();
        let problem = || Diagnostic::new("the game on screen has no save, since it is over or has not begun");
        self.ui.save_file().ok_or_else(|| problem().help("continue a game or make a move first"))
    }

    fn import(&mut self, file: &Path) -> Result<(), Problems> {
        self.remote.note_change();
        self.ui.import(file)
    }

    /// What the page is to be sent, and in how many milliseconds the next tick is due.
    fn progress(&mut self) -> Value {
        if self.next_save().is_some_and(|due| due <= Instant::now()) {
            self.save();
        }
        let update = self.remote.updates(&self.ui).pop().map(|(_, update)| update);
        let due = self.remote.next_tick(&self.ui).into_iter().chain(self.next_save()).min();
        let wait = due.map(|due| due.saturating_duration_since(Instant::now()).as_secs_f64() * 1e3);
        json!({ "update": update, "wait": wait })
    }
}

fn fresh_ui(bundle: &Bundle, home: &Path) -> Result<Ui, Problems> {
    let mut ui = bundle.ui(Some(home))?;
    ui.use_sprites(None);
    Ok(ui)
}
