use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::failure::{CliResult, Failure};
use super::files::ProtectedFile;
use super::game_word::first_game;
use super::load;
use super::output::{complain, progress};
use super::shared::SharedArgs;
use super::test;
use super::workshop::Workshop;
use crate::bundle::{Bundle, Contents, ShippedGame};
use crate::diagnostic::{Diagnostic, cannot_read, is_control};
use crate::lab::starts::{TRIED_SEEDS, try_seeds};
use crate::pack::{PackRegistry, Section};
use crate::session::{LoadedPacks, Session};
use crate::ui::Toolset;

mod exe;
mod notices;
mod web;

const MAX_TITLE: usize = 80;

/// Make a program or a web page for people who do not have wyrmind
///
/// First the pack is checked, the game is started with 100 seeds, and the scenarios are played. Nothing is written if
/// any of these fails.
#[derive(Args)]
#[command(
    group = ArgGroup::new("target").required(true).multiple(true),
    after_help = "Examples:
  wyrmind export my_pack --exe my_game --title 'My Game'
  wyrmind export my_pack --web my_game.zip
  wyrmind export bug.rec --web bug.zip"
)]
pub struct ExportArgs {
    /// What to export: a pack's folder or zip, a bundled pack's id, or a recording
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Write the game as one program file
    #[arg(long, value_name = "FILE", group = "target")]
    exe: Option<PathBuf>,
    /// Make the program for another operating system
    ///
    /// Give the release archive of wyrmind for that system, or the wyrmind program from that archive.
    #[arg(long, value_name = "ARCHIVE", requires = "exe")]
    runtime: Option<PathBuf>,
    /// Write the game as a zip of web files, for itch.io or any other web host
    #[arg(long, value_name = "FILE", group = "target")]
    web: Option<PathBuf>,
    /// Which game to export [default: the pack's first game]
    #[arg(long)]
    game: Option<String>,
    /// The title that players see [default: made from the game's name]
    #[arg(long, value_name = "TEXT", value_parser = title)]
    title: Option<String>,
    /// The tools that players may use [default: none for a game, all for a recording]
    ///
    /// Write `all`, or a list of some of these: rewind,light,inspector,console,autoplay,modding
    #[arg(long, value_name = "LIST", num_args = 0..=1, default_missing_value = "all")]
    tools: Option<Toolset>,
    /// Do not load mods from the folder `mods` next to the program
    #[arg(long)]
    no_mods: bool,
}

impl ExportArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        let exe = self.exe.as_ref().map(|path| exe::ExeExport::prepare(path, &self.runtime, &self.path));
        let exe = exe.transpose()?;
        let web = self.web.as_ref().map(|path| web::WebExport::prepare(path, &self.path, &self.exe));
        let web = web.transpose()?;
        let bundle = self.bundle(shared)?;
        web.into_iter().try_for_each(|web| web.write(&bundle))?;
        exe.into_iter().try_for_each(|exe| exe.write(&bundle))
    }

    fn bundle(&self, shared: &SharedArgs) -> CliResult<Bundle> {
        if shared.seed.is_some() {
            return Err(Failure::usage(
                "`export` does not take --seed: each player's game gets a random seed of its own",
            ));
        }
        match ProtectedFile::at(&self.path) {
            Some(ProtectedFile::Recording) => self.recording(),
            _ => self.game(shared),
        }
    }

    fn game(&self, shared: &SharedArgs) -> CliResult<Bundle> {
        let workshop = Workshop::open(&self.path, shared)?.without_errors()?;
        let pack = &workshop.pack;
        let name = self.game.clone().or_else(|| first_game(pack)).ok_or_else(|| {
            let problem = Diagnostic::new(format!("the pack `{}` has no game of its own", pack.id));
            Failure::Usage(
                problem.help("if it is a mod, name the game that it changes, as in --game dungeon"),
            )
        })?;
        let mut packs = workshop.loaded.packs.clone();
        packs.iter_mut().for_each(|pack| pack.is_tested = false);
        let loaded = LoadedPacks::build(packs.clone())?;
        let game = load::find(&PackRegistry::holding(&packs), &loaded, Section::Games, &name)?;
        let bar = progress(TRIED_SEEDS, "seeds");
        let tried = try_seeds(&packs, game, &pack.id, || bar.inc(1));
        bar.finish_and_clear();
        tried?;
        if !workshop.loaded.defs.scenarios.is_empty() {
            test::must_pass(&workshop)?;
        }
        Ok(Bundle {
            title: self.title.clone().unwrap_or_else(|| title_of(game.bare())),
            id: format!("{}.{}", pack.id, game.bare()),
            version: pack.version.to_string(),
            tools: self.tools.unwrap_or(Toolset::NONE),
            notices: notices::of(&packs),
            contents: Contents::Game(ShippedGame::new(game, packs, !self.no_mods)),
        })
    }

    fn recording(&self) -> CliResult<Bundle> {
        if self.game.is_some() {
            return Err(Failure::usage("a recording has its own game, so leave out --game"));
        }
        let bytes = std::fs::read(&self.path).map_err(cannot_read(&self.path))?;
        let replayed = Session::replay_bytes(&bytes, &self.path)?;
        replayed.difference.into_iter().for_each(|(_, problem)| complain(&problem.warning()));
        let game = replayed.session.game.world().state.game;
        Ok(Bundle {
            title: self.title.clone().unwrap_or_else(|| format!("{}: a recording", title_of(game.bare()))),
            id: format!("{}.{}.recording", game.pack(), game.bare()),
            version: env!("CARGO_PKG_VERSION").into(),
            tools: self.tools.unwrap_or(Toolset::ALL),
            notices: notices::of(&[]),
            contents: Contents::Recording(bytes),
        })
    }
}

/// `wolf_sheep` is "Wolf Sheep".
fn title_of(name: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    Vec::from_iter(name.split(['_', '-']).map(capitalised)).join(" ")
}

fn title(text: &str) -> Result<String, String> {
    let is_valid = (1..=MAX_TITLE).contains(&text.trim().chars().count()) && !text.contains(is_control);
    is_valid.then(|| text.trim().into()).ok_or(format!("a title is one line of up to {MAX_TITLE} characters"))
}
