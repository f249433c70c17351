//! Entering brains for a game's sides.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use clap::Args;

use super::failure::{CliResult, Failure};
use super::load::{build, load};
use super::output::complain;
use super::shared::{SharedArgs, setting};
use crate::defs::{Name, Text};
use crate::diagnostic::Diagnostic;
use crate::lab::arena::roster::{Entrant, Roster, several};
use crate::pack::{Pack, PackRegistry, Section};
use crate::session::{LoadedPacks, Session};
use crate::sim::Setup;

#[derive(Args)]
pub struct Sides {
    /// Choose the brain that plays one of the game's sides, as in red=sniper. You can repeat this option
    ///
    /// BRAIN is a brain's name, or a pack's folder or zip. `red=sniper+dodge=0.9` also sets a tunable for that side.
    /// With this option, the game loads only the packs that it needs, and no mods.
    #[arg(long = "side", value_name = "NAME=BRAIN", value_parser = setting)]
    entered: Vec<(String, String)>,
}

impl Sides {
    pub fn is_empty(&self) -> bool {
        self.entered.is_empty()
    }

    /// The flags that enter the same brains again.
    pub fn flags(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.entered.iter().map(|(side, word)| ("side", format!("{side}={word}")))
    }

    /// Starts a game, which is a match if any brain is entered.
    pub fn start(
        &self,
        shared: &SharedArgs,
        registry: &PackRegistry,
        game: &str,
        seed: u64,
    ) -> CliResult<Session> {
        let (loaded, mut setup) = self.line_up(registry, game, seed)?;
        let loaded = shared.apply(&loaded, &mut setup)?;
        let game = loaded.start_from(setup)?;
        Ok(Session::around(loaded, game))
    }

    /// Loads a game and its entrants, before anything is `--set`.
    pub fn line_up(
        &self,
        registry: &PackRegistry,
        game: &str,
        seed: u64,
    ) -> CliResult<(Rc<LoadedPacks>, Setup)> {
        if self.is_empty() {
            let (loaded, game) = load(registry, Section::Games, game)?;
            return Ok((loaded, Setup::new(game, seed, BTreeMap::new())));
        }
        let (referee, game) = load_referee(registry, game)?;
        let (sides, mut setup) = (&referee.defs.games[game].sides, Setup::new(game, seed, BTreeMap::new()));
        let words: Vec<&Path> = self.entered.iter().map(|(_, word)| Path::new(word)).collect();
        let (entrants, loaded) = enter(registry, &referee, game, &words, false)?;
        for ((side, _), entrant) in self.entered.iter().zip(entrants) {
            if !sides.contains_key(&**side) {
                let unknown = Diagnostic::new(format!("unknown side `{side}`"));
                return Err(Failure::Usage(unknown.expected(side, sides.keys())));
            }
            if setup.entrants.contains_key(&**side) {
                return Err(Failure::usage(format!("the side `{side}` is given twice")));
            }
            seat(&mut setup, &side.as_str().into(), entrant)?;
        }
        Ok((loaded, setup))
    }
}

/// Puts an entrant on a side.
pub fn seat(setup: &mut Setup, side: &Text, Entrant { brain, numbers, .. }: Entrant) -> CliResult {
    let brain = brain.map_err(|problem| problem.prefix(&format!("{side} cannot play: ")))?;
    setup.entrants.insert(side.clone(), brain);
    setup.side_numbers.extend((!numbers.is_empty()).then(|| (side.clone(), numbers)));
    Ok(())
}

/// Loads a game that has sides, with none but its own packs.
pub fn load_referee(registry: &PackRegistry, game: &str) -> CliResult<(Rc<LoadedPacks>, Name)> {
    let game = registry.game_id(game).map_err(Failure::Usage)?;
    let (loaded, game) = build(registry, registry.load_match(&game, [])?, Section::Games, &game)
        .inspect_err(|_| {
            // It may be in a pack that cannot be read.
            let broken = registry.named().iter().filter_map(|location| location.open().err());
            broken.for_each(|problems| complain(&Diagnostic::from(problems)));
        })?;
    if loaded.defs.games[game].sides.is_empty() {
        let problem = Diagnostic::new(format!("the game `{game}` declares no sides"));
        return Err(Failure::Usage(
            problem.help("add `sides:` to the game, with the teams that brains can play"),
        ));
    }
    Ok((loaded, game))
}

/// The entrants that words stand for, and the game's packs with theirs. Only in an arena may a word stand for several.
pub fn enter(
    registry: &PackRegistry,
    referee: &Rc<LoadedPacks>,
    game: Name,
    words: &[&Path],
    is_arena: bool,
) -> CliResult<(Vec<Entrant>, Rc<LoadedPacks>)> {
    let (mut roster, mut entrants) = (Roster::new(registry, &referee.defs, game), Vec::<Entrant>::new());
    let mut settings = vec![];
    for word in words {
        let (word, numbers) = split_numbers(word);
        let mut found = roster.enter(word).map_err(Failure::Usage)?;
        if found.len() > 1 {
            if !is_arena {
                return Err(Failure::Usage(several(&word.to_string_lossy(), &found)));
            }
            found.retain(|new| entrants.iter().all(|earlier| earlier.word != new.word));
        }
        settings.extend(found.iter().map(|_| numbers.clone()));
        entrants.extend(found);
    }
    roster.close(&entrants);
    roster.warnings.iter().for_each(complain);
    let brains = entrants.iter().filter_map(|entrant| entrant.brain.clone().ok());
    let bundled: Vec<Name> = brains
        .filter(|brain| Pack::is_valid_id(brain.pack()) && referee.defs.scope(brain.pack()).is_none())
        .collect();
    let own = if bundled.is_empty() {
        referee.packs.clone()
    } else {
        registry.load_match(game.as_str(), bundled)?
    };
    roster.guests.sort_by(|a, b| a.id.cmp(&b.id));
    let packs = [own, roster.guests].concat();
    let loaded = if referee.is_of(&packs) { referee.clone() } else { LoadedPacks::build(packs)? };
    for (entrant, settings) in entrants.iter_mut().zip(settings).filter(|(_, it)| !it.is_empty()) {
        // One that cannot be loaded forfeits, whatever its numbers.
        if let Some(brain) = entrant.brain.clone().ok().filter(|&brain| loaded.seat(game, brain).is_ok()) {
            entrant.numbers = loaded.entered_numbers(game, brain, &settings).map_err(Failure::Usage)?;
        }
        let suffix: String = settings.iter().map(|(name, value)| format!("+{name}={value}")).collect();
        entrant.label += &suffix;
        entrant.word += &suffix;
    }
    Ok((entrants, loaded))
}

/// `sniper`, and the names and values in `sniper+dodge=0.9+ambush=0.2`. A path may have a `+` of its own.
fn split_numbers(word: &Path) -> (&Path, Vec<(&str, &str)>) {
    let Some(mut rest) = word.to_str() else { return (word, vec![]) };
    let mut numbers = vec![];
    while let Some((before, value)) = rest.rsplit_once('=').filter(|_| !Path::new(rest).exists())
        && let Some((brain, name)) = before.rsplit_once('+')
    {
        numbers.insert(0, (name.trim(), value.trim()));
        rest = brain;
    }
    (Path::new(rest), numbers)
}
