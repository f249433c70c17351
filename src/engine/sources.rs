//! What a game's scripts do, as far as their text shows. Actions, amounts, metrics and questions are declared nowhere else.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};

use crate::defs::{Defs, Name};
use crate::diagnostic::SourceFile;
use crate::sim::World;

/// Some scripts, and all that they require.
pub(super) struct GameSources<'a>(Vec<&'a SourceFile>);

impl<'a> GameSources<'a> {
    pub fn from(defs: &'a Defs, roots: impl IntoIterator<Item = &'a SourceFile>) -> GameSources<'a> {
        let entry = |file: &'a SourceFile| ((&*file.pack, &*file.path), file);
        let mut files: IndexMap<_, _> = roots.into_iter().map(entry).collect();
        let mut next = 0;
        while let Some((_, &file)) = files.get_index(next) {
            files.extend(required(defs, file).map(entry));
            next += 1;
        }
        GameSources(files.into_values().collect())
    }

    /// Those that a game may run. Every game loads `base`, so of that only what is in use counts.
    pub fn of(world: &'a World) -> GameSources<'a> {
        let (defs, game, is_all) = (&*world.defs, world.game(), uses_all_of_base(world));
        let own = defs.modules.iter().filter(|(id, _)| is_all || id.pack() != "base").map(|(_, file)| file);
        let kinds = kinds_in_use(world);
        let kinds = kinds.iter().flat_map(|&kind| &defs.kinds[kind].rules);
        let tiles = world.level().terrain.palette.iter().flat_map(|&tile| &defs.tiles[tile].rules);
        let rules = game.rules.iter().chain(kinds).chain(tiles).map(|&rule| &defs.rules[rule]);
        let actions = game.keys.values().filter_map(|key| defs.actions.get(key.action));
        GameSources::from(defs, own.chain(rules).chain(actions).map(|file| &**file))
    }

    pub fn files(&self) -> impl Iterator<Item = &'a SourceFile> {
        self.0.iter().copied()
    }

    pub fn mention(&self, text: &str) -> bool {
        self.files().any(|file| code(file).any(|line| line.contains(text)))
    }

    /// Whether any has this word as a whole string.
    pub fn quote(&self, word: &str) -> bool {
        self.mention(&format!("\"{word}\"")) || self.mention(&format!("'{word}'"))
    }

    /// The first argument of each call of a method such as `:record`. It is `None` where that is not a plain string.
    pub fn arguments(&self, method: &'a str) -> impl Iterator<Item = Option<&'a str>> {
        self.files().flat_map(move |file| first_arguments(&file.text, method))
    }

    /// The amounts that the level has, and those that the scripts read or write by name.
    pub fn amounts(&self, world: &World) -> Vec<String> {
        let methods = [":set_amount", ":set_field", ":amount", ":field"];
        let named = methods.into_iter().flat_map(|method| self.arguments(method)).flatten();
        let names: BTreeSet<&str> =
            named.chain(world.level().amounts.iter().map(|(name, _)| &**name)).collect();
        names.into_iter().map(String::from).collect()
    }
}

fn uses_all_of_base(world: &World) -> bool {
    world.state.game.pack() == "base" || world.level().id.pack() == "base"
}

/// The actors and items that a game is likely to hold: those of its own packs, and those of `base` that it has now.
pub(super) fn kinds_in_use(world: &World) -> IndexSet<Name> {
    let is_all = uses_all_of_base(world);
    let own = world.defs.kinds.ids().filter(|id| is_all || id.pack() != "base");
    own.chain(world.level().things().map(|thing| thing.kind)).collect()
}

/// Its lines, less those that are only a comment.
pub(super) fn code(file: &SourceFile) -> impl Iterator<Item = &str> {
    file.text.lines().filter(|line| !line.trim_start().starts_with("--"))
}

pub(super) fn first_arguments<'a>(text: &'a str, function: &'a str) -> impl Iterator<Item = Option<&'a str>> {
    let calls = text.split(function).skip(1).map(str::trim_start);
    calls.filter(|rest| rest.starts_with(['(', '"', '\''])).map(|rest| {
        let rest = rest.trim_start_matches('(').trim_start();
        let quote = rest.chars().next().filter(|it| "\"'".contains(*it))?;
        let (text, after) = rest[1..].split_once(quote)?;
        (!after.trim_start().starts_with("..")).then_some(text)
    })
}

fn required<'a>(defs: &'a Defs, file: &'a SourceFile) -> impl Iterator<Item = &'a SourceFile> {
    first_arguments(&file.text, "require")
        .flatten()
        .filter_map(|path| defs.find_script(path, defs.scope(&file.pack)).map(|id| &*defs.modules[id]))
}
