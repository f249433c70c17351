//! The open workbench's state, and which of its work comes first.

use std::rc::Rc;
use std::time::{Duration, Instant};

use super::band::Band;
use super::event::Overlay;
use super::leap::Leap;
use super::marks::Marks;
use super::side_by_side::SideBySide;
use super::track::tracked_turns;
use crate::diagnostic::Diagnostic;
use crate::grid::Size;
use crate::session::{LoadedPacks, Session};
use crate::ui::driver::Driver;

/// Work is put down after this long, so that keys are heard.
const SLICE: Duration = Duration::from_millis(6);

pub struct Bench {
    pub(super) marks: Marks,
    pub(super) band: Option<Band>,
    pub(super) leap: Option<Leap>,
    pub(super) comparison: Option<SideBySide>,
    /// Why history cannot be read any further.
    pub(super) failure: Option<Diagnostic>,
    pub(super) zoom: Option<(u32, u32)>,
    /// The turn that was shown last. When another is, the zoom moves to keep it in view.
    turn: u32,
    pub(super) filter: String,
    /// The path of the option whose source is shown.
    pub(super) pointed: Option<String>,
    pub(super) is_unfolded: bool,
    pub(super) hidden: Vec<Overlay>,
    /// The room for each map of a comparison.
    pub(super) room: Size,
    /// The latest packs that it knows of. Others mean an edit.
    packs: Rc<LoadedPacks>,
    /// When its last slice ended, which is when the next is due.
    rested: Instant,
}

impl Bench {
    pub(super) fn new(session: &Session) -> Bench {
        session.history.take_rewritten();
        Bench {
            marks: Marks::default(),
            band: None,
            leap: None,
            comparison: None,
            failure: None,
            zoom: None,
            turn: 0,
            filter: String::new(),
            pointed: None,
            is_unfolded: false,
            hidden: vec![],
            room: Size::new(31, 17),
            packs: session.latest().clone(),
            rested: Instant::now(),
        }
    }

    pub fn shows(&self, overlay: Overlay) -> bool {
        !self.hidden.contains(&overlay)
    }

    pub fn point_at(&mut self, path: Option<String>) {
        self.pointed = path;
    }

    /// Drops what is stale, after anything that may have moved the game.
    pub fn follow(&mut self, driver: &Driver) {
        let (session, inspected) = (driver.session(), driver.debugger().inspected());
        let (history, rewritten) = (&session.history, session.history.take_rewritten());
        if self.band.as_ref().map(|band| band.actor) != inspected {
            (self.band, self.pointed, self.failure) = (inspected.map(Band::new), None, None);
        }
        if let Some(at) = rewritten {
            self.rewrite(session, at);
        }
        if !Rc::ptr_eq(&self.packs, session.latest()) {
            self.packs = session.latest().clone();
            let is_new_game = rewritten == Some(0);
            self.comparison = (!is_new_game).then(|| SideBySide::new(session, false));
        }
        self.leap.take_if(|leap| leap.from != history.cursor());
        let turn = session.game.world().state.turn;
        if std::mem::replace(&mut self.turn, turn) != turn {
            self.zoom = self.zoom.map(|(from, to)| {
                let start = from.min(turn).max(turn.saturating_sub(to - from));
                (start, start + (to - from))
            });
        }
        let first = *tracked_turns(history).start();
        if first > history.turn_at(0) {
            self.keep(first, u32::MAX);
        }
    }

    pub fn next_tick(&self, session: &Session) -> Option<Instant> {
        let playback = self.comparison.as_ref().and_then(SideBySide::playback);
        self.has_work(session).then_some(self.rested).or(playback.and_then(|it| it.next_turn))
    }

    /// Does a slice of any work. It says whether the game has moved.
    pub fn tick(&mut self, driver: &mut Driver, now: Instant) -> bool {
        let gap = Duration::from_secs(1) / driver.pace().rate();
        self.comparison.iter_mut().for_each(|it| it.tick(&driver.session().history, now, gap));
        if self.leap.is_some() {
            return self.leap_on(driver, true);
        }
        let started = Instant::now();
        while self.has_work(driver.session()) && started.elapsed() < SLICE {
            self.failure = self.work(driver.session()).err().or(self.failure.take());
        }
        self.rested = Instant::now();
        false
    }

    /// Shows a pause: at once if that is quick, and else after some ticks.
    pub(super) fn go_to(&mut self, driver: &mut Driver, to: usize) {
        driver.pace_mut().stop();
        let earlier = self.leap.take();
        if to != driver.session().history.cursor() {
            self.leap = Leap::new(driver.session(), to, earlier).map_err(|it| driver.tell(it)).ok();
            self.leap_on(driver, false);
        }
    }

    /// A slice of the leap. One that was slow leaves a copy, or the jump would do all its work again.
    fn leap_on(&mut self, driver: &mut Driver, is_slow: bool) -> bool {
        let (Some(mut leap), started) = (self.leap.take(), Instant::now()) else { return false };
        while !leap.is_ready() && started.elapsed() < SLICE {
            if let Err(problem) = leap.work(driver.session()) {
                driver.tell(problem);
                return false;
            }
        }
        if !leap.is_ready() {
            (self.leap, self.rested) = (Some(leap), Instant::now());
            return false;
        }
        if is_slow {
            driver.keep_copy(&leap.rerun);
        }
        driver.seek(leap.to);
        true
    }

    fn has_work(&self, session: &Session) -> bool {
        let history = &session.history;
        let is_unread = || {
            self.marks.next(history) < history.end()
                || self.band.iter().any(|it| it.wanted(history).is_some())
        };
        self.leap.is_some()
            || self.comparison.iter().any(|it| it.has_work(history))
            || self.failure.is_none() && is_unread()
    }

    /// Plays one input, for what the user is most likely to be waiting for.
    fn work(&mut self, session: &Session) -> Result<(), Diagnostic> {
        let history = &session.history;
        if let Some(comparison) = self.comparison.as_mut().filter(|it| it.has_work(history)) {
            comparison.work(session);
            return Ok(());
        }
        // Once the marks have caught up with a running game, one rerun serves both.
        let wanted = self.band.as_ref().and_then(|band| band.wanted(history));
        let is_shared = |&at: &usize| self.marks.is_close_behind(history, at);
        if let Some((band, wanted)) = self.band.as_mut().zip(wanted.filter(|at| !is_shared(at))) {
            return band.work(history, wanted);
        }
        let (at, decisions) = self.marks.work(history, self.band.as_ref().map(|band| band.actor))?;
        self.band.iter_mut().for_each(|band| band.read(at, &decisions));
        Ok(())
    }

    /// History has other inputs from this one on. All of that turn is read again.
    fn rewrite(&mut self, session: &Session, at: usize) {
        let turn = if at == 0 { 0 } else { session.history.turn_at(at) };
        let start = session.history.start_of_turn(turn);
        self.keep(0, turn);
        self.marks.unread(start);
        self.band.iter_mut().for_each(|band| band.unread(start));
        self.comparison.take_if(|it| at < it.stretch.end || at == 0);
        (self.leap, self.failure, self.zoom) = (None, None, self.zoom.filter(|_| at > 0));
    }

    fn keep(&mut self, first: u32, end: u32) {
        self.marks.keep(first, end);
        self.band.iter_mut().for_each(|band| band.keep(first, end));
    }
}
