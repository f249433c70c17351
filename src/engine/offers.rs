//! What an actor could pick as an action's argument, or as its answer to a question.

use crate::defs::{Fact, Id, Prompt};
use crate::grid::{Pos, Size};
use crate::sim::{Filter, Question, QuestionForm, Thing, World};

pub(super) const DIRECTIONS: [(&str, Pos); 8] = [
    ("east", Pos::new(1, 0)),
    ("south", Pos::new(0, 1)),
    ("west", Pos::new(-1, 0)),
    ("north", Pos::new(0, -1)),
    ("southeast", Pos::new(1, 1)),
    ("southwest", Pos::new(-1, 1)),
    ("northwest", Pos::new(-1, -1)),
    ("northeast", Pos::new(1, -1)),
];

const HEADINGS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Pick {
    Direction,
    /// One that it sees.
    Cell,
    Actor,
    /// An actor or a loose item.
    Thing,
    /// One that it carries.
    Item,
    /// In degrees.
    Heading,
}

impl Pick {
    pub const NAMED: [(&str, Pick); 6] = [
        ("direction", Pick::Direction),
        ("cell", Pick::Cell),
        ("actor", Pick::Actor),
        ("thing", Pick::Thing),
        ("item", Pick::Item),
        ("heading", Pick::Heading),
    ];

    pub fn name(self) -> &'static str {
        Pick::NAMED[self as usize].0
    }

    /// What a question wants, unless that is an option, some text or nothing.
    pub fn of_question(question: &Question) -> Option<Pick> {
        match question.form {
            QuestionForm::Cell(_) => Some(Pick::Cell),
            QuestionForm::Actor(..) => Some(Pick::Actor),
            QuestionForm::Item(_) => Some(Pick::Item),
            QuestionForm::Direction => Some(Pick::Direction),
            QuestionForm::Page | QuestionForm::Options(_) | QuestionForm::Text => None,
        }
    }
}

impl From<Prompt> for Pick {
    fn from(prompt: Prompt) -> Pick {
        match prompt {
            Prompt::Direction => Pick::Direction,
            Prompt::Cell => Pick::Cell,
            Prompt::Actor => Pick::Actor,
            Prompt::Item => Pick::Item,
        }
    }
}

/// How much an actor takes in: a square of cells around it, and so many things, items or options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Horizon {
    pub radius: i32,
    pub slots: usize,
}

impl Horizon {
    pub fn size(self) -> Size {
        Size::new(2 * self.radius + 1, 2 * self.radius + 1)
    }

    /// The place in the square of a cell that lies so far from its middle.
    #[inline]
    pub fn index(self, offset: Pos) -> usize {
        self.size().index(offset + Pos::new(self.radius, self.radius))
    }

    /// How many places a pick has, filled or not.
    pub fn count(self, world: &World, pick: Pick) -> usize {
        match pick {
            Pick::Direction => world.movement.directions().len(),
            Pick::Cell => self.size().area(),
            Pick::Actor | Pick::Thing | Pick::Item => self.slots,
            Pick::Heading => HEADINGS,
        }
    }

    /// What a pick's place means, whatever fills it.
    pub fn label(self, pick: Pick, place: usize) -> String {
        match pick {
            Pick::Direction => DIRECTIONS[place].0.into(),
            Pick::Cell => {
                let Pos { x, y } = self.size().pos(place) - Pos::new(self.radius, self.radius);
                format!("cell {x:+},{y:+}")
            }
            Pick::Actor | Pick::Thing | Pick::Item => format!("{} {place}", pick.name()),
            Pick::Heading => (place * 360 / HEADINGS).to_string(),
        }
    }
}

/// One actor's point of view.
pub(super) struct Outlook<'w> {
    pub world: &'w World,
    pub me: &'w Thing,
    pub horizon: Horizon,
    seen: std::cell::OnceCell<Vec<Id>>,
}

impl<'w> Outlook<'w> {
    pub fn new(world: &'w World, me: &'w Thing, horizon: Horizon) -> Outlook<'w> {
        Outlook { world, me, horizon, seen: Default::default() }
    }

    /// With no limit but its senses.
    pub fn whole(world: &'w World, me: &'w Thing) -> Outlook<'w> {
        let radius = world.size().width.max(world.size().height);
        Outlook::new(world, me, Horizon { radius, slots: usize::MAX })
    }

    /// The others that it senses, nearest first. It looks past the square only if that leaves slots empty.
    pub fn seen(&self) -> impl Iterator<Item = &'w Thing> {
        let Outlook { world, me, horizon, .. } = *self;
        let seen = self.seen.get_or_init(|| {
            let is_crowded = || world.count_in_sight(me, Filter::Any, Some(horizon.radius)) >= horizon.slots;
            let is_near = world.level().things.len() > horizon.slots && is_crowded();
            world.see(me, Filter::Any, is_near.then_some(horizon.radius)).into_vec()
        });
        seen.iter().filter_map(move |&id| world.here(id))
    }

    pub fn carried(&self) -> impl Iterator<Item = &'w Thing> {
        let world = self.world;
        self.me.items.iter().filter_map(move |&id| world.here(id))
    }

    /// Visits each value that it could pick, with its place. A question may narrow them.
    pub fn each_offer(&self, pick: Pick, question: Option<&Question>, mut visit: impl FnMut(usize, Fact)) {
        let Outlook { world, me, horizon, .. } = *self;
        let (from, range) = (world.pos(me), question.and_then(Question::aim).and_then(|aim| aim.range));
        let is_in_range = |at: Pos| range.is_none_or(|range| from.within(at, range));
        let filter = match question.map(|question| &question.form) {
            Some(&(QuestionForm::Actor(_, filter) | QuestionForm::Item(filter))) => filter,
            _ => Filter::Any,
        };
        let mut offer_things = |things: &mut dyn Iterator<Item = &Thing>| {
            for (place, thing) in things.take(horizon.slots).enumerate() {
                let is_fit = pick != Pick::Actor || !world.kind(thing).is_item;
                if is_fit && is_in_range(world.pos(thing)) && world.matches(thing, filter, Some(me)) {
                    visit(place, Fact::Thing(thing.id));
                }
            }
        };
        match pick {
            Pick::Actor | Pick::Thing => offer_things(&mut self.seen()),
            Pick::Item => offer_things(&mut self.carried()),
            Pick::Direction => (0..)
                .zip(world.movement.directions())
                .for_each(|(place, &step)| visit(place, Fact::Pos(step))),
            Pick::Cell => world.each_shown_within(me, horizon.radius, |at| {
                if is_in_range(at) {
                    visit(horizon.index(at - from), Fact::Pos(at));
                }
            }),
            Pick::Heading => {
                (0..HEADINGS).for_each(|place| visit(place, Fact::number((place * 360 / HEADINGS) as f64)))
            }
        }
    }

    /// The same for any answer to a question, but for a cancel.
    pub fn each_answer(&self, question: &Question, mut visit: impl FnMut(usize, Fact)) {
        if let Some(pick) = Pick::of_question(question) {
            return self.each_offer(pick, Some(question), visit);
        }
        let options = question.options().iter().take(self.horizon.slots).enumerate();
        options
            .filter(|(_, it)| it.disabled.is_none())
            .for_each(|(place, it)| visit(place, it.value.clone()));
    }
}
