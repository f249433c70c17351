//! The shape of the source tree.

use std::fs;

use walkdir::WalkDir;

const ORDER: [&str; 14] = [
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
    for entry in WalkDir::new("src")
        .into_iter()
        .map(Result::unwrap)
        .filter(|it| it.path().extension().is_some_and(|end| end == "rs"))
    {
        let module = entry.path().iter().nth(1).unwrap().to_str().unwrap().trim_end_matches(".rs");
        if !["lib", "main"].contains(&module) {
            assert_eq!(
                trespasses(module, &fs::read_to_string(entry.path()).unwrap()),
                [""; 0],
                "{}",
                entry.path().display()
            );
        }
    }
}
