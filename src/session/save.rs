//! A game at a pause, as a file. It names all definitions by id, so it loads under packs that have changed.

use std::borrow::Cow;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::archive::Archive;
use super::{Session, Version};
use crate::diagnostic::{Diagnostic, Problems};
use crate::pack::Shelf;
use crate::sim::{Game, Message, State};

#[derive(Serialize, Deserialize)]
pub(super) struct Save<'a> {
    packs: Vec<SavedPack>,
    state: Cow<'a, State>,
    is_manned: bool,
    messages: Vec<Message>,
    decisions: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedPack {
    id: String,
    version: String,
}

impl Archive for Save<'_> {
    const NOUN: &'static str = "save";
    const FORMAT: u32 = 1;
}

impl<'a> Save<'a> {
    pub fn of(game: &Game, state: Cow<'a, State>) -> Save<'a> {
        let journal = game.journal.borrow();
        let packs = game
            .defs()
            .packs
            .iter()
            .map(|pack| SavedPack { id: pack.id.clone(), version: pack.version.clone() });
        let messages = journal.messages.iter().cloned().collect();
        Save {
            packs: packs.collect(),
            state,
            is_manned: game.is_manned.get(),
            messages,
            decisions: journal.decisions,
        }
    }

    pub fn resume(self, version: &Version) -> Result<Game, Diagnostic> {
        let game = version.resume(self.state.into_owned())?;
        game.is_manned.set(self.is_manned);
        let mut journal = game.journal.borrow_mut();
        self.messages.iter().for_each(|message| journal.say(message.turn, &message.text, message.tone));
        journal.decisions = self.decisions.min(u64::MAX / 2);
        drop(journal);
        Ok(game)
    }
}

impl Session {
    /// Saves the pause that is shown.
    pub fn save(&self, path: &Path) -> Result<(), Diagnostic> {
        Save::of(&self.game, Cow::Borrowed(&self.game.world().state)).write(path)
    }

    /// Takes up a save, with any bundled pack that it needs. The file is never changed.
    pub fn load(path: &Path, shelf: &Shelf) -> Result<Session, Problems> {
        let (save, mut shelf) = (Save::read(path)?, shelf.clone());
        shelf.keep(save.packs.iter().map(|pack| &*pack.id));
        let version = Version::build(Version::packs_for(&save.state, &shelf)?)?;
        // An alias for something of a pack's says that another has taken its place.
        let is_there = |id: &str| {
            version.defs.scope(id).is_some() || version.defs.aliases.iter().any(|(old, _)| old.pack() == id)
        };
        if let Some(SavedPack { id, version: needed }) = save.packs.iter().find(|pack| !is_there(&pack.id)) {
            let problem = Diagnostic::new(format!(
                "{} needs the pack `{id}` {needed}, which is missing",
                path.display()
            ));
            return Err(problem.help("install it, or name it with --pack").into());
        }
        let game = save
            .resume(&version)
            .map_err(|problem| problem.within(format_args!("cannot load {}", path.display())))?;
        Ok(Session::around(version, game))
    }
}
