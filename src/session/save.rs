//! A game at a pause, as a file. It names all definitions by id, so it loads under packs that have changed.

use std::path::Path;

use super::format::{PackVersion, Save, restore_vars, store_vars};
use super::{LoadedPacks, Session};
use crate::diagnostic::{Diagnostic, Problems};
use crate::pack::{Overrides, PackRegistry};
use crate::sim::{Control, Journal, Message, Simulation, State, Vars};

/// What a save holds, in the engine's own types.
pub(super) struct SavedGame {
    packs: Vec<PackVersion>,
    pub overrides: Overrides,
    state: State,
    control: Control,
    journal: Journal,
    profile_at_end: Option<Vars>,
}

/// A save or a recording that has been copied out of its session, so that another thread can do the slow part.
pub struct Prepared(Box<WriteSave>);

type WriteSave = dyn FnOnce(&Path) -> Result<(), Diagnostic> + Send;

impl Prepared {
    pub(super) fn new(write: impl FnOnce(&Path) -> Result<(), Diagnostic> + Send + 'static) -> Prepared {
        Prepared(Box::new(write))
    }

    pub fn write(self, path: &Path) -> Result<(), Diagnostic> {
        self.0(path)
    }
}

impl Save {
    pub(super) fn unpack(self, path: &Path) -> Result<SavedGame, Diagnostic> {
        let Save { packs, overrides, state, control, messages, decisions, profile_at_end } = self;
        let corrupt = |problem: Diagnostic| problem.within(format_args!("{} is corrupt", path.display()));
        let state = State::try_from(state).map_err(corrupt)?;
        let profile_at_end = profile_at_end.map(restore_vars).transpose().map_err(corrupt)?;
        let mut journal = Journal::default();
        messages.into_iter().map(Message::from).for_each(|it| journal.say(it.turn, it.text, it.tone));
        journal.decisions = decisions.min(u64::MAX / 2);
        Ok(SavedGame {
            packs,
            overrides: Overrides(overrides),
            state,
            control: control.into(),
            journal,
            profile_at_end,
        })
    }
}

impl SavedGame {
    pub fn of(game: &Simulation) -> SavedGame {
        let packs = game.defs().packs.iter();
        SavedGame {
            packs: packs.map(|it| PackVersion { id: it.id.clone(), version: it.version.clone() }).collect(),
            overrides: Overrides::in_scopes(&game.defs().packs),
            state: game.world().state.clone(),
            control: game.control.borrow().clone(),
            journal: game.journal.borrow().clone(),
            profile_at_end: None,
        }
    }

    pub fn pack(self) -> Save {
        let SavedGame { packs, overrides, state, control, journal, profile_at_end } = self;
        let messages = journal.messages.iter().map(Into::into).collect();
        Save {
            packs,
            overrides: overrides.0,
            state: (&state).into(),
            control: (&control).into(),
            messages,
            decisions: journal.decisions,
            profile_at_end: profile_at_end.as_ref().map(store_vars),
        }
    }

    pub fn into_state(self) -> State {
        self.state
    }

    pub fn resume(self, loaded: &LoadedPacks) -> Result<Simulation, Diagnostic> {
        let game = loaded.resume(self.state)?;
        game.control.replace(self.control);
        game.journal.replace(self.journal);
        Ok(game)
    }
}

impl Session {
    /// Saves the pause that is shown.
    pub fn save(&self, path: &Path) -> Result<(), Diagnostic> {
        self.prepare_save().write(path)
    }

    pub fn prepare_save(&self) -> Prepared {
        self.prepare_rewound_save(None)
    }

    /// The same for a game that may have ended and been rewound. What its end wrote to the profile is taken back when the
    /// save is continued, so that the run is scored only once.
    pub fn prepare_rewound_save(&self, profile_at_end: Option<Vars>) -> Prepared {
        let saved = SavedGame { profile_at_end, ..SavedGame::of(&self.game) };
        Prepared::new(|path| saved.pack().write(path))
    }

    /// Loads a save, with any bundled pack that it needs. The file is never changed.
    pub fn load(path: &Path, registry: &PackRegistry) -> Result<Session, Problems> {
        let (mut save, mut registry) = (Save::read(path)?.unpack(path)?, registry.clone());
        registry.keep(save.packs.iter().map(|pack| &*pack.id));
        let mut packs = LoadedPacks::packs_for(&save.state, &registry)?;
        save.overrides.attach(&mut packs);
        let loaded = LoadedPacks::build(packs)?;
        // An alias for something of a pack's says that another has taken its place.
        let is_there = |id: &str| {
            loaded.defs.scope(id).is_some() || loaded.defs.aliases.iter().any(|(old, _)| old.pack() == id)
        };
        let used = save.state.packs_in_use();
        let (mut notices, fix) = (
            vec![],
            registry
                .mods_advice()
                .unwrap_or("install it, or name it with --pack, or with `packs=` in Python"),
        );
        for PackVersion { id, version } in save.packs.iter().filter(|pack| !is_there(&pack.id)) {
            let (path, pack) = (path.display(), format!("the pack `{id}` {version}, which is missing"));
            if used.contains(&**id) {
                let problem = Diagnostic::new(format!("{path} needs {pack}"));
                return Err(problem.help(fix).into());
            }
            // A match of format 1 also names packs that did not play.
            if !save.state.entrants.is_empty() {
                continue;
            }
            let notice =
                Diagnostic::new(format!("{path} was played with {pack}. The game continues without it"));
            notices.push(notice.help(format!("to use that pack again, {fix}")).warning());
        }
        let profile_at_end = save.profile_at_end.take();
        let game = save
            .resume(&loaded)
            .map_err(|problem| problem.within(format_args!("cannot load {}", path.display())))?;
        notices.extend(game.world().orphans());
        Ok(Session { notices, is_resumed: true, profile_at_end, ..Session::around(loaded, game) })
    }
}
