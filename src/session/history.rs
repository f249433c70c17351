//! The inputs so far, and enough copies of the state to get back to any pause quickly.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::checkpoints::{Checkpoint, Checkpoints};
use super::{LoadedPacks, PackSnapshot};
use crate::defs::{Fact, Id, Text};
use crate::diagnostic::Diagnostic;
use crate::sim::{Action, Control, Journal, Message, Simulation};

/// Past this many inputs, the older half of history is forgotten.
const MAX_INPUTS: usize = 4_000_000;
/// How many of the latest versions keep their VMs, and in how much of Lua's memory. An older one is built again when
/// the past needs it.
const MAX_VERSIONS: usize = 16;
const MAX_VERSION_BYTES: usize = 64 << 20;
/// How many inputs back to look for an action that can be shared.
const RECENT: usize = 64;
/// The least play between copies. It is what a step backward may have to do again.
const MIN_SPACING: Duration = Duration::from_millis(8);
/// Play takes at least this many times as long as the copies do. Where they fall never changes a result, so
/// they can be spaced by the clock.
const PLAY_PER_COPY: u32 = 16;

/// All that can take a game from one pause to the next.
#[derive(Clone)]
pub enum Input {
    Advance,
    /// An action for each actor that the game is waiting for.
    Act(Rc<Vec<Action>>),
    /// The answer to the open question. Nil cancels it.
    Answer(Box<Fact>),
    /// Who is controlled from outside from now on.
    Control(Box<Control>),
    /// A line from the console, and who `me` was.
    Lua(Box<(String, Option<Id>)>),
    Param(Box<(Text, Fact)>),
    Reload(Rc<PackSnapshot>),
}

impl Input {
    pub(super) fn apply(
        &self,
        game: &mut Simulation,
        loaded: &mut Rc<LoadedPacks>,
    ) -> Result<(), Diagnostic> {
        match self {
            Input::Advance => drop(game.advance()?),
            Input::Act(actions) => drop(game.submit(actions)?),
            Input::Answer(value) => drop(game.answer(value)?),
            Input::Control(control) => drop(game.control.replace(Control::clone(control))),
            Input::Lua(line) => drop(game.evaluate(&line.0, line.1)?),
            Input::Param(setting) => {
                drop(game.world_mut().state.params.insert(setting.0.clone(), setting.1.clone()))
            }
            Input::Reload(snapshot) => {
                let next = snapshot.loaded()?;
                (*game, *loaded) = (next.adopt(game)?, next);
            }
        }
        Ok(())
    }
}

pub struct History {
    /// Each input, and the turn that it led to.
    inputs: Vec<(Input, u32)>,
    /// How many of the inputs the game has had. It is fewer than all while the past is shown.
    cursor: usize,
    checkpoints: Checkpoints,
    /// The latest versions that were played under, oldest first.
    recent: VecDeque<Rc<LoadedPacks>>,
    /// The journal as it was at the end of history, while the past is shown.
    journal: Option<Journal>,
    /// The play that is left before the next checkpoint.
    until_copy: Duration,
    /// For a recording, the state's hash after each input.
    hashes: Option<Vec<u64>>,
    /// Whether it keeps only enough to get back to the last pause.
    is_brief: bool,
    /// What had been said before the first input.
    opening: Vec<Message>,
    /// See [`History::take_rewritten`].
    rewritten: Cell<Option<usize>>,
}

fn is_worth_a_copy(inputs_short: usize) -> bool {
    inputs_short.is_power_of_two()
}

impl History {
    pub(super) fn new(game: &Simulation, loaded: &Rc<LoadedPacks>) -> History {
        let mut history = History {
            inputs: vec![],
            cursor: 0,
            checkpoints: Checkpoints::default(),
            recent: [loaded.clone()].into(),
            journal: None,
            until_copy: Duration::ZERO,
            hashes: None,
            is_brief: false,
            opening: game.journal.borrow().messages.iter().cloned().collect(),
            rewritten: Cell::new(Some(0)),
        };
        history.add_checkpoint(game, PackSnapshot::of(loaded));
        history
    }

    /// Makes it fit to be recorded, and never to forget its start. It must have no input yet.
    pub fn keep_hashes(&mut self) {
        self.hashes = Some(vec![]);
    }

    /// Makes it forget all that it does not need in order to get back to the last pause.
    pub fn keep_little(&mut self) {
        self.is_brief = true;
    }

    pub(super) fn hashes(&self) -> &[u64] {
        self.hashes.as_deref().unwrap_or_default()
    }

    pub(super) fn opening_messages(&self) -> &[Message] {
        &self.opening
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// The cursor's value in the present.
    pub fn end(&self) -> usize {
        self.inputs.len()
    }

    pub fn is_in_past(&self) -> bool {
        self.cursor < self.end()
    }

    /// The first input that has been replaced since this was last asked. What was worked out from there on is stale.
    pub fn take_rewritten(&self) -> Option<usize> {
        self.rewritten.take()
    }

    pub fn input(&self, at: usize) -> &Input {
        &self.inputs[at].0
    }

    /// The turn after this many inputs.
    pub fn turn_at(&self, at: usize) -> u32 {
        at.checked_sub(1).map_or(self.checkpoint(0).state.turn, |last| self.inputs[last].1)
    }

    /// The last pause of a turn, or the nearest that history has.
    pub fn end_of_turn(&self, turn: u32) -> usize {
        self.inputs.partition_point(|(_, reached)| *reached <= turn)
    }

    /// The last pause before a turn, or the nearest that history has.
    pub fn start_of_turn(&self, turn: u32) -> usize {
        self.inputs.partition_point(|(_, reached)| *reached < turn)
    }

    /// The pause at which a turn is best shown: the human's first decision in it, or else its end.
    pub fn pause_in(&self, turn: u32) -> usize {
        let (start, end) = (self.end_of_turn(turn.saturating_sub(1)), self.end_of_turn(turn));
        (start..end).find(|&at| matches!(self.input(at), Input::Act(_) | Input::Answer(_))).unwrap_or(end)
    }

    /// Actions as an input. A human repeats a few actions thousands of times, so those share their memory.
    pub(super) fn input_for(&self, actions: Vec<Action>) -> Input {
        let mut recent = self.inputs.iter().rev().take(RECENT).map(|(input, _)| input);
        let same = recent.find(|input| matches!(input, Input::Act(old) if **old == actions));
        same.cloned().unwrap_or_else(|| Input::Act(Rc::new(actions)))
    }

    pub(super) fn push(&mut self, input: Input, took: Duration, game: &Simulation, loaded: &Rc<LoadedPacks>) {
        if self.is_in_past() {
            self.inputs.truncate(self.cursor);
            self.checkpoints.forget_after(self.cursor);
            self.rewritten.update(|first| Some(first.map_or(self.cursor, |first| first.min(self.cursor))));
        }
        self.journal = None;
        if matches!(input, Input::Reload(_)) {
            self.keep_loaded(loaded);
        }
        self.inputs.push((input, game.world().state.turn));
        if let Some(hashes) = &mut self.hashes {
            hashes.truncate(self.cursor);
            hashes.push(game.world().state.hash());
        }
        self.cursor += 1;
        self.checkpoints.played += took;
        self.until_copy = self.until_copy.saturating_sub(took);
        if self.until_copy.is_zero() {
            let snapshot = self.snapshot_at(self.cursor);
            if self.is_brief && self.hashes.is_none() {
                // The old copy goes first, so that there are never two.
                self.checkpoints = Checkpoints::default();
            }
            self.add_checkpoint(game, snapshot);
            self.forget_excess();
        }
    }

    /// Sets the journal aside before the game leaves the present, less all after its first `said` messages.
    pub(super) fn keep_journal(&mut self, game: &Simulation, said: u64) {
        let said = if self.is_in_past() { u64::MAX } else { said };
        self.journal.get_or_insert_with(|| game.journal.take()).unsay(said);
    }

    /// The last checkpoint at or before a pause.
    pub(super) fn checkpoint(&self, at: usize) -> &Checkpoint {
        self.checkpoints.before(at)
    }

    /// A game at a checkpoint, with the messages up to then if they were set aside.
    pub(super) fn game_at(
        &self,
        checkpoint: &Checkpoint,
    ) -> Result<(Simulation, Rc<LoadedPacks>), Diagnostic> {
        checkpoint.resume(self.journal.clone().unwrap_or_default())
    }

    /// Moves the cursor to a pause, and returns the game there.
    ///
    /// One step back is mostly followed by another. So where play is slow it leaves copies on the way, one, two,
    /// four and so on inputs short of the pause.
    pub(super) fn go_to(&mut self, to: usize) -> Result<(Simulation, Rc<LoadedPacks>), Diagnostic> {
        let start = self.checkpoint(to);
        let ((mut game, mut loaded), start) = (self.game_at(start)?, start.at);
        let mut last_copy = Instant::now();
        for done in start + 1..=to {
            self.input(done - 1).apply(&mut game, &mut loaded)?;
            if is_worth_a_copy(to - done) && last_copy.elapsed() > MIN_SPACING.max(self.checkpoints.copy_time)
            {
                self.checkpoints.add(done, &game, self.snapshot_at(done), to);
                last_copy = Instant::now();
            }
        }
        self.cursor = to;
        Ok((game, loaded))
    }

    pub(super) fn keep_copy(&mut self, at: usize, game: &Simulation) {
        if self.checkpoint(at).at != at {
            self.checkpoints.add(at, game, self.snapshot_at(at), at);
        }
    }

    /// Copies a game that is on its way to a pause, as [`History::go_to`] would, and when it has arrived.
    pub(super) fn keep_copy_on_the_way(&mut self, at: usize, game: &Simulation, to: usize) {
        if at == to || is_worth_a_copy(to - at) {
            self.checkpoints.add(at, game, self.snapshot_at(at), to);
        }
    }

    pub(super) fn set_cursor(&mut self, at: usize) {
        self.cursor = at;
    }

    /// The packs that the game ran under after this many inputs.
    pub(super) fn snapshot_at(&self, at: usize) -> Rc<PackSnapshot> {
        let last = self.checkpoint(at);
        let reloaded = self.inputs[last.at..at].iter().rev().find_map(|(input, _)| match input {
            Input::Reload(snapshot) => Some(snapshot),
            _ => None,
        });
        reloaded.unwrap_or(&last.snapshot).clone()
    }

    fn keep_loaded(&mut self, loaded: &Rc<LoadedPacks>) {
        self.recent.push_back(loaded.clone());
        while self.recent.len() > MAX_VERSIONS
            || self.recent.iter().flat_map(|loaded| loaded.with_hosts(|host| host.bytes())).sum::<usize>()
                > MAX_VERSION_BYTES
        {
            self.recent.pop_front();
        }
    }

    fn add_checkpoint(&mut self, game: &Simulation, snapshot: Rc<PackSnapshot>) {
        self.checkpoints.add(self.cursor, game, snapshot, self.cursor);
        self.until_copy = MIN_SPACING.max(PLAY_PER_COPY * self.checkpoints.copy_time);
    }

    fn forget_excess(&mut self) {
        if self.hashes.is_none() && (self.is_brief || self.inputs.len() > MAX_INPUTS) {
            let first = if self.is_brief { self.cursor } else { self.checkpoint(self.inputs.len() / 2).at };
            self.checkpoints.begin_at(first);
            self.inputs.drain(..first);
            self.cursor -= first;
            self.rewritten.set(Some(0));
        }
    }
}
