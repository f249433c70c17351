//! The interface's own commands: their names, keys, help and work. None costs a turn, unless it is there to pass one.

use super::context::UiContext;
use super::controls::binding;
use super::line::{LineEditor, Purpose};
use super::mode::{Mode, Proposal, Reading, Topic};
use super::toolset::Toolset;
use super::{games, tools};
use crate::defs::{GameDef, Key};

pub struct UiCommand {
    pub name: &'static str,
    keys: &'static str,
    pub help: &'static str,
    pub run: fn(&mut UiContext),
    needs: Toolset,
}

impl UiCommand {
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.keys.chars().map(Key::from)
    }

    /// What to press for it in a game, whose own keys come first.
    pub fn shortcut(&self, game: &GameDef) -> String {
        match self.keys().find(|&key| binding(game, key).is_none()) {
            Some(free) => free.to_string(),
            None => self.keys().take(1).map(|key| format!("Alt+{key}")).collect(),
        }
    }

    /// Whether the tools that it needs are on. A game that cannot be saved may always be saved elsewhere.
    pub fn is_on(&self, cx: &UiContext) -> bool {
        let is_unsaved = || cx.driver.autosave().is_some_and(|autosave| autosave.trouble().is_some());
        cx.has(self.needs) || self.name == "checkpoint" && is_unsaved()
    }

    const fn needing(self, needs: Toolset) -> UiCommand {
        UiCommand { needs, ..self }
    }
}

const fn command(
    name: &'static str,
    keys: &'static str,
    help: &'static str,
    run: fn(&mut UiContext),
) -> UiCommand {
    UiCommand { name, keys, help, run, needs: Toolset::NONE }
}

/// By the heading that they have in the help.
pub const COMMANDS: [(&str, &[UiCommand]); 4] = [
    (
        "Look and travel",
        &[
            command("explore", "o", "explore, until you see something new", |cx| {
                games::propose(cx, Proposal::Travel(None))
            }),
            command(
                "look",
                "x",
                "look around: type a glyph such as > to find it, and Enter to go there",
                |cx| cx.modes.push(Mode::Look(cx.focus())),
            ),
            command("side_panel", "v", "show or hide the side panel", |cx| {
                let has_panels = cx.wants_side.is_none() && !cx.canvas().panels.is_empty();
                cx.wants_side = Some(!cx.shows_side() && !has_panels)
            }),
            command("whole_map", "M", "show the whole map", toggle_overview),
            command("illuminate", "F", "light the whole level, or only what you see", |cx| {
                cx.camera.toggle_light()
            })
            .needing(Toolset::LIGHT),
            command("viewport", "V", "change how the view follows the player", |cx| {
                cx.driver.tell(format!("Viewport: {}", cx.camera.change_follow()))
            }),
            command("log", "L", "read the log", |cx| read(cx, Topic::Log)),
            command("menu", "m", "open the menu of games and saves", |cx| games::open_menu(cx, false)),
            command(
                "checkpoint",
                "P",
                "save this moment in a new file, which autosave never changes",
                |cx| {
                    if !cx.driver.is_spectator() {
                        ask(cx, Purpose::Checkpoint)
                    }
                },
            )
            .needing(Toolset::REWIND),
            command("help", "?", "this help", |cx| read(cx, Topic::Help)),
            command("quit", "qQ", "save and quit", games::quit),
        ],
    ),
    (
        "Time",
        &[
            command("pause", " p", "pause or continue", |cx| cx.driver.toggle_pause()),
            command("step", ".", "play one turn, while you watch", |cx| {
                cx.driver.pace_mut().is_paused = true;
                cx.driver.step();
            }),
            command("faster", "+=", "faster", |cx| cx.driver.pace_mut().faster()),
            command("slower", "-", "slower", |cx| cx.driver.pace_mut().slower()),
            command("hand_over", "A", "let the player's own brain play, or take control again", |cx| {
                games::propose(cx, Proposal::HandOver)
            })
            .needing(Toolset::AUTOPLAY),
            command("back", "[", "one step back in history", |cx| cx.driver.step_by(-1))
                .needing(Toolset::REWIND),
            command("forward", "]", "one step forward", |cx| cx.driver.step_by(1)).needing(Toolset::REWIND),
            command("leap_back", "{", "twenty steps back", |cx| cx.driver.step_by(-20))
                .needing(Toolset::REWIND),
            command("leap_forward", "}", "twenty steps forward", |cx| cx.driver.step_by(20))
                .needing(Toolset::REWIND),
            command("go_to_turn", "T", "go to a turn", |cx| ask(cx, Purpose::Turn)).needing(Toolset::REWIND),
            command(
                "play_on",
                "\n",
                "in the past: play on from here, replacing the future, as moves do",
                |cx| {
                    if cx.is_in_past() {
                        cx.driver.play_on();
                    }
                },
            )
            .needing(Toolset::REWIND),
            command("restart", "N", "start again", |cx| games::propose(cx, Proposal::Restart)),
        ],
    ),
    (
        "Ask why",
        &[
            command(
                "inspect",
                "\t",
                "inspect the next creature: its last decision and its memories",
                tools::inspect_next,
            )
            .needing(Toolset::INSPECTOR),
            command("find", "/", "find and inspect the nearest creature of a kind", |cx| {
                ask(cx, Purpose::Find)
            })
            .needing(Toolset::INSPECTOR),
            command("next_option", "J", "point at its next option", |cx| tools::point(cx, 1))
                .needing(Toolset::INSPECTOR),
            command("last_option", "K", "point at its previous option", |cx| tools::point(cx, -1))
                .needing(Toolset::INSPECTOR),
            command(
                "next_drawing",
                "G",
                "show its next drawing on the map; read its values with x or the mouse",
                tools::next_drawing,
            )
            .needing(Toolset::INSPECTOR),
            command("decision", "I", "read the decision in full, with each option's file and line", |cx| {
                read(cx, Topic::Decision)
            })
            .needing(Toolset::INSPECTOR),
            command(
                "what_changed",
                "W",
                "show the first decision that your last edit would have changed",
                tools::show_what_changed,
            )
            .needing(tools::WHAT_CHANGED),
            command(
                "find_loops",
                "D",
                "find a creature that goes back and forth, or is stuck",
                tools::find_loops,
            )
            .needing(Toolset::INSPECTOR),
            command(
                "breakpoint",
                "B",
                "set a breakpoint: pause at an option, an error or a Lua condition",
                |cx| ask(cx, Purpose::Breakpoint),
            )
            .needing(Toolset::INSPECTOR.and(Toolset::CONSOLE)),
            command("console", ":", "Lua console, with `world`, `me`, `thing(id)` and `require`", |cx| {
                ask(cx, Purpose::Console)
            })
            .needing(Toolset::CONSOLE),
        ],
    ),
    (
        "Mod",
        &[
            command("edit", "E", "open the error or the option in $EDITOR", tools::edit)
                .needing(Toolset::MODDING),
            command("reload", "R", "reload the packs, as saving a file does", |cx| tools::reload(cx, true))
                .needing(Toolset::MODDING),
            command("compare", "X", "compare many games before and after the last edit", tools::compare)
                .needing(tools::COMPARING),
            command("errors", "!", "read the errors in full", |cx| read(cx, Topic::Problems)),
            command("set_param", "S", "set one of the game's params", |cx| ask(cx, Purpose::Param))
                .needing(Toolset::CONSOLE),
            command("capture", "C", "capture this moment as a scenario", tools::capture)
                .needing(Toolset::MODDING),
        ],
    ),
];

pub fn all() -> impl Iterator<Item = &'static UiCommand> {
    COMMANDS.iter().flat_map(|(_, commands)| *commands)
}

/// Does what a typed line was for.
pub fn enter(cx: &mut UiContext, purpose: Purpose, line: &str) {
    cx.typed.add(purpose, line);
    match purpose {
        Purpose::Console => {
            tools::evaluate(cx, line);
            ask(cx, Purpose::Console);
        }
        Purpose::Turn => tools::go_to_turn(cx, line),
        Purpose::Breakpoint => tools::toggle_breakpoint(cx, line),
        Purpose::Find => tools::find(cx, line),
        Purpose::Param => tools::set_param(cx, line),
        Purpose::Checkpoint => games::checkpoint(cx, line),
        Purpose::Answer => {}
    }
}

fn ask(cx: &mut UiContext, purpose: Purpose) {
    cx.modes.push(Mode::Type(LineEditor::new(purpose)));
}

fn read(cx: &mut UiContext, topic: Topic) {
    cx.modes.push(Mode::Read(Reading::new(topic)));
}

fn toggle_overview(cx: &mut UiContext) {
    if cx.modes.zoom().is_some() { cx.modes.clear() } else { cx.modes.push(Mode::Overview(0)) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_two_commands_share_a_name_or_a_key() {
        for (at, command) in super::all().enumerate() {
            for other in super::all().take(at) {
                assert_ne!(command.name, other.name);
                assert!(!command.keys().any(|key| other.keys().any(|it| it == key)), "{}", command.name);
            }
        }
    }
}
