//! A value for each turn, which may be filled in any order.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use indexmap::IndexMap;

use crate::session::History;

/// The workbench knows only this many of the last turns.
const MAX_TURNS: u32 = 50_000;

/// The turns that the workbench keeps track of.
pub fn tracked_turns(history: &History) -> RangeInclusive<u32> {
    let last = history.turn_at(history.end());
    history.turn_at(0).max(last.saturating_sub(MAX_TURNS))..=last
}

pub struct TurnTrack<T> {
    first: u32,
    values: VecDeque<Option<T>>,
}

impl<T> Default for TurnTrack<T> {
    fn default() -> TurnTrack<T> {
        TurnTrack { first: 0, values: VecDeque::new() }
    }
}

impl<T> TurnTrack<T> {
    pub fn get(&self, turn: u32) -> Option<&T> {
        self.values.get(turn.checked_sub(self.first)? as usize)?.as_ref()
    }

    pub fn set(&mut self, turn: u32, value: T) {
        if self.values.is_empty() {
            self.first = turn;
        }
        (turn..self.first).for_each(|_| self.values.push_front(None));
        self.first = self.first.min(turn);
        let at = (turn - self.first) as usize;
        self.values.resize_with(self.values.len().max(at + 1), || None);
        self.values[at] = Some(value);
    }

    /// The values that it has in some turns.
    pub fn within(&self, turns: RangeInclusive<u32>) -> impl DoubleEndedIterator<Item = &T> {
        let (start, end) =
            (self.count_before(*turns.start()), self.count_before(turns.end().saturating_add(1)));
        self.values.range(start..end.max(start)).flatten()
    }

    /// Forgets the turns before `first`, and those from `end` on.
    pub fn keep(&mut self, first: u32, end: u32) {
        self.values.truncate(self.count_before(end));
        self.values.drain(..self.count_before(first));
        self.first = self.first.max(first);
    }

    fn count_before(&self, turn: u32) -> usize {
        (turn.saturating_sub(self.first) as usize).min(self.values.len())
    }
}

/// Numbers over time, by name. Only the first names that come have room.
#[derive(Default)]
pub struct NumberTracks(IndexMap<String, TurnTrack<f64>>);

impl NumberTracks {
    const MAX_NAMES: usize = 24;

    pub fn set(&mut self, name: &str, turn: u32, value: f64) {
        if !value.is_finite() {
            return;
        }
        if self.0.len() < Self::MAX_NAMES && !self.0.contains_key(name) {
            self.0.insert(name.into(), TurnTrack::default());
        }
        self.0.get_mut(name).into_iter().for_each(|track| track.set(turn, value));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &TurnTrack<f64>)> {
        self.0.iter()
    }

    pub fn keep(&mut self, first: u32, end: u32) {
        self.0.values_mut().for_each(|track| track.keep(first, end));
        self.0.retain(|_, track| !track.values.is_empty());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_track_is_filled_in_any_order_and_cut_at_both_ends() {
        let mut track = TurnTrack::default();
        [7, 9, 3, 8].into_iter().for_each(|turn| track.set(turn, turn));
        let all = |track: &TurnTrack<u32>| Vec::from_iter(track.within(0..=u32::MAX).copied());
        assert_eq!(all(&track), [3, 7, 8, 9]);
        assert_eq!(Vec::from_iter(track.within(4..=8)), [&7, &8]);
        track.keep(5, 9);
        assert_eq!((all(&track), track.get(7), track.get(3)), (vec![7, 8], Some(&7), None));
        track.keep(20, u32::MAX);
        track.set(30, 30);
        assert_eq!((all(&track), track.values.len()), (vec![30], 1));
    }
}
