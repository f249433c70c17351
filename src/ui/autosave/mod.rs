//! Keeps the game that is being played on disk: every few seconds of play, and when it is left.

mod schedule;

use std::path::{Path, PathBuf};
use std::time::Instant;

use self::schedule::SaveSchedule;
use super::options::UiOptions;
use crate::defs::Text;
use crate::diagnostic::Diagnostic;
use crate::session::{Prepared, SaveSlot, Session, StoredProfile, is_stream};
use crate::sim::Pause;

pub struct Autosave {
    home: Option<PathBuf>,
    /// The files that the user named. They go with whichever game is played.
    save: Option<PathBuf>,
    record: Option<PathBuf>,
    /// Whether those hold a game with play in it, which a game without any must not replace.
    files_hold_play: bool,
    game: KeptGame,
    schedule: SaveSchedule,
}

/// What is known of the game on screen.
#[derive(Default)]
struct KeptGame {
    slot: Option<SaveSlot>,
    profile: Option<StoredProfile>,
    level: Text,
    /// Whether it is to be written: it has been played, or the named files are waiting for it.
    is_wanted: bool,
    /// Whether its present is over. It is then the moment on screen that is worth keeping.
    has_ended: bool,
    /// A checkpoint that was made since it was last played, and of which pause.
    checkpoint: Option<(PathBuf, usize)>,
}

impl Autosave {
    pub fn new(options: &UiOptions) -> Autosave {
        Autosave {
            home: options.home.clone(),
            save: options.save.clone(),
            record: options.record.clone(),
            files_hold_play: options
                .save
                .as_ref()
                .is_some_and(|path| path.metadata().is_ok_and(|it| it.len() > 0)),
            game: KeptGame::default(),
            schedule: SaveSchedule::new(options.background),
        }
    }

    pub fn is_recording(&self) -> bool {
        self.record.is_some()
    }

    pub fn slot(&self) -> Option<&Path> {
        self.game.slot.as_ref().map(|slot| &*slot.path)
    }

    /// Whether leaving the game now would remove its save.
    pub fn would_remove(&self, session: &Session) -> bool {
        self.save.is_none() && self.slot().is_some() && is_over(session)
    }

    /// Why the last save failed.
    pub fn trouble(&self) -> Option<&Diagnostic> {
        self.schedule.trouble()
    }

    /// Gives a game that has no input yet its stored profile.
    pub fn open_profile(&mut self, session: &mut Session) {
        self.game.profile = self.home.as_deref().and_then(|home| StoredProfile::open(home, session));
    }

    /// Begins to keep a game. The first is the one that any named save was loaded as.
    pub fn begin(&mut self, session: &Session, slot: Option<SaveSlot>, is_first: bool) {
        let has_files = self.save.is_some() || self.record.is_some();
        let is_wanted = has_files && (is_first || !self.files_hold_play);
        let level = session.game.world().level().name.clone();
        let profile = self.game.profile.take();
        self.game =
            KeptGame { slot, profile, level, is_wanted, has_ended: is_over(session), checkpoint: None };
        self.note_change();
    }

    /// Hears that history has a new end.
    pub fn note_play(&mut self, session: &Session) {
        (self.game.is_wanted, self.files_hold_play) = (true, true);
        (self.game.has_ended, self.game.checkpoint) = (is_over(session), None);
        self.note_change();
        let level = session.game.world().level().name.clone();
        if std::mem::replace(&mut self.game.level, level.clone()) != level || self.game.has_ended {
            self.flush(session);
        }
    }

    /// Hears that another pause is about to be shown. The present cannot be saved from there.
    pub fn note_seek(&mut self, session: &Session) {
        if self.game.has_ended {
            self.note_change();
        } else if self.schedule.has_unsaved() {
            self.start(session);
        }
    }

    /// When [`Autosave::tick`] next has something to do. With nothing unsaved, that is never.
    pub fn next_tick(&self) -> Option<Instant> {
        self.schedule.next_tick()
    }

    pub fn tick(&mut self, session: &Session, now: Instant) {
        if self.schedule.tick(now) {
            self.start(session);
        }
    }

    /// Saves what is unsaved, and waits until that is done.
    pub fn flush(&mut self, session: &Session) {
        if self.schedule.has_unsaved() {
            self.start(session);
        }
        self.schedule.wait();
    }

    /// Writes the moment on screen to a new file, which nothing changes afterwards.
    pub fn checkpoint(&mut self, session: &Session, path: &Path) -> Result<(), Diagnostic> {
        self.flush(session);
        if path.symlink_metadata().is_ok() {
            return Err(
                Diagnostic::new(format!("{} exists already", path.display())).help("choose another name")
            );
        }
        session.save(path)?;
        self.game.checkpoint = Some((path.into(), session.history.cursor()));
        Ok(())
    }

    /// Saves the game before it is left, and says what became of it.
    pub fn save_before_leaving(&mut self, session: &mut Session) -> Result<Vec<String>, Diagnostic> {
        self.schedule.wait();
        let kept = self.keep_all(session).or_else(|problem| match &self.game.checkpoint {
            // The user has been told of the trouble, and has found the game another place.
            Some((path, at))
                if self.trouble().is_some()
                    && self.record.is_none()
                    && *at == self.pause_to_keep(session) =>
            {
                Ok(vec![saved_as(path)])
            }
            _ => Err(problem),
        });
        self.schedule.note_attempt(kept.as_ref().err());
        kept
    }

    /// The same, where another game is to follow and take over the named files.
    pub fn save_before_switching(&mut self, session: &mut Session) -> Result<Vec<String>, Diagnostic> {
        let news = self.save_before_leaving(session)?;
        if !(self.game.is_wanted && self.files_hold_play) {
            return Ok(news);
        }
        let copied = self
            .copy_named_files(session)
            .inspect_err(|problem| self.schedule.note_attempt(Some(problem)))?;
        Ok(if self.save.is_some() { copied } else { [news, copied].concat() })
    }

    /// Writes the game wherever there is room, and says where.
    pub fn rescue(&self, session: &mut Session) -> String {
        let _ = session.seek(self.pause_to_keep(session));
        let rescue = |ending: &str, write: fn(&Session, &Path) -> Result<(), Diagnostic>| {
            [".".into(), std::env::temp_dir()].iter().find_map(|folder: &PathBuf| {
                let file = tempfile::Builder::new().prefix("wyrmind-").suffix(ending).tempfile_in(folder);
                let path = file.ok()?.into_temp_path();
                write(session, &path).ok()?;
                path.keep().ok()
            })
        };
        let mut news = match rescue(".save", Session::save) {
            Some(path) => format!("the game was saved in {} instead: continue it with --load", path.display()),
            None => {
                "the current folder and the temporary folder cannot be written either, so play since the last save is lost".into()
            }
        };
        let recorded = self.record.as_ref().and_then(|_| rescue(".rec", Session::write_recording));
        news.extend(recorded.map(|path| format!("; the recording is in {}", path.display())));
        news
    }

    fn note_change(&mut self) {
        if self.game.is_wanted {
            self.schedule.note_change();
        }
    }

    fn start(&mut self, session: &Session) {
        let (started, write) = (Instant::now(), self.prepare(session));
        self.schedule.start(write, started);
    }

    /// Copies the game, and returns what writes the copies.
    fn prepare(
        &mut self,
        session: &Session,
    ) -> Result<impl FnOnce() -> Result<(), Diagnostic> + Send + use<>, Diagnostic> {
        // What is sent to a pipe cannot be replaced, so that is written once, at the end.
        let is_file = |path: &PathBuf| !is_stream(path);
        let record = self.record.clone().filter(is_file);
        let recording =
            record.map(|path| session.prepare_recording().map(|copy| (copy, path))).transpose()?;
        let save = self.destination(session)?.filter(is_file).map(|path| (self.copy(session), path));
        let kept = self.keep_profile(session);
        Ok(move || {
            save.into_iter()
                .chain(recording)
                .map(|(copy, path)| copy.write(&path))
                .fold(Ok(()), Result::and)
                .and(kept)
        })
    }

    /// The pause on screen, ready to be written as the game's own save.
    fn copy(&self, session: &Session) -> Prepared {
        let profile =
            self.game.profile.as_ref().filter(|_| self.game.has_ended && session.history.is_in_past());
        session.prepare_rewound_save(profile.map(|profile| profile.last_written().clone()))
    }

    /// Looking at the past changes nothing that lasts.
    fn keep_profile(&mut self, session: &Session) -> Result<(), Diagnostic> {
        let profile = self.game.profile.as_mut().filter(|_| !session.history.is_in_past());
        profile.map_or(Ok(()), |profile| profile.write(&session.game.world().state.profile))
    }

    /// Where the pause that is shown goes. One that is over, or has not been played, takes no slot.
    fn destination(&mut self, session: &Session) -> Result<Option<PathBuf>, Diagnostic> {
        match &self.save {
            Some(path) => Ok(Some(path.clone())),
            None if is_over(session) || !self.files_hold_play => Ok(None),
            None => self.own_slot(session).map(Some),
        }
    }

    fn own_slot(&mut self, session: &Session) -> Result<PathBuf, Diagnostic> {
        let slot = self.game.slot.take().map_or_else(|| self.fresh_slot(session), Ok)?;
        Ok(self.game.slot.insert(slot).path.clone())
    }

    fn fresh_slot(&self, session: &Session) -> Result<SaveSlot, Diagnostic> {
        SaveSlot::fresh(self.home.as_deref(), &session.game.world().state)
    }

    fn pause_to_keep(&self, session: &Session) -> usize {
        if self.game.has_ended { session.history.cursor() } else { session.history.end() }
    }

    /// Does something at the pause that is worth keeping, and comes back.
    fn at_pause_to_keep<T>(
        &mut self,
        session: &mut Session,
        keep: impl FnOnce(&mut Autosave, &Session) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let shown = session.history.cursor();
        session.seek(self.pause_to_keep(session))?;
        let kept = keep(self, session);
        session.seek(shown).and(kept)
    }

    fn keep_all(&mut self, session: &mut Session) -> Result<Vec<String>, Diagnostic> {
        if !self.game.is_wanted {
            return Ok(self.slot().map(saved_as).into_iter().collect());
        }
        let recorded = self.record.iter().try_for_each(|path| session.write_recording(path));
        let mut news = Vec::from_iter(self.at_pause_to_keep(session, |autosave, session| {
            autosave
                .destination(session)?
                .map(|path| autosave.copy(session).write(&path).map(|()| saved_as(&path)))
                .transpose()
        })?);
        recorded?;
        self.keep_profile(session)?;
        if self.would_remove(session) {
            self.game.slot.take().filter(|slot| slot.path.exists()).map_or(Ok(()), SaveSlot::delete)?;
            news.push("The game is over, so its save was removed".into());
        }
        // Neither the present nor the past that is on screen may be lost.
        if session.history.cursor() != self.pause_to_keep(session) {
            let (slot, turn) = (self.fresh_slot(session)?, session.game.world().state.turn);
            session.save(&slot.path)?;
            news.push(format!("Turn {turn}, which was on screen, is saved as {}", slot.path.display()));
        }
        Ok(news)
    }

    fn copy_named_files(&mut self, session: &mut Session) -> Result<Vec<String>, Diagnostic> {
        let mut news = vec![];
        self.at_pause_to_keep(session, |autosave, session| {
            if autosave.save.is_some() && !is_over(session) {
                let path = autosave.own_slot(session)?;
                autosave.copy(session).write(&path)?;
                news.push(saved_as(&path));
            }
            Ok(())
        })?;
        if let Some(record) = self.record.as_ref().filter(|path| !is_stream(path)) {
            let path = numbered(record);
            session.write_recording(&path)?;
            news.push(format!("Recorded as {}", path.display()));
        }
        Ok(news)
    }
}

fn is_over(session: &Session) -> bool {
    session.game.pause() == Pause::Over
}

fn saved_as(path: &Path) -> String {
    format!("Saved as {}", path.display())
}

/// The first free name such as `game-1.rec`, beside `game.rec`.
fn numbered(path: &Path) -> PathBuf {
    let ending = path.extension().map(|ending| format!(".{}", ending.display())).unwrap_or_default();
    let name = |number| format!("{}-{number}{ending}", path.file_stem().unwrap_or_default().display());
    (1u32..).map(|number| path.with_file_name(name(number))).find(|path| !path.exists()).unwrap_or_default()
}
