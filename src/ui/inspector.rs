//! Follows one creature, to say why it did what it did.

use super::frame::{InspectorRow, TextRole, flat};
use crate::defs::Id;
use crate::diagnostic::Place;
use crate::session::{Loop, LoopFinder, Session};
use crate::sim::{Decision, Filter, Tracing, Verdict, World};
use crate::view::why::{self, Emphasis, WhyLine};

/// More memories than this would never fit on a screen.
const MAX_MEMORIES: usize = 200;
/// How many turns back it looks for the start of a loop, and how many decisions it may spend on that.
const LOOP_TURNS: u64 = 120;
const LOOP_WORK: u64 = 10_000;

pub struct Inspector {
    actor: Id,
    decision: Option<Decision>,
    /// The option that is pointed at.
    pointed: usize,
    finder: LoopFinder,
    /// The loop that it is in now.
    caught: Option<Loop>,
}

impl Inspector {
    pub fn new(session: &Session, actor: Id) -> Inspector {
        let mut inspector =
            Inspector { actor, decision: None, pointed: 0, finder: LoopFinder::default(), caught: None };
        let (history, world) = (&session.history, session.game.world());
        // The turns before may have been on a busier level than this one.
        let usual = session.game.journal.borrow().decisions / u64::from(world.state.turn.max(1));
        let per_turn = usual.max(world.count(Filter::Any, None) as u64);
        let turns = (LOOP_WORK / (1 + per_turn)).clamp(1, LOOP_TURNS) as u32;
        let start = history.end_of_turn(world.state.turn.saturating_sub(turns)).min(history.cursor());
        let _ = session.rerun(start, history.cursor(), Tracing::Only(actor), |_, decision| {
            inspector.keep_up(&[decision])
        });
        if inspector.decision.is_none() {
            inspector.keep_up(session.last_decision(actor).as_slice());
        }
        inspector
    }

    pub fn actor(&self) -> Id {
        self.actor
    }

    pub fn decision(&self) -> Option<&Decision> {
        self.decision.as_ref()
    }

    pub fn keep_up(&mut self, decisions: &[Decision]) {
        for decision in decisions.iter().filter(|decision| decision.actor == self.actor) {
            let caught = self.finder.notice(decision);
            // A loop is noticed at one of its cells, and lasts through the step that leaves it.
            self.caught = caught.or(self.caught.take().filter(|caught| {
                !caught.is_stuck
                    && caught.at.square_distance(decision.pos) <= 1
                    && caught.turn + 4 > decision.turn
            }));
            self.pointed = decision
                .options
                .iter()
                .rposition(|it| matches!(it.verdict, Verdict::Chosen | Verdict::Failed))
                .unwrap_or(0);
            self.decision = Some(decision.clone());
        }
    }

    pub fn point(&mut self, by: isize) {
        let count = self.decision.as_ref().map_or(0, |decision| decision.options.len());
        self.pointed = (self.pointed as isize + by).rem_euclid(count.max(1) as isize) as usize;
    }

    /// Where the option that is pointed at is written.
    pub fn place(&self) -> Option<&Place> {
        Some(&self.decision.as_ref()?.options.get(self.pointed)?.place)
    }

    pub fn rows(&self, world: &World) -> Vec<InspectorRow> {
        let mut options = 0..;
        let row = |WhyLine { emphasis, label, value, place }| InspectorRow {
            role: match emphasis {
                Emphasis::Heading => TextRole::Heading,
                Emphasis::Plain => TextRole::Plain,
                Emphasis::Chosen => TextRole::Chosen,
                Emphasis::Faint => TextRole::Faint,
                Emphasis::Trouble => TextRole::Bad,
            },
            label,
            value,
            is_pointed_at: place.is_some() && options.next() == Some(self.pointed),
            source: place.map(|place| (flat(&place.file.path), place.line)),
        };
        self.lines(world).into_iter().map(row).collect()
    }

    fn lines(&self, world: &World) -> Vec<WhyLine> {
        let mut lines = Vec::from_iter(
            self.caught.iter().map(|caught| WhyLine::new(Emphasis::Trouble, caught.to_string(), "")),
        );
        match &self.decision {
            Some(decision) => lines.extend(why::weighing(decision)),
            None => lines.push(WhyLine::new(Emphasis::Faint, "It has made no decision yet.", "")),
        }
        lines.extend(why::memories(world.recollections(self.actor).take(MAX_MEMORIES)));
        lines.extend(self.decision.iter().flat_map(why::sightings));
        match world.here(self.actor) {
            Some(actor) => {
                let stats =
                    world.stats(actor).into_iter().map(|(name, value)| format!("{name}\u{a0}{value}"));
                let about: Vec<String> = stats.chain([format!("energy\u{a0}{}", actor.energy)]).collect();
                lines.extend([
                    WhyLine::new(Emphasis::Heading, "Stats", ""),
                    WhyLine::new(Emphasis::Plain, about.join(", "), ""),
                ]);
            }
            None => lines.insert(0, WhyLine::new(Emphasis::Faint, "It is not here now.", "")),
        }
        lines
    }
}
