use ratatui::text::{Line, Span};

use super::app::App;
use super::commands::COMMANDS;
use super::palette::{FAINT, GOOD};
use crate::defs::Key;
use crate::diagnostic::printable;

/// The game's keys, then the interface's.
pub fn lines(app: &App) -> Vec<Line<'static>> {
    let (world, palette) = (app.session.game.world(), app.palette);
    let entry = |keys: String, help: &str| {
        Line::from(vec![
            Span::styled(format!("  {keys:<9}"), palette.text(GOOD)),
            Span::raw(printable(help).into_owned()),
        ])
    };
    let game = world.game();
    let mut lines: Vec<Line> =
        game.description.iter().map(|text| Line::raw(printable(text).into_owned())).collect();
    if game.player.is_some() {
        lines.push(Line::styled("Play", palette.heading()));
        lines.push(entry("hjklyubn".into(), "move, as the arrows and the number pad do"));
        lines.push(entry(".".into(), "wait"));
        lines.extend(
            game.keys
                .iter()
                .map(|(&key, binding)| entry(Key(key).to_string(), &binding.action.bare().replace('_', " "))),
        );
    }
    for (heading, commands) in COMMANDS {
        lines.push(Line::styled(heading, palette.heading()));
        lines.extend(
            commands.iter().map(|command| {
                entry(Key(command.keys.chars().next().unwrap_or(' ')).to_string(), command.help)
            }),
        );
    }
    lines.extend(app.bindings.iter().next().map(|_| Line::styled("Your keys", palette.heading())));
    lines.extend(
        app.bindings
            .iter()
            .map(|(pressed, meant)| entry(Key(pressed).to_string(), &format!("as {}", Key(meant)))),
    );
    lines.push(Line::styled(
        "Where the game has a key for itself, hold Alt to reach the interface's.",
        palette.text(FAINT),
    ));
    lines
}
