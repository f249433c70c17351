//! The texts that are read in place of the game.

use super::log;
use crate::defs::Key;
use crate::ui::commands::COMMANDS;
use crate::ui::context::UiContext;
use crate::ui::controls::binding;
use crate::ui::frame::{TextLine, TextPage, TextRole};
use crate::ui::mode::{Reading, Topic};

pub fn page(cx: &UiContext, reading: &Reading) -> TextPage {
    let (title, lines) = match reading.topic {
        Topic::Help => ("Keys", help(cx)),
        Topic::Log => ("Log", log::dated(cx)),
        Topic::Problems => ("Errors", problems(cx)),
        Topic::Comparison => ("Comparison", cx.comparer.page()),
        Topic::Decision => {
            let text = cx.driver.debugger().inspector().map(|inspector| inspector.text(&cx.world()));
            ("Decision", plain(text.as_deref().unwrap_or("Inspect a creature first, with Tab.")))
        }
    };
    TextPage { title, lines, scroll: reading.scroll.line() }
}

fn plain(text: &str) -> Vec<TextLine> {
    text.lines().map(|line| TextLine::new(TextRole::Plain, line)).collect()
}

fn problems(cx: &UiContext) -> Vec<TextLine> {
    let warnings = cx.driver.session().latest().warnings.iter().map(|it| ("Warning".into(), it.clone()));
    let mut lines = vec![];
    for (what, problem) in cx.problems(&cx.canvas()).into_iter().chain(warnings) {
        lines.push(TextLine::new(TextRole::Bad, what));
        lines.extend(plain(&problem.render(false)));
        lines.push(TextLine::default());
    }
    if lines.is_empty() { plain("Nothing is wrong.") } else { lines }
}

/// The game's keys, then the interface's, then the user's.
fn help(cx: &UiContext) -> Vec<TextLine> {
    let world = cx.world();
    let game = world.game();
    let heading = |text| TextLine::new(TextRole::Heading, text);
    let entry = |keys: &str, help: &str| {
        TextLine::new(TextRole::Good, format!("  {keys:<9}")).and(TextRole::Plain, help)
    };
    let is_free = |key: &Key| binding(game, *key).is_none();
    let mut lines = Vec::from_iter(cx.title.iter().map(|title| TextLine::new(TextRole::Heading, title)));
    lines.extend(game.description.iter().map(|text| TextLine::new(TextRole::Plain, text)));
    if game.player.is_some() {
        lines.push(heading("Play"));
        lines.push(if [Key::Left, Key::Down, Key::Up, Key::Right].iter().any(is_free) {
            let letters: String = "hjklyubn".chars().filter(|&letter| is_free(&Key::Char(letter))).collect();
            entry(&letters, "move, as the arrows and the number pad do")
        } else {
            entry("hjkl", "the same as the arrows")
        });
        lines.extend(is_free(&Key::Char('.')).then(|| entry(".", "wait")));
        let bound = game.keys.iter().map(|(key, it)| entry(&key.to_string(), &it.help));
        lines.extend(bound);
    }
    for (group, commands) in COMMANDS {
        let mut commands = commands.iter().filter(|command| command.is_on(cx)).peekable();
        lines.extend(commands.peek().map(|_| heading(group)));
        lines.extend(commands.map(|command| entry(&command.shortcut(game), command.help)));
    }
    lines.extend(cx.keymap.iter().next().map(|_| heading("Your keys")));
    lines
        .extend(cx.keymap.iter().map(|(pressed, meant)| entry(&pressed.to_string(), &format!("as {meant}"))));
    lines
}
