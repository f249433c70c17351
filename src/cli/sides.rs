//! Entering brains for a game's sides.

use std::collections::BTreeMap;
use std::rc::Rc;

use clap::Args;

use super::failure::{Failure, Outcome};
use super::load::{build, load};
use super::output::complain;
use super::shared::setting;
use crate::defs::{Defs, Fact, Name, Text};
use crate::diagnostic::{Diagnostic, listing};
use crate::pack::{Section, Shelf};
use crate::session::{Session, Version};
use crate::sim::Entrants;

#[derive(Args)]
pub struct Sides {
    /// Enter a brain for one of the game's sides. Packs that the game does not need then bring only their
    /// brains. May be repeated
    #[arg(long = "side", value_name = "NAME=BRAIN", value_parser = setting, conflicts_with = "load")]
    entered: Vec<(String, String)>,
}

impl Sides {
    pub fn is_empty(&self) -> bool {
        self.entered.is_empty()
    }

    /// Loads the packs that a game and the entered brains need, and finds its id.
    pub fn load(&self, shelf: &Shelf, game: &str) -> Outcome<(Rc<Version>, Name)> {
        if self.is_empty() {
            return load(shelf, Section::Games, game);
        }
        load_match(shelf, game, self.entered.iter().map(|(_, brain)| &**brain))
    }

    pub fn start(
        &self,
        version: Rc<Version>,
        game: Name,
        seed: u64,
        params: BTreeMap<Text, Fact>,
    ) -> Outcome<Session> {
        let entrants = self.entrants(&version.defs, game).map_err(Failure::Usage)?;
        let game = version.start_match(game, seed, params, entrants)?;
        Ok(Session::around(version, game))
    }

    fn entrants(&self, defs: &Defs, game: Name) -> Result<Entrants, Diagnostic> {
        let sides = &defs.games[game].sides;
        let entrant = |(side, brain): &(String, String)| {
            if !sides.contains_key(&**side) {
                return Err(Diagnostic::new(format!("unknown side `{side}`")).expected(side, sides.keys()));
            }
            Ok((side.as_str().into(), find_brain(defs, game, brain)?))
        };
        self.entered.iter().map(entrant).collect()
    }
}

/// Loads a game that has sides, with every pack that it does not need as a guest.
pub fn load_match<'a>(
    shelf: &Shelf,
    game: &str,
    brains: impl Iterator<Item = &'a str>,
) -> Outcome<(Rc<Version>, Name)> {
    let (game, mut shelf) = (shelf.game_id(game).map_err(Failure::Usage)?, shelf.clone());
    shelf.keep(brains.filter_map(|brain| Some(brain.split_once(':')?.0)));
    let (version, game) = build(&shelf, shelf.load_match(&game)?, Section::Games, &game)?;
    let defs = &version.defs;
    if defs.games[game].sides.is_empty() {
        let problem = Diagnostic::new(format!("the game `{game}` declares no sides"));
        return Err(Failure::Usage(problem.help("list the teams that brains can play under `sides:`")));
    }
    let is_needed = |id: &String| defs.scope(game.pack()).is_some_and(|host| host.search.contains(id));
    let has_scripts = |id: &String| defs.modules.ids().any(|module| module.pack() == id);
    for pack in defs.packs.iter().filter(|pack| !is_needed(&pack.id) && !has_scripts(&pack.id)) {
        let problem = Diagnostic::new(format!("the pack `{}` has no brains, so it has no effect", pack.id));
        complain(&problem.help("to change a match's rules, define a game that extends this one").warning());
    }
    Ok((version, game))
}

/// A bare name is the game's own brain, or else that of the one guest that has it.
pub fn find_brain(defs: &Defs, game: Name, name: &str) -> Result<Name, Diagnostic> {
    let scope = defs.scope(game.pack());
    let own = defs.brains.find(name, scope);
    match (own, &defs.brains.candidates(name).collect::<Vec<_>>()[..]) {
        (Some(own), all) => {
            let is_guest =
                |id: &&Name| scope.is_some_and(|host| host.search.iter().all(|pack| pack != id.pack()));
            if let Some(guest) = all.iter().filter(is_guest).find(|&&guest| guest != own) {
                let problem = Diagnostic::new(format!("`{name}` is taken to mean `{own}`"));
                complain(&problem.help(format!("for the other, write `{guest}`")).warning());
            }
            Ok(own)
        }
        (None, &[brain]) => Ok(brain),
        (None, []) => defs
            .brains
            .resolve("brain", name, None)
            .map_err(|unknown| unknown.help("if it is another pack's, name that pack with --pack")),
        (None, several) => Err(Diagnostic::new(format!("`{name}` names several brains"))
            .help(format!("write {}", listing(several, "or")))),
    }
}
