//! Builds small packs in memory or on disk, and plays them.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use std::rc::Rc;

use serde_json::Value;
use tempfile::TempDir;
use wyrmind::defs::{Fact, Id, Name};
use wyrmind::diagnostic::Problems;
use wyrmind::grid::Pos;
use wyrmind::pack::{Location, Pack, Source};
use wyrmind::session::{LoadedPacks, Session};
use wyrmind::sim::{Decision, Tracing};
use wyrmind::view::{self, Light};

pub type Files<'a> = &'a [(&'a str, &'a str)];

pub const MANIFEST: &str = "id: demo\nversion: 0.1.0\napi: 1\n";

/// The pack `demo`, unless the files have a manifest of their own.
pub fn pack(files: Files) -> Result<Pack, Problems> {
    pack_with(files, &[])
}

fn pack_with(files: Files, images: &[(String, Vec<u8>)]) -> Result<Pack, Problems> {
    let manifest = files.iter().all(|(path, _)| *path != "pack.yaml").then_some(("pack.yaml", MANIFEST));
    let files = files.iter().copied().chain(manifest).map(|(path, text)| (path, text.as_bytes()));
    Pack::new(Source::from_files("", files.chain(images.iter().map(|(path, bytes)| (&**path, &**bytes))))?)
}

/// `base`, and then these packs in the order given.
pub fn build(packs: &[Files]) -> Result<Rc<LoadedPacks>, Problems> {
    let base = std::iter::once(Location::Bundled("base").open());
    LoadedPacks::build(base.chain(packs.iter().map(|files| pack(files))).collect::<Result<_, _>>()?)
}

/// What is wrong with a pack, or else with those of its modules that nothing requires. A line for each problem.
#[track_caller]
pub fn problems(files: Files) -> String {
    let mut problems = Problems::default();
    match build(&[files]) {
        Ok(loaded) => problems.extend(loaded.host.try_unrequired("demo")),
        Err(errors) => problems = errors,
    }
    assert!(problems.iter().next().is_some(), "the pack should not load");
    problems.to_string()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

/// A game on a drawn map, in the pack `demo`.
#[derive(Clone, Default)]
pub struct Draft {
    map: String,
    legend: Vec<String>,
    actors: Vec<String>,
    game: Vec<String>,
    files: Vec<(String, String)>,
    images: Vec<(String, Vec<u8>)>,
}

impl Draft {
    /// Rows are separated by white space. `+` is a closed door, `'` an open one and `~` water.
    pub fn new(map: &str) -> Draft {
        let map = map.split_whitespace().map(|row| format!("      {row}\n")).collect();
        Draft { map, ..Draft::default() }.mark('+', "closed_door").mark('\'', "door").mark('~', "water")
    }

    /// A legend entry, in YAML.
    pub fn mark(mut self, glyph: char, entry: &str) -> Draft {
        self.legend.push(format!("\"{glyph}\": {entry}"));
        self
    }

    /// An actor that is drawn as `glyph` and named after it. `fields` is the inside of a YAML map.
    pub fn actor(mut self, glyph: char, fields: &str) -> Draft {
        self.actors.push(format!("{glyph}: {{ {fields} }}"));
        self.mark(glyph, &format!("{{ actor: {glyph} }}"))
    }

    /// An actor with a brain of its own, from a whole script.
    pub fn thinker(self, glyph: char, fields: &str, brain: &str) -> Draft {
        self.actor(glyph, &format!("brain: {glyph}, {fields}")).script(&format!("brains/{glyph}"), brain)
    }

    /// Fields of the game, in YAML.
    pub fn game(mut self, fields: &str) -> Draft {
        self.game.push(fields.into());
        self
    }

    /// The game's one rule, from the inside of its table.
    pub fn rule(self, handlers: &str) -> Draft {
        self.game("rules: [game]").script("rules/game", &format!("return {{ {handlers} }}"))
    }

    pub fn script(self, path: &str, text: &str) -> Draft {
        self.file(&format!("scripts/{path}.lua"), text)
    }

    /// Adds a file, or replaces it.
    pub fn file(mut self, path: &str, text: &str) -> Draft {
        self.files.retain(|(other, _)| other != path);
        self.files.push((path.into(), text.into()));
        self
    }

    pub fn image(mut self, path: &str, bytes: Vec<u8>) -> Draft {
        self.images.push((path.into(), bytes));
        self
    }

    fn with_files<T>(&self, then: impl FnOnce(Files) -> T) -> T {
        let [legend, actors, game] = [&self.legend, &self.actors, &self.game].map(|parts| parts.join(", "));
        let level = format!("levels:\n  yard:\n    legend: {{ {legend} }}\n    map: |\n{}", self.map);
        let content =
            format!("actors: {{ {actors} }}\ngames: {{ game: {{ start: yard, {game} }} }}\n{level}");
        let files = self.files.iter().map(|(path, text)| (&**path, &**text));
        then(&files.chain([("content/draft.yaml", &*content)]).collect::<Vec<_>>())
    }

    pub fn build(&self) -> Result<Rc<LoadedPacks>, Problems> {
        let own = self.with_files(|files| pack_with(files, &self.images))?;
        LoadedPacks::build(vec![Location::Bundled("base").open()?, own])
    }

    /// Writes it to a folder. Its game is called `game`.
    pub fn on_disk(&self) -> TempDir {
        let folder = self.with_files(folder);
        self.images.iter().for_each(|(path, bytes)| write(&folder.path().join(path), bytes));
        folder
    }

    #[track_caller]
    pub fn start(&self) -> Play {
        self.seeded(1)
    }

    #[track_caller]
    pub fn seeded(&self, seed: u64) -> Play {
        Play::new(self.build().unwrap_or_else(|problems| panic!("{problems}")), "demo:game", seed)
    }
}

/// A traced game.
pub struct Play {
    pub session: Session,
    pub decisions: Vec<Decision>,
}

impl Play {
    #[track_caller]
    pub fn new(loaded: Rc<LoadedPacks>, game: &str, seed: u64) -> Play {
        let session = Session::start(loaded, Name::new(game), seed, Default::default()).unwrap();
        session.game.tracing.set(Tracing::All);
        Play { session, decisions: vec![] }
    }

    /// Plays on, and insists that no script fails.
    #[track_caller]
    pub fn turns(&mut self, turns: u32) -> &mut Play {
        let errors = self.errors_in(turns);
        assert!(errors.is_empty(), "{errors}");
        self
    }

    /// Plays on, and gives a line for each script error so far.
    #[track_caller]
    pub fn errors_in(&mut self, turns: u32) -> String {
        for _ in 0..turns {
            self.session.advance().unwrap();
            self.decisions.extend(self.session.game.take_decisions());
        }
        self.session.game.journal.borrow().reports().map(|report| format!("{}\n", report.problem)).collect()
    }

    /// The level, with a space between rows.
    pub fn map(&self) -> String {
        let world = self.session.game.world();
        view::draw(&world, Pos::ZERO, world.size(), Light::Full).lines().join(" ")
    }

    #[track_caller]
    pub fn pos(&self, id: Id) -> (i32, i32) {
        let world = self.session.game.world();
        let Pos { x, y } = world.pos(world.here(id).expect("it should be on the level"));
        (x, y)
    }

    #[track_caller]
    pub fn stat(&self, id: Id, stat: &str) -> Fact {
        let world = self.session.game.world();
        world.stat(world.thing(id).expect("it should exist"), Name::new(stat))
    }

    /// What was said and printed.
    pub fn log(&self) -> Vec<String> {
        self.session.game.journal.borrow().messages.iter().map(|message| message.text.to_string()).collect()
    }

    pub fn decisions_of(&self, id: Id) -> impl Iterator<Item = &Decision> {
        self.decisions.iter().filter(move |decision| decision.actor == id)
    }

    /// An actor's choices, as paths of options or else the names of actions.
    pub fn choices(&self, id: Id) -> Vec<String> {
        self.decisions_of(id).map(Decision::choice).collect()
    }

    pub fn hash(&self) -> u64 {
        self.session.game.world().state.hash()
    }
}

/// A pack on disk: `demo`, unless the files have a manifest of their own.
pub fn folder(files: Files) -> TempDir {
    let folder = TempDir::new().unwrap();
    [("pack.yaml", MANIFEST)]
        .iter()
        .chain(files)
        .for_each(|(path, text)| write(&folder.path().join(path), text));
    folder
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

/// What the binary did.
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON:\n{}{}", self.out, self.err))
    }
}

/// The binary in a folder, with the user's packs and saves under `.home` there.
pub fn command(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wyrmind"));
    command.args(args.split_whitespace()).current_dir(folder).env("WYRMIND_HOME", folder.join(".home"));
    command
}

pub fn wyrmind(folder: impl AsRef<Path>, args: &str) -> Ran {
    let Output { status, stdout, stderr } = command(folder.as_ref(), args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: status.code().expect("it should not die of a signal"), out: text(stdout), err: text(stderr) }
}
