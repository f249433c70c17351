//! Writes the present moment as a scenario, and starts a game from such a scenario.
//!
//! A drawn map cannot hold energy, plans or random streams, so the scenario holds the whole state, as a save does.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::format::Save;
use super::save::SavedGame;
use super::{LoadedPacks, Session, write_whole};
use crate::defs::{Fact, Id, Name, Text};
use crate::diagnostic::{Diagnostic, cannot_write, printable};
use crate::pack::Overrides;
use crate::sim::{Thing, World};
use crate::view;

/// How many things the comment lists.
const MAX_LISTED: usize = 24;
const BYTES_PER_LINE: usize = 75;
/// Well within what a pack's file may have, since a larger one would keep the whole pack from loading.
const MAX_BYTES: usize = 4 << 20;

impl Session {
    /// Writes a scenario into the last pack on disk that can see the game, and says where.
    pub fn capture(&self, subject: Option<Id>) -> Result<PathBuf, Diagnostic> {
        let (game, turn) = (self.game.world().state.game, self.game.world().state.turn);
        let scopes = self.latest.packs.iter().zip(&self.latest.defs.packs).rev();
        let mut able = scopes.filter(|(_, scope)| scope.search.iter().any(|pack| pack == game.pack()));
        let folder = able.find_map(|(pack, _)| pack.source.folder.as_deref()).ok_or_else(|| {
            Diagnostic::new("there is no pack on disk to write the scenario into")
                .help("make one with `wyrmind new`, and play with --pack")
        })?;
        let yaml = self.scenario(subject)?;
        let tests = folder.strip_prefix(".").unwrap_or(folder).join("tests");
        std::fs::create_dir_all(&tests).map_err(cannot_write(&tests))?;
        let name =
            |copy| if copy == 1 { format!("turn-{turn}.yaml") } else { format!("turn-{turn}-{copy}.yaml") };
        let path =
            (1..).map(|copy| tests.join(name(copy))).find(|path| !Path::exists(path)).unwrap_or_default();
        write_whole(&path, yaml.as_bytes())?;
        Ok(path)
    }

    /// Loads a scenario's `state`, as the game that was made for that scenario.
    pub fn captured(
        loaded: Rc<LoadedPacks>,
        game: Name,
        text: &str,
        params: BTreeMap<Text, Fact>,
    ) -> Result<Session, Diagnostic> {
        let mut state = decode(text)?.into_state();
        (state.game, state.params) = (game, params);
        let game = loaded.resume(state)?;
        Ok(Session::around(loaded, game))
    }

    fn scenario(&self, subject: Option<Id>) -> Result<String, Diagnostic> {
        let world = self.game.world();
        let state = &world.state;
        if state.outcome.is_some() {
            return Err(Diagnostic::new("the game is over, so a scenario would have nothing to play")
                .help("rewind first"));
        }
        // A game that is resumed has no log, which a scenario has no use for.
        let bytes = SavedGame::of(&self.loaded.resume(state.clone())?).pack().to_bytes()?;
        if bytes.len() > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            let problem =
                Diagnostic::new(format!("this game is over the limit of {limit} MB for a scenario"));
            return Err(problem.help("press P to save it instead"));
        }
        let subject =
            subject.and_then(|id| world.here(id)).or(world.player()).or(world.level().things().next());
        let mut lines = Vec::from_iter(picture(&world, subject).iter().map(|line| format!("# {line}")));
        let set = Overrides::of(&self.loaded.packs).0.into_iter();
        lines.extend(set.map(|(path, value)| {
            format!("# `state` also applies --set {}", printable(&format!("{path}={value}")))
        }));
        lines.push(format!("game: {}", state.game));
        if !state.params.is_empty() {
            let params: Value = state.params.iter().map(|(name, value)| (&**name, value.to_json())).collect();
            lines.push(format!("params: {params}"));
        }
        lines.extend(
            (world.player().is_some() && !self.game.has_human_control()).then(|| "autoplay: true".into()),
        );
        lines.push("state: |".into());
        lines.extend(bytes.chunks(BYTES_PER_LINE).map(|chunk| format!("  {}", STANDARD.encode(chunk))));
        lines.extend([
            "turns: 10".into(),
            "expect:".into(),
            "  # Say here what should happen, such as `chose: flee, within: 3`.".into(),
            format!(
                "  # Turns count from this moment: turn 1 is the game's turn {}.",
                state.turns_played() + 1
            ),
            match subject {
                Some(thing) => format!("  - {{ actor: {}, turn: 1 }} # {}", thing.id, thing.kind),
                None => "  - { count: 0, turn: 1 }".into(),
            },
        ]);
        let title = json!(format!("turn {} of {}, seed {}", state.turn, state.game.bare(), state.seed));
        Ok(lines.iter().fold(format!("{title}:\n"), |yaml, line| yaml + "  " + line + "\n"))
    }
}

impl LoadedPacks {
    /// These packs, with the values that `--set` had given when a scenario's `state` was captured. A value that is set now
    /// comes first.
    pub fn as_captured(self: &Rc<Self>, text: &str) -> Result<Rc<LoadedPacks>, Diagnostic> {
        let mut overrides = decode(text)?.overrides;
        if overrides.is_empty() {
            return Ok(self.clone());
        }
        overrides.0.extend(Overrides::of(&self.packs).0);
        let variant = self.variant(&overrides).map_err(|problems| {
            Diagnostic::new(format!(
                "`state` was captured with a --set that no longer works: {}",
                Diagnostic::from(problems).message
            ))
            .help("capture the moment again")
        })?;
        Ok(variant.unwrap_or_else(|| self.clone()))
    }
}

fn decode(text: &str) -> Result<SavedGame, Diagnostic> {
    let name = Path::new("`state`");
    let bytes = STANDARD.decode(String::from_iter(text.split_whitespace())).map_err(|error| {
        Diagnostic::new(format!("`state` is damaged: {error}"))
            .help("capture the moment again; to change it, add a `setup` and do not edit `state`")
    })?;
    Save::from_bytes(&bytes, name)?.unpack(name)
}

/// The level around the subject and the things nearest to it, for whoever reads the scenario.
fn picture(world: &World, subject: Option<&Thing>) -> Vec<String> {
    let focus = subject.map_or(world.size().centre(), |thing| world.pos(thing));
    let (origin, rows) = view::excerpt(world, focus);
    let mut things: Vec<&Thing> = world.level().things().filter(|thing| thing.holder.is_none()).collect();
    things.sort_by_key(|thing| world.pos(thing).distance_squared(focus));
    let listed =
        things.iter().take(MAX_LISTED).map(|it| format!("{} at {}", world.label(it.id), world.pos(it)));
    let heading = format!("A picture of `state`, from {origin}. To change the moment, add a `setup`.");

    [heading].into_iter().chain(rows).chain(listed).map(|line| printable(line.trim_end()).into()).collect()
}
