//! In a very large game, a step back may have to play many turns again. So that is done beforehand, while the game is
//! paused and nobody presses a key.

use std::time::{Duration, Instant};

use super::steps::pause_after;
use crate::session::Session;
use crate::sim::Filter;

/// With fewer things, a step back is quick anyway.
const MANY_THINGS: usize = 20_000;
/// The work waits this long, so that it is not in the way of a key that is held.
const REST: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Lookback {
    due: Option<Instant>,
}

impl Lookback {
    /// Begins again, since the game has moved.
    pub fn restart(&mut self, session: &Session) {
        let is_large = session.game.world().count(Filter::Any, None) >= MANY_THINGS;
        self.due = is_large.then(|| Instant::now() + REST);
    }

    pub fn next_tick(&self) -> Option<Instant> {
        self.due
    }

    pub fn tick(&mut self, session: &mut Session, now: Instant) {
        self.due.take_if(|due| *due <= now && !session.prepare_seek(pause_after(session, -1)));
    }
}
