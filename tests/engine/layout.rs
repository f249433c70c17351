//! The shape of the source tree.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

const ORDER: [&str; 19] = [
    "diagnostic",
    "random",
    "grid",
    "defs",
    "mapgen",
    "sim",
    "pack",
    "view",
    "script",
    "session",
    "compare",
    "ui",
    "bundle",
    "lab",
    "desktop",
    "web",
    "tui",
    "cli",
    "engine",
];

/// The modules that a file of `module` uses and may not.
fn trespasses<'a>(module: &str, source: &'a str) -> Vec<&'a str> {
    let allowed =
        &ORDER[..=ORDER.iter().position(|name| *name == module).expect("every module has its place")];
    let used = source
        .split("crate::")
        .skip(1)
        .map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '{').next().unwrap());
    used.filter(|name| !allowed.contains(name)).collect()
}

#[test]
fn each_module_uses_only_those_before_it() {
    assert_eq!(
        trespasses("sim", "use crate::grid::Pos; use crate::script::Host; use crate::{tui, cli};"),
        ["script", "{tui"]
    );
    for (path, source) in sources("src") {
        let module = path.iter().nth(1).unwrap().to_str().unwrap().trim_end_matches(".rs");
        if !["lib", "main"].contains(&module) {
            assert_eq!(trespasses(module, &source), [""; 0], "{}", path.display());
        }
    }
}

#[test]
fn the_interface_knows_no_terminal_and_the_terminal_no_game() {
    let absent = |folder, words: &[&str]| {
        for (path, source) in sources(folder) {
            let found = words.iter().find(|word| source.contains(**word));
            assert_eq!(found, None, "{}", path.display());
        }
    };
    absent(
        "src/ui",
        &["crossterm", "ratatui", "terminput", "thread::", "notify", "Watcher", "stdout", "env::var"],
    );
    absent("src/tui", &["crate::sim", ".game.", "World"]);
    absent("src/web", &["crate::sim", ".game.", "World"]);
}

#[test]
fn no_circle_of_imports_spans_more_than_three_files() {
    let tree = SourceTree::read();
    let uses: BTreeMap<&Path, Vec<&Path>> =
        tree.0.keys().map(|module| (&**module, tree.imports(module))).collect();
    assert!(uses[Path::new("src/ui/present/hint")].contains(&Path::new("src/ui/context")));
    assert!(uses[Path::new("src/sim/turn")].contains(&Path::new("src/sim/game")), "it follows re-exports");
    let reach = |from: &Path| {
        let (mut reached, mut pending) = (BTreeSet::new(), uses[from].clone());
        while let Some(next) = pending.pop() {
            pending.extend(uses[next].iter().filter(|_| !reached.contains(next)));
            reached.insert(next);
        }
        reached
    };
    let reaches: BTreeMap<_, _> = uses.keys().map(|&module| (module, reach(module))).collect();
    let circles: BTreeSet<Vec<_>> = reaches
        .iter()
        .map(|(module, reached)| reached.iter().filter(|other| reaches[**other].contains(module)).collect())
        .collect();
    let large: Vec<_> = circles.iter().filter(|circle| circle.len() > 3).collect();
    assert!(large.is_empty(), "{large:#?}");
}

#[test]
fn no_two_types_share_a_name() {
    let mut homes: BTreeMap<String, PathBuf> = BTreeMap::new();
    // Each stored format repeats the engine's names on purpose.
    for (path, source) in sources("src").filter(|(path, _)| !path.starts_with("src/session/format")) {
        for name in type_names(&source).filter(|name| *name != "Result") {
            assert_eq!(homes.insert(name.into(), path.clone()), None, "{name} is also in {}", path.display());
        }
    }
    assert_eq!(homes["World"], Path::new("src/sim/world.rs"));
}

fn type_names(source: &str) -> impl Iterator<Item = &str> {
    source.lines().filter(|line| !line.starts_with([' ', '/'])).filter_map(|line| {
        let mut words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.find(|word| ["struct", "enum", "trait", "type"].contains(word)).and(words.next())
    })
}

/// The paths that each module uses, and whether it exports them again.
struct SourceTree(BTreeMap<PathBuf, Vec<(PathBuf, bool)>>);

impl SourceTree {
    fn read() -> SourceTree {
        let modules = sources("src").map(|(path, source)| {
            let module = if path.ends_with("mod.rs") {
                path.parent().unwrap().into()
            } else {
                path.with_extension("")
            };
            let paths = used_paths(&module, source.split("#[cfg(test)]\nmod tests").next().unwrap());
            (module, paths)
        });
        SourceTree(modules.collect())
    }

    fn imports(&self, module: &Path) -> Vec<&Path> {
        let used = self.0[module].iter().filter(|(_, is_exported)| !is_exported);
        used.filter_map(|(path, _)| self.home(path)).filter(|other| *other != module).collect()
    }

    /// The module that defines an item.
    fn home(&self, item: &Path) -> Option<&Path> {
        let (module, paths) = item.ancestors().find_map(|path| self.0.get_key_value(path))?;
        let name = item.strip_prefix(module).unwrap().iter().next();
        let further =
            paths.iter().find(|(path, _)| name.is_some() && path.file_name() == name && path != item);
        further.map_or(Some(module), |(path, _)| self.home(path))
    }
}

fn used_paths(module: &Path, source: &str) -> Vec<(PathBuf, bool)> {
    let statements = source.split(';').filter_map(|statement| {
        let start = statement.rfind("\nuse ").or(statement.rfind("\npub")).map_or(0, |at| at + 1);
        statement[start..]
            .split_once("use ")
            .filter(|(before, _)| before.is_empty() || before.starts_with("pub"))
    });
    let paths = statements.flat_map(|(visibility, tree)| {
        let (stem, names) = tree.split_once('{').unwrap_or((tree, ""));
        let stem = stem.split("::").fold(module.to_owned(), |module, part| match part {
            "crate" => "src".into(),
            "super" => module.parent().unwrap().into(),
            "self" => module,
            _ => module.join(part),
        });
        names.split(',').map(move |name| {
            let name = name.trim_matches(|c: char| !c.is_alphanumeric()).replace("::", "/");
            (stem.join(name), !visibility.is_empty())
        })
    });
    paths.collect()
}

fn sources(folder: &str) -> impl Iterator<Item = (PathBuf, String)> {
    let paths = WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|end| end == "rs")).map(|path| {
        let source = fs::read_to_string(&path).unwrap();
        (path, source)
    })
}
