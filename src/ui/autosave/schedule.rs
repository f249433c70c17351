//! When to save, and the save that is being written meanwhile.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use crate::diagnostic::Diagnostic;
use crate::ui::options::Job;

/// The least time between two saves.
const INTERVAL: Duration = Duration::from_secs(2);
/// Play goes on for at least this many times as long as a save has held it up.
const PLAY_PER_SAVE: u32 = 100;
/// The wait before a save, so that the key's own frame comes first, and between looks at one that is being written.
const MOMENT: Duration = Duration::from_millis(100);

type Written = Result<(), Diagnostic>;

pub struct SaveSchedule {
    background: fn(Job),
    writing: Option<Receiver<Written>>,
    /// When to save, if anything has changed, and the earliest that it could be.
    due: Option<Instant>,
    earliest: Instant,
    trouble: Option<Diagnostic>,
}

impl SaveSchedule {
    pub fn new(background: fn(Job)) -> SaveSchedule {
        SaveSchedule { background, writing: None, due: None, earliest: Instant::now(), trouble: None }
    }

    /// Why the last save failed.
    pub fn trouble(&self) -> Option<&Diagnostic> {
        self.trouble.as_ref()
    }

    pub fn has_unsaved(&self) -> bool {
        self.due.is_some()
    }

    pub fn note_change(&mut self) {
        self.due.get_or_insert_with(|| self.earliest.max(Instant::now() + MOMENT));
    }

    /// Hears how a save went that was made without it. One that failed is tried again only after more play.
    pub fn note_attempt(&mut self, trouble: Option<&Diagnostic>) {
        (self.due, self.trouble) = (None, trouble.cloned());
    }

    /// With nothing unsaved, there is none.
    pub fn next_tick(&self) -> Option<Instant> {
        self.writing.as_ref().map(|_| Instant::now() + MOMENT).or(self.due)
    }

    /// Looks at the save that is being written, and says whether it is time for the next.
    pub fn tick(&mut self, now: Instant) -> bool {
        match self.writing.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return false,
            Some(written) => (self.writing, self.trouble) = (None, written.ok().and_then(Result::err)),
            None => {}
        }
        self.due.is_some_and(|due| due <= now)
    }

    /// Has a copy of the game written in the background. Making the copy began at `started`.
    pub fn start(
        &mut self,
        write: Result<impl FnOnce() -> Written + Send + 'static, Diagnostic>,
        started: Instant,
    ) {
        (self.due, self.earliest) = (None, started + INTERVAL.max(PLAY_PER_SAVE * started.elapsed()));
        self.wait();
        match write {
            Ok(write) => {
                let (done, writing) = mpsc::channel();
                (self.background)(Box::new(move || drop(done.send(write()))));
                self.writing = Some(writing);
            }
            Err(problem) => self.trouble = Some(problem),
        }
    }

    pub fn wait(&mut self) {
        if let Some(writing) = self.writing.take() {
            self.trouble = writing.recv().ok().and_then(Result::err);
        }
    }
}
