//! A game's whole history as a file: its start, its inputs, the packs that ran, and a hash after every input.

use std::borrow::Cow;
use std::path::Path;
use std::rc::Rc;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::archive::Archive;
use super::save::Save;
use super::{Edition, Input, Session, Version};
use crate::defs::{Fact, Id, Text};
use crate::diagnostic::{Diagnostic, Problems};
use crate::pack::{Pack, Source};
use crate::sim::Action;

#[derive(Serialize, Deserialize)]
struct Recording {
    /// Each file's text once, however many versions have it.
    texts: Vec<Text>,
    packs: Vec<RecordedPack>,
    start: Save<'static>,
    /// Each with the hash of the state that it led to.
    inputs: Vec<(Recorded, u64)>,
}

#[derive(Serialize, Deserialize)]
struct RecordedPack {
    prefix: String,
    /// Each path, and its place among the texts.
    files: Vec<(String, usize)>,
}

#[derive(Serialize, Deserialize)]
enum Recorded {
    Advance,
    Act(Action),
    Man(bool),
    Lua(String, Option<Id>),
    Param(Text, Fact),
    Reload(Vec<RecordedPack>),
}

impl Archive for Recording {
    const NOUN: &'static str = "recording";
    const FORMAT: u32 = 1;
}

/// A recording, played again as far as it agreed.
pub struct Replayed {
    pub session: Session,
    /// The first turn whose state is not the one recorded. The session ends in it.
    pub differs_at: Option<u32>,
}

impl Session {
    /// Writes history up to its end. [`History::keep_hashes`](super::History::keep_hashes) must have come first.
    pub fn write_recording(&self, path: &Path) -> Result<(), Diagnostic> {
        let mut texts = IndexSet::new();
        let mut sources = |edition: &Edition| -> Vec<RecordedPack> {
            let recorded = |pack: &Pack| {
                let played = pack.source.files.iter().filter(|(path, _)| !path.starts_with("tests/"));
                let files =
                    played.map(|(path, text)| (path.clone(), texts.insert_full(text.clone()).0)).collect();
                RecordedPack { prefix: pack.source.prefix.clone(), files }
            };
            edition.packs.iter().map(recorded).collect()
        };
        let first = self.history.checkpoint(0);
        let ((game, _), packs) = (self.history.game_at(first)?, sources(&first.edition));
        game.journal.borrow_mut().messages = self.history.opening_messages().iter().cloned().collect();
        let start = Save::of(&game, Cow::Owned(game.world().state.clone()));
        let recorded = (0..self.history.end()).map(|at| match self.history.input(at) {
            Input::Advance => Recorded::Advance,
            Input::Act(action) => Recorded::Act(Action::clone(action)),
            Input::Man(is_manned) => Recorded::Man(*is_manned),
            Input::Lua(line) => Recorded::Lua(line.0.clone(), line.1),
            Input::Param(setting) => Recorded::Param(setting.0.clone(), setting.1.clone()),
            Input::Reload(edition) => Recorded::Reload(sources(edition)),
        });
        let inputs = recorded.zip(self.history.hashes().iter().copied()).collect();
        Recording { texts: texts.into_iter().collect(), packs, start, inputs }.write(path)
    }

    /// Plays a recording under the packs that it holds.
    pub fn replay(path: &Path) -> Result<Replayed, Problems> {
        let Recording { texts, packs, start, inputs } = Recording::read(path)?;
        let build = |packs: Vec<RecordedPack>| -> Result<Rc<Version>, Problems> {
            let open = |RecordedPack { prefix, files }: RecordedPack| {
                let files = files
                    .iter()
                    .map(|(path, text)| (&**path, texts.get(*text).map_or(&[][..], |text| text.as_bytes())));
                Pack::new(Source::from_files(&prefix, files)?)
            };
            Version::build(crate::pack::sort(packs.into_iter().map(open).collect::<Result<_, _>>()?)?)
        };
        let version = build(packs)?;
        version.host.take_printed();
        let game = start.resume(&version)?;
        let mut session = Session::around(version, game);
        for (recorded, hash) in inputs {
            let input = match recorded {
                Recorded::Advance => Input::Advance,
                Recorded::Act(action) => Input::Act(action.into()),
                Recorded::Man(is_manned) => Input::Man(is_manned),
                Recorded::Lua(source, me) => Input::Lua(Box::new((source, me))),
                Recorded::Param(name, value) => Input::Param(Box::new((name, value))),
                Recorded::Reload(packs) => {
                    session.latest = build(packs)?;
                    Input::Reload(Edition::of(&session.latest))
                }
            };
            session.record(input)?;
            let (turn, agrees) = {
                let state = &session.game.world().state;
                (state.turn, state.hash() == hash)
            };
            if !agrees {
                return Ok(Replayed { session, differs_at: Some(turn) });
            }
        }
        Ok(Replayed { session, differs_at: None })
    }
}
