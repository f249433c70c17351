//! Saves and records the game that is on screen.

use std::path::{Path, PathBuf};

use super::Options;
use super::app::{App, Mode};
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
    /// How many keys have been pressed since quitting was refused, because the game could not be saved.
    keys_since_refusal: Option<u32>,
    /// What came of the saving that let the user quit.
    parting: Option<Option<PathBuf>>,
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

    pub fn note_key(&mut self) {
        self.keys_since_refusal.iter_mut().for_each(|keys| *keys = keys.saturating_add(1));
    }

    /// Takes the present state to be one that need not be saved.
    pub fn mark_as_kept(&mut self, session: &Session) {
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
        self.mark_as_kept(session);
        recorded.map(|()| Some(path))
    }

    /// Writes the game wherever there is room, and says where.
    fn rescue(&self, session: &Session) -> String {
        let rescue = |ending: &str, write: fn(&Session, &Path) -> Result<(), Diagnostic>| {
            [".".into(), std::env::temp_dir()].iter().find_map(|folder: &PathBuf| {
                let file = tempfile::Builder::new().prefix("wyrmind-").suffix(ending).tempfile_in(folder);
                let path = file.ok()?.into_temp_path();
                write(session, &path).ok()?;
                path.keep().ok()
            })
        };
        let mut news = match rescue(".save", Session::save) {
            Some(path) => format!("the game is in {} instead: go on with --load", path.display()),
            None => {
                "the current and temporary folders failed too, so play since the last save is lost".into()
            }
        };
        let recorded = self.record.as_ref().and_then(|_| rescue(".rec", Session::write_recording));
        news.extend(recorded.map(|path| format!("; the recording is in {}", path.display())));
        news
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

    /// Saves to a file that the user has named, now and from now on.
    pub fn save_as(&mut self, path: &Path) {
        if path.exists() && self.keeper.save.as_deref() != Some(path) {
            return self.tell(format!("{} exists already. Choose another name.", path.display()));
        }
        let usual = self.keeper.save.replace(path.into());
        self.keeper.trouble = self.put_away().err();
        match self.keeper.trouble {
            Some(_) => self.keeper.save = usual,
            None => self.tell(format!("Saved as {}", path.display())),
        }
    }

    /// Saves and quits. If the game cannot be saved it stays, unless the user asks again at once.
    pub fn quit(&mut self) {
        self.keeper.parting = self.put_away().map_err(|problem| self.keeper.trouble = Some(problem)).ok();
        self.is_done = self.keeper.parting.is_some() || self.keeper.keys_since_refusal == Some(1);
        (self.keeper.keys_since_refusal, self.mode, self.keys.question) = (Some(0), Mode::Play, None);
        self.tell("Make room, or press P to save elsewhere. Quitting again leaves anyway.");
    }

    /// The last chance to save. A failure says what became of the game.
    pub fn put_away_or_rescue(&mut self) -> Result<Option<PathBuf>, Diagnostic> {
        let kept = self.keeper.parting.take().map_or_else(|| self.put_away(), Ok);
        kept.map_err(|problem| Diagnostic::new(&problem.message).help(self.keeper.rescue(&self.session)))
    }

    /// Saves the game before it is left. A look at the past loses nothing: it is the present that is saved.
    fn put_away(&mut self) -> Result<Option<PathBuf>, Diagnostic> {
        if self.shelf.is_none() {
            return Ok(None);
        }
        self.session.seek(self.session.history.end())?;
        let is_over = self.session.game.world().state.outcome.is_some() && self.keeper.save.is_none();
        if is_over {
            self.keeper.mark_as_kept(&self.session);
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
