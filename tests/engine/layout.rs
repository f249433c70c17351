//! The shape of the source tree.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

const ORDER: [&str; 15] = [
    "diagnostic",
    "random",
    "grid",
    "defs",
    "mapgen",
    "sim",
    "pack",
    "script",
    "view",
    "session",
    "ui",
    "lab",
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
}

#[test]
fn no_circle_of_imports_in_a_front_end_spans_more_than_three_files() {
    let files: BTreeMap<PathBuf, String> = sources("src/ui").chain(sources("src/tui")).collect();
    let uses: BTreeMap<&Path, Vec<&Path>> =
        files.keys().map(|path| (&**path, imports(path, &files))).collect();
    assert!(uses[Path::new("src/ui/present/hint.rs")].contains(&Path::new("src/ui/context.rs")));
    assert!(uses[Path::new("src/ui/input.rs")].contains(&Path::new("src/ui/commands.rs")));
    let reach = |from: &Path| {
        let (mut reached, mut pending) = (BTreeSet::new(), uses[from].clone());
        while let Some(next) = pending.pop() {
            pending.extend(uses[next].iter().filter(|_| !reached.contains(next)));
            reached.insert(next);
        }
        reached
    };
    for &file in uses.keys() {
        let circle: Vec<&Path> =
            reach(file).into_iter().filter(|other| reach(other).contains(file)).collect();
        assert!(circle.len() <= 3, "{circle:?}");
    }
}

/// The files that one imports from.
fn imports<'a>(path: &Path, files: &'a BTreeMap<PathBuf, String>) -> Vec<&'a Path> {
    let module =
        if path.ends_with("mod.rs") { path.parent().unwrap().into() } else { path.with_extension("") };
    let file_of = |module: &Path| {
        let named = [module.with_extension("rs"), module.join("mod.rs")].into_iter();
        named.filter_map(|path| files.get_key_value(&path)).map(|(path, _)| &**path).next()
    };
    let statements = files[path].split("use ").skip(1).map(|rest| rest.split(';').next().unwrap());
    let targets = statements.flat_map(|statement| {
        let (stem, names) = statement.split_once('{').unwrap_or((statement, ""));
        let stem = stem.split("::").fold(module.clone(), |module, part| match part {
            "crate" => "src".into(),
            "super" => module.parent().unwrap().into(),
            "self" => module,
            _ => module.join(part),
        });
        names.split(',').map(move |name| stem.join(name.trim_matches(|c: char| !c.is_alphanumeric())))
    });
    targets.filter_map(|target| target.ancestors().find_map(file_of)).filter(|other| *other != path).collect()
}

fn sources(folder: &str) -> impl Iterator<Item = (PathBuf, String)> {
    let paths = WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|end| end == "rs")).map(|path| {
        let source = fs::read_to_string(&path).unwrap();
        (path, source)
    })
}
