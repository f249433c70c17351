//! A game's whole history as a file: its start, its inputs, the packs that ran, and a hash after every input.

use std::path::Path;
use std::rc::Rc;

use indexmap::IndexSet;
use serde_bytes::ByteBuf;

use super::format::{self, Recording};
use super::save::{Prepared, SavedGame};
use super::{Input, LoadedPacks, PackSnapshot, Session};
use crate::defs::Text;
use crate::diagnostic::{Diagnostic, Problems, printable};
use crate::pack::{Overrides, Pack, Source};
use crate::sim::{Action, DIGEST_VERSION};

const ENGINE: &str = env!("CARGO_PKG_VERSION");

/// A recording, played again. The session has a notice for anything that did not go as recorded.
pub struct Replayed {
    pub session: Session,
    /// The first turn whose state is not the one recorded, and why that may be. Later inputs are played all the same.
    pub difference: Option<(u32, Diagnostic)>,
}

impl Session {
    /// Writes history up to its end. Unless [`History::keep_hashes`](super::History::keep_hashes) came first, that plays
    /// it again.
    pub fn write_recording(&self, path: &Path) -> Result<(), Diagnostic> {
        self.prepare_recording()?.write(path)
    }

    pub fn prepare_recording(&self) -> Result<Prepared, Diagnostic> {
        let (mut texts, mut images) = (IndexSet::new(), IndexSet::new());
        let mut sources = |snapshot: &PackSnapshot| -> Vec<format::Pack> {
            let recorded = |pack: &Pack| {
                let played = pack.source.files.iter().filter(|(path, _)| !path.starts_with("tests/"));
                let played = played.map(|(path, text)| (path.clone(), texts.insert_full(text.clone()).0));
                let art = pack.source.images.iter();
                let art = art.map(|(path, image)| (path.clone(), images.insert_full(image.clone()).0));
                let files = played.chain(art).collect();
                format::Pack { prefix: pack.source.prefix.clone(), files }
            };
            snapshot.packs.iter().map(recorded).collect()
        };
        let first = self.history.checkpoint(0);
        let ((game, _), packs) = (self.history.game_at(first)?, sources(&first.snapshot));
        game.journal.borrow_mut().messages = self.history.opening_messages().iter().cloned().collect();
        let recorded = (0..self.history.end()).map(|at| match self.history.input(at) {
            Input::Advance => format::Input::Advance,
            Input::Act(actions) => format::Input::Act(actions.iter().map(Into::into).collect()),
            Input::Answer(value) => format::Input::Answer((&**value).into()),
            Input::Control(control) => format::Input::Control((&**control).into()),
            Input::Lua(line) => format::Input::Lua(line.0.clone(), line.1),
            Input::Param(setting) => format::Input::Param(setting.0.clone(), (&setting.1).into()),
            Input::Reload(snapshot) => format::Input::Reload(sources(snapshot)),
        });
        let inputs = recorded.zip(self.hashes()?).collect();
        let guests =
            first.snapshot.packs.iter().filter(|pack| pack.is_guest()).map(|pack| pack.id.clone()).collect();
        let (texts, start) = (texts.into_iter().collect(), SavedGame::of(&game));
        Ok(Prepared::new(move |path| {
            let (engine, start) = (ENGINE.into(), start.pack());
            let images = images.iter().map(|image| ByteBuf::from(&*image.bytes)).collect();
            Recording { engine, digest: DIGEST_VERSION, texts, images, packs, guests, start, inputs }
                .write(path)
        }))
    }

    /// The state's hash after each input.
    fn hashes(&self) -> Result<Vec<u64>, Diagnostic> {
        let history = &self.history;
        if history.hashes().len() == history.end() {
            return Ok(history.hashes().to_vec());
        }
        let (mut game, mut loaded) = history.game_at(history.checkpoint(0))?;
        let play = |at| history.input(at).apply(&mut game, &mut loaded).map(|()| game.world().state.hash());
        (0..history.end()).map(play).collect()
    }

    /// Plays a recording under the packs that it holds.
    pub fn replay(path: &Path) -> Result<Replayed, Problems> {
        Session::play_recording(Recording::read(path)?, path)
    }

    /// The same from memory. `name` is what to call it.
    pub fn replay_bytes(bytes: &[u8], name: &Path) -> Result<Replayed, Problems> {
        Session::play_recording(Recording::from_bytes(bytes, name)?, name)
    }

    fn play_recording(recording: Recording, path: &Path) -> Result<Replayed, Problems> {
        let Recording { engine, digest, texts, images, packs, guests, start, inputs } = recording;
        let hash_of = format::digest(digest).ok_or_else(|| {
            Diagnostic::new(format!("{} has hashes of the unknown version {digest}", path.display()))
                .help("install a newer wyrmind")
        })?;
        let start = start.unpack(path)?;
        let overrides = start.overrides.clone();
        let build = |packs| build(packs, &guests, &texts, &images, &overrides);
        let loaded = build(packs)?;
        loaded.host.take_printed();
        let game = start.resume(&loaded)?;
        let (mut session, mut difference, mut halt) = (Session::around(loaded, game), None, None);
        for (recorded, hash) in inputs {
            let input = match recorded {
                format::Input::Advance => Input::Advance,
                format::Input::Act(actions) => {
                    Input::Act(Rc::new(actions.into_iter().map(Action::try_from).collect::<Result<_, _>>()?))
                }
                format::Input::Answer(value) => Input::Answer(Box::new(value.try_into()?)),
                format::Input::Control(control) => Input::Control(Box::new(control.into())),
                format::Input::Lua(source, me) => Input::Lua(Box::new((source, me))),
                format::Input::Param(name, value) => Input::Param(Box::new((name, value.try_into()?))),
                format::Input::Reload(packs) => {
                    session.latest = build(packs)?;
                    Input::Reload(PackSnapshot::of(&session.latest))
                }
            };
            halt = session.record(input).err();
            let state = &session.game.world().state;
            if let Some(halt) = &mut halt {
                let turn = state.turn + u32::from(!state.is_mid_turn());
                *halt = halt.clone().prefix(&format!(
                    "{} cannot be played past turn {}: ",
                    path.display(),
                    state.turn
                ));
                difference.get_or_insert((turn, halt.clone()));
                break;
            }
            if difference.is_none() && hash_of(state) != hash {
                difference = Some((state.turn, differs(path, state.turn, &engine)));
            }
        }
        session.notices.extend(difference.iter().map(|it| it.1.clone()).chain(halt).map(Diagnostic::warning));
        session.notices.dedup();
        Ok(Replayed { session, difference })
    }
}

fn build(
    packs: Vec<format::Pack>,
    guests: &[String],
    texts: &[Text],
    images: &[ByteBuf],
    overrides: &Overrides,
) -> Result<Rc<LoadedPacks>, Problems> {
    let open = |format::Pack { prefix, files }: format::Pack| {
        let bytes = |path: &str, at: usize| match path.starts_with("art/") {
            true => images.get(at).map_or(&[][..], |image| image),
            false => texts.get(at).map_or(&[][..], |text| text.as_bytes()),
        };
        Pack::new(Source::from_files(&prefix, files.iter().map(|(path, at)| (&**path, bytes(path, *at))))?)
    };
    let mut packs: Vec<Pack> = packs.into_iter().map(open).collect::<Result<_, _>>()?;
    let last = packs.split_off(packs.len().saturating_sub(guests.len()));
    let guests = last.into_iter().zip(guests).map(|(pack, id)| pack.into_guest(id));
    let mut packs: Vec<Pack> = crate::pack::sort(packs)?.into_iter().chain(guests).collect();
    overrides.attach(&mut packs);
    LoadedPacks::rebuild(packs)
}

fn differs(path: &Path, turn: u32, engine: &str) -> Diagnostic {
    let problem =
        Diagnostic::new(format!("{} first differs from its recording in turn {turn}", path.display()));
    problem.help(if engine == ENGINE {
        "the same wyrmind made the recording, so either the file has been altered or this is a bug in wyrmind"
            .into()
    } else {
        format!(
            "wyrmind {} made it, and this is version {ENGINE}. Earlier turns are exactly as recorded. \
             From this turn on, you see how this version plays the recorded inputs",
            printable(engine)
        )
    })
}
