//! The interface's own keys. None of them costs a turn, unless it is there to pass one.

use super::app::{App, Mode};
use super::page::Page;
use super::prompt::Entry;
use crate::sim::Filter;
use crate::view::Light;

pub struct Command {
    /// The help shows the first that the game has not taken.
    pub keys: &'static str,
    pub help: &'static str,
    pub run: fn(&mut App),
}

const fn command(keys: &'static str, help: &'static str, run: fn(&mut App)) -> Command {
    Command { keys, help, run }
}

/// By the heading that they have in the help.
pub const COMMANDS: [(&str, &[Command]); 4] = [
    (
        "Get about",
        &[
            command("o", "explore, until something is in view", |app| app.set_out(None)),
            command("x", "look: a glyph such as > finds that tile, and Enter travels there", |app| {
                app.mode = Mode::Look(app.focus())
            }),
            command("v", "show or hide the side panel", |app| {
                app.shows_side = Some(super::side::width(app, 80) == 0)
            }),
            command("M", "show the whole map", |app| app.mode = Mode::WholeMap),
            command("F", "switch full illumination on or off", |app| {
                app.light = if app.light == Light::Full { Light::Player } else { Light::Full };
            }),
            command("V", "change how the view follows", |app| {
                app.viewport.follow = app.viewport.follow.next();
                app.tell(format!("Viewport: {}", app.viewport.follow));
            }),
            command("L", "read the log", |app| app.open(Page::Log)),
            command("m", "games and saves", |app| app.open_menu(false)),
            command("P", "put the save in a file of your choice", |app| {
                if app.shelf.is_some() {
                    app.ask(Entry::SavePath)
                }
            }),
            command("?", "this help", |app| app.open(Page::Help)),
            command("qQ", "save and quit", App::quit),
        ],
    ),
    (
        "Time",
        &[
            command(" p", "pause or go on", |app| {
                (app.clock.is_paused, app.halt) = (!app.clock.is_paused, None)
            }),
            command(".", "one turn, while watching", |app| {
                app.clock.is_paused = true;
                app.step();
            }),
            command("+=", "faster", |app| app.clock.faster()),
            command("-", "slower", |app| app.clock.slower()),
            command("A", "hand the player to its own brain, or take it back", |app| {
                if app.shelf.is_some() {
                    app.clock.is_paused = false;
                    app.drive(|session| session.set_manned(!session.game.is_manned.get()));
                }
            }),
            command("[", "one step back in history", |app| app.leaf(-1)),
            command("]", "one step forward", |app| app.leaf(1)),
            command("{", "twenty back", |app| app.leaf(-20)),
            command("}", "twenty forward", |app| app.leaf(20)),
            command("T", "go to a turn", |app| app.ask(Entry::Turn)),
            command("\n", "play on from the past, as any move does", |app| {
                if app.session.history.is_in_past() {
                    app.play_on();
                }
            }),
            command("N", "start again with the same seed", App::restart),
        ],
    ),
    (
        "Ask why",
        &[
            command("\t", "inspect the next creature: its last decision and its memories", App::inspect_next),
            command("J", "point at its next option", |app| {
                app.inspector.iter_mut().for_each(|it| it.point(1))
            }),
            command("K", "point at the one before", |app| {
                app.inspector.iter_mut().for_each(|it| it.point(-1))
            }),
            command("I", "read the decision in full, with each option's file and line", |app| {
                app.open(Page::Decision)
            }),
            command("W", "what would the last edit have changed?", App::show_what_changed),
            command("D", "find a creature that is caught in a loop", App::find_loops),
            command("B", "break when an option is chosen, or on errors", |app| app.ask(Entry::Breakpoint)),
            command(":", "Lua console, with `world`, `me` and `thing(id)`", |app| app.ask(Entry::Console)),
        ],
    ),
    (
        "Mod",
        &[
            command("E", "open the error or the option in $EDITOR", App::edit),
            command("R", "reload the packs, as saving a file does", |app| app.reload(true)),
            command("!", "read the errors in full", |app| app.open(Page::Problems)),
            command("S", "set one of the game's params", |app| app.ask(Entry::Param)),
            command("C", "capture this moment as a scenario", App::capture),
        ],
    ),
];

pub fn find(key: char) -> Option<&'static Command> {
    COMMANDS.iter().flat_map(|(_, commands)| *commands).find(|command| command.keys.contains(key))
}

impl App {
    fn open(&mut self, page: Page) {
        (self.mode, self.scroll) = (Mode::Page(page), if page == Page::Log { usize::MAX } else { 0 });
    }

    fn leaf(&mut self, steps: isize) {
        self.clock.is_paused = true;
        self.walk_history(steps);
    }

    /// Goes through the creatures on show, nearest first, then the player, and then closes the inspector.
    fn inspect_next(&mut self) {
        let world = self.session.game.world();
        let from = world.player().map(|player| world.pos(player));
        let shown = world
            .all(Filter::Any, None)
            .filter(|it| !world.kind(it).is_item && self.light.reveals(&world, world.pos(it)));
        let mut order: Vec<_> = shown
            .map(|actor| {
                (
                    world.state.player == Some(actor.id),
                    from.map(|from| from.distance_squared(world.pos(actor))),
                    actor.id,
                )
            })
            .collect();
        order.sort_unstable();
        let next = order
            .get(order.iter().position(|it| Some(it.2) == self.inspected()).map_or(0, |at| at + 1))
            .map(|it| it.2);
        drop(world);
        self.inspect(next);
    }
}
