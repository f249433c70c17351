use ratatui::text::{Line, Span};

use super::app::App;
use super::commands::COMMANDS;
use super::palette::GOOD;
use super::text::flat;
use crate::defs::Key;

/// The game's keys, then the interface's.
pub fn lines(app: &App) -> Vec<Line<'static>> {
    let (world, palette) = (app.session.game.world(), app.palette);
    let entry = |keys: String, help: &str| {
        Line::from(vec![Span::styled(format!("  {keys:<9}"), palette.text(GOOD)), Span::raw(flat(help))])
    };
    let game = world.game();
    let mut lines: Vec<Line> = game.description.iter().map(|text| Line::raw(flat(text))).collect();
    if game.player.is_some() {
        lines.push(Line::styled("Play", palette.heading()));
        let moves = !"hjkl".chars().all(|key| game.keys.contains_key(&key));
        lines.extend(moves.then(|| entry("hjklyubn".into(), "move, as the arrows and the number pad do")));
        lines.extend((!moves).then(|| entry("arrows".into(), "as h, j, k and l")));
        lines.push(entry(".".into(), "wait"));
        lines.extend(
            game.keys
                .iter()
                .map(|(&key, binding)| entry(Key(key).to_string(), &binding.action.bare().replace('_', " "))),
        );
    }
    let reach = |keys: &str| match keys.chars().find(|key| !game.keys.contains_key(key)) {
        Some(free) => Key(free).to_string(),
        None => format!("Alt+{}", Key(keys.chars().next().unwrap_or(' '))),
    };
    for (heading, commands) in COMMANDS {
        lines.push(Line::styled(heading, palette.heading()));
        lines.extend(commands.iter().map(|command| entry(reach(command.keys), command.help)));
    }
    lines.extend(app.bindings.iter().next().map(|_| Line::styled("Your keys", palette.heading())));
    lines.extend(
        app.bindings
            .iter()
            .map(|(pressed, meant)| entry(Key(pressed).to_string(), &format!("as {}", Key(meant)))),
    );
    lines
}
