//! The flags that commands share, and starting the game that they ask for.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::Args;

use super::failure::{CliResult, Failure};
use super::sides::Sides;
use crate::diagnostic::Diagnostic;
use crate::pack::PackRegistry;
use crate::pack::spec::scenario::Seeds;
use crate::session::{LoadedPacks, Session, cores};
use crate::sim::Setup;

#[derive(Args)]
#[command(next_help_heading = "Shared options")]
pub struct SharedArgs {
    /// Also load this pack: a folder, a zip or a bundled pack's id. You can repeat this option
    #[arg(long = "pack", value_name = "PATH", global = true)]
    pub packs: Vec<PathBuf>,
    /// Do not load your installed packs, except those that you name or that another pack needs
    #[arg(long, global = true)]
    no_installed: bool,
    /// The seed for all random numbers. The same seed repeats a game [default: random for `play`, otherwise 1]
    #[arg(long, value_name = "N", global = true)]
    pub seed: Option<u64>,
    /// Change a value, without editing a file. You can repeat this option
    ///
    /// NAME is a param of the game (hp=40), a value in a definition (orc.stats.hp=9) or a tunable of a script
    /// (sniper.dodge=0.9).
    #[arg(long = "set", value_name = "NAME=VALUE", global = true, value_parser = setting)]
    pub settings: Vec<(String, String)>,
}

#[derive(Args)]
pub struct Jobs {
    /// How many games to play at the same time [default: one for each CPU core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    /// How many threads to start for so many games.
    pub fn among(&self, games: u64) -> u64 {
        games.min(self.jobs.map_or_else(cores, NonZeroUsize::get) as u64)
    }
}

/// What a session begins from: a game's name, a save, or both if they agree.
pub struct StartArgs<'a> {
    pub game: Option<&'a str>,
    pub save: Option<&'a Path>,
    pub sides: &'a Sides,
}

impl SharedArgs {
    /// The bundled and installed packs, the current folder's, and those named.
    pub fn registry(&self) -> CliResult<PackRegistry> {
        self.with_named(if self.no_installed {
            PackRegistry::of_experiment()
        } else {
            PackRegistry::of_user()
        })
    }

    /// The same for results that must not depend on what is installed.
    pub fn experiment_registry(&self) -> CliResult<PackRegistry> {
        self.with_named(PackRegistry::of_experiment())
    }

    fn with_named(&self, mut registry: PackRegistry) -> CliResult<PackRegistry> {
        self.packs.iter().try_for_each(|path| registry.add(path)).map_err(Failure::Usage)?;
        Ok(registry)
    }

    /// The flags that name its packs again.
    pub fn pack_flags(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.packs.iter().map(|path| ("pack", path.display().to_string()))
    }

    /// The flags that set its values again.
    pub fn set_flags(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.settings.iter().map(|(name, value)| ("set", format!("{name}={value}")))
    }

    /// The seeds of `--seeds`, or else the one of `--seed`, or else the default ones.
    pub fn seeds(&self, given: &Option<Seeds>, default: RangeInclusive<u64>) -> RangeInclusive<u64> {
        given.clone().map(|seeds| seeds.0).or(self.seed.map(|seed| seed..=seed)).unwrap_or(default)
    }

    /// Starts a game or loads a save, with what `--set` overrides. `seed` is for when `--seed` is not given.
    pub fn session(
        &self,
        registry: &PackRegistry,
        StartArgs { game, save, sides }: StartArgs,
        seed: u64,
    ) -> CliResult<Session> {
        let Some(save) = save else {
            return sides.start(self, registry, game.unwrap_or_default(), self.seed.unwrap_or(seed));
        };
        if !sides.is_empty() {
            return Err(Failure::usage("--side cannot be used with --load: a save has its own sides"));
        }
        let session = Session::load(save, registry)?;
        let world = session.game.world();
        let (saved, seed) = (world.state.game, world.state.seed);
        if game.is_some_and(|game| game != saved.as_str() && game != saved.bare())
            || self.seed.is_some_and(|given| given != seed)
        {
            let problem =
                Diagnostic::new(format!("{} is a save of `{saved}` with seed {seed}", save.display()));
            return Err(Failure::Usage(problem.help("leave out the game and --seed")));
        }
        let mut setup = Setup::of(&world.state);
        drop(world);
        let loaded = self.apply(session.latest(), &mut setup)?;
        Ok(session.under(loaded, setup)?)
    }

    /// Does what `--set` says, to the setup and to the packs that it returns.
    pub fn apply(&self, loaded: &Rc<LoadedPacks>, setup: &mut Setup) -> CliResult<Rc<LoadedPacks>> {
        loaded.with_settings(setup, &self.settings).map_err(Failure::of_settings)
    }

    /// The same for a command that plays no game.
    pub fn apply_to_packs(&self, loaded: &Rc<LoadedPacks>) -> CliResult<Rc<LoadedPacks>> {
        loaded.with_values(&self.settings).map_err(Failure::of_settings)
    }
}

pub fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().into(), value.trim().into()))
}
