//! The engine's types to the newest format's, and back. Each names every field, so a new one cannot be forgotten.

mod progress;
mod question;
mod relations;
mod sprite;

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::SeedableRng;

use super::v2 as stored;
use crate::defs::{Color, Fact, Glyph, Reach, RichText, TextSpan};
use crate::diagnostic::Diagnostic;
use crate::grid::{BitGrid, Pos, Size};
use crate::random::Stream;
use crate::sim::{
    Action, Control, Exit, Frozen, Level, Memory, Message, Presence, Round, SeenItem, State, Terrain, Thing,
    Things, Timer, Tone, Traits, Usage, Vars,
};

type Result<T> = std::result::Result<T, Diagnostic>;

fn store_all<'a, T: 'a, S: From<&'a T>>(live: impl IntoIterator<Item = &'a T>) -> Vec<S> {
    live.into_iter().map(S::from).collect()
}

fn restore_all<S, T: TryFrom<S, Error = Diagnostic>, C: FromIterator<T>>(stored: Vec<S>) -> Result<C> {
    stored.into_iter().map(T::try_from).collect()
}

fn store_values<K: Ord + Clone, T, S>(live: &BTreeMap<K, T>, store: impl Fn(&T) -> S) -> BTreeMap<K, S> {
    live.iter().map(|(key, value)| (key.clone(), store(value))).collect()
}

fn restore_values<K: Ord, S, T>(
    stored: BTreeMap<K, S>,
    restore: fn(S) -> Result<T>,
) -> Result<BTreeMap<K, T>> {
    stored.into_iter().map(|(key, value)| Ok((key, restore(value)?))).collect()
}

fn pos(stored: stored::Pos) -> Result<Pos> {
    Pos::try_from(stored).map_err(|error| Diagnostic::new(error.to_string()))
}

fn glyph(stored: char) -> Result<Glyph> {
    stored.to_string().parse()
}

fn color([red, green, blue]: [u8; 3]) -> Color {
    Color(red, green, blue)
}

fn store_color(Color(red, green, blue): Color) -> [u8; 3] {
    [red, green, blue]
}

fn size(stored::Size { width, height }: stored::Size) -> Size {
    Size { width, height }
}

fn store_size(Size { width, height }: Size) -> stored::Size {
    stored::Size { width, height }
}

fn stream(stored: stored::Stream) -> Stream {
    Stream::from_seed(std::array::from_fn(|byte| stored.s[byte / 8].to_le_bytes()[byte % 8]))
}

/// `rand` shows a generator's state only to serde.
fn store_stream(live: &Stream) -> stored::Stream {
    let mut bytes = [0; 64];
    rmp_serde::encode::write(&mut &mut bytes[..], live).expect("four words fit");
    rmp_serde::from_slice(&bytes).expect("a stream is four words")
}

fn memory(stored: stored::Memory) -> Result<Memory> {
    let bucket = |facts: Vec<(stored::Fact, u32)>| {
        facts.into_iter().map(|(fact, expires)| Ok((fact.try_into()?, expires))).collect()
    };
    restore_values(stored, bucket).map(Memory::from_buckets)
}

fn store_memory(live: &Memory) -> stored::Memory {
    let buckets = live.buckets();
    buckets
        .map(|(name, facts)| (name.clone(), facts.map(|(fact, at)| (fact.into(), *at)).collect()))
        .collect()
}

pub fn store_vars(live: &Vars) -> stored::Vars {
    stored::Vars(live.iter().map(|(key, value)| (key.into(), value.into())).collect())
}

pub fn restore_vars(stored: stored::Vars) -> Result<Vars> {
    entries(stored.0)
}

fn entries<C: FromIterator<(Fact, Fact)>>(stored: Vec<(stored::Fact, stored::Fact)>) -> Result<C> {
    stored.into_iter().map(|(key, value)| Ok((key.try_into()?, value.try_into()?))).collect()
}

impl From<&Fact> for stored::Fact {
    fn from(live: &Fact) -> Self {
        match live {
            Fact::Nil => Self::Nil,
            Fact::Bool(truth) => Self::Bool(*truth),
            Fact::Number(number) => Self::Number(*number),
            Fact::Text(text) => Self::Text(text.clone()),
            Fact::Pos(at) => Self::Pos((*at).into()),
            Fact::Thing(id) => Self::Thing(*id),
            Fact::Table(table) => {
                Self::Table(table.iter().map(|(key, it)| (key.into(), it.into())).collect())
            }
        }
    }
}

impl TryFrom<stored::Fact> for Fact {
    type Error = Diagnostic;
    fn try_from(stored: stored::Fact) -> Result<Fact> {
        Ok(match stored {
            stored::Fact::Nil => Fact::Nil,
            stored::Fact::Bool(truth) => Fact::Bool(truth),
            stored::Fact::Number(number) if number.is_nan() => return Err(Diagnostic::new("a fact is NaN")),
            stored::Fact::Number(number) => Fact::number(number),
            stored::Fact::Text(text) => Fact::Text(text),
            stored::Fact::Pos(at) => Fact::Pos(pos(at)?),
            stored::Fact::Thing(id) => Fact::Thing(id),
            stored::Fact::Table(table) => Fact::table(entries(table)?),
        })
    }
}

impl From<&State> for stored::State {
    #[rustfmt::skip]
    fn from(State {
        game, seed, params, entrants, turn, clock, player, level, vars, metrics, outcome, frozen, next_id, stream,
        round, exit, side_numbers, usage, profile, questions, relations,
    }: &State) -> Self {
        Self {
            game: *game,
            seed: *seed,
            params: store_values(params, |value| value.into()),
            entrants: entrants.clone(),
            side_numbers: store_values(side_numbers, |numbers| store_values(numbers, |value| value.into())),
            usage: store_values(usage, |&Usage { steps, overdraft }| stored::Usage { steps, overdraft }),
            turn: *turn,
            clock: *clock,
            player: *player,
            level: level.into(),
            vars: store_vars(vars),
            profile: store_vars(profile),
            metrics: metrics.clone(),
            outcome: outcome.clone(),
            questions: store_all(questions.iter().map(|question| &**question)),
            relations: relations::store(relations),
            frozen: store_all(frozen.iter().map(Frozen::level)),
            next_id: *next_id,
            stream: store_stream(stream),
            round: round.clone().map(|Round { actors, done }| stored::Round { actors, done }),
            exit: exit.clone().map(|Exit { level, name, arrive, is_optional, companions }| {
                stored::Exit { level, name, arrive, is_optional, companions }
            }),
        }
    }
}

impl TryFrom<stored::State> for State {
    type Error = Diagnostic;
    fn try_from(it: stored::State) -> Result<State> {
        Ok(State {
            game: it.game,
            seed: it.seed,
            params: restore_values(it.params, Fact::try_from)?,
            entrants: it.entrants,
            side_numbers: restore_values(it.side_numbers, |numbers| restore_values(numbers, Fact::try_from))?,
            usage: restore_values(it.usage, |stored::Usage { steps, overdraft }| {
                Ok(Usage { steps, overdraft })
            })?,
            turn: it.turn,
            clock: it.clock,
            player: it.player,
            level: it.level.try_into()?,
            vars: restore_vars(it.vars)?,
            profile: restore_vars(it.profile)?,
            metrics: it.metrics,
            outcome: it.outcome,
            questions: it
                .questions
                .into_iter()
                .map(|it| it.try_into().map(Arc::new))
                .collect::<Result<_>>()?,
            relations: relations::restore(it.relations),
            frozen: it.frozen.into_iter().map(|it| it.try_into().map(Frozen::new)).collect::<Result<_>>()?,
            next_id: it.next_id,
            stream: stream(it.stream),
            round: it.round.map(|stored::Round { actors, done }| Round { actors, done }),
            exit: it.exit.map(|it| Exit {
                level: it.level,
                name: it.name,
                arrive: it.arrive,
                is_optional: it.is_optional,
                companions: it.companions,
            }),
        })
    }
}

impl From<&Level> for stored::Level {
    #[rustfmt::skip]
    fn from(Level {
        id, name, terrain, teams, things, amounts, timers, explored, remembered, seen_items, arrival, frozen_at,
        left_behind, left_by_companions, outdated,
    }: &Level) -> Self {
        let Terrain { size, palette, cells } = terrain.clone();
        let bits = |bits: &BitGrid| stored::Bits { size: store_size(bits.size()), words: bits.words().into() };
        let item = |(&at, SeenItem { name, glyph, color, sprite, facing }): (&Pos, &SeenItem)| stored::SeenItem {
            at: at.into(), name: name.clone(), glyph: glyph.char(), color: store_color(*color),
            sprite: sprite.map(Into::into), facing: Some((*facing).into()),
        };
        Self {
            id: *id,
            name: name.clone(),
            terrain: stored::Terrain { size: store_size(size), palette, cells },
            teams: store_values(teams, store_memory),
            things: store_all(things.iter()),
            amounts: amounts.into(),
            timers: store_values(timers, |due| store_all(due)),
            explored: store_values(explored, bits),
            outdated: store_values(outdated, |cells| cells.iter().map(|(&at, &paint)| (at.into(), paint)).collect()),
            remembered: remembered.clone(),
            seen_items: seen_items.iter().map(item).collect(),
            arrival: (*arrival).into(),
            frozen_at: *frozen_at,
            left_behind: store_memory(left_behind),
            left_by_companions: store_values(left_by_companions, store_memory),
        }
    }
}

impl TryFrom<stored::Level> for Level {
    type Error = Diagnostic;
    fn try_from(it: stored::Level) -> Result<Level> {
        let bits = |it: stored::Bits| BitGrid::from_words(size(it.size), it.words).map_err(Diagnostic::new);
        let item = |it: stored::SeenItem| {
            let (sprite, facing) = (it.sprite.map(Into::into), it.facing.map_or(Ok(Thing::FACING), pos)?);
            let (glyph, color) = (glyph(it.glyph)?, color(it.color));
            Ok((pos(it.at)?, SeenItem { name: it.name, glyph, color, sprite, facing }))
        };
        let terrain = it.terrain;
        Ok(Level {
            id: it.id,
            name: it.name,
            terrain: Terrain { size: size(terrain.size), palette: terrain.palette, cells: terrain.cells },
            teams: restore_values(it.teams, memory)?,
            things: Things::new(restore_all(it.things)?),
            amounts: it.amounts.into(),
            timers: restore_values(it.timers, restore_all)?,
            explored: restore_values(it.explored, bits)?,
            outdated: restore_values(it.outdated, |cells| {
                cells.into_iter().map(|(at, paint)| Ok((pos(at)?, paint))).collect()
            })?,
            remembered: it.remembered,
            seen_items: it.seen_items.into_iter().map(item).collect::<Result<_>>()?,
            arrival: pos(it.arrival)?,
            frozen_at: it.frozen_at,
            left_behind: memory(it.left_behind)?,
            left_by_companions: restore_values(it.left_by_companions, memory)?,
        })
    }
}

impl From<&Timer> for stored::Timer {
    fn from(Timer { subject, event, args }: &Timer) -> Self {
        Self { subject: subject.into(), event: event.clone(), args: store_all(args) }
    }
}

impl TryFrom<stored::Timer> for Timer {
    type Error = Diagnostic;
    fn try_from(it: stored::Timer) -> Result<Timer> {
        Ok(Timer { subject: it.subject.try_into()?, event: it.event, args: restore_all(it.args)? })
    }
}

impl From<&Thing> for stored::Thing {
    #[rustfmt::skip]
    fn from(Thing {
        id, kind, pos, holder, items, facing, energy, born, stream, stats, traits, memory, progress, refusal,
        // At a pause, all are here.
        presence: _,
    }: &Thing) -> Self {
        Self {
            id: *id,
            kind: *kind,
            pos: (*pos).into(),
            holder: *holder,
            items: items.to_vec(),
            facing: (*facing).into(),
            energy: *energy,
            born: *born,
            stream: store_stream(stream),
            stats: stats.iter().map(|(name, value)| (*name, value.into())).collect(),
            traits: traits.as_deref().map(Into::into),
            memory: store_memory(memory),
            plan: progress.into(),
            refusal: refusal.clone(),
        }
    }
}

impl TryFrom<stored::Thing> for Thing {
    type Error = Diagnostic;
    fn try_from(it: stored::Thing) -> Result<Thing> {
        let stats = it.stats.into_iter().map(|(name, value)| Ok((name, value.try_into()?)));
        Ok(Thing {
            id: it.id,
            kind: it.kind,
            pos: pos(it.pos)?,
            holder: it.holder,
            items: it.items.into(),
            facing: pos(it.facing)?,
            energy: it.energy,
            born: it.born,
            stream: stream(it.stream),
            stats: stats.collect::<Result<_>>()?,
            traits: it.traits.map(Traits::try_from).transpose()?.map(Box::new),
            memory: memory(it.memory)?,
            progress: it.plan.try_into()?,
            refusal: it.refusal,
            presence: Presence::Here,
        })
    }
}

impl From<&Traits> for stored::Traits {
    fn from(Traits { name, description, glyph, color, sprite, speed, sight, brain, team }: &Traits) -> Self {
        Self {
            name: name.clone(),
            description: description.clone(),
            glyph: glyph.map(Glyph::char),
            color: color.map(store_color),
            sprite: sprite.map(Into::into),
            speed: *speed,
            sight: sight.map(|sight| match sight {
                Reach::Radius(radius) => stored::Reach::Radius(radius),
                Reach::All => stored::Reach::All,
            }),
            brain: *brain,
            team: team.clone(),
        }
    }
}

impl TryFrom<stored::Traits> for Traits {
    type Error = Diagnostic;
    fn try_from(it: stored::Traits) -> Result<Traits> {
        Ok(Traits {
            name: it.name,
            description: it.description,
            glyph: it.glyph.map(glyph).transpose()?,
            color: it.color.map(color),
            sprite: it.sprite.map(Into::into),
            speed: it.speed,
            sight: it.sight.map(|sight| match sight {
                stored::Reach::Radius(radius) => Reach::Radius(radius),
                stored::Reach::All => Reach::All,
            }),
            brain: it.brain,
            team: it.team,
        })
    }
}

impl From<&Action> for stored::Action {
    fn from(Action { name, args }: &Action) -> Self {
        Self { name: *name, args: store_all(args) }
    }
}

impl TryFrom<stored::Action> for Action {
    type Error = Diagnostic;
    fn try_from(it: stored::Action) -> Result<Action> {
        Ok(Action { name: it.name, args: restore_all(it.args)? })
    }
}

impl From<&RichText> for stored::RichText {
    fn from(text: &RichText) -> Self {
        let store = |TextSpan { text, color, background }: &TextSpan| stored::TextSpan {
            text: text.clone(),
            color: color.map(store_color),
            background: background.map(store_color),
        };
        text.spans().iter().map(store).collect()
    }
}

impl From<stored::RichText> for RichText {
    fn from(spans: stored::RichText) -> RichText {
        let restore = |stored::TextSpan { text, color, background }| TextSpan {
            text,
            color: color.map(self::color),
            background: background.map(self::color),
        };
        spans.into_iter().map(restore).collect()
    }
}

impl From<&Message> for stored::Message {
    fn from(Message { turn, text, tone }: &Message) -> Self {
        let tone = match tone {
            Tone::Said => stored::Tone::Said,
            Tone::Printed => stored::Tone::Printed,
            Tone::Refused => stored::Tone::Refused,
        };
        Self { turn: *turn, text: text.into(), tone }
    }
}

impl From<stored::Message> for Message {
    fn from(stored::Message { turn, text, tone }: stored::Message) -> Message {
        let tone = match tone {
            stored::Tone::Said => Tone::Said,
            stored::Tone::Printed => Tone::Printed,
            stored::Tone::Refused => Tone::Refused,
        };
        Message { turn, text: text.into(), tone }
    }
}

impl From<&Control> for stored::Control {
    fn from(Control { player, actors }: &Control) -> Self {
        Self { player: *player, actors: actors.iter().copied().collect() }
    }
}

impl From<stored::Control> for Control {
    fn from(stored::Control { player, actors }: stored::Control) -> Control {
        Control { player, actors: actors.into_iter().collect() }
    }
}
