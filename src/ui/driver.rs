//! Moves the game: on a key, by itself, or back and forth through history. All that must keep in step with it is here.

use std::path::Path;
use std::time::Instant;

use super::animator::Animator;
use super::autosave::Autosave;
use super::controls::advance_to_human;
use super::debugger::Debugger;
use super::lookback::Lookback;
use super::pace::{FRAME, Pace};
use super::reloading;
use super::series::Series;
use super::steps::pause_after;
use super::toolset::Toolset;
use super::travel::{Journey, Situation};
use crate::defs::{Fact, Id};
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;
use crate::pack::PackRegistry;
use crate::session::{Reload, Rerun, SaveSlot, Session};
use crate::sim::{Action, Pause};
use crate::view::Light;

/// Why a spectator cannot change the game.
pub const ONLY_WATCHED: &str = "A recording can only be watched.";

pub struct Driver {
    session: Session,
    /// A spectator has none: it can change nothing that lasts.
    autosave: Option<Autosave>,
    tools: Toolset,
    pace: Pace,
    animator: Animator,
    /// Which animations can be seen.
    light: Light,
    debugger: Debugger,
    series: Series,
    journey: Option<Journey>,
    lookback: Lookback,
    /// A line for the user, which lasts until the next key.
    notice: Option<String>,
    /// Why play went back to the last pause.
    halt: Option<Diagnostic>,
    /// What loading or reloading has warned of, until the user dismisses it.
    warnings: Vec<Diagnostic>,
}

impl Driver {
    pub fn new(session: Session, autosave: Option<Autosave>, tools: Toolset) -> Driver {
        let pace = Pace::new(session.game.world().game());
        let (animator, debugger, series, journey, lookback, notice, halt, warnings) = Default::default();
        let light = Light::Player;
        let mut driver = Driver {
            session,
            autosave,
            tools,
            pace,
            animator,
            light,
            debugger,
            series,
            journey,
            lookback,
            notice,
            halt,
            warnings,
        };
        driver.begin(None, true);
        driver
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn into_session(self) -> Session {
        self.session
    }

    pub fn autosave(&self) -> Option<&Autosave> {
        self.autosave.as_ref()
    }

    pub fn tools(&self) -> Toolset {
        self.tools
    }

    pub fn pace(&self) -> &Pace {
        &self.pace
    }

    pub fn pace_mut(&mut self) -> &mut Pace {
        &mut self.pace
    }

    pub fn animator(&self) -> &Animator {
        &self.animator
    }

    pub fn animator_mut(&mut self) -> &mut Animator {
        &mut self.animator
    }

    pub fn set_light(&mut self, light: Light) {
        self.light = light;
    }

    pub fn debugger(&self) -> &Debugger {
        &self.debugger
    }

    pub fn series(&self) -> &Series {
        &self.series
    }

    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    pub fn halt(&self) -> Option<&Diagnostic> {
        self.halt.as_ref()
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// These stay on screen until they are dismissed.
    pub fn warn(&mut self, new: Vec<Diagnostic>) {
        self.warnings.retain(|old| !new.contains(old));
        self.warnings.extend(new);
    }

    pub fn dismiss_warnings(&mut self) {
        self.warnings.clear();
    }

    pub fn is_spectator(&self) -> bool {
        self.autosave.is_none()
    }

    /// Whether nobody is at the controls.
    pub fn is_watched(&self) -> bool {
        let game = &self.session.game;
        self.is_spectator() || !game.has_human_control() || game.world().player().is_none()
    }

    /// Whether turns pass without a key.
    pub fn runs_by_itself(&self) -> bool {
        self.is_watched() || self.session.game.world().game().tick_rate.is_some()
    }

    pub fn tell(&mut self, notice: impl ToString) {
        self.notice = Some(notice.to_string());
    }

    /// The user has done something, and so has read the notice and wants no more of the journey or the animation.
    pub fn wake(&mut self) {
        // In real time keys come all the while, and nothing waits for an animation.
        if self.session.game.world().game().tick_rate.is_none() {
            self.animator.skip();
        }
        (self.notice, self.journey) = (None, None);
    }

    pub fn toggle_pause(&mut self) {
        (self.pace.is_paused, self.halt) = (!self.pace.is_paused, None);
    }

    pub fn inspect(&mut self, actor: Option<Id>) {
        self.debugger.inspect(&self.session, actor.filter(|_| self.tools.has(Toolset::INSPECTOR)));
    }

    /// Changes the debugger, which needs the session to do so.
    pub fn debug<T>(&mut self, change: impl FnOnce(&mut Debugger, &Session) -> T) -> T {
        change(&mut self.debugger, &self.session)
    }

    /// Adds to history, and says whether that went by with no halt and no break.
    pub fn play(&mut self, play: impl FnOnce(&mut Session) -> Result<(), Diagnostic>) -> bool {
        let history = &self.session.history;
        let (from, future) = (history.cursor(), history.is_in_past().then(|| history.turn_at(history.end())));
        let turn = self.session.game.world().state.turn;
        self.halt = self.animated(play).err();
        if self.session.history.cursor() != from {
            future.inspect(|end| {
                self.tell(format!("Playing on from turn {turn} has replaced the future, up to turn {end}."))
            });
            self.autosave.iter_mut().for_each(|autosave| autosave.note_play(&self.session));
            // With no rewind an end is final, even for a player who then pulls the plug.
            if !self.tools.has(Toolset::REWIND) && self.session.game.pause() == Pause::Over {
                let _ = self.save_before_leaving();
            }
        }
        let hit = self.debugger.follow_step(&self.session, &self.session.game.take_decisions());
        self.settle(hit)
    }

    /// Shows another pause of history.
    pub fn seek(&mut self, to: usize) {
        if self.tools.has(Toolset::REWIND) {
            self.pace.stop();
            self.show(to, false);
        }
    }

    pub fn keep_copy(&mut self, rerun: &Rerun) {
        self.session.keep_copy(rerun);
    }

    /// Goes so many pauses through history.
    pub fn step_by(&mut self, steps: isize) {
        if self.tools.has(Toolset::REWIND) {
            self.pace.stop();
            self.show(pause_after(&self.session, steps), steps == 1);
        }
    }

    /// Goes one pause forward: through history if there is more of it, and else by playing.
    pub fn step(&mut self) {
        if self.session.history.is_in_past() {
            self.show(pause_after(&self.session, 1), true);
            self.pace.is_paused |= !self.session.history.is_in_past();
        } else {
            self.play_on();
        }
    }

    /// Plays from the pause that is shown, in place of any future.
    pub fn play_on(&mut self) {
        match self.session.game.pause() {
            _ if self.is_spectator() => self.pace.stop(),
            Pause::ForAnswer => {}
            Pause::ForInput => {
                let action = self.pace.take_queued().unwrap_or_else(Action::wait);
                self.act(action);
            }
            _ => _ = self.play(|session| session.advance().map(drop)),
        }
    }

    /// Brings a player who takes turns to its go, so that a key is read against what it will act on. It says whether
    /// nothing stopped play on the way.
    pub fn catch_up(&mut self) -> bool {
        let is_behind =
            self.session.game.pause() == Pause::BetweenTurns && !self.session.history.is_in_past();
        (!is_behind || self.runs_by_itself() || self.play(|session| advance_to_human(session, || false)))
            && self.session.game.pause() != Pause::ForAnswer
    }

    /// Takes the human's action: at once, or in real time when its go comes.
    pub fn submit(&mut self, action: Action) {
        if self.runs_by_itself() && !self.pace.is_paused && !self.session.history.is_in_past() {
            self.pace.queue(action);
        } else {
            self.act(action);
        }
    }

    /// Answers the game's question, with nil to cancel it.
    pub fn answer(&mut self, value: Fact) {
        let is_turn_based = !self.runs_by_itself();
        self.play(|session| {
            session.answer(value)?;
            if is_turn_based { play_a_frame(session) } else { Ok(()) }
        });
    }

    /// Hands the player to its own brain, or takes it back.
    pub fn hand_over(&mut self) {
        if self.tools.has(Toolset::AUTOPLAY) {
            self.pace.is_paused = false;
            self.play(|session| session.set_human_control(!session.game.has_human_control()));
        }
    }

    /// Travels to a cell, or with none, explores.
    pub fn travel_to(&mut self, to: Option<Pos>) {
        if self.runs_by_itself() {
            return self.tell("You can only travel when you control the player in a turn-based game.");
        }
        if self.catch_up() {
            let journey = Journey::new(&self.session.game.world(), to);
            self.travel(journey);
        }
    }

    pub fn reload(&mut self, registry: &PackRegistry) -> Reload {
        let old = self.session.latest().defs.clone();
        let outcome = self.session.reload(registry);
        if let Reload::Swapped(files) = &outcome {
            self.halt = None;
            self.warnings
                .retain(|it| it.place.as_ref().is_none_or(|place| !files.contains(&place.file.path)));
            let mut new = self.session.take_notices();
            new.extend(reloading::warnings(&old, &self.session.latest().defs));
            self.warn(new);
            self.debugger.count_errors(&self.session);
        }
        outcome
    }

    /// When there is next something to do. While `is_held`, the game stands still.
    pub fn next_tick(&self, is_held: bool) -> Option<Instant> {
        let save = self.autosave.as_ref().and_then(Autosave::next_tick);
        let (step, lookback) = (self.next_step().filter(|_| !is_held), self.lookback.next_tick());
        [step, save, self.animator.next_tick(), lookback.filter(|_| self.may_step_back())]
            .into_iter()
            .flatten()
            .min()
    }

    fn may_step_back(&self) -> bool {
        self.pace.is_paused && self.tools.has(Toolset::REWIND)
    }

    /// Does what is due, for at most as long as a frame lasts. It says whether the game has moved.
    pub fn tick(&mut self, now: Instant, is_held: bool) -> bool {
        let (started, mut has_moved) = (Instant::now(), false);
        self.animator.tick(now);
        while !is_held && self.next_step().is_some_and(|due| due <= now) && started.elapsed() < FRAME {
            let is_hurried = !self.runs_by_itself() && !self.session.history.is_in_past();
            match self.journey.take_if(|_| is_hurried && self.session.game.pause() == Pause::ForInput) {
                Some(journey) => self.travel(journey),
                None => self.step(),
            }
            self.pace.count_step(now, is_hurried);
            has_moved = true;
        }
        self.autosave.iter_mut().for_each(|autosave| autosave.tick(&self.session, now));
        if self.may_step_back() {
            self.lookback.tick(&mut self.session, now);
        }
        has_moved
    }

    pub fn checkpoint(&mut self, path: &Path) -> Result<(), Diagnostic> {
        self.autosave.iter_mut().try_for_each(|autosave| autosave.checkpoint(&self.session, path))
    }

    pub fn flush(&mut self) {
        self.autosave.iter_mut().for_each(|autosave| autosave.flush(&self.session));
    }

    /// Saves the game before it is left, and says what became of it.
    pub fn save_before_leaving(&mut self) -> Result<Vec<String>, Diagnostic> {
        self.autosave.as_mut().map_or(Ok(vec![]), |autosave| autosave.save_before_leaving(&mut self.session))
    }

    pub fn rescue(&mut self) -> Option<String> {
        self.autosave.as_ref().map(|autosave| autosave.rescue(&mut self.session))
    }

    pub fn recover(&mut self) -> Result<(), Diagnostic> {
        self.session.recover()
    }

    /// Leaves this game for another, unless this one cannot be saved. It says whether it did.
    pub fn switch_to(&mut self, session: Session, slot: Option<SaveSlot>) -> bool {
        let Some(Ok(news)) = self.autosave.as_mut().map(|it| it.save_before_switching(&mut self.session))
        else {
            return false;
        };
        self.session = session;
        self.begin(slot, false);
        self.notice = (!news.is_empty()).then(|| format!("The last game: {}.", news.join(". ")));
        true
    }

    fn begin(&mut self, slot: Option<SaveSlot>, is_first: bool) {
        self.autosave.iter_mut().for_each(|autosave| autosave.open_profile(&mut self.session));
        (self.pace, self.series) = (Pace::new(self.session.game.world().game()), Series::default());
        (self.journey, self.halt, self.warnings) = (None, None, self.session.take_notices());
        self.animator.skip();
        if let Some(autosave) = &mut self.autosave {
            if autosave.is_recording() {
                self.session.history.keep_hashes();
            }
            let controlled = self.session.set_human_control(true);
            self.halt = controlled.and_then(|()| advance_to_human(&mut self.session, || false)).err();
            autosave.begin(&self.session, slot, is_first);
        }
        self.inspect(None);
        self.debugger.count_errors(&self.session);
        self.settle(None);
    }

    /// Does the human's action, unless a question comes first.
    fn act(&mut self, action: Action) -> bool {
        self.play(|session| {
            advance_to_human(session, || false)?;
            if session.game.pause() == Pause::ForInput {
                session.submit(action)?;
            }
            play_a_frame(session)
        })
    }

    fn travel(&mut self, mut journey: Journey) {
        let (step, before) =
            (journey.next_step(&self.session.game.world()), Situation::of(&self.session.game));
        let went = step.and_then(|step| match self.act(Action::step(step)) {
            true => journey.review(&self.session.game, &before),
            false => Err(None),
        });
        match went {
            Ok(()) => self.journey = Some(journey),
            Err(why) => why.into_iter().for_each(|why| self.tell(why)),
        }
    }

    /// A step forward shows its own decisions and animations, and can hit a breakpoint.
    fn show(&mut self, to: usize, is_step: bool) {
        self.autosave.iter_mut().for_each(|autosave| autosave.note_seek(&self.session));
        self.halt = match is_step {
            true => self.animated(|session| session.replay_to(to)).err(),
            false => self.session.seek(to).err(),
        };
        let mut decisions = self.session.game.take_decisions();
        if !is_step {
            decisions.clear();
            self.animator.skip();
            self.debugger.follow_jump(&self.session);
        }
        let hit = self.debugger.follow_step(&self.session, &decisions);
        self.settle(hit);
    }

    fn settle(&mut self, hit: Option<String>) -> bool {
        self.series.sample(&self.session.game.world().state);
        self.lookback.restart(&self.session);
        let is_stopped = hit.is_some() || self.halt.is_some();
        self.pace.is_paused |= is_stopped;
        self.notice = hit.or(self.notice.take());
        !is_stopped
    }

    /// Plays, and starts the animations that come of it.
    fn animated(
        &mut self,
        play: impl FnOnce(&mut Session) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let level = self.session.game.world().level().name.clone();
        let (result, animations) = self.session.with_animations(|session| self.debugger.watch(session, play));
        let world = self.session.game.world();
        if world.level().name != level {
            self.animator.skip();
        }
        self.animator.add(animations, &world, self.light);
        result
    }

    /// A game of turns that is watched slowly lets each animation end. Real time, speed and travel wait for none.
    fn waits_for_animation(&self) -> bool {
        let is_watched = self.is_watched() || self.session.history.is_in_past();
        let is_real_time = self.session.game.world().game().tick_rate.is_some();
        self.animator.is_playing() && is_watched && !is_real_time && self.pace.is_leisurely()
    }

    fn next_step(&self) -> Option<Instant> {
        let moves = match self.session.game.pause() {
            _ if self.halt.is_some() || self.waits_for_animation() => false,
            _ if self.session.history.is_in_past() => !self.pace.is_paused,
            Pause::Over | Pause::ForAnswer => false,
            _ if self.runs_by_itself() => !self.pace.is_paused,
            pause => pause == Pause::BetweenTurns || self.journey.is_some(),
        };
        moves.then(|| self.pace.next_step())
    }
}

/// Plays on towards the human's next decision for as long as a frame lasts, and leaves the rest to ticks.
fn play_a_frame(session: &mut Session) -> Result<(), Diagnostic> {
    let started = Instant::now();
    advance_to_human(session, || started.elapsed() > FRAME)
}
