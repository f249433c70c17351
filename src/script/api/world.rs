//! `world`, which only actions and rules are given.

use smallvec::SmallVec;

use super::animate::animate;
use super::fields::viewer;
use super::senses::radius;
use super::{methods, set_fallback};
use crate::defs::{Fact, Id, MAX_COST, Text};
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;
use crate::script::Result;
use crate::script::raw::{Call, Index, Ready, StackValue};
use crate::script::symbols::Method;
use crate::script::values::{Handle, PlainList, Push, Token};
use crate::sim::{Destination, Outcome, Timer, Tone, Whoever, World};

pub const METHODS: &[Method] = methods! {
    /// Creates an actor or item, and returns it. `writes` sets its fields and stats before `on_spawn` runs. Returns nil
    /// and a reason if it cannot stand in that cell.
    "spawn"("kind: string; at: Pos?; writes?: table<string, any>") -> "Thing?, string?" = |call, _| {
        let kind = call.id("actor or item", &call.host.defs.kinds, 2)?;
        let mut writes = SmallVec::<[_; 2]>::new();
        if let Some(table) = call.optional(4, Call::table)? {
            call.each_entry(table, |key, value| call.read_write(key, value).map(|write| writes.push(write)))?;
        }
        call.host.guard.spend(8);
        let prepare = |world: &mut _, id| writes.drain(..).for_each(|write| write.apply(world, id));
        let Some(at) = call.target(3)? else { return refuse(call, Ready::Nil, "there is no cell for it") };
        match call.playing()?.spawn(kind, at, prepare)? {
            Ok(id) => call.give(Handle(id)),
            Err(why) => refuse(call, Ready::Nil, &why),
        }
    };
    /// Runs a thing's `on_remove`, and then removes it. The items that it carried fall to the floor there.
    "remove"("thing: Thing") -> "" = |call, _| call.playing()?.remove(call.handle(2)?).map(|()| 0);
    /// Moves a thing to any cell in which it can stand. A carried item is dropped there. Returns false and a reason if
    /// that is not possible.
    "place"("thing: Thing; at: Pos?") -> "boolean, string?" = |call, _| match call.target(3)? {
        Some(at) => outcome(call, call.playing()?.place(call.handle(2)?, at)?),
        None => outcome(call, Err("there is no cell for it".into())),
    };
    /// Makes two actors change places. Returns false and a reason if one cannot stand on the other's tile.
    "swap"("a: Thing; b: Thing") -> "boolean, string?" = |call, _| {
        outcome(call, call.playing()?.swap(call.handle(2)?, call.handle(3)?)?)
    };
    /// Gives an item to a holder. The item may be on the floor or with another holder. Returns false if the item or the
    /// holder is gone.
    "give"("holder: Thing; item: Thing") -> "boolean" = |call, _| {
        let given = call.playing()?.world_mut().give(call.handle(2)?, call.handle(3)?)?;
        call.give(given)
    };
    /// Returns every actor and item on the level, including carried items, lowest id first.
    "all"("tag?: string") -> "Thing[]" = |call, _| {
        let (filter, game) = (call.filter(2)?, call.playing()?);
        let world = game.world();
        call.give(PlainList(world.all(filter, viewer(game, &world)).map(|thing| Handle(thing.id))))
    };
    /// Returns the number of things that `all` would list.
    "count"("tag?: string") -> "integer" = |call, _| {
        let (filter, game) = (call.filter(2)?, call.playing()?);
        let world = game.world();
        call.give(world.count(filter, viewer(game, &world)))
    };
    /// Returns the actors and the items on the floor in a cell, lowest id first.
    "at"("at: Pos; tag?: string") -> "Thing[]" = |call, _| {
        let (at, filter, game) = (cell(call, 2)?, call.filter(3)?, call.playing()?);
        let world = game.world();
        call.give(PlainList(world.at(at, filter, viewer(game, &world)).iter().copied().map(Handle)))
    };
    /// Returns a random cell of the level. It may be solid.
    "random_cell"("") -> "Pos" = |call, _| {
        let game = call.playing()?;
        let at = game.world_mut().random_cell(game.current());
        call.give(at)
    };
    /// Returns a random cell that is not solid and holds no blocker, or nil if there is none.
    "random_free_cell"("") -> "Pos?" = |call, _| {
        let game = call.playing()?;
        let at = game.world_mut().random_free_cell(game.current());
        call.give(at)
    };
    /// Returns the full id of the tile in a cell, or nil for a cell outside the map.
    "tile"("at: Pos") -> "string?" = |call, _| call.give(call.playing()?.world().level().terrain.tile(cell(call, 2)?));
    /// Returns true if the tile in a cell has the tag. A cell outside the map is `solid` and `opaque`.
    "tile_is"("at: Pos; tag: string") -> "boolean" = |call, _| {
        let (at, tag, world) = (call.target(2)?, call.tag(3)?, call.playing()?.world());
        call.give(at.is_some_and(|at| world.tile_is(at, tag)))
    };
    /// Returns the cells that are visible from a cell, including the walls. Use it for a light or an explosion.
    "cells_seen_from"("from: Target?; radius: number") -> "Pos[]" = |call, _| {
        let (from, radius, world) = (call.target(2)?, radius(call, 3)?, call.playing()?.world());
        call.give(PlainList(from.map(|from| world.cells_seen_from(from, radius)).unwrap_or_default()))
    };
    /// Changes a cell's tile.
    "set_tile"("at: Pos; tile: string") -> "" = |call, _| {
        let (at, tile) = (cell(call, 2)?, call.id("tile", &call.host.defs.tiles, 3)?);
        call.playing()?.world_mut().set_tile(at, tile).map(|()| 0)
    };
    /// Returns a named amount in a cell, such as scent or grass. An amount is 0 until it is set.
    "amount"("name: string; at: Pos") -> "number" = |call, _| {
        call.give(call.playing()?.world().amount(&call.word(2)?, cell(call, 3)?))
    };
    /// Sets a named amount in one cell.
    "set_amount"("name: string; at: Pos; amount: number") -> "" = |call, _| {
        let (name, at, amount) = (call.word(2)?, cell(call, 3)?, call.number(4)?);
        call.playing()?.world_mut().set_amount(&name, at, amount).map(|()| 0)
    };
    /// Returns the cells of the cheapest path from `from` to `to`, without `from`, or nil if there is no path. The path
    /// is for an actor that cannot pass any solid tile.
    "path"("from: Target?; to: Target?; options?: Route") -> "Pos[]?" = |call, _| {
        call.give_path(&call.playing()?.world(), None, call.target(2)?.zip(call.target(3)?), &call.route(4)?)
    };
    /// Marks cells as seen by the player, or by an actor with `knows: seen`. Without `cells`, marks the whole level.
    "reveal"("actor: Thing; cells?: Pos[]") -> "" = |call, _| reveal(call);
    /// Sets how `who` regards `whom`. Each is a thing or a team's name. It does not change how `whom` regards `who`. A
    /// `relation` of nil removes the setting. See [Relations](knowledge.md#relations).
    "set_relation"("who: Thing|string; whom: Thing|string; relation: Relation?") -> "" = |call, _| {
        let (who, whom) = (whoever(call, 2)?, whoever(call, 3)?);
        let relation = call.optional(4, |call, at| call.word(at)?.parse())?;
        call.host.guard.spend(4);
        call.playing()?.world_mut().set_relation(&who, &whom, relation);
        Ok(0)
    };
    /// Makes an actor do an action now. It costs no energy. Returns false and a reason if the action is refused.
    "perform"("actor: Thing; action: Action?") -> "boolean, string?" = |call, _| match call.optional(3, Call::action)? {
        Some(action) => outcome(call, call.playing()?.perform(call.handle(2)?, &action)?),
        None => outcome(call, Err("there is no action".into())),
    };
    /// Takes extra energy from an actor, so that its next action comes later. An ordinary action costs 100.
    "spend"("actor: Thing; energy: number") -> "" = |call, _| {
        let (actor, energy) = (call.handle(2)?, call.rounded(3, MAX_COST)?);
        call.playing()?.world_mut().thing_mut(actor).into_iter().for_each(|actor| actor.spend(energy));
        Ok(0)
    };
    /// Sends an event. It runs the `on_EVENT` handlers of the subject (a thing or a tile), then those of the level and
    /// the game.
    "emit"("subject: Target?; event: string; ...: Fact?") -> "" = |call, _| {
        let mut args = SmallVec::<[Fact; 3]>::new();
        call.add_facts(4, &mut args)?;
        call.playing()?.emit(&subject(call, 2)?, &event(call, 3)?, &args).map(|()| 0)
    };
    /// Sets a timer, which sends an event at the start of a later turn. The event is not sent if its subject no longer
    /// exists.
    "after"("turns: integer; subject: Target?; event: string; ...: Fact?") -> "" = |call, _| {
        let (subject, event, mut args) = (subject(call, 3)?, event(call, 4)?, SmallVec::<[Fact; 0]>::new());
        call.add_facts(5, &mut args)?;
        let timer = Timer { subject, event, args: args.into_vec() };
        call.playing()?.world_mut().set_timer(call.whole(2, 1, i32::MAX)? as u32, timer).map(|()| 0)
    };
    /// Adds a line to the log. It may have colours: `{ "You are ", { "burning", color = "red" } }`.
    "say"("text: Text") -> "" = |call, _| {
        if call.is_nil(2) {
            return Err(call.expected("text", 2));
        }
        let is_table = call.get(2) == StackValue::Table;
        let text = match is_table.then(|| call.call_metamethod(2, c"__tostring")) {
            Some(None) => call.rich_text(2)?,
            shown => call.show(shown.flatten().unwrap_or(2)).as_str().into(),
        };
        call.playing()?.say(text, Tone::Said);
        Ok(0)
    };
    /// Plays an animation over the map after the turn ends. Each frame lasts for 35 milliseconds by default. See
    /// [Views](views.md#animation).
    "animate"("frames: (Mark|Mark[])[]; milliseconds?: number") -> "" = |call, _| animate(call);
    /// Asks the player a question before the player's next decision. The answer is passed to `on_EVENT(world, player,
    /// value, context)`. See [Questions](games.md#questions).
    "ask"("event: string; question: Question") -> "" = |call, _| {
        let question = call.question(event(call, 2)?, call.table(3)?)?;
        call.playing()?.world_mut().ask(question, call.caller()).map(|()| 0)
    };
    /// Sets a metric: a named number that the HUD and `run --json` show.
    "record"("metric: string; value: number") -> "" = |call, _| {
        call.playing()?.world_mut().record(&call.word(2)?, call.number(3)?).map(|()| 0)
    };
    /// Returns the last value that was recorded for a metric, or nil if there is none.
    "metric"("name: string") -> "number?" = |call, _| {
        call.give(call.playing()?.world().state.metrics.get(&*call.word(2)?).copied())
    };
    /// Moves the player to another level at the end of the turn. "cave#2" means a second copy of the level "cave". The
    /// player arrives at the first tile or thing that has `arrive_tag`. If nothing has that tag, it is an error, unless
    /// the option `optional` is true. The option `with` lists things that travel with the player.
    "go_to"("level: string; arrive_tag?: string; options?: { optional: boolean?, with: Thing[]? }") -> "" = |call, _| go_to(call);
    /// Ends the game after the current action. If it is called twice, the first outcome is kept.
    "finish"("outcome: string") -> "" = |call, _| {
        call.playing()?.world_mut().finish(call.word(2)?.into());
        Ok(0)
    };
};

impl Call<'_> {
    /// Makes the game's params into a frozen table, unless they are as they were.
    pub fn set_params(&self, world: &World) -> Result<()> {
        let mut cached = self.host.params.borrow_mut();
        if cached
            .as_ref()
            .is_some_and(|(game, set, _)| (*game, set) == (world.state.game, &world.state.params))
        {
            return Ok(());
        }
        let params = world.params().map(|(name, value)| (Fact::Text(name.clone()), value.clone()));
        // Whether the table was cached must not show in the steps that a script has left.
        self.host.guard.for_free(|| Fact::table(params.collect()).push_to(self));
        let table = self.top();
        set_fallback(self, table, unknown_param);
        self.lock(table)?;
        let made = (world.state.game, world.state.params.clone(), self.pin(table));
        cached.replace(made).into_iter().for_each(|(.., old)| self.unpin(old));
        Ok(())
    }

    /// Makes a fact's table read-only, with those inside it.
    fn lock(&self, at: Index) -> Result<()> {
        if self.get(at) != StackValue::Table {
            return Ok(());
        }
        self.set_read_only(at, true);
        self.each_entry(at, |_, value| self.lock(value))
    }
}

fn go_to(call: &mut Call) -> Result<usize> {
    let name = call.word(2)?;
    let (level, copy) = name.split_once('#').unwrap_or((&name, "1"));
    let copy =
        copy.parse().map_err(|_| Diagnostic::new(format!("`{name}` needs a whole number after its `#`")))?;
    let (level, arrive) = (call.id_of("level", &call.host.defs.levels, level)?, call.optional(3, Call::tag)?);
    let mut to = Destination { level, copy, arrive, is_optional: false, companions: vec![] };
    if let Some(options) = call.optional(4, Call::table)? {
        call.each_entry(options, |key, value| {
            match &*call.show(key) {
                "optional" => to.is_optional = call.is_true(value),
                "with" => to.companions = handles(call, value).map_err(|problem| problem.within("`with`"))?,
                other => {
                    return Err(Diagnostic::new(format!("unknown option `{other}`"))
                        .expected(other, ["optional", "with"]));
                }
            }
            Ok(())
        })?;
    }
    call.playing()?.world_mut().go_to(to, call.caller()).map(|()| 0)
}

fn reveal(call: &mut Call) -> Result<usize> {
    let (actor, game, mut cells) = (call.handle(2)?, call.playing()?, vec![]);
    let size = game.world().size();
    let Some(listed) = call.optional(3, Call::table)? else {
        call.charge(size.area() / 32)?;
        game.world_mut().reveal_level(actor);
        return Ok(0);
    };
    call.each_entry(listed, |_, at| call.pos(at).map(|at| cells.extend(size.contains(at).then_some(at))))?;
    call.host.guard.spend(call.length(listed).max(cells.len()));
    game.world_mut().reveal(actor, &cells);
    Ok(0)
}

fn whoever(call: &Call, at: Index) -> Result<Whoever> {
    match call.get(at) {
        StackValue::Text(_) => call.kept_word(at).map(Whoever::Team),
        _ => call.handle(at).map(Whoever::Thing).map_err(|_| call.expected("a handle or a team's name", at)),
    }
}

/// A handle, or a table of them.
fn handles(call: &Call, at: Index) -> Result<Vec<Id>> {
    if call.get(at) != StackValue::Table {
        return call.handle(at).map(|id| vec![id]);
    }
    let mut ids = vec![];
    call.each_entry(call.table(at)?, |_, value| call.handle(value).map(|id| ids.push(id)))?;
    call.host.guard.spend(ids.len());
    Ok(ids)
}

/// As with stats, a param that this game lacks is nil if another declares it, so that games can share scripts.
fn unknown_param(call: &mut Call) -> Result<usize> {
    let Some(name) = call.string(2) else { return Ok(0) };
    if call.host.defs.games.iter().any(|(_, game)| game.params.contains_key(&*name)) {
        return Ok(0);
    }
    let unknown = Diagnostic::new(format!("unknown param `{name}`"));
    Err(unknown
        .suggest(&name, call.playing()?.world().game().params.keys())
        .help("declare it under the game's `params:`"))
}

/// A position, or where a handle is.
#[inline(always)]
fn cell(call: &Call, at: Index) -> Result<Pos> {
    if let Some(cell) = call.cell_at(at) {
        return Ok(cell);
    }
    let Some(Token::Thing(id)) = call.token(at) else { return call.pos(at) };
    let world = call.playing()?.world();
    let at = world.on_level(id).map(|thing| world.pos(thing));
    at.ok_or_else(|| Diagnostic::new(format!("{} is not here", world.label(id))))
}

fn subject(call: &Call, at: Index) -> Result<Fact> {
    let value = call.get(at);
    match (value, Token::of(value)) {
        (StackValue::Nil, _) | (_, Some(Token::World)) => Ok(Fact::Nil),
        (StackValue::Vector(..), _) => call.pos(at).map(Fact::Pos),
        (_, Some(Token::Thing(id))) => Ok(Fact::Thing(id)),
        _ => Err(call.expected("a subject: a handle, a position or nil", at)),
    }
}

fn event(call: &Call, at: Index) -> Result<Text> {
    let event = call.kept_word(at)?;
    match event.strip_prefix("on_") {
        Some(bare) => Err(Diagnostic::new(format!("`{event}` is a handler's name"))
            .help(format!("leave out `on_`: the event's name is \"{bare}\""))),
        None => Ok(event),
    }
}

fn outcome(call: &Call, outcome: Outcome) -> Result<usize> {
    outcome.map_or_else(|why| refuse(call, Ready::Bool(false), &why), |()| call.give(true))
}

fn refuse(call: &Call, first: Ready, why: &str) -> Result<usize> {
    call.push(first);
    call.push_text(why);
    Ok(2)
}
