//! Plays the animations that turns have set off, over the game as those turns left it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::sim::{Animation, AnimationFrame, World};
use crate::view::{Light, ViewCanvas, Visibility};

/// One turn's animations are sped up to fit in this.
const MAX_LENGTH: Duration = Duration::from_secs(3);
/// A game that does not wait for its animations has those of several turns going at once.
const MAX_TRACKS: usize = 8;

/// One turn's frames, each with the time that it has left.
type Track = VecDeque<(AnimationFrame, Duration)>;

#[derive(Default)]
pub struct Animator {
    tracks: VecDeque<Track>,
    /// The time of the last tick, once one has come since it was idle.
    clock: Option<Instant>,
}

impl Animator {
    /// Takes a turn's animations, to play one after another. A wait would give away what is unseen, so that takes no time.
    pub fn add(&mut self, animations: Vec<Animation>, world: &World, light: Light) {
        let mut track = Track::new();
        for Animation { mut frames, frame_time, .. } in
            animations.into_iter().filter(|animation| animation.level == world.level().name)
        {
            for frame in &mut frames {
                frame.retain(|&(at, _)| light.visibility(world, at) == Visibility::InSight);
            }
            frames.truncate(frames.iter().rposition(|frame| !frame.is_empty()).map_or(0, |last| last + 1));
            track.extend(frames.into_iter().skip_while(Vec::is_empty).map(|frame| (frame, frame_time)));
        }
        let length: Duration = track.iter().map(|(_, time)| *time).sum();
        if length > MAX_LENGTH {
            track.iter_mut().for_each(|(_, time)| *time = time.mul_f64(MAX_LENGTH.div_duration_f64(length)));
        }
        self.tracks.extend((!track.is_empty()).then_some(track));
        self.tracks.drain(..self.tracks.len().saturating_sub(MAX_TRACKS));
    }

    pub fn skip(&mut self) {
        *self = Animator::default();
    }

    pub fn is_playing(&self) -> bool {
        !self.tracks.is_empty()
    }

    /// How long the picture stays as it is.
    pub fn time_left(&self) -> Option<Duration> {
        self.frames().map(|(_, time)| *time).min()
    }

    pub fn next_tick(&self) -> Option<Instant> {
        self.time_left().map(|left| self.clock.map_or_else(Instant::now, |clock| clock + left))
    }

    pub fn tick(&mut self, now: Instant) {
        let elapsed = self.clock.map_or(Duration::ZERO, |clock| now.saturating_duration_since(clock));
        self.clock = self.clock.max(Some(now));
        self.advance(elapsed);
    }

    /// A screen that is slow misses frames, and so keeps time.
    pub fn advance(&mut self, elapsed: Duration) {
        for track in &mut self.tracks {
            let mut elapsed = elapsed;
            while let Some((_, time)) = track.pop_front_if(|(_, time)| *time <= elapsed) {
                elapsed -= time;
            }
            track.front_mut().into_iter().for_each(|(_, time)| *time -= elapsed);
        }
        self.tracks.retain(|track| !track.is_empty());
        self.clock = self.clock.filter(|_| self.is_playing());
    }

    pub fn paint(&self, canvas: &mut ViewCanvas) {
        self.frames().flat_map(|(cells, _)| cells).for_each(|(at, style)| canvas.paint(*at, style));
    }

    fn frames(&self) -> impl Iterator<Item = &(AnimationFrame, Duration)> {
        self.tracks.iter().filter_map(Track::front)
    }
}
