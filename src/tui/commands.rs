//! The interface's own keys. None of them costs a turn.

use super::app::{App, Mode, Page, SPEEDS};
use super::inspector::Inspector;
use crate::session::Session;
use crate::sim::Filter;
use crate::view::Light;

pub struct Command {
    pub key: char,
    pub help: &'static str,
    pub run: fn(&mut App),
}

const fn command(key: char, help: &'static str, run: fn(&mut App)) -> Command {
    Command { key, help, run }
}

/// By the heading that they have in the help.
pub const COMMANDS: [(&str, &[Command]); 3] = [
    (
        "Look",
        &[
            command('\t', "inspect the next creature: its last decision and its memories", |app| {
                app.inspect_next()
            }),
            command('x', "look at a cell, and inspect whoever is there", |app| {
                app.mode = Mode::Look(app.focus())
            }),
            command('M', "show the whole map", |app| app.mode = Mode::WholeMap),
            command('F', "switch full illumination on or off", |app| {
                app.light = if app.light == Light::Full { Light::Player } else { Light::Full };
            }),
            command('V', "change how the view follows", |app| {
                app.viewport.follow = app.viewport.follow.next();
                app.tell(format!("Viewport: {}", app.viewport.follow));
            }),
            command('L', "read the log", |app| app.open(Page::Log)),
        ],
    ),
    (
        "Watch",
        &[
            command('A', "hand the player to its own brain, or take it back", |app| {
                app.is_paused = false;
                app.drive(|session| session.set_manned(!session.game.is_manned.get()));
            }),
            command(' ', "pause or go on", |app| {
                app.is_paused = !app.is_paused;
                app.step_if(!app.is_paused);
            }),
            command('.', "play one turn", |app| {
                app.is_paused = true;
                app.step_if(true);
            }),
            command('+', "faster", |app| app.speed = (app.speed + 1).min(SPEEDS.len() - 1)),
            command('-', "slower", |app| app.speed = app.speed.saturating_sub(1)),
        ],
    ),
    (
        "Mod",
        &[
            command('R', "reload the packs, as saving a file does", |app| app.reload(true)),
            command('!', "read the errors in full", |app| app.open(Page::Problems)),
            command('?', "this help", |app| app.open(Page::Help)),
            command('q', "quit", |app| app.is_done = true),
        ],
    ),
];

pub fn find(key: char) -> Option<&'static Command> {
    let key = match key {
        '=' => '+',
        'Q' => 'q',
        key => key,
    };
    COMMANDS.iter().flat_map(|(_, commands)| *commands).find(|command| command.key == key)
}

impl App<'_> {
    fn open(&mut self, page: Page) {
        (self.mode, self.scroll) = (Mode::Page(page), if page == Page::Log { usize::MAX } else { 0 });
    }

    fn step_if(&mut self, is_wanted: bool) {
        if is_wanted {
            self.drive(Session::advance);
        }
    }

    /// Goes through the creatures on show, nearest first, then the player, and then closes the inspector.
    fn inspect_next(&mut self) {
        let (world, current) =
            (self.session.game.world(), self.inspector.as_ref().map(|inspector| inspector.actor));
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
            .get(order.iter().position(|it| Some(it.2) == current).map_or(0, |at| at + 1))
            .map(|it| it.2);
        drop(world);
        self.inspector = next.map(|actor| Inspector::new(self.session, actor));
    }
}
