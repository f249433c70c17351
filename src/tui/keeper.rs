//! Saves and records the game that is on screen.

use std::path::PathBuf;

use super::Options;
use super::app::App;
use crate::defs::Text;
use crate::diagnostic::Diagnostic;
use crate::session::{Session, Slot};

#[derive(Default)]
pub struct Keeper {
    /// The files that were asked for. They belong to the first game only.
    save: Option<PathBuf>,
    record: Option<PathBuf>,
    pub slot: Option<Slot>,
    level: Text,
    /// The state's hash when it was last saved, or when it began.
    kept: u64,
    pub trouble: Option<Diagnostic>,
}

impl Keeper {
    pub fn new(options: &Options) -> Keeper {
        Keeper { save: options.save.clone(), record: options.record.clone(), ..Keeper::default() }
    }

    pub fn begin(&mut self, session: &mut Session) {
        self.level = session.game.world().level().name.clone();
        if self.record.is_some() {
            session.history.keep_hashes();
        }
    }

    /// Takes the present state to be one that need not be saved.
    pub fn note_progress(&mut self, session: &Session) {
        self.kept = session.game.world().state.hash();
    }

    fn keep(&mut self, session: &Session) -> Result<Option<PathBuf>, Diagnostic> {
        let recorded = self.record.iter().try_for_each(|path| session.write_recording(path));
        let path = match (&self.save, &self.slot) {
            (Some(path), _) => path.clone(),
            (None, _) if session.game.world().state.hash() == self.kept => {
                return recorded.map(|()| self.slot.as_ref().map(|it| it.path.clone()));
            }
            (None, Some(slot)) => slot.path.clone(),
            (None, None) => self.slot.insert(Slot::fresh(session)?).path.clone(),
        };
        session.save(&path)?;
        self.note_progress(session);
        recorded.map(|()| Some(path))
    }
}

impl App {
    pub fn save_on_new_level(&mut self) {
        let level = self.session.game.world().level().name.clone();
        if self.shelf.is_some()
            && !self.session.history.is_in_past()
            && std::mem::replace(&mut self.keeper.level, level.clone()) != level
        {
            self.keeper.trouble = self.keeper.keep(&self.session).err();
        }
    }

    /// Saves the game before it is left. A look at the past loses nothing: it is the present that is saved.
    pub fn put_away(&mut self) -> Result<Option<PathBuf>, Diagnostic> {
        if self.shelf.is_none() {
            return Ok(None);
        }
        self.session.seek(self.session.history.end())?;
        let is_over = self.session.game.world().state.outcome.is_some() && self.keeper.save.is_none();
        if is_over {
            self.keeper.note_progress(&self.session);
            self.keeper.slot.take().filter(|slot| slot.path.exists()).map_or(Ok(()), Slot::delete)?;
        }
        self.keeper.keep(&self.session)
    }

    /// Leaves this game for another, unless this one cannot be saved.
    pub fn switch_to(&mut self, session: Session, slot: Option<Slot>) {
        match self.put_away() {
            Ok(_) => {
                (self.session, self.keeper) = (session, Keeper { slot, ..Keeper::default() });
                self.begin();
            }
            Err(problem) => self.keeper.trouble = Some(problem),
        }
    }
}
