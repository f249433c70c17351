//! Finds misspelt names in scripts without running them. It looks only at what is plain from the text.

mod loose;
mod tokens;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use self::tokens::Token::{self, Quoted, Sign, Word};
use self::tokens::tokens;
use super::Host;
use super::api::{Class, METHODS, THING_FIELDS, WORLD_FIELDS};
use crate::defs::{Defs, Name, TEAM_TAGS};
use crate::diagnostic::{Diagnostic, MAX_PROBLEMS, Place, Problems, SourceFile, listing};

/// Checks each `me.x`, `me:x`, `world.x`, `world:x` and `act.x` in a pack, and the strings passed to those methods.
pub fn lint(host: &Host, pack: &str, problems: &mut Problems) {
    loose::lint(host, pack, problems);
    let (defs, mut known) = (&*host.defs, Known::new(&host.defs));
    // What is unknown may belong to an optional pack, and be reached only when that is loaded.
    let (absent, mut doubts) = (defs.scope(pack).map_or(&[][..], |scope| &scope.absent), 0..MAX_PROBLEMS);
    for (_, file) in defs.modules.iter().filter(|(id, file)| id.pack() == pack && file.path.ends_with(".lua"))
    {
        let (offsets, tokens): (Vec<usize>, Vec<Token>) = tokens(&file.text).unzip();
        let objects: Vec<&str> =
            ["me", "world", "act"].into_iter().filter(|name| !is_own(name, &tokens)).collect();
        for at in 0..tokens.len() {
            if let [Word(object), Sign(sign @ ('.' | ':')), Word(name), ref rest @ ..] = tokens[at..]
                && objects.contains(&object)
                && !problems.is_full()
                && (at == 0 || tokens[at - 1] != Sign('.') || at > 1 && tokens[at - 2] == Sign('.'))
            {
                let checked = if sign == ':' {
                    method(defs, &known, object, name, rest)
                } else {
                    field(defs, file, object, name).and_then(|()| known.param(name, rest))
                };
                let Err(problem) = checked else { continue };
                let problem = problem.at(Place::offset(file, offsets[at + 2]));
                if absent.is_empty() {
                    problems.push(problem);
                } else if doubts.next().is_some() {
                    problems.push(problem.prefix(&format!("without {}, ", listing(absent, "and"))).warning());
                } else {
                    return;
                }
            }
        }
    }
}

/// Whether a file has a variable of this name that is not the engine's. Only `me` and `world` come as parameters.
fn is_own(name: &str, tokens: &[Token]) -> bool {
    let mut is_declaring = false;
    tokens.windows(2).any(|pair| match *pair {
        [Word("local" | "for"), Word(word)] => {
            is_declaring = true;
            word == name
        }
        [Sign(','), Word(word)] if is_declaring => word == name,
        [Word(_), Sign(',')] if is_declaring => false,
        _ => {
            is_declaring = false;
            name == "act" && matches!(pair, [Word("act"), Sign(',' | ')')])
        }
    })
}

/// Warnings of the globals that a file reads and that nothing defines. A misspelt `when` would otherwise always hold.
pub(super) fn undefined(file: &Arc<SourceFile>, names: &[String]) -> Vec<Diagnostic> {
    let (offsets, tokens): (Vec<usize>, Vec<Token>) = tokens(&file.text).unzip();
    let words = tokens.iter().filter_map(|token| if let Word(word) = *token { Some(word) } else { None });
    let warning = |name: &String| {
        let is_read = |around: &[Token]| match around {
            [Sign('.' | ':') | Word("local" | "function"), ..] => false,
            [_, word, next, after] => *word == Word(name) && (*next != Sign('=') || *after == Sign('=')),
            _ => false,
        };
        let at = tokens.windows(4).position(is_read).map(|before| before + 1);
        let at = at.or_else(|| tokens.iter().rposition(|token| *token == Word(name)));
        Diagnostic::new(format!("`{name}` is not defined here, so it is nil"))
            .suggest(name, words.clone().filter(|word| !names.iter().any(|name| name == word)))
            .help("a `local` must come before its first use")
            .at(Place::offset(file, at.map_or(0, |at| offsets[at])))
            .warning()
    };
    names.iter().map(warning).collect()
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

/// The names that some definition has.
struct Known<'a> {
    params: FxHashSet<&'a str>,
    tile_tags: FxHashSet<Name>,
    kind_tags: FxHashSet<Name>,
    /// How many params have been missed.
    misses: usize,
}

impl Known<'_> {
    fn new(defs: &Defs) -> Known<'_> {
        Known {
            params: defs.games.iter().flat_map(|(_, game)| game.params.keys()).map(|name| &**name).collect(),
            tile_tags: defs.tiles.iter().flat_map(|(_, tile)| &tile.tags).copied().collect(),
            kind_tags: defs.kinds.iter().flat_map(|(_, kind)| &kind.tags).copied().collect(),
            misses: 0,
        }
    }

    /// A pack may read a param that only some games have, so only a near miss is worth a warning.
    fn param(&mut self, field: &str, rest: &[Token]) -> Result<(), Diagnostic> {
        let ("params", [Sign('.'), Word(name), ..]) = (field, rest) else { return Ok(()) };
        if self.params.contains(name) || self.misses == MAX_PROBLEMS {
            return Ok(());
        }
        self.misses += 1;
        let problem = Diagnostic::new(format!("no game has a param `{name}`")).if_near(name, &self.params);
        problem.map_or(Ok(()), |problem| Err(problem.warning()))
    }

    /// Warns of a tag that only tiles have where things are sought, and the other way round.
    fn can_match(&self, method: &str, tag: Name) -> Result<Name, Diagnostic> {
        let (owners, fix) = match (method, self.tile_tags.contains(&tag), self.kind_tags.contains(&tag)) {
            ("cells" | "tile_is", false, true) => ("actors and items", "`see` and `nearest` find those"),
            ("see" | "nearest" | "count" | "all" | "at", true, false) => {
                ("tiles", "`cells` and `tile_is` find those")
            }
            _ => return Ok(tag),
        };
        let problem =
            Diagnostic::new(format!("`{method}` finds nothing: only {owners} have the tag `{tag}`"));
        Err(problem.help(fix).warning())
    }
}

fn method(defs: &Defs, known: &Known, object: &str, name: &str, rest: &[Token]) -> Result<(), Diagnostic> {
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
                known.can_match(name, defs.tag(text.rsplit(':').next().unwrap_or(text))?)?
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
