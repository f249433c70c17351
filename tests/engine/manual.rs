//! The manual's examples work, and its generated tables are up to date.

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use wyrmind::pack::Source;

use crate::support::{folder, write, wyrmind};

/// Each fenced block's language and text.
fn blocks(page: &str) -> Vec<(String, String)> {
    let text = fs::read_to_string(page).unwrap();
    let fenced = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    fenced.map(|(language, body)| (language.into(), body.into())).collect()
}

/// The file that a listing's first line names, and the rest of it.
fn listing(body: &str) -> Option<(&str, &str)> {
    let (first, rest) = body.split_once('\n')?;
    let path = first.strip_prefix("# ").or(first.strip_prefix("-- "))?;
    (!path.contains(' ') && (path.ends_with(".yaml") || path.ends_with(".lua"))).then_some((path, rest))
}

/// Writes a page's listings and runs its commands, in order. Gives how many there were.
fn follow(page: &str, desk: &Path) -> usize {
    let mut steps = 0;
    for (language, body) in blocks(page) {
        if let Some((path, text)) = listing(&body) {
            write(&desk.join(path), text);
            steps += 1;
        }
        for (program, args) in
            body.lines().filter(|_| language == "sh").filter_map(|line| line.split_once(' '))
        {
            match program {
                "wyrmind" => drop(wyrmind(desk, args).exits(0)),
                "rm" => args.split(' ').for_each(|path| fs::remove_file(desk.join(path)).unwrap()),
                _ => continue,
            }
            steps += 1;
        }
    }
    steps
}

#[test]
fn the_tutorial_builds_the_pack_thieves() {
    let desk = TempDir::new().unwrap();
    follow("docs/tutorial.md", desk.path());
    let built = Source::open(&desk.path().join("thieves")).unwrap();
    assert_eq!(built.files, Source::open(Path::new("packs/thieves")).unwrap().files);
}

#[test]
fn the_listings_on_each_page_make_a_pack_that_passes_its_tests() {
    for page in ["README", "docs/lua", "docs/yaml", "docs/packs", "docs/scenarios", "docs/debugging"] {
        let desk = folder(&[]);
        assert!(follow(&format!("{page}.md"), desk.path()) > 0, "{page} has no example");
        wyrmind(&desk, "test").exits(0);
    }
}

#[test]
fn the_lua_reference_is_made_from_the_api() {
    let written = fs::read_to_string("docs/lua.md").unwrap();
    let mut fresh = written.clone();
    for (name, table) in wyrmind::script::tables() {
        let mark = format!("<!-- {name} -->\n");
        let start = fresh.find(&mark).unwrap() + mark.len();
        fresh.replace_range(
            start..start + fresh[start..].find("<!-- end -->").unwrap(),
            &format!("\n{table}\n"),
        );
    }
    if std::env::var_os("WYRMIND_BLESS").is_some() {
        fs::write("docs/lua.md", &fresh).unwrap();
    } else {
        assert!(written == fresh, "docs/lua.md is out of date: run the tests with WYRMIND_BLESS=1");
    }
}
