//! Follows one creature, to say why it did what it did.

use super::frame::{InspectorRow, TextLine, TextRole, flat};
use crate::defs::{Id, Text};
use crate::diagnostic::Place;
use crate::session::{Loop, LoopFinder, Session};
use crate::sim::{Decision, Diagram, Filter, Recollection, Tracing, World};
use crate::view::why::{self, Emphasis, WhyLine};
use crate::view::{Detail, TreeRow, diagram, is_decisive, option_tree};

/// How many of one turn's decisions it keeps, besides the last.
const MAX_EARLIER: usize = 16;
/// How many turns back it looks for the start of a loop, and how many decisions it may spend on that.
const LOOP_TURNS: u64 = 120;
const LOOP_WORK: u64 = 10_000;

pub struct Inspector {
    actor: Id,
    decision: Option<Decision>,
    /// Those before it in the same turn, as a fast creature has.
    earlier: Vec<Decision>,
    /// The option that is pointed at.
    pointed: usize,
    /// Which of the decision's drawings is on the map. Past the last, none is.
    drawn: usize,
    /// The name of the drawing that the user went to last, which the next decision shows too. Within it, nothing
    /// stands for no drawing at all.
    wanted: Option<Option<Text>>,
    finder: LoopFinder,
    /// The loop that it is in now.
    caught: Option<Loop>,
}

impl Inspector {
    pub fn new(session: &Session, actor: Id) -> Inspector {
        let mut inspector = Inspector {
            actor,
            decision: None,
            earlier: vec![],
            pointed: 0,
            drawn: 0,
            wanted: None,
            finder: LoopFinder::default(),
            caught: None,
        };
        let (history, turn) = (&session.history, session.game.world().state.turn);
        let start =
            history.end_of_turn(turn.saturating_sub(Inspector::look_back(session))).min(history.cursor());
        let _ = session.rerun(start, history.cursor(), Tracing::Only(actor), |_, decision| {
            inspector.keep_up(&[decision])
        });
        if inspector.decision.is_none() {
            inspector.keep_up(session.last_decision(actor).as_slice());
        }
        inspector
    }

    /// How many turns a new one plays again.
    pub fn look_back(session: &Session) -> u32 {
        let world = session.game.world();
        // The turns before may have been on a busier level than this one.
        let usual = session.game.journal.borrow().decisions / u64::from(world.state.turn.max(1));
        let per_turn = usual.max(world.count(Filter::Any, None) as u64);
        (LOOP_WORK / (1 + per_turn)).clamp(1, LOOP_TURNS) as u32
    }

    /// The loop that it is in now.
    pub fn caught(&self) -> Option<&Loop> {
        self.caught.as_ref()
    }

    pub fn actor(&self) -> Id {
        self.actor
    }

    pub fn decision(&self) -> Option<&Decision> {
        self.decision.as_ref()
    }

    pub fn keep_up(&mut self, decisions: &[Decision]) {
        let actor = self.actor;
        for decision in decisions.iter().filter(|decision| decision.actor == actor) {
            let caught = self.finder.notice(decision);
            // A loop is noticed at one of its cells, and lasts through the step that leaves it.
            self.caught = caught.or(self.caught.take().filter(|caught| {
                !caught.is_stuck
                    && caught.at.square_distance(decision.pos) <= 1
                    && caught.turn + 4 > decision.turn
            }));
            self.earlier.extend(self.decision.replace(decision.clone()));
            self.earlier.retain(|earlier| earlier.turn == decision.turn);
            self.earlier.drain(..self.earlier.len().saturating_sub(MAX_EARLIER));
            self.point_at_choice();
        }
    }

    /// Shows the decision that hit a breakpoint, although the actor may have made another since.
    pub fn go_back_to(&mut self, hit: &Decision) {
        let is_it = |it: &Decision| {
            (it.turn, it.pos, &it.chose, &it.action) == (hit.turn, hit.pos, &hit.chose, &hit.action)
        };
        if let Some(at) = self.earlier.iter().position(is_it) {
            self.decision = self.earlier.drain(at..).next();
            self.point_at_choice();
        }
    }

    fn point_at_choice(&mut self) {
        let Some(decision) = &self.decision else { return };
        let is_chosen = |&at: &usize| is_decisive(&decision.options[at]);
        self.pointed = listed(decision, Detail::Folded).rfind(is_chosen).unwrap_or(0);
        self.choose_drawing();
    }

    /// Shows the drawing that another showed of the same actor, as after a jump through history.
    pub fn take_over(&mut self, earlier: Inspector) {
        if earlier.actor == self.actor {
            self.wanted = earlier.wanted;
            self.choose_drawing();
        }
    }

    /// Points at another option, and shows what that drew, if anything.
    pub fn point(&mut self, by: isize) {
        let order = Vec::from_iter(self.decision.iter().flat_map(|it| listed(it, Detail::Folded)));
        let Some(now) = order.iter().position(|&at| at == self.pointed) else { return };
        self.pointed = order[(now as isize + by).rem_euclid(order.len() as isize) as usize];
        if let Some(nth) = self.drawings().iter().position(|(option, _)| *option == Some(self.pointed)) {
            self.show_drawing(nth);
        }
    }

    /// Goes through the drawings, and then shows none. It says whether there are any.
    pub fn next_drawing(&mut self) -> bool {
        let count = self.drawings().len();
        if count > 0 {
            self.show_drawing((self.drawn + 1) % (count + 1));
        }
        count > 0
    }

    /// The drawing that is on the map.
    pub fn drawing(&self) -> Option<&Diagram> {
        self.drawings().get(self.drawn).map(|&(_, drawing)| drawing)
    }

    /// Which drawing is on the map, and what its colours mean.
    pub fn legend(&self) -> Vec<TextLine> {
        let (drawings, faint) = (self.drawings(), TextRole::Faint);
        let Some((&(option, Diagram { name, .. }), scale)) = drawings.get(self.drawn).zip(self.scale())
        else {
            return Vec::from_iter(
                drawings.first().map(|_| TextLine::new(faint, "▦ hidden (G shows drawings)")),
            );
        };
        let owner = option.zip(self.decision.as_ref()).map(|(at, decision)| match &decision.options[at] {
            option if option.target.is_nil() => format!(" in {}", option.name),
            option => format!(" in {} {}", option.name, option.target),
        });
        let title = TextLine::new(TextRole::Notice, format!("▦ {name}"))
            .and(faint, format!(" {}/{}{}", self.drawn + 1, drawings.len(), owner.unwrap_or_default()));
        vec![title, scale.and(faint, "  G next")]
    }

    /// What the colours of the drawing on the map mean.
    pub fn scale(&self) -> Option<TextLine> {
        let cells = &self.drawing()?.cells;
        let [low, high] = match cells.range() {
            Some((low, high)) => [format!("{} ", diagram::rounded(low)), diagram::rounded(high)],
            None => [String::new(), format!("× {}", cells.count())],
        };
        let scale = (diagram::swatches(cells).into_iter())
            .fold(TextLine::new(TextRole::Plain, low), |line, (glyph, color)| line.and_on(color, glyph));
        Some(scale.and(TextRole::Plain, format!(" {high}")))
    }

    /// In the order of the options on screen, each with its option.
    pub fn drawings(&self) -> Vec<(Option<usize>, &Diagram)> {
        let Some(decision) = &self.decision else { return vec![] };
        let beneath = listed(decision, Detail::Full).map(|at| (Some(at), &decision.options[at].shown));
        let all = [(None, &decision.shown)].into_iter().chain(beneath);
        all.flat_map(|(option, shown)| shown.drawings.iter().map(move |drawing| (option, drawing))).collect()
    }

    /// Past the last, it shows none.
    pub fn show_drawing(&mut self, nth: usize) {
        self.drawn = nth;
        self.wanted = Some(self.drawing().map(|drawing| drawing.name.clone()));
    }

    /// It prefers the name that is wanted, then what the chosen options drew, and then the first.
    fn choose_drawing(&mut self) {
        let Some(decision) = &self.decision else { return };
        let drawings = self.drawings();
        let rank = |&nth: &usize| {
            let (option, drawing) = drawings[nth];
            let is_wanted = self.wanted.iter().flatten().any(|name| *name == drawing.name);
            (!is_wanted, !option.is_some_and(|at| is_decisive(&decision.options[at])))
        };
        let best = (0..drawings.len()).min_by_key(rank).filter(|_| self.wanted != Some(None));
        self.drawn = best.unwrap_or(drawings.len());
    }

    /// Where the option that is pointed at is written.
    pub fn place(&self) -> Option<&Place> {
        Some(&self.decision.as_ref()?.options.get(self.pointed)?.place)
    }

    pub fn rows(&self, world: &World) -> Vec<InspectorRow> {
        let row = |WhyLine { emphasis, label, value, option }| InspectorRow {
            role: match emphasis {
                Emphasis::Heading => TextRole::Heading,
                Emphasis::Plain => TextRole::Plain,
                Emphasis::Chosen => TextRole::Chosen,
                Emphasis::Faint => TextRole::Faint,
                Emphasis::Trouble => TextRole::Bad,
            },
            label,
            value,
            is_pointed_at: option.as_ref().is_some_and(|(at, _)| *at == self.pointed),
            source: option.map(|(_, place)| (flat(&place.file.path), place.line)),
        };
        self.lines(world, Detail::Folded).into_iter().map(row).collect()
    }

    /// All that the rows have, with nothing folded.
    pub fn text(&self, world: &World) -> String {
        why::columns(&self.lines(world, Detail::Full))
    }

    /// What it remembers now, or did last if it has gone.
    pub fn memories(&self, world: &World) -> Vec<Recollection> {
        match (world.thing(self.actor), &self.decision) {
            (None, Some(last)) => last.memories.clone(),
            _ => world.recollections(self.actor).collect(),
        }
    }

    fn lines(&self, world: &World, detail: Detail) -> Vec<WhyLine> {
        let mut lines = Vec::from_iter(
            self.caught.iter().map(|caught| WhyLine::new(Emphasis::Trouble, caught.to_string(), "")),
        );
        match &self.decision {
            Some(decision) => lines.extend(why::weighing(decision, detail)),
            None => lines.push(WhyLine::new(Emphasis::Faint, "It has made no decision yet.", "")),
        }
        lines.extend(why::memories(&self.memories(world), detail));
        lines.extend(self.decision.iter().flat_map(|decision| why::sightings(decision, detail)));
        match world.here(self.actor) {
            Some(actor) => {
                let stats = world
                    .stats(actor)
                    .into_iter()
                    .map(|(name, value)| format!("{name}\u{a0}{}", why::describe(&value, detail)));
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

/// The places of the options that are shown, from the top down.
fn listed(decision: &Decision, detail: Detail) -> impl DoubleEndedIterator<Item = usize> + use<> {
    let rows = option_tree(&decision.options, detail).into_iter();
    rows.filter_map(|row| if let TreeRow::Option(at) = row { Some(at) } else { None })
}
