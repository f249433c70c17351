//! Which of the engine's events each definition's rules handle, so that the others cost nothing.

use crate::defs::{Defs, Name};

/// A set of events: a bit for each of the engine's, and one for all that packs make up.
pub(super) type Events = u16;

#[derive(Clone, Copy)]
pub(super) struct Event {
    pub name: Name,
    bit: Events,
}

impl Event {
    /// An event that a script has sent.
    pub fn named(name: Name) -> Event {
        Event { name, bit: 1 << ENGINE_EVENTS.len() }
    }

    /// Whether it is worth asking the rules that handle these events.
    #[inline]
    pub fn is_among(self, events: Events) -> bool {
        self.bit & events != 0
    }
}

/// The events that the engine sends.
pub const ENGINE_EVENTS: [&str; 8] =
    ["start", "turn", "turn_end", "spawn", "bump", "remove", "move", "enter"];

pub(super) struct Hooks {
    pub start: Event,
    pub turn: Event,
    pub turn_end: Event,
    pub spawn: Event,
    pub bump: Event,
    pub remove: Event,
    pub moved: Event,
    pub enter: Event,
    /// What each definition hears, by its place in its table.
    pub kinds: Vec<Events>,
    pub tiles: Vec<Events>,
    pub levels: Vec<Events>,
    pub games: Vec<Events>,
}

impl Hooks {
    /// `hears` says whether a rule handles an event.
    pub fn new(defs: &Defs, hears: &dyn Fn(Name, Name) -> bool) -> Hooks {
        let events = std::array::from_fn(|nth| Event { name: Name::new(ENGINE_EVENTS[nth]), bit: 1 << nth });
        let heard = |rules: &[Name]| {
            let handled = |rule| events.iter().filter(move |event: &&Event| hears(rule, event.name));
            let made_up = if rules.is_empty() { 0 } else { 1 << ENGINE_EVENTS.len() };
            rules.iter().copied().flat_map(handled).fold(made_up, |bits, event| bits | event.bit)
        };
        let [start, turn, turn_end, spawn, bump, remove, moved, enter] = events;
        Hooks {
            start,
            turn,
            turn_end,
            spawn,
            bump,
            remove,
            moved,
            enter,
            kinds: defs.kinds.iter().map(|(_, kind)| heard(&kind.rules)).collect(),
            tiles: defs.tiles.iter().map(|(_, tile)| heard(&tile.rules)).collect(),
            levels: defs.levels.iter().map(|(_, level)| heard(&level.rules)).collect(),
            games: defs.games.iter().map(|(_, game)| heard(&game.rules)).collect(),
        }
    }
}

/// What can hear events on the running level. Things and tiles that have gone may still count.
#[derive(Clone, Default)]
pub(super) struct Audience {
    /// The level and the game.
    pub wide: Events,
    pub things: Events,
    pub tiles: Events,
}

/// What the definition at a place in its table hears.
#[inline]
pub(super) fn heard(by: &[Events], place: Option<usize>) -> Events {
    place.map_or(0, |place| by[place])
}
