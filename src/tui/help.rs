use ratatui::text::{Line, Span};

use super::app::App;
use super::commands::COMMANDS;
use super::palette::{FAINT, GOOD};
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
                .map(|(&key, binding)| entry(key_name(key), &binding.action.bare().replace('_', " "))),
        );
    }
    for (heading, commands) in COMMANDS {
        lines.push(Line::styled(heading, palette.heading()));
        lines.extend(commands.iter().map(|command| entry(key_name(command.key), command.help)));
    }
    lines.push(Line::styled(
        "Where the game has a key for itself, hold Alt to reach the interface's.",
        palette.text(FAINT),
    ));
    lines
}

fn key_name(key: char) -> String {
    match key {
        '\t' => "Tab".into(),
        '\n' => "Enter".into(),
        ' ' => "Space".into(),
        key => printable(&key.to_string()).into(),
    }
}
