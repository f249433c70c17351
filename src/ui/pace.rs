//! How fast a game goes when it moves by itself.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::defs::GameDef;
use crate::sim::Action;

/// Play is cut off after this long, so that the screen is drawn and keys are heard.
pub const FRAME: Duration = Duration::from_millis(16);
/// The turns a second at which a game can be watched.
const RATES: [u32; 9] = [1, 2, 4, 8, 15, 30, 60, 240, 1000];
/// The steps a second of travel, and of the turns that a slow player waits through.
const HURRY: u32 = 120;
/// Up to this many turns a second, a watcher follows each turn.
const LEISURELY: u32 = 15;
/// A key may wait behind one other. More would feel like lag.
const MAX_QUEUED: usize = 2;

pub struct Pace {
    pub is_paused: bool,
    rate: u32,
    /// In real time, the actions that were chosen before the player's go.
    queued: VecDeque<Action>,
    next_step: Instant,
}

impl Pace {
    pub fn new(game: &GameDef) -> Pace {
        let rate = game.tick_rate.unwrap_or(8);
        Pace { is_paused: false, rate, queued: VecDeque::new(), next_step: Instant::now() }
    }

    /// Turns a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    pub fn is_leisurely(&self) -> bool {
        self.rate <= LEISURELY
    }

    pub fn faster(&mut self) {
        self.rate = RATES.into_iter().find(|&rate| rate > self.rate).unwrap_or(self.rate);
    }

    pub fn slower(&mut self) {
        self.rate = RATES.into_iter().rfind(|&rate| rate < self.rate).unwrap_or(self.rate);
    }

    pub fn next_step(&self) -> Instant {
        self.next_step
    }

    /// Counts a step as taken. After a pause or a slow turn, the game does not race to catch up.
    pub fn count_step(&mut self, now: Instant, is_hurried: bool) {
        let gap = Duration::from_secs(1) / if is_hurried { HURRY } else { self.rate };
        self.next_step = self.next_step.max(now.checked_sub(FRAME).unwrap_or(now)) + gap;
    }

    pub fn queue(&mut self, action: Action) {
        self.queued.truncate(MAX_QUEUED - 1);
        self.queued.push_back(action);
    }

    pub fn take_queued(&mut self) -> Option<Action> {
        self.queued.pop_front()
    }

    pub fn stop(&mut self) {
        self.is_paused = true;
        self.queued.clear();
    }
}
