//! What an agent senses, as numbers and as text.

use super::spaces::ObservationPart;
use super::spec::{ANSWERS, COLUMNS, EnvSpec};
use super::table::Asked;
use crate::defs::{Fact, Relation};
use crate::engine::actions::words;
use crate::engine::offers::{Outlook, Pick};
use crate::engine::senses::{line, question_text};
use crate::grid::Pos;
use crate::sim::{QuestionForm, Thing};

/// Any number of observations, one after another. Each field holds one [part](ObservationPart) in the shape that the
/// [spaces](super::Spaces::parts) give, or is empty if that part is not observed. What is not sensed is 0.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "each is described as a part")]
#[non_exhaustive]
pub struct Observations {
    pub grid: Vec<i16>,
    pub me: Vec<f32>,
    pub things: Vec<f32>,
    pub items: Vec<f32>,
    pub fields: Vec<f32>,
    pub question: Vec<i16>,
    pub action_mask: Vec<i8>,
    pub text: Vec<String>,
}

impl Observations {
    /// Empties it, and keeps its memory for the next.
    pub fn clear(&mut self) {
        let Observations { grid, me, things, items, fields, question, action_mask, text } = self;
        [grid, question].into_iter().for_each(Vec::clear);
        [me, things, items, fields].into_iter().for_each(Vec::clear);
        action_mask.clear();
        text.clear();
    }
}

/// An agent at the moment when it is observed.
pub(super) struct Observer<'a> {
    pub spec: &'a EnvSpec,
    /// Nothing, if it is gone or on another level.
    pub outlook: Option<Outlook<'a>>,
    pub asked: Option<Asked<'a>>,
}

/// Adds so many zeros, and returns them.
fn grow<T: Copy + Default>(numbers: &mut Vec<T>, count: usize) -> &mut [T] {
    let start = numbers.len();
    numbers.resize(start + count, T::default());
    &mut numbers[start..]
}

impl Observer<'_> {
    /// `news` returns the end of the text: the refusal and the messages of the last step.
    pub fn observe(&self, out: &mut Observations, news: impl Fn() -> String) {
        let width = self.spec.spaces.columns.len();
        for (part, shape) in &self.spec.spaces.parts {
            let count = shape.iter().product();
            match part {
                ObservationPart::Grid => self.grid(grow(&mut out.grid, count)),
                ObservationPart::Me => self.rows(grow(&mut out.me, count), width, |it| [it.me].into_iter()),
                ObservationPart::Things => self.rows(grow(&mut out.things, count), width, Outlook::seen),
                ObservationPart::Items => self.rows(grow(&mut out.items, count), width, Outlook::carried),
                ObservationPart::Fields => self.fields(grow(&mut out.fields, count)),
                ObservationPart::Question => out.question.extend(self.question()),
                ObservationPart::ActionMask => self.mask(grow(&mut out.action_mask, count)),
                ObservationPart::Text => out.text.push(self.text(news())),
            }
        }
    }

    pub fn mask(&self, mask: &mut [i8]) {
        mask[0] = 1;
        if let Some(outlook) = &self.outlook {
            self.spec.table.each_legal(outlook, self.asked, None, |number, _, _| mask[number] = 1);
        }
    }

    fn kind(&self, thing: &Thing) -> i16 {
        self.spec.defs.kinds.position(thing.kind).map_or(0, |place| place as i16 + 1)
    }

    fn grid(&self, grid: &mut [i16]) {
        let Some(outlook @ &Outlook { world, me, horizon, .. }) = self.outlook.as_ref() else { return };
        let (from, area, terrain) = (world.pos(me), horizon.size().area(), &world.level().terrain);
        let number = |&tile| self.spec.defs.tiles.position(tile).map_or(0, |place| place as i16 + 1);
        let numbers: smallvec::SmallVec<[i16; 64]> = terrain.palette.iter().map(number).collect();
        world.each_shown_within(me, horizon.radius, |at| {
            grid[horizon.index(at - from)] = numbers[usize::from(terrain.cells[terrain.size.index(at)])];
        });
        // Where several share a cell, the last is shown, and one that blocks comes before those that do not.
        for thing in outlook.seen().chain([me]) {
            let (kind, offset) = (world.kind(thing), world.pos(thing) - from);
            if offset.square_distance(Pos::ZERO) > horizon.radius {
                continue;
            }
            let cell = horizon.index(offset);
            if kind.is_item {
                grid[2 * area + cell] = self.kind(thing);
            } else if grid[area + cell] == 0 || kind.blocks || thing.id == me.id {
                (grid[area + cell], grid[3 * area + cell]) = (self.kind(thing), relation(outlook, thing));
            }
        }
    }

    fn rows<'s, 'w, I: Iterator<Item = &'w Thing>>(
        &'s self,
        rows: &mut [f32],
        width: usize,
        things: impl FnOnce(&'s Outlook<'s>) -> I,
    ) {
        let Some(outlook @ &Outlook { world, me, .. }) = self.outlook.as_ref() else { return };
        for (row, thing) in rows.chunks_exact_mut(width).zip(things(outlook)) {
            let at = world.pos(thing) - if thing.id == me.id { Pos::ZERO } else { world.pos(me) };
            let (kind, relation, facing) =
                (self.kind(thing).into(), relation(outlook, thing).into(), thing.facing);
            let (head, stats) = row.split_at_mut(COLUMNS.len());
            head.copy_from_slice(&[kind, at.x, at.y, facing.x, facing.y, relation].map(|it| it as f32));
            for (name, stat) in &world.kind(thing).stats {
                if let Some(column) = self.spec.stats.get_index_of(name) {
                    stats[column] = number(&stat.roll(world.state.seed, thing.id, *name));
                }
            }
            for (name, value) in &thing.stats {
                self.spec.stats.get_index_of(name).into_iter().for_each(|it| stats[it] = number(value));
            }
        }
    }

    fn fields(&self, layers: &mut [f32]) {
        let Some(Outlook { world, me, horizon, .. }) = self.outlook else { return };
        let (from, size) = (world.pos(me), world.size());
        for (layer, name) in layers.chunks_exact_mut(horizon.size().area()).zip(&self.spec.spaces.fields) {
            let Some(amounts) = world.amounts(name) else { continue };
            world.each_shown_within(me, horizon.radius, |at| {
                layer[horizon.index(at - from)] = narrow(amounts[size.index(at)]);
            });
        }
    }

    fn question(&self) -> [i16; 2] {
        let of_pick = |pick: Option<Pick>| pick.map_or(0, |pick| (ANSWERS.len() + pick as usize) as i16);
        match self.asked {
            None => [0, 0],
            Some(Asked::Argument(form)) => [of_pick(form.picks.first().copied()), 0],
            Some(Asked::Question(question)) => {
                let sort = match question.form {
                    QuestionForm::Page => 1,
                    QuestionForm::Options(_) => 2,
                    QuestionForm::Text => 3,
                    _ => of_pick(Pick::of_question(question)),
                };
                let event = self.spec.spaces.questions.iter().position(|event| **event == *question.event);
                [sort, event.and_then(|it| it.try_into().ok()).unwrap_or(0)]
            }
        }
    }

    fn text(&self, news: String) -> String {
        let Some(outlook) = &self.outlook else { return format!("You sense nothing.\n{news}") };
        let mut text = outlook.text(None) + &news;
        match self.asked {
            Some(Asked::Question(question)) => text += &question_text(question),
            Some(Asked::Argument(form)) => {
                let begun = words(&form.action, |id| outlook.world.label(id));
                line(&mut text, format!("Question (pick the {}): {begun}", form.picks[0].name()));
            }
            None => {}
        }
        text
    }
}

fn relation(outlook: &Outlook, thing: &Thing) -> i16 {
    match outlook.world.relation(outlook.me, thing) {
        _ if thing.id == outlook.me.id => 1,
        Relation::Ally => 2,
        Relation::Neutral => 3,
        Relation::Enemy => 4,
    }
}

fn number(value: &Fact) -> f32 {
    match value {
        Fact::Number(number) => narrow(*number),
        Fact::Nil | Fact::Bool(false) => 0.0,
        _ => 1.0,
    }
}

/// Infinity would poison a learner's sums.
fn narrow(number: f64) -> f32 {
    (number as f32).clamp(f32::MIN, f32::MAX)
}
