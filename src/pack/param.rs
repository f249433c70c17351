use crate::defs::{Fact, GameDef, Text};
use crate::diagnostic::Diagnostic;

/// Reads a value for one of a game's params. It must be of the same type as the one that it replaces.
pub fn param(game: &GameDef, name: &str, text: &str) -> Result<(Text, Fact), Diagnostic> {
    let Some((name, default)) = game.params.get_key_value(name) else {
        let unknown = Diagnostic::new(format!("unknown param `{name}`")).expected(name, game.params.keys());
        return Err(unknown.help("this game has no params"));
    };
    let value = serde_yaml::from_str(text).map_or_else(|_| text.into(), |value| Fact::from_json(&value));
    let wanted = match (default, &value) {
        (Fact::Text(_), _) => return game.check_choice(name, text).map(|()| (name.clone(), text.into())),
        (Fact::Number(_), Fact::Number(_))
        | (Fact::Bool(_), Fact::Bool(_))
        | (Fact::Table(_), Fact::Table(_))
        | (Fact::Nil, _) => {
            return Ok((name.clone(), value));
        }
        (Fact::Number(_), _) => "a number",
        (Fact::Bool(_), _) => "`true` or `false`",
        _ => "a list or a map",
    };
    Err(Diagnostic::new(format!("the param `{name}` takes {wanted}, not `{text}`")))
}
