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
    /// Enter a brain for one of the game's sides: its name, or a pack's folder or zip. The game then loads only
    /// its own packs. May be repeated
    #[arg(long = "side", value_name = "NAME=BRAIN", value_parser = setting, conflicts_with = "load")]
    entered: Vec<(String, String)>,
}

impl Sides {
    pub fn is_empty(&self) -> bool {
        self.entered.is_empty()
    }

    /// Starts a game, which is a match if any brain is entered.
    pub fn start(
        &self,
        shared: &SharedArgs,
        registry: &PackRegistry,
        game: &str,
        seed: u64,
    ) -> CliResult<Session> {
        let (mut loaded, game) = if self.is_empty() {
            load(registry, Section::Games, game)?
        } else {
            load_referee(registry, game)?
        };
        let mut brains = BTreeMap::<Text, Name>::new();
        if !self.is_empty() {
            let sides = &loaded.defs.games[game].sides;
            let words: Vec<&Path> = self.entered.iter().map(|(_, word)| Path::new(word)).collect();
            let (entrants, packs) = enter(registry, &loaded, game, &words, false)?;
            for ((side, _), Entrant { brain, .. }) in self.entered.iter().zip(entrants) {
                if !sides.contains_key(&**side) {
                    let unknown = Diagnostic::new(format!("unknown side `{side}`"));
                    return Err(Failure::Usage(unknown.expected(side, sides.keys())));
                }
                let brain = brain.map_err(|problem| problem.prefix(&format!("{side} cannot play: ")))?;
                if brains.insert(side.as_str().into(), brain).is_some() {
                    return Err(Failure::usage(format!("the side `{side}` is given twice")));
                }
            }
            if !loaded.is_of(&packs) {
                loaded = LoadedPacks::build(packs)?;
            }
        }
        let params = shared.params(&loaded.defs.games[game])?;
        let game = loaded.start_from(Setup { entrants: brains, ..Setup::new(game, seed, params) })?;
        Ok(Session::around(loaded, game))
    }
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
        return Err(Failure::Usage(problem.help("list the teams that brains can play under `sides:`")));
    }
    Ok((loaded, game))
}

/// The entrants that words stand for, and the game's packs with theirs. Only in an arena may a word stand for several.
pub fn enter(
    registry: &PackRegistry,
    referee: &LoadedPacks,
    game: Name,
    words: &[&Path],
    is_arena: bool,
) -> CliResult<(Vec<Entrant>, Vec<Pack>)> {
    let (mut roster, mut entrants) = (Roster::new(registry, &referee.defs, game), Vec::<Entrant>::new());
    for word in words {
        let mut found = roster.enter(word).map_err(Failure::Usage)?;
        if found.len() > 1 {
            if !is_arena {
                return Err(Failure::Usage(several(&word.to_string_lossy(), &found)));
            }
            found.retain(|new| entrants.iter().all(|earlier| earlier.word != new.word));
        }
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
    Ok((entrants, [own, roster.guests].concat()))
}
