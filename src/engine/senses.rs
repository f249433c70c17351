//! What one actor senses, and nothing else.

use std::fmt::Write;

use super::error::Error;
use super::game::{Game, actor};
use super::offers::Outlook;
use super::reading::Sighting;
use crate::diagnostic::printable;
use crate::grid::Pos;
use crate::sim::{Question, QuestionForm, Thing};

/// What an actor senses at this moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Perception {
    /// The actor itself.
    pub me: Sighting,
    /// The other actors and loose items in sight, nearest first.
    pub sees: Vec<Sighting>,
    /// What it carries, in the order received.
    pub carries: Vec<Sighting>,
    /// The cells in sight, each with its tile's full id.
    pub tiles: Vec<((i32, i32), &'static str)>,
}

impl Game {
    /// What an actor senses.
    pub fn senses(&self, id: u32) -> Result<Perception, Error> {
        let world = self.world();
        let (outlook, mut tiles) = (Outlook::whole(&world, actor(&world, id)?), vec![]);
        world.each_shown_within(outlook.me, outlook.horizon.radius, |at| {
            tiles.extend(world.level().terrain.tile(at).map(|tile| ((at.x, at.y), tile.as_str())));
        });
        tiles.sort_unstable_by_key(|&((x, y), _)| (y, x));
        let sighting = |thing| Sighting::of(&world, thing);
        let (sees, carries) =
            (outlook.seen().map(sighting).collect(), outlook.carried().map(sighting).collect());
        Ok(Perception { me: sighting(outlook.me), sees, carries, tiles })
    }

    /// The same as lines of text, for a person or a language model: a map, and then the things with their stats.
    pub fn describe(&self, id: u32) -> Result<String, Error> {
        let world = self.world();
        let me = actor(&world, id)?;
        let question = self.question().filter(|_| self.player() == Some(id));
        Ok(Outlook::whole(&world, me).text(me.refusal.as_deref()) + &question.unwrap_or_default())
    }

    /// The question that waits for a controlled player's answer, as lines of text.
    pub fn question(&self) -> Option<String> {
        self.session.game.question().as_deref().map(question_text)
    }
}

impl Outlook<'_> {
    pub fn text(&self, refusal: Option<&str>) -> String {
        let mut text = self.map();
        line(&mut text, format!("Turn {}. You are {}", self.world.state.turn, self.entry(self.me)));
        for (place, thing) in self.seen().take(self.horizon.slots).enumerate() {
            let relation = self.world.relation(self.me, thing).name();
            line(&mut text, format!("In sight {place} ({relation}): {}", self.entry(thing)));
        }
        for (place, item) in self.carried().take(self.horizon.slots).enumerate() {
            line(&mut text, format!("Item {place}: {}", self.entry(item)));
        }
        refusal.iter().for_each(|why| line(&mut text, format!("Refused: {why}")));
        text
    }

    /// The least rectangle that holds all the cells in sight. The others are blank.
    fn map(&self) -> String {
        let Outlook { world, me, horizon, .. } = *self;
        let mut cells = std::collections::BTreeMap::<(i32, i32), char>::new();
        world.each_shown_within(me, horizon.radius, |at| {
            cells.extend(world.tile(at).map(|tile| ((at.y, at.x), tile.glyph.char())));
        });
        let (items, actors): (Vec<_>, Vec<_>) = self.seen().partition(|thing| world.kind(thing).is_item);
        for thing in items.into_iter().chain(actors).chain([me]) {
            let Pos { x, y } = world.pos(thing);
            cells.entry((y, x)).and_modify(|glyph| *glyph = world.glyph(thing).char());
        }
        let left = cells.keys().map(|&(_, x)| x).min().unwrap_or(0);
        let top = cells.keys().next().map_or(0, |&(y, _)| y);
        let (mut text, mut pen) = (format!("Map, from {}:\n", Pos::new(left, top)), Pos::new(left, top));
        for ((y, x), glyph) in cells {
            if y > pen.y {
                text.extend((pen.y..y).map(|_| '\n'));
                pen = Pos::new(left, y);
            }
            text.extend((pen.x..x).map(|_| ' ').chain([glyph]));
            pen.x = x + 1;
        }
        text + "\n"
    }

    fn entry(&self, thing: &Thing) -> String {
        let world = self.world;
        let mut entry = format!("{} `{}`", world.label(thing.id), world.glyph(thing).char());
        if thing.holder.is_none() {
            _ = write!(entry, " at {}", world.pos(thing));
        }
        if thing.facing != Thing::FACING || world.kind(thing).cone.is_some() {
            _ = write!(entry, ", facing {}", thing.facing);
        }
        world.stats(thing).iter().for_each(|(name, value)| _ = write!(entry, ", {name} {value}"));
        entry
    }
}

pub(super) fn question_text(question: &Question) -> String {
    let wanted = match question.form {
        QuestionForm::Page => "read this",
        QuestionForm::Options(_) => "pick an option",
        QuestionForm::Cell(_) => "pick a cell",
        QuestionForm::Actor(..) => "pick an actor",
        QuestionForm::Item(_) => "pick an item",
        QuestionForm::Direction => "pick a direction",
        QuestionForm::Text => "give some text",
    };
    let mut text = String::new();
    line(&mut text, format!("Question ({wanted}): {}", question.title));
    question.text.to_string().lines().for_each(|it| line(&mut text, it));
    for (place, option) in question.options().iter().enumerate() {
        let note = option.disabled.as_ref().map(|why| format!(" (not available: {why})"));
        line(&mut text, format!("Option {place}: {}{}", option.label, note.unwrap_or_default()));
    }
    text
}

/// Adds one line, whatever a pack has put in it.
pub(super) fn line(text: &mut String, line: impl AsRef<str>) {
    text.push_str(&printable(line.as_ref()));
    text.push('\n');
}
