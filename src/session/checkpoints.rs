//! Copies of the state, from which any pause can be reached by playing on.

use std::rc::Rc;
use std::time::{Duration, Instant};

use super::{LoadedPacks, PackSnapshot};
use crate::diagnostic::Diagnostic;
use crate::sim::{Control, Journal, Simulation, State};

/// What the copies may take up. Past it, they thin out with distance from the pause that is shown.
const MAX_BYTES: usize = 256 << 20;
/// With this many, a way back costs about a tenth of the play that it undoes.
const AMPLE: usize = 64;
/// More are kept only where that tenth would be felt: one for each such stretch of play, in a little memory.
const PLAY_PER_SPARE: Duration = Duration::from_millis(250);
const MAX_BYTES_WITH_SPARES: usize = 16 << 20;

pub(super) struct Checkpoint {
    /// How many inputs came before it.
    pub at: usize,
    pub state: State,
    pub snapshot: Rc<PackSnapshot>,
    control: Control,
    /// How far the journal had got.
    messages: u64,
    decisions: u64,
    bytes: usize,
    /// What its frozen levels take, apart from those that the next one shares.
    frozen_bytes: usize,
}

impl Checkpoint {
    /// The game as it was then, with as much of a later journal as had been written.
    pub fn resume(&self, mut journal: Journal) -> Result<(Simulation, Rc<LoadedPacks>), Diagnostic> {
        let loaded = self.snapshot.loaded()?;
        let game = loaded.resume(self.state.clone())?;
        game.control.replace(self.control.clone());
        journal.unsay(self.messages);
        journal.clear_reports();
        (journal.message_count, journal.decisions) = (self.messages, self.decisions);
        game.journal.replace(journal);
        Ok((game, loaded))
    }
}

#[derive(Default)]
pub(super) struct Checkpoints {
    /// In order. The first is before every input.
    all: Vec<Checkpoint>,
    /// What the last one took to make.
    pub copy_time: Duration,
    /// How long all the inputs have taken.
    pub played: Duration,
}

impl Checkpoints {
    /// The last at or before a pause.
    pub fn before(&self, at: usize) -> &Checkpoint {
        &self.all[self.count_up_to(at) - 1]
    }

    /// Copies the game, which has had `at` inputs. If others must go, those near `shown` are kept.
    pub fn add(&mut self, at: usize, game: &Simulation, snapshot: Rc<PackSnapshot>, shown: usize) {
        let (started, state, journal) = (Instant::now(), game.world().state.clone(), game.journal.borrow());
        let (messages, decisions) = (journal.message_count, journal.decisions);
        let (bytes, control) = (state.bytes(), game.control.borrow().clone());
        let checkpoint =
            Checkpoint { at, state, snapshot, control, messages, decisions, bytes, frozen_bytes: 0 };
        let index = self.count_up_to(at);
        self.all.insert(index, checkpoint);
        self.measure_frozen_before(index);
        self.measure_frozen_before(index + 1);
        self.copy_time = started.elapsed();
        while self.is_too_large() {
            let places: Vec<usize> = self.all.iter().map(|it| it.at).collect();
            let Some(index) = least_missed(&places, shown) else { break };
            self.all.remove(index);
            self.measure_frozen_before(index);
        }
    }

    pub fn forget_after(&mut self, at: usize) {
        self.all.truncate(self.count_up_to(at));
        self.measure_frozen_before(self.all.len());
    }

    /// Makes the one at this pause the first, and counts inputs from there.
    pub fn begin_at(&mut self, first: usize) {
        self.all.retain(|checkpoint| checkpoint.at >= first);
        self.all.iter_mut().for_each(|checkpoint| checkpoint.at -= first);
    }

    fn is_too_large(&self) -> bool {
        let spares = self.all.len().saturating_sub(AMPLE);
        PLAY_PER_SPARE * spares as u32 > self.played
            || self.bytes() > if spares > 0 { MAX_BYTES_WITH_SPARES } else { MAX_BYTES }
    }

    fn bytes(&self) -> usize {
        self.all.iter().map(|it| it.bytes + it.frozen_bytes).sum()
    }

    /// Measures again the one that has just got a new successor. The last shares its frozen levels with the game.
    fn measure_frozen_before(&mut self, index: usize) {
        let (earlier, later) = self.all.split_at_mut(index);
        if let Some(checkpoint) = earlier.last_mut() {
            checkpoint.frozen_bytes =
                later.first().map_or(0, |next| checkpoint.state.frozen_bytes_apart_from(&next.state));
        }
    }

    fn count_up_to(&self, at: usize) -> usize {
        self.all.partition_point(|checkpoint| checkpoint.at <= at)
    }
}

/// The checkpoint whose loss leaves the least gap for its distance from the pause that is shown. So going back
/// costs in proportion to how far. The first stays, and so does the one that the shown pause depends on.
fn least_missed(places: &[usize], shown: usize) -> Option<usize> {
    let needed = places.partition_point(|&at| at <= shown) - 1;
    let loss = |&index: &usize| {
        let gap = places.get(index + 1).unwrap_or(&places[index]) - places[index - 1];
        gap as f64 / (places[index].abs_diff(shown) + 1) as f64
    };
    (1..places.len()).filter(|&index| index != needed).min_by(|a, b| loss(a).total_cmp(&loss(b)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::defs::Name;
    use crate::pack::PackRegistry;

    fn dungeon() -> (Simulation, Rc<PackSnapshot>) {
        let loaded = LoadedPacks::build(PackRegistry::bundled().load(None).unwrap()).unwrap();
        (loaded.start(Name::new("base:dungeon"), 1, Default::default()).unwrap(), PackSnapshot::of(&loaded))
    }

    #[test]
    fn copies_past_the_ample_number_must_be_earned_by_slow_play_and_stay_small() {
        let (game, snapshot) = dungeon();
        let kept = |played| {
            let mut checkpoints = Checkpoints { played, ..Checkpoints::default() };
            (0..1000).for_each(|at| checkpoints.add(at, &game, snapshot.clone(), at));
            checkpoints.all.len()
        };
        assert_eq!(kept(Duration::ZERO), 64);
        assert_eq!(kept(Duration::from_secs(2)), 72);
        assert_eq!(kept(Duration::from_secs(3600)), (16 << 20) / game.world().state.bytes());
    }

    #[test]
    fn a_frozen_level_counts_once_and_only_when_the_game_has_let_it_go() {
        let ((game, snapshot), mut checkpoints) = (dungeon(), Checkpoints::default());
        let first = game.world().state.level.name.clone();
        let mut frozen_after = |at, level: &str| {
            if *game.world().state.level.name != *level {
                game.evaluate(&format!("world:go_to('{level}')"), None).unwrap().unwrap();
            }
            game.advance().unwrap();
            checkpoints.add(at, &game, snapshot.clone(), at);
            Vec::from_iter(checkpoints.all.iter().map(|it| it.frozen_bytes > 0))
        };
        frozen_after(0, "base:cave");
        assert_eq!(frozen_after(1, "base:cave"), [false, false]);
        assert_eq!(frozen_after(2, &first), [false, true, false]);
    }

    #[test]
    fn with_room_for_few_the_way_back_costs_in_proportion_to_how_far_it_goes() {
        let mut places = vec![0];
        for now in 1..=5000 {
            places.push(now);
            if places.len() > 16 {
                places.remove(least_missed(&places, now).unwrap());
            }
        }
        for back in 0..=5000 {
            let replayed = 5000 - back - places.iter().rfind(|&&at| at <= 5000 - back).unwrap();
            assert!(replayed <= 3 * back, "{back} back replays {replayed} with {places:?}");
        }
        assert_eq!(least_missed(&[0, 7], 9), None);
    }
}
