//! An exported game's whole command line.

mod console;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::{CommandFactory, FromArgMatches, Parser};

use super::failure::{CliResult, Failure, run_parsed};
use super::output::{is_terminal, note, say, say_all};
use super::screen::{Screen, ScreenArgs};
use crate::bundle::{Bundle, Contents, Launch};
use crate::diagnostic::{Diagnostic, printable};
use crate::pack::PackRegistry;
use crate::ui::UiOptions;
use crate::view::Follow;

/// How long a game that nobody can stop with Ctrl-C waits for a tab, which may only be reloading.
const LINGER: Duration = Duration::from_secs(10);
const MODS: &str = "mods";

#[derive(Parser)]
struct StandaloneArgs {
    #[command(flatten)]
    screen: ScreenArgs,
    /// Play in the terminal, and do not open a browser
    #[arg(long, conflicts_with = "web")]
    terminal: bool,
    /// Start a new game with this seed
    #[arg(long, value_name = "N", conflicts_with = "load")]
    seed: Option<u64>,
    /// Continue from this save
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// How the view follows the player: centre, lock, scroll, snap, border or border:N
    #[arg(long, value_name = "STYLE", default_value_t = Follow::DEFAULT)]
    viewport: Follow,
    /// Print the licences of the game and of the software that it contains
    #[arg(long, alias = "licences")]
    licenses: bool,
}

pub fn main(bundle: Result<Vec<u8>, Diagnostic>) -> ExitCode {
    let code = match bundle.and_then(|bytes| Bundle::from_bytes(&bytes)) {
        Ok(bundle) => run_parsed(parse(&bundle), |args| args.run(&bundle)),
        Err(problem) => Failure::from(problem).report(),
    };
    // The window would take the message with it.
    if code != ExitCode::SUCCESS && console::is_own() && is_terminal() {
        note("Press Enter to close this window.");
        let _ = std::io::stdin().read_line(&mut String::new());
    }
    code
}

fn parse(bundle: &Bundle) -> Result<StandaloneArgs, clap::Error> {
    let places = [("Saves", Vec::from_iter(home(bundle))), ("Mods", mod_folders(bundle))];
    let places =
        places.iter().flat_map(|(what, all)| all.iter().map(move |it| format!("{what}: {}", it.display())));
    let places: Vec<String> = places.map(|line| printable(&line).into_owned()).collect();
    let grammar = StandaloneArgs::command()
        .display_name(&bundle.title)
        .version(&*format!("{} (wyrmind {})", bundle.version, env!("CARGO_PKG_VERSION")).leak())
        .about(format!("{}. In the game, press ? to see the keys.", bundle.title))
        .after_help(places.join("\n"))
        .mut_arg("web", |web| web.help("Play in your browser, as it does when there is no terminal"));
    StandaloneArgs::from_arg_matches(&grammar.try_get_matches()?)
}

impl StandaloneArgs {
    fn run(mut self, bundle: &Bundle) -> CliResult {
        if self.licenses {
            say_all(bundle.notices.lines());
            return Ok(());
        }
        if matches!(bundle.contents, Contents::Recording(_)) && (self.seed.is_some() || self.load.is_some()) {
            return Err(Failure::usage(
                "this program shows a recording, so it does not take --seed or --load",
            ));
        }
        if self.terminal && !is_terminal() {
            return Err(Failure::Usage(
                Diagnostic::new("there is no terminal here").help("leave out --terminal"),
            ));
        }
        let mods = mod_folders(bundle).iter().flat_map(|folder| PackRegistry::packs_in(folder)).collect();
        let (session, options) =
            bundle.open(Launch { home: home(bundle), mods, seed: self.seed, load: self.load })?;

        let is_clicked = !self.screen.web && !self.terminal && (!is_terminal() || console::is_own());
        self.screen.web |= is_clicked;
        let mut screen = self.screen.open()?;
        if let Screen::Browser { server, .. } = &mut screen {
            server.linger = is_clicked.then_some(LINGER);
        }
        let play = || screen.play(session, UiOptions { follow: self.viewport, ..options });
        let parting = if is_terminal() { console::titled(&bundle.title, play) } else { play() };
        parting.news.iter().for_each(say);
        if parting.problems.has_errors() { Err(parting.problems.into()) } else { Ok(()) }
    }
}

/// It is not beside the program, whose folder may be read-only, or be replaced by the next version's.
fn home(bundle: &Bundle) -> Option<PathBuf> {
    PackRegistry::home().map(|home| home.join("games").join(&bundle.id))
}

/// Beside the program, and for those who cannot write there, beside the saves.
fn mod_folders(bundle: &Bundle) -> Vec<PathBuf> {
    if !matches!(&bundle.contents, Contents::Game(game) if game.allows_mods) {
        return vec![];
    }
    let beside = std::env::current_exe().ok().as_deref().and_then(Path::parent).map(PathBuf::from);
    beside.into_iter().chain(home(bundle)).map(|folder| folder.join(MODS)).collect()
}
