//! Content and scripts that load, but that can never do anything.

use std::cell::{LazyCell, OnceCell};

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::{LintScope, ScriptIndex};
use crate::defs::Layout;
use crate::diagnostic::{Diagnostic, MAX_PROBLEMS, Place, Problems, closest};
use crate::pack::spec::{Common, SWITCHES};
use crate::pack::{Node, Section, Source, Value};

pub fn lint(check: &LintScope, problems: &mut Problems) {
    scripts(check, problems);
    vaults(check, problems);
    generators(check, problems);
    for section in Section::ALL {
        for (id, definition) in check.catalog.section(section).iter() {
            let node = &definition.node;
            let given = |key| node.get(key).filter(|value| !matches!(value.value, Value::Null));
            let mut warn = |key, what: &str, fix: &str| {
                let value = given(key).filter(|value| check.wrote(value));
                problems.extend(
                    value.map(|value| check.warning(value, format!("`{key}` does nothing {what}")).help(fix)),
                );
            };
            // What a definition inherits may be of use to its parent.
            let is_root = definition.ancestors.is_empty();
            match section {
                Section::Items => {
                    for key in ["speed", "costs", "passes"] {
                        warn(key, "for an item, which never acts", "move it to `actors:`, or leave this out");
                    }
                }
                Section::Levels if is_root => match check.defs.levels.get(id).map(|level| &level.layout) {
                    Some(Layout::Drawn(drawing)) => {
                        let written =
                            given("size").map_or(&[][..], Node::items).iter().filter_map(Node::number);
                        if !written.eq([drawing.size.width, drawing.size.height].map(f64::from)) {
                            warn("size", "in a level with a `map`", "the map sets the size");
                        }
                    }
                    Some(Layout::Generated(_)) => {
                        warn("legend", "without a `map`", "a vault has a legend of its own")
                    }
                    _ => {}
                },
                _ => {}
            }
            for (_, mark) in given("legend").map_or(&[][..], Node::entries) {
                problems.extend(without_owner(check, mark));
            }
            for tag in given("tags").map_or(&[][..], Node::items).iter().filter(|tag| check.wrote(tag)) {
                let words: Vec<&str> =
                    tag.text().split([' ', ',']).filter(|it| !it.is_empty() && *it != "-").collect();
                if words.len() > 1 && !check.scripts.has_string(tag.text()) {
                    let problem = check.warning(tag, format!("`{}` is one tag", tag.text()));
                    problems.push(problem.help(format!("for several, write `[{}]`", words.join(", "))));
                }
            }
        }
    }
}

/// A legend's entry that sets apart an individual, but that has none.
fn without_owner(check: &LintScope, mark: &Node) -> Option<Diagnostic> {
    let has_owner = ["actor", "item", "player"].into_iter().any(|key| mark.get(key).is_some());
    let (key, _) =
        mark.entries().iter().find(|(key, _)| !has_owner && key.text() != "tile" && check.wrote(key))?;
    let problem = check.warning(key, format!("`{}` does nothing for a tile", key.text()));
    Some(problem.help("add the `actor` or `item` that it is for, or `player: true`"))
}

/// Vaults that no level asks for, and tags that none does.
fn vaults(check: &LintScope, problems: &mut Problems) {
    let levels = check.catalog.section(Section::Levels).iter();
    let requests = levels.filter_map(|(_, level)| level.node.get("vaults")).flat_map(Node::entries);
    let asked: IndexSet<&str> = requests.filter_map(|(name, _)| name.text().rsplit(':').next()).collect();
    let vaults = check.catalog.section(Section::Vaults);
    let parents: FxHashSet<_> = vaults.iter().flat_map(|(_, vault)| &vault.ancestors).collect();
    // The level that asks may be in a pack that is not loaded.
    if check.defs.scope(check.pack).is_some_and(|scope| !scope.absent.is_empty()) {
        return;
    }
    let mut searches = 0..MAX_PROBLEMS;
    for (id, vault) in vaults.iter() {
        let tags = vault.node.get("tags").map_or(&[][..], Node::items);
        let is_used = asked.contains(id.bare()) || tags.iter().any(|tag| asked.contains(tag.text()));
        let spare = tags.iter().filter(|tag| check.wrote(tag) && !asked.contains(tag.text()));
        for (tag, _) in spare.zip(&mut searches) {
            let problem =
                check.warning(tag, format!("no level asks for vaults with the tag `{}`", tag.text()));
            let problem =
                problem.expected(tag.text(), &asked).advise("list the tag under a level's `vaults:`");
            problems.extend((!is_used || problem.is_near_miss()).then_some(problem));
        }
        if tags.is_empty() && !is_used && id.pack() == check.pack && !parents.contains(&id) {
            let problem = check
                .catalog
                .files
                .problem(vault.origin, format!("no level asks for the vault `{}`", id.bare()));
            problems.push(
                problem
                    .help("name it under a level's `vaults:`, or give it a tag such as `dungeon`")
                    .warning(),
            );
        }
    }
}

/// Generators that no level names, and their params that no script reads.
fn generators(check: &LintScope, problems: &mut Problems) {
    let (used, required): (FxHashSet<_>, _) = (check.defs.used_generators().collect(), Required::new(check));
    for (id, file) in check.defs.generators.iter().filter(|(id, _)| id.pack() == check.pack) {
        if !used.contains(&id) && !required.has(&format!("generators/{}", id.bare())) {
            let problem = Diagnostic::new(format!("no level has the generator `{}`", id.bare()));
            let fix = format!("give a level `generator: {}`", id.bare());
            problems.push(problem.at(Place::line(file, 1)).help(fix).warning());
        }
    }
    let built_in = || Common::KEYS.iter().copied().chain(SWITCHES);
    let known = LazyCell::new(|| {
        let read = check.scripts.all().flat_map(|script| &script.outline.fields).map(String::as_str);
        IndexSet::<&str>::from_iter(built_in().chain(read))
    });
    let levels = check.catalog.section(Section::Levels).iter();
    let scripted =
        levels.filter(|(id, _)| check.defs.levels.get(*id).is_some_and(|it| it.scripted().is_some()));
    let params = scripted.filter_map(|(_, level)| level.node.get("params")).flat_map(Node::entries);
    let is_unread =
        |key: &&Node| built_in().all(|it| it != key.text()) && !check.scripts.mentions(key.text());
    for key in params.map(|(key, _)| key).filter(|key| check.wrote(key)).filter(is_unread).take(MAX_PROBLEMS)
    {
        let problem = check.warning(key, format!("no script reads the param `{}`", key.text()));
        problems.extend(problem.if_near(key.text(), &*known));
    }
}

/// Scripts that the engine does not run by itself, and that no other names.
fn scripts(check: &LintScope, problems: &mut Problems) {
    let (required, was_broken) = (Required::new(check), problems.has_errors());
    for (id, file) in check.defs.modules.iter().filter(|(id, _)| id.pack() == check.pack) {
        let (folder, is_plan) =
            (id.bare().split_once('/').map_or("", |it| it.0), file.path.ends_with(".lap"));
        let is_listed = |view: &str| {
            let mut listed = check.defs.games.iter().flat_map(|(_, game)| &game.views);
            // A game with a mistake may list nothing.
            was_broken || listed.any(|it| it.pack() == id.pack() && it.bare() == view)
        };
        let is_run = id.bare().strip_prefix("views/").map_or(Source::SCRIPTS.contains(&folder), is_listed);
        if folder == "lib" || is_run && !is_plan || required.has(id.bare()) {
            continue;
        }
        let fix = match closest(folder, Source::SCRIPTS).filter(|_| !folder.is_empty()) {
            _ if is_plan => "load it in a brain with `ai.lap`".into(),
            _ if folder == "views" => "list it under `views:` in a game".into(),
            Some(meant) => format!("move it to scripts/{meant}/"),
            None => "move it to brains/, actions/, rules/, generators/, views/ or patches/ under scripts/, or `require` it".into(),
        };
        let problem = Diagnostic::new(format!("`{}` does nothing, since nothing loads it", file.path));
        problems.push(problem.at(Place::line(file, 1)).help(fix).warning());
    }
}

/// The paths that scripts may load. One that is put together is known by the folder that it starts with.
pub struct Required<'a> {
    scripts: &'a ScriptIndex<'a>,
    paths: OnceCell<FxHashSet<String>>,
}

impl<'a> Required<'a> {
    pub fn new(check: &LintScope<'a>) -> Required<'a> {
        Required { scripts: check.scripts, paths: OnceCell::new() }
    }

    fn tidy(path: &str) -> String {
        let path = path.rsplit(':').next().unwrap_or(path).split(['%', '{']).next().unwrap_or("");
        let path = path.trim_start_matches("./").trim_end_matches(".lua").replace(['.', '\\'], "/");
        path.trim_start_matches("scripts/").into()
    }

    pub fn has(&self, path: &str) -> bool {
        let paths =
            self.paths.get_or_init(|| self.scripts.strings().into_iter().map(Required::tidy).collect());
        let path = Required::tidy(path);
        paths.contains(&path)
            || paths.contains(path.trim_end_matches("/init"))
            || path.match_indices(['/', '_']).any(|(at, _)| paths.contains(&path[..=at]))
    }
}
