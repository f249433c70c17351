//! Finds misspelt names in scripts without running them. It looks only at what is plain from the text.

use std::sync::Arc;

use super::api::{Class, METHODS, THING_FIELDS, WORLD_FIELDS};
use crate::defs::{Defs, TEAM_TAGS};
use crate::diagnostic::{Diagnostic, Place, Problems, SourceFile};

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Word(&'a str),
    /// A string's contents.
    Quoted(&'a str),
    Sign(char),
}

use Token::{Quoted, Sign, Word};

/// Checks each `me.x`, `me:x`, `world.x`, `world:x` and `act.x` in a pack, and the strings passed to those methods.
pub fn lint(defs: &Defs, pack: &str, problems: &mut Problems) {
    for (_, file) in defs.modules.iter().filter(|(id, file)| id.pack() == pack && file.path.ends_with(".lua"))
    {
        let (offsets, tokens): (Vec<usize>, Vec<Token>) = tokens(&file.text).unzip();
        // A file that has a `world` or an `act` of its own means something else by it.
        let is_own = |name| tokens.windows(2).any(|pair| pair == [Word("local"), Word(name)]);
        let objects: Vec<&str> = ["me", "world", "act"].into_iter().filter(|name| !is_own(name)).collect();
        for at in 0..tokens.len() {
            if let [Word(object), Sign(sign @ ('.' | ':')), Word(name), ref rest @ ..] = tokens[at..]
                && objects.contains(&object)
                && (at == 0 || tokens[at - 1] != Sign('.') || at > 1 && tokens[at - 2] == Sign('.'))
            {
                let checked = if sign == ':' {
                    method(defs, object, name, rest)
                } else {
                    field(defs, file, object, name)
                };
                problems.note(checked.map_err(|problem| problem.at(Place::offset(file, offsets[at + 2]))));
            }
        }
    }
}

fn methods(object: &str) -> impl Iterator<Item = &'static super::api::Method> + Clone {
    let classes: &[Class] =
        if object == "me" { &[Class::Thing, Class::Memory, Class::Me] } else { &[Class::World] };
    METHODS.iter().filter(move |(class, _)| classes.contains(class)).flat_map(|(_, methods)| *methods)
}

fn field(defs: &Defs, file: &Arc<SourceFile>, object: &str, name: &str) -> Result<(), Diagnostic> {
    let world_fields = WORLD_FIELDS.iter().map(|field| field.name);
    match object {
        "act" => defs.action(name, defs.scope(&file.pack)).map(drop),
        _ if methods(object).any(|method| method.name == name) => Ok(()),
        "me" if THING_FIELDS.iter().any(|field| field.name == name) => Ok(()),
        "me" => defs.stat(name).map(drop),
        _ if world_fields.clone().any(|field| field == name) => Ok(()),
        _ => Err(Diagnostic::new(format!("the world has no field `{name}`")).expected(name, world_fields)),
    }
}

fn method(defs: &Defs, object: &str, name: &str, rest: &[Token]) -> Result<(), Diagnostic> {
    if object == "act" {
        return Err(Diagnostic::new("`act` has no methods").help(format!("use a dot: `act.{name}(...)`")));
    }
    let unknown = || {
        Diagnostic::new(format!("`{object}` has no method `{name}`"))
            .suggest(name, methods(object).map(|it| it.name))
    };
    let method = methods(object).find(|method| method.name == name).ok_or_else(unknown)?;
    let params = method.params.split("; ").map(|param| param.split([':', '?']).next().unwrap_or(""));
    for (param, argument) in params.zip(arguments(rest)) {
        let [Quoted(text)] = *argument else { continue };
        // As in play, a name that only one pack has is found whoever wrote it.
        match param {
            "tag" | "arrive_tag" if !TEAM_TAGS.contains(&text) => {
                defs.tag(text.rsplit(':').next().unwrap_or(text))?
            }
            "kind" => defs.kinds.resolve("actor or item", text, None)?,
            "tile" => defs.tiles.resolve("tile", text, None)?,
            "level" => defs.levels.resolve("level", text.split('#').next().unwrap_or(text), None)?,
            _ => continue,
        };
    }
    Ok(())
}

/// The tokens of each argument of the call that starts here.
fn arguments<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let (mut found, mut depth, mut start) = (vec![], 0, 1);
    for (at, token) in tokens.iter().enumerate().take(200) {
        match token {
            Sign('(' | '{' | '[') => depth += 1,
            Sign(',' | ')') if depth == 1 => found.push(&tokens[std::mem::replace(&mut start, at + 1)..at]),
            _ => {}
        }
        depth -= i32::from(matches!(token, Sign(')' | '}' | ']')));
        if depth == 0 {
            break;
        }
    }
    found
}

/// Lua's tokens with their offsets, without comments.
fn tokens(text: &str) -> impl Iterator<Item = (usize, Token<'_>)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            let (offset, first) = (text.len() - rest.len(), rest.chars().next()?);
            let is_word = |c: char| c.is_alphanumeric() || c == '_';
            let (length, token) = match (rest.strip_prefix("--"), long_bracket(rest)) {
                (Some(comment), _) => {
                    (2 + long_bracket(comment).or(comment.find('\n')).unwrap_or(comment.len()), None)
                }
                (_, Some(length)) => (length, Some(Sign('"'))),
                _ if "\"'`".contains(first) => {
                    let mut is_escaped = false;
                    let closes = |c| !std::mem::replace(&mut is_escaped, c == '\\') && c == first;
                    let end = rest[1..].find(closes).map(|end| end + 1);
                    (end.map_or(rest.len(), |end| end + 1), end.map(|end| Quoted(&rest[1..end])))
                }
                _ if is_word(first) => {
                    let end = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
                    (end, Some(Word(&rest[..end])))
                }
                _ => (first.len_utf8(), Some(Sign(first))),
            };
            rest = &rest[length..];
            if let Some(token) = token {
                return Some((offset, token));
            }
        }
    })
}

/// The length of a `[[ ... ]]` or `[==[ ... ]==]` at the start of the text.
fn long_bracket(text: &str) -> Option<usize> {
    let level = text.strip_prefix('[')?.bytes().take_while(|&byte| byte == b'=').count();
    let close = format!("]{}]", "=".repeat(level));
    text[1 + level..].starts_with('[').then(|| text.find(&close).map_or(text.len(), |at| at + close.len()))
}
