//! A [`Ui`] as its pages see it: JSON comes in, and the parts of the frame that have changed go out.
//!
//! It does no input or output and has no threads, so it serves a socket and a browser's worker alike.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::Instant;

use base64::prelude::{BASE64_STANDARD, Engine};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

use super::message::PageMessage;
use crate::ui::workbench::Workbench;
use crate::ui::{Request, Ui, UiEvent, UiFrame};
use crate::view::{Cutout, Layers};

/// One of the pages that show the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tab(pub u64);

#[derive(Default)]
pub struct Remote {
    tabs: BTreeMap<Tab, TabState>,
    /// The tab whose size the map has.
    active: Option<Tab>,
}

#[derive(Default)]
struct TabState {
    /// How many messages have come from it, and how many it has been told of.
    heard: u64,
    answered: u64,
    is_stale: bool,
    is_drawing: bool,
    room: Option<UiEvent>,
    /// The digest of each part that it has.
    parts: FxHashMap<&'static str, u64>,
    sprites: FxHashSet<String>,
}

impl Remote {
    pub fn open(&mut self, tab: Tab) {
        self.tabs.insert(tab, TabState { is_stale: true, ..TabState::default() });
    }

    /// When the last tab goes, the game is saved, and waits for another.
    pub fn close(&mut self, ui: &mut Ui, tab: Tab) {
        self.tabs.remove(&tab);
        match self.tabs.last_key_value() {
            None => ui.flush(),
            Some((&other, _)) if self.active == Some(tab) => self.activate(ui, other),
            Some(_) => {}
        }
    }

    /// Takes a message from a page. One that it cannot read changes nothing.
    pub fn receive(&mut self, ui: &mut Ui, tab: Tab, text: &str) -> Option<Request> {
        let (state, message) = (self.tabs.get_mut(&tab)?, serde_json::from_str(text).ok());
        if let Some(PageMessage::Shown) = message {
            state.is_drawing = false;
            return None;
        }
        state.heard += 1;
        let event = message?.event()?;
        if let UiEvent::MapSize(_) = event {
            state.room = Some(event);
            self.activate(ui, tab);
            return None;
        }
        if self.active != Some(tab) {
            self.activate(ui, tab);
        }
        self.note_change();
        ui.handle(event)
    }

    /// For a change that came from no page, such as a saved file.
    pub fn note_change(&mut self) {
        self.tabs.values_mut().for_each(|state| state.is_stale = true);
    }

    /// With no page open, nothing is due: a game in real time must not go on unseen.
    pub fn next_tick(&self, ui: &Ui) -> Option<Instant> {
        ui.next_tick().filter(|_| !self.tabs.is_empty())
    }

    pub fn tick(&mut self, ui: &mut Ui, now: Instant) {
        if self.next_tick(ui).is_some_and(|due| due <= now) {
            ui.tick(now);
            self.note_change();
        }
    }

    /// What to send now. A tab that is still drawing waits, unless it has something of its own to be answered.
    pub fn updates(&mut self, ui: &Ui) -> Vec<(Tab, String)> {
        let is_due =
            |state: &TabState| state.heard != state.answered || (state.is_stale && !state.is_drawing);
        if !self.tabs.values().any(is_due) {
            return vec![];
        }
        let shown = PageParts::of(ui);
        let due = self.tabs.iter_mut().filter(|(_, state)| is_due(state));
        due.filter_map(|(&tab, state)| Some((tab, state.update(&shown)?))).collect()
    }

    /// The last update, which says what became of the game.
    pub fn farewell(news: &[String]) -> String {
        json!({ "heard": 0, "sprites": [], "farewell": news }).to_string()
    }

    pub(super) fn activate(&mut self, ui: &mut Ui, tab: Tab) {
        self.active = Some(tab);
        if let Some(room) = self.tabs.get(&tab).and_then(|state| state.room.clone()) {
            ui.handle(room);
            self.note_change();
        }
    }
}

/// All that there is to show, in the parts that change separately.
#[derive(Default)]
struct PageParts {
    /// Each has a name, its JSON and that text's digest.
    parts: Vec<(&'static str, String, u64)>,
    cutouts: Vec<Cutout>,
}

impl PageParts {
    fn of(ui: &Ui) -> PageParts {
        let (mut shown, frame) = (PageParts::default(), ui.frame());
        let (scene, page) = match &frame {
            UiFrame::Game(scene) => (Some(scene), None),
            UiFrame::Page(page) => (None, Some(page)),
        };
        shown.add("scene", &scene);
        shown.add("map", &scene.map(|scene| &scene.map));
        shown.add("page", &page);
        shown.add("buttons", &ui.buttons());
        scene.iter().flat_map(|scene| &scene.map.layers).for_each(|layers| shown.add_sprites(layers));
        shown.cutouts.extend(scene.iter().flat_map(|scene| scene.icons()).map(|icon| icon.key.clone()));
        let bench = ui.workbench();
        shown.add("debugger", &ui.can_debug().then_some(bench.is_some()));
        bench.iter().for_each(|bench| shown.add_workbench(bench));
        shown
    }

    fn add_workbench(&mut self, bench: &Workbench) {
        self.add("transport", &bench.transport);
        self.add("timeline", &bench.timeline);
        self.add("band", &bench.band);
        self.add("metrics", &bench.metrics);
        self.add("creatures", &bench.creatures);
        self.add("mind", &bench.mind);
        self.add("source", &bench.source);
        self.add("switches", &bench.switches);
        self.add("breakpoints", &bench.breakpoints);
        self.add("console", &bench.console);
        self.add("params", &bench.params);
        self.add("comparison", &bench.comparison);
        let sides = bench.comparison.iter().flat_map(|it| &it.sides).flat_map(|it| [&it.old, &it.new]);
        sides.flat_map(|side| &side.map.layers).for_each(|layers| self.add_sprites(layers));
    }

    fn add(&mut self, name: &'static str, part: &impl Serialize) {
        let text = serde_json::to_string(part).expect("a frame is plain data");
        let digest = xxh3_64(text.as_bytes());
        self.parts.push((name, text, digest));
    }

    fn add_sprites(&mut self, layers: &Layers) {
        self.cutouts.extend(layers.cutouts().cloned());
    }
}

impl TabState {
    fn update(&mut self, shown: &PageParts) -> Option<String> {
        let mut changed = String::new();
        for (name, text, digest) in &shown.parts {
            if self.parts.insert(name, *digest) != Some(*digest) {
                let _ = write!(changed, r#","{name}":{text}"#);
            }
        }
        self.is_stale = false;
        if changed.is_empty() && self.heard == self.answered {
            return None;
        }
        (self.answered, self.is_drawing) = (self.heard, true);
        let new = shown.cutouts.iter().filter(|cutout| self.sprites.insert(cutout.key())).map(|cutout| {
            let pixels = BASE64_STANDARD.encode(Vec::from_iter(cutout.rows()).concat());
            json!({ "key": cutout, "size": cutout.size(), "pixels": pixels })
        });
        Some(format!(
            r#"{{"heard":{},"sprites":{}{changed}}}"#,
            self.heard,
            serde_json::Value::from_iter(new)
        ))
    }
}
