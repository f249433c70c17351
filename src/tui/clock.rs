//! When the game moves: on a key, by itself, or back and forth through history.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::app::{App, Mode};
use super::journey::Journey;
use crate::diagnostic::Diagnostic;
use crate::session::{Input, Session};
use crate::sim::{Action, Pause};

/// The turns a second at which a game can be watched.
const RATES: [u32; 9] = [1, 2, 4, 8, 15, 30, 60, 240, 1000];
/// Play is cut off after this long, so that the screen is drawn and keys are heard.
const FRAME: Duration = Duration::from_millis(16);
const JOURNEY_RATE: u32 = 120;
/// In real time, a key may wait behind one other. More would feel like lag.
const MAX_QUEUED: usize = 2;

pub struct Clock {
    pub is_paused: bool,
    /// Turns a second.
    pub rate: u32,
    pub journey: Option<Journey>,
    queued: VecDeque<Action>,
    next_turn: Instant,
}

impl Clock {
    pub fn new(session: &Session) -> Clock {
        let rate = session.game.world().game().tick_rate.unwrap_or(8);
        Clock { is_paused: false, rate, journey: None, queued: VecDeque::new(), next_turn: Instant::now() }
    }

    pub fn faster(&mut self) {
        self.rate = RATES.into_iter().find(|&rate| rate > self.rate).unwrap_or(self.rate);
    }

    pub fn slower(&mut self) {
        self.rate = RATES.into_iter().rfind(|&rate| rate < self.rate).unwrap_or(self.rate);
    }
}

impl App {
    /// Whether turns pass without a key.
    pub fn runs_by_itself(&self) -> bool {
        self.is_watched() || self.session.game.world().game().tick_rate.is_some()
    }

    /// Does something to the session, and keeps all else in step with it.
    pub fn drive<T>(&mut self, drive: impl FnOnce(&mut Session) -> Result<T, Diagnostic>) {
        let (from, errors) = (self.session.history.cursor(), self.error_count());
        self.halt = drive(&mut self.session).err();
        self.clock.is_paused |= self.halt.is_some();
        let decisions = self.session.game.take_decisions();
        // A step forward shows its own decisions. After a jump, history has to be asked.
        let is_step = (from..=from + 2).contains(&self.session.history.cursor());
        match &mut self.inspector {
            Some(inspector) if is_step => inspector.keep_up(&decisions),
            _ => self.inspect(self.inspected()),
        }
        if is_step {
            self.check_breakpoints(&decisions, self.error_count() > errors);
        }
        self.series.sample(&self.session.game.world().state);
        self.save_on_new_level();
    }

    fn error_count(&self) -> u64 {
        self.session.game.journal.borrow().reports().map(|report| report.count).sum()
    }

    /// Gives a key to the game.
    pub fn press(&mut self, key: char) {
        let pressed = self.keys.press(&self.session.game.world(), key);
        match pressed {
            Ok(Some(action))
                if self.runs_by_itself() && !self.clock.is_paused && !self.session.history.is_in_past() =>
            {
                self.clock.queued.truncate(MAX_QUEUED - 1);
                self.clock.queued.push_back(action);
            }
            Ok(Some(action)) => self.act(action),
            Ok(None) => {}
            Err(why) => self.tell(why),
        }
    }

    /// Does the human's action, and plays on to its next go.
    pub fn act(&mut self, action: Action) {
        self.await_human();
        if self.session.game.pause() == Pause::ForHuman {
            self.drive(|session| session.submit(action));
            if self.halt.is_none() {
                self.await_human();
            }
        }
    }

    /// Plays on until it is the human's go, or for as long as a frame lasts.
    pub fn await_human(&mut self) {
        let started = Instant::now();
        while !self.is_watched()
            && self.session.game.pause() == Pause::BetweenTurns
            && started.elapsed() < FRAME
        {
            self.drive(Session::advance);
            if self.halt.is_some() {
                break;
            }
        }
    }

    /// Goes one pause forward: through history if there is more of it, and else by playing.
    pub fn step(&mut self) {
        if self.session.history.is_in_past() {
            self.walk_history(1);
            self.clock.is_paused |= !self.session.history.is_in_past();
        } else {
            self.play_on();
        }
    }

    /// Plays from the pause that is shown, in place of any future.
    pub fn play_on(&mut self) {
        match self.session.game.pause() {
            _ if self.shelf.is_none() => self.clock.is_paused = true,
            Pause::ForHuman => {
                let action = self.clock.queued.pop_front();
                self.act(action.unwrap_or_else(Action::wait));
            }
            _ => self.drive(Session::advance),
        }
    }

    /// Goes so many pauses through history. Where a human plays, only its decisions count.
    pub fn walk_history(&mut self, steps: isize) {
        let history = &self.session.history;
        let (from, is_manned) = (
            history.cursor(),
            self.session.game.is_manned.get() && self.session.game.world().state.player.is_some(),
        );
        let is_stop = |&at: &usize| match history.input(at) {
            Input::Act(_) => true,
            input => !is_manned && matches!(input, Input::Advance),
        };
        let to = match steps {
            ..0 => (0..from).rev().filter(is_stop).take(steps.unsigned_abs()).last().unwrap_or(from),
            _ => (from + 1..history.end())
                .filter(is_stop)
                .nth(steps.unsigned_abs() - 1)
                .unwrap_or(history.end()),
        };
        self.keys.question = None;
        self.drive(|session| session.seek(to));
    }

    /// When the game next moves by itself, if it does.
    pub fn next_tick(&self) -> Option<Instant> {
        let is_held =
            self.halt.is_some() || self.menu.is_some() || !matches!(self.mode, Mode::Play | Mode::WholeMap);
        let moves = match self.session.game.pause() {
            _ if self.session.history.is_in_past() => !self.clock.is_paused,
            Pause::Over => false,
            _ if self.runs_by_itself() => !self.clock.is_paused && self.keys.question.is_none(),
            pause => pause == Pause::BetweenTurns || self.clock.journey.is_some(),
        };
        (moves && !is_held).then_some(self.clock.next_turn)
    }

    pub fn tick(&mut self) {
        let started = Instant::now();
        // After a pause or a slow turn, the game does not race to catch up.
        self.clock.next_turn = self.clock.next_turn.max(started - FRAME);
        while self.next_tick().is_some_and(|due| due <= started) && started.elapsed() < FRAME {
            let is_paced = self.runs_by_itself() || self.session.history.is_in_past();
            match self.clock.journey.take() {
                Some(journey) if !is_paced && self.session.game.pause() == Pause::ForHuman => {
                    self.go_on(journey)
                }
                journey => {
                    self.clock.journey = journey;
                    self.step();
                }
            }
            self.clock.next_turn +=
                Duration::from_secs(1) / if is_paced { self.clock.rate } else { JOURNEY_RATE };
        }
    }
}
