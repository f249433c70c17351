//! The entered brains that have been loaded beside a game's packs.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::LoadedPacks;
use crate::defs::{Fact, Name, Text};
use crate::diagnostic::{Diagnostic, Problems};
use crate::pack::{self, Pack};
use crate::script::{Coverage, Host, Seat};
use crate::sim::Setup;

/// Past this, all but the last that was used are dropped before another is loaded.
const MAX_BYTES: usize = 64 << 20;

/// By game, brain and numbers, the last that was used last. One that cannot be loaded is not tried again.
pub(super) type Seats = indexmap::IndexMap<(Name, Name, BTreeMap<Text, Fact>), Result<Rc<Seat>, Diagnostic>>;

impl LoadedPacks {
    /// An entered brain in a VM of its own, or the first reason why it cannot play.
    pub fn seat(&self, game: Name, brain: Name) -> Result<Rc<Seat>, Diagnostic> {
        self.seat_with(game, brain, &BTreeMap::new())
    }

    /// The same with numbers of its own for its tunables.
    pub fn seat_with(
        &self,
        game: Name,
        brain: Name,
        numbers: &BTreeMap<Text, Fact>,
    ) -> Result<Rc<Seat>, Diagnostic> {
        let (mut seats, key) = (self.seats.borrow_mut(), (game, brain, numbers.clone()));
        let known = seats.shift_remove(&key);
        let seat = known
            .filter(|seat| seat.as_ref().map_or(true, |seat| seat.host.is_idle()))
            .unwrap_or_else(|| {
                if seats.values().flatten().map(|seat| seat.host.bytes()).sum::<usize>() > MAX_BYTES {
                    let last = seats.last().map(|(key, _)| key.clone());
                    seats.retain(|key, seat| seat.is_err() || Some(key) == last.as_ref());
                }
                self.load_seat(game, brain, numbers).map(Rc::new).map_err(Diagnostic::from)
            });
        seats.insert(key, seat.clone());
        seat
    }

    /// The referee's VM, and then each entered brain's.
    pub fn with_hosts<T>(&self, mut visit: impl FnMut(&Host) -> T) -> Vec<T> {
        let seats = self.seats.borrow();
        std::iter::once(&*self.host)
            .chain(seats.values().flatten().map(|seat| &seat.host))
            .map(&mut visit)
            .collect()
    }

    /// Loads the entrants' VMs before their match does. It is for the match to report one that fails.
    pub fn seat_all(&self, setup: &Setup) {
        setup.entrants.values().for_each(|&brain| drop(self.seat(setup.game, brain)));
    }

    /// Has the VMs that there are so far count what runs in them.
    pub fn start_coverage(&self) {
        self.with_hosts(Host::start_coverage);
    }

    /// Their counts since this was last asked.
    pub fn take_coverage(&self) -> Coverage {
        let mut all = Coverage::default();
        self.with_hosts(|host| all.add(&host.take_coverage()));
        all
    }

    fn load_seat(&self, game: Name, brain: Name, numbers: &BTreeMap<Text, Fact>) -> Result<Seat, Problems> {
        self.defs.brains.resolve("brain", brain.as_str(), None)?;
        let Some(guest) = self.packs.iter().find(|pack| pack.is_guest() && pack.id == brain.pack()) else {
            return Seat::load(self.defs.clone(), brain, numbers, &self.host);
        };
        let is_the_games =
            |pack: &&Pack| self.defs.scope(game.pack()).is_some_and(|it| it.search.contains(&pack.id));
        let packs = guest.beside(self.packs.iter().filter(is_the_games).cloned().collect())?;
        let mut problems = Problems::default();
        let defs = pack::link(&packs, &mut problems);
        if problems.has_errors() {
            return Err(problems);
        }
        let own = packs.last().map_or("", |guest| &guest.id);
        Seat::load(Arc::new(defs), Name::new(&format!("{own}:{}", brain.bare())), numbers, &self.host)
    }
}

/// The first error, where there is room for only one.
impl From<Problems> for Diagnostic {
    fn from(problems: Problems) -> Diagnostic {
        problems.errors().next().cloned().unwrap_or_else(|| Diagnostic::new("it cannot be loaded"))
    }
}
