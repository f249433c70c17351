use super::{Data, Files, scalar};
use crate::defs::{Fact, GameDef, Text};
use crate::diagnostic::{Diagnostic, Problems, SourceFile};

/// Reads a value for one of a game's params. It must be of the same type as the one that it replaces.
pub fn param(game: &GameDef, name: &str, text: &str) -> Result<(Text, Fact), Diagnostic> {
    let Some((name, default)) = game.params.get_key_value(name) else {
        let unknown = Diagnostic::new(format!("unknown param `{name}`")).expected(name, game.params.keys());
        return Err(unknown.help("this game has no params"));
    };
    let (wanted, value) = match (default, value(text)) {
        (Fact::Text(_), _) => return game.check_choice(name, text).map(|()| (name.clone(), text.into())),
        (Fact::Number(_), Ok(value @ Fact::Number(_)))
        | (Fact::Bool(_), Ok(value @ Fact::Bool(_)))
        | (Fact::Table(_), Ok(value @ Fact::Table(_)))
        | (Fact::Nil, Ok(value)) => return Ok((name.clone(), value)),
        (Fact::Table(_) | Fact::Nil, Err(problem)) => {
            return Err(problem.prefix(&format!("the param `{name}`: ")));
        }
        (Fact::Number(_), value) => ("a number", value),
        (Fact::Bool(_), value) => ("`true` or `false`", value),
        (_, value) => ("a list or a map, such as `[a, b]`", value),
    };
    let fix = (value.is_err() && scalar::looks_like_number(text))
        .then(|| "write a number such as 1000 or 0.5".into());
    Err(Diagnostic::new(format!("the param `{name}` takes {wanted}, not `{text}`")).or_help(fix))
}

/// The text as a pack's YAML would be read. What has no brackets or quotes is one value, even with a `#` in it.
fn value(text: &str) -> Result<Fact, Diagnostic> {
    if !text.starts_with(['[', '{', '"', '\'']) && !text.contains(": ") && !["", "~", "null"].contains(&text)
    {
        return scalar::fact(text);
    }
    let (mut files, mut problems) = (Files::default(), Problems::default());
    let documents = files.parse(&SourceFile::unnamed(text), &mut problems);
    let data = documents.first().and_then(|document| files.read::<Data>(document, &mut problems));
    match problems.errors().next() {
        Some(problem) => Err(problem.unplaced()),
        None => Ok(data.map_or(Fact::Nil, |data| data.fact())),
    }
}
