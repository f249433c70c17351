//! What keys can do now, for a front end that is also used with a mouse or a finger.

use crate::defs::Key;
use crate::ui::commands::{self, UiCommand};
use crate::ui::context::UiContext;
use crate::ui::frame::{Buttons, CommandButton, KeyButton, flat};
use crate::ui::menu::MenuItem;
use crate::ui::mode::Mode;

pub fn buttons(cx: &UiContext, title: String) -> Buttons {
    let (driver, world) = (&cx.driver, cx.world());
    let is_of_use = |command: &&UiCommand| match command.name {
        "pause" | "step" | "slower" | "faster" => driver.runs_by_itself() || cx.is_in_past(),
        "compare" => cx.comparer.has_last_version(),
        "explore" => !driver.runs_by_itself(),
        "play_on" => cx.is_in_past() && !driver.is_spectator(),
        "menu" | "checkpoint" | "restart" | "hand_over" | "reload" => !driver.is_spectator(),
        _ => true,
    };
    let button = |command: &UiCommand| {
        let words = if command.name == "pause" && driver.pace().is_paused { "play" } else { command.name };
        let label = words[..1].to_uppercase() + &words[1..].replace('_', " ");
        CommandButton { name: command.name, label, help: command.help, key: command.shortcut(world.game()) }
    };
    let actions = world.game().keys.iter().map(|(&key, binding)| {
        let words = binding
            .args
            .iter()
            .fold(binding.action.bare().replace('_', " "), |words, it| format!("{words} {it}"));
        KeyButton { label: flat(words), ..key_button(&binding.help, key) }
    });
    Buttons {
        title,
        commands: commands::all().filter(|command| command.is_on(cx)).filter(is_of_use).map(button).collect(),
        can_move: !driver.is_spectator() && world.game().player.is_some(),
        actions: actions.collect(),
    }
}

/// The keys that end what is open, or else that follow the game's end.
pub fn replies(cx: &UiContext, is_over: bool) -> Vec<KeyButton> {
    let (enter, escape) = (|label| Some((label, Key::Enter)), |label| Some((label, Key::Escape)));
    let keys = match (cx.modes.top(), cx.modes.picker()) {
        (_, Some(_)) if cx.driver.is_spectator() => [None; 3],
        (_, Some(picker)) if picker.is_page() => [enter("Continue"), None, None],
        (_, Some(picker)) => [
            enter("Choose").filter(|_| picker.cursor().is_some() || picker.line().is_some()),
            Some(("Next page", Key::Tab)).filter(|_| picker.list().pages().1 > 1),
            escape("Cancel").filter(|_| picker.may_cancel()),
        ],
        (Some(Mode::Menu(menu)), _) => {
            let is_save = matches!(menu.item(), MenuItem::Continue(_));
            [Some(("Delete", Key::Char('d'))).filter(|_| is_save), escape("Close"), None]
        }
        (Some(Mode::Confirm(_)), _) => [enter("Yes"), escape("No"), None],
        (Some(Mode::Offer(_)), _) => [enter("Go there"), None, None],
        (Some(Mode::Look(_)), _) => [enter("Choose"), escape("Close"), None],
        (Some(Mode::Overview(_) | Mode::Type(_)), _) => [escape("Close"), None, None],
        _ if cx.inspected().is_some() => [escape("Stop inspecting"), None, None],
        _ if !cx.driver.warnings().is_empty() => [escape("Hide the warning"), None, None],
        _ if is_over && !cx.driver.is_spectator() => {
            [Some(("Play again", Key::Char('N'))), Some(("Read the log", Key::Char('L'))), None]
        }
        _ => [None; 3],
    };
    keys.into_iter().flatten().map(|(label, key)| key_button(label, key)).collect()
}

fn key_button(label: &str, key: Key) -> KeyButton {
    KeyButton { label: flat(label), help: flat(label), key: key.to_string() }
}
