use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::seats::Seats;
use super::variants::Variants;
use crate::defs::{Defs, Fact, Name, Text};
use crate::diagnostic::{Diagnostic, Problems};
use crate::pack::{self, Pack, PackRegistry, Section};
use crate::script::{Host, Match};
use crate::sim::{Rulebook, Setup, Simulation, State};

/// One state of the packs, linked and loaded. Any number of games can share it, since scripts keep no state.
pub struct LoadedPacks {
    pub packs: Vec<Pack>,
    pub defs: Arc<Defs>,
    pub host: Rc<Host>,
    pub warnings: Problems,
    rulebook: Rulebook,
    pub(super) seats: RefCell<Seats>,
    pub(super) variants: RefCell<Variants>,
}

impl LoadedPacks {
    /// The packs must be in order. A failure has the problems that were found.
    pub fn build(packs: Vec<Pack>) -> Result<Rc<LoadedPacks>, Problems> {
        let mut problems = Problems::default();
        let loaded = LoadedPacks::assemble(packs, &mut problems)?;
        if problems.has_errors() { Err(problems) } else { Ok(loaded) }
    }

    /// The same for packs that have been played before, perhaps by an older engine that was less strict.
    pub fn rebuild(packs: Vec<Pack>) -> Result<Rc<LoadedPacks>, Problems> {
        let mut problems = Problems::default();
        let loaded = LoadedPacks::assemble(packs, &mut problems)?;
        if problems.errors().all(|problem| problem.is_tolerable) { Ok(loaded) } else { Err(problems) }
    }

    /// The packs under which a state goes on. A match keeps its guests as guests.
    pub fn packs_for(state: &State, registry: &PackRegistry) -> Result<Vec<Pack>, Problems> {
        match state.entrants.is_empty() {
            true => registry.load(Some((&[Section::Games], state.game.as_str()))),
            false => registry.load_match(state.game.as_str(), state.entrants.values().copied()),
        }
    }

    /// Loads as much as it can. The result is only fit to play if no error was noted.
    pub fn assemble(packs: Vec<Pack>, problems: &mut Problems) -> Result<Rc<LoadedPacks>, Diagnostic> {
        let defs = link(&packs, problems);
        let host = Rc::new(Host::load(defs.clone(), problems)?);
        Ok(LoadedPacks::new(packs, defs, host, problems.clone()))
    }

    /// Other packs with this one's VM. They must differ only in what the VM does not hold.
    pub(super) fn relink(&self, packs: Vec<Pack>) -> Result<Rc<LoadedPacks>, Problems> {
        let mut problems = Problems::default();
        let defs = link(&packs, &mut problems);
        if problems.has_errors() {
            Err(problems)
        } else {
            Ok(LoadedPacks::new(packs, defs, self.host.clone(), problems))
        }
    }

    fn new(packs: Vec<Pack>, defs: Arc<Defs>, host: Rc<Host>, warnings: Problems) -> Rc<LoadedPacks> {
        let (rulebook, (seats, variants)) = (Rulebook::new(defs.clone(), host.clone()), Default::default());
        Rc::new(LoadedPacks { packs, defs, host, warnings, rulebook, seats, variants })
    }

    pub fn start(
        &self,
        game: Name,
        seed: u64,
        params: BTreeMap<Text, Fact>,
    ) -> Result<Simulation, Diagnostic> {
        self.start_from(Setup::new(game, seed, params))
    }

    pub fn start_from(&self, setup: Setup) -> Result<Simulation, Diagnostic> {
        if setup.entrants.is_empty() {
            return Simulation::start(&self.rulebook, setup);
        }
        let scripts = Rc::new(Match::new(self.host.clone()));
        self.admit(&scripts, &setup)?;
        Simulation::start(&Rulebook::new(self.defs.clone(), scripts), setup)
    }

    pub fn resume(&self, state: State) -> Result<Simulation, Diagnostic> {
        if state.entrants.is_empty() {
            return Simulation::resume(&self.rulebook, state);
        }
        let scripts = Rc::new(Match::new(self.host.clone()));
        let game = Simulation::resume(&Rulebook::new(self.defs.clone(), scripts.clone()), state)?;
        // Only now do the brains have the names that any aliases give them.
        self.admit(&scripts, &Setup::of(&game.world().state))?;
        Ok(game)
    }

    fn admit(&self, scripts: &Match, setup: &Setup) -> Result<(), Diagnostic> {
        for (side, &brain) in &setup.entrants {
            let seat = self
                .seat_with(setup.game, brain, setup.side_numbers.get(side).unwrap_or(&BTreeMap::new()))
                .map_err(|problem| problem.prefix(&format!("{side} cannot play: ")))?;
            scripts.admit(side.clone(), brain, seat);
        }
        Ok(())
    }

    /// The same game under this version. Only the definitions and scripts differ.
    pub fn adopt(&self, game: &Simulation) -> Result<Simulation, Diagnostic> {
        let adopted = self.resume(game.world().state.clone())?;
        adopted.journal.swap(&game.journal);
        adopted.animations.swap(&game.animations);
        adopted.journal.borrow_mut().clear_reports();
        adopted.control.replace(game.control.borrow().clone());
        adopted.probe.swap(&game.probe);
        adopted.tracing.set(game.tracing.get());
        Ok(adopted)
    }

    /// Whether these are the very packs that it was built from.
    pub fn is_of(&self, packs: &[Pack]) -> bool {
        let own = self.defs.packs.iter().map(|scope| (&scope.id, scope.digest));
        own.eq(packs.iter().map(|pack| (&pack.id, pack.source.digest())))
    }
}

fn link(packs: &[Pack], problems: &mut Problems) -> Arc<Defs> {
    let (guests, own): (Vec<Pack>, Vec<Pack>) = packs.iter().cloned().partition(Pack::is_guest);
    let mut defs = pack::link(&own, problems);
    guests.iter().for_each(|guest| guest.list_in(&mut defs));
    Arc::new(defs)
}
