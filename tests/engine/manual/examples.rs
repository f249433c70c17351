//! Each page is followed from top to bottom in a folder of its own. What a block's fence says decides what is done:
//!
//! | `lua`, `yaml`, `lisp` | It is written to the file that its first line names. |
//! | `sh` | Bash runs it, and it must succeed. |
//! | `sh slow` | Likewise, with few seeds and turns. |
//! | `sh screen` | Each `wyrmind` must get as far as asking for a terminal, or with `--web` printing its address. |
//! | `sh unrun` | For cargo, pip, GNU parallel and Slurm. Only its `wyrmind` command lines are parsed. |
//! | `output` | The block before it printed this. `…` stands for anything. |
//! | `text` | It is a picture. |
//! | `rust`, `python`, `python output` | Those of embedding.md are doc tests, and python/tests runs those of python.md. |
//!
//! Then each pack that the page made must pass `check` and `test`, and each game that it defined must run. Each script must
//! be reached by a scenario or a command. Scenarios that the reader need not see are in PAGE.scenarios, beside this file.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use rayon::prelude::*;
use tempfile::TempDir;
use wyrmind::pack::Source;

use super::page::{Block, Page};
use crate::support::{MANIFEST, write};

type Verdict<T = ()> = Result<T, String>;

/// The folder in which a reader follows a page.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(TempDir::new().unwrap())
    }

    fn write(&self, path: &str, text: &str) {
        write(&self.0.path().join(path.replace("$WYRMIND_HOME", ".home")), text);
    }

    /// Gives what the script printed.
    fn shell(&self, marker: &str, script: &str) -> Verdict<String> {
        let binaries = Path::new(env!("CARGO_BIN_EXE_wyrmind")).parent().unwrap();
        let output = Command::new("bash")
            .args(["-c", &format!("{}{script}", include_str!("shell.bash")), "manual", marker])
            .current_dir(&self.0)
            .env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()))
            .env("WYRMIND_HOME", self.0.path().join(".home"))
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&output.stdout).into_owned();
        if output.status.success() { Ok(printed) } else { Err(format!("{script}\nfailed:\n{printed}")) }
    }
}

/// A block that is a file.
struct Listing<'a> {
    path: &'a str,
    text: &'a str,
}

impl<'a> Listing<'a> {
    fn of(block: &'a Block) -> Option<Listing<'a>> {
        let (comment, end) = match &*block.kind {
            "lua" => ("-- ", ".lua"),
            "yaml" => ("# ", ".yaml"),
            "lisp" => ("; ", ".lap"),
            _ => return None,
        };
        let (first, text) = block.text.split_once('\n')?;
        let path = first.strip_prefix(comment).filter(|path| path.ends_with(end) && !path.contains(' '))?;
        Some(Listing { path, text })
    }

    /// The folder of its pack, if it is in one.
    fn pack(&self) -> Option<&'a str> {
        let start =
            ["pack.yaml", "content/", "scripts/", "tests/"].iter().find_map(|it| self.path.find(it))?;
        Some(if start == 0 { "." } else { &self.path[..start - 1] })
    }

    fn games(&self) -> Vec<String> {
        let yaml: serde_yaml::Value = serde_yaml::from_str(self.text).unwrap_or_default();
        let games = yaml["games"].as_mapping().into_iter().flat_map(|games| games.keys());
        games.map(|name| name.as_str().unwrap().into()).collect()
    }

    /// The script with an error in each function, or in place of it all if it has none.
    fn sabotaged(&self) -> String {
        let mut parts = self.text.split("function");
        let start = parts.next().unwrap().to_string();
        let broken = parts
            .fold(start, |so_far, part| so_far + "function" + &part.replacen(')', ") error('reached')", 1));
        if broken == self.text { "return function() error('reached') end".into() } else { broken }
    }
}

fn is_shown(printed: &str, shown: &str) -> bool {
    let mut parts = shown.split('…');
    let start = printed.strip_prefix(parts.next().unwrap());
    let rest = start.and_then(|start| parts.try_fold(start, |rest, part| Some(rest.split_once(part)?.1)));
    rest.is_some_and(|rest| rest.is_empty() || shown.trim_end().ends_with('…'))
}

/// Writes a page's listings and runs its commands, in order.
fn follow(page: &Page, desk: &Desk) -> Verdict {
    let mut printed = String::new();
    for block in &page.blocks {
        let mut step = || match (Listing::of(block), &*block.kind) {
            (Some(listing), _) => {
                desk.write(listing.path, listing.text);
                Ok(())
            }
            (_, "sh" | "sh slow" | "sh screen" | "sh unrun") => {
                desk.shell(block.kind[2..].trim(), &block.text).map(|it| printed = it)
            }
            (_, "text") => Ok(()),
            (_, "rust") if page.path.ends_with("embedding.md") => Ok(()),
            (_, "python" | "python output") if page.path.ends_with("python.md") => Ok(()),
            (_, "output") if is_shown(&printed, &block.text) => Ok(()),
            (_, "output") => Err(format!("what was printed is:\n{printed}")),
            _ => Err(format!("this block is not run: see {}", file!())),
        };
        step().map_err(|problem| format!("line {}: {problem}", block.line))?;
    }
    Ok(())
}

fn try_out(page: &Page) -> Verdict {
    let desk = Desk::new();
    let listings: Vec<Listing> = page.blocks.iter().filter_map(Listing::of).collect();
    let packs: BTreeSet<&str> = listings.iter().filter_map(Listing::pack).collect();
    if packs.contains(".") {
        desk.write("pack.yaml", MANIFEST);
    }
    follow(page, &desk)?;

    let unseen =
        Path::new(file!()).with_file_name(page.path.file_name().unwrap()).with_extension("scenarios");
    // The index has no pack, but it has the same file name as the README.
    if let (Ok(scenarios), Some(pack)) = (fs::read_to_string(unseen), packs.last()) {
        desk.write(&format!("{pack}/tests/unseen.yaml"), &scenarios);
    }
    for pack in packs {
        let own = || listings.iter().filter(|listing| listing.pack() == Some(pack));
        let games = own().flat_map(Listing::games);
        let runs: String =
            games.map(|game| format!("\nwyrmind run {game} --pack {pack} --turns 20")).collect();
        let exercise = format!("wyrmind test {pack}{runs}");
        desk.shell("", &format!("wyrmind check {pack} | tee /dev/stderr | grep ' 0 warnings'\n{exercise}"))?;
        for script in own().filter(|listing| listing.path.ends_with(".lua")) {
            desk.write(script.path, &script.sabotaged());
            if !desk.shell("", &exercise).is_err_and(|said| said.contains("error: reached")) {
                return Err(format!("no scenario reaches {}", script.path));
            }
            desk.write(script.path, script.text);
        }
    }

    // A word in capitals stands for something that the reader supplies.
    let is_whole = |span: &&String| !span.split([' ', '=']).any(|word| word.starts_with(char::is_uppercase));
    let quoted = page.spans.iter().filter(|span| span.starts_with("wyrmind ")).filter(is_whole);
    desk.shell("unrun", &quoted.map(|span| format!("{span}\n")).collect::<String>()).map(drop)
}

#[test]
fn every_example_on_every_page_works() {
    let failure =
        |page: &Page| try_out(page).err().map(|problem| format!("{}: {problem}\n", page.path.display()));
    let failures: String = Page::all().par_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{failures}");
}

/// The page must end with exactly the bundled pack, but for the scenarios that it does not show.
#[track_caller]
fn assert_builds(page: &str, pack: &str, unshown: &[&str]) {
    let (desk, bundled) = (Desk::new(), Path::new("packs").join(pack));
    follow(&Page::read(page), &desk).unwrap();
    for path in unshown {
        desk.write(&format!("{pack}/{path}"), &fs::read_to_string(bundled.join(path)).unwrap());
    }
    let built = Source::open(&desk.0.path().join(pack)).unwrap();
    assert_eq!(built.files, Source::open(&bundled).unwrap().files);
}

#[test]
fn each_brain_in_the_cookbook_fits_in_25_lines() {
    let page = Page::read("docs/cookbook.md");
    let listings = page.blocks.iter().filter_map(Listing::of);
    let brains = Vec::from_iter(listings.filter(|listing| listing.path.starts_with("scripts/brains/")));
    assert!(brains.len() >= 4);
    brains.iter().for_each(|brain| assert!(brain.text.lines().count() <= 25, "{} is too long", brain.path));
}

#[test]
fn the_tutorial_builds_the_pack_thieves() {
    assert_builds("docs/tutorial.md", "thieves", &[]);
}

#[test]
fn the_tombs_tutorial_builds_its_pack_in_under_500_lines() {
    assert_builds("docs/tomb.md", "tomb", &["tests/details.yaml"]);
    let page = Page::read("docs/tomb.md");
    let game = page.blocks.iter().filter_map(Listing::of).filter(|listing| !listing.path.contains("/tests/"));
    assert!(game.map(|listing| listing.text.lines().count()).sum::<usize>() < 500);
}

#[test]
fn a_wrong_or_idle_example_is_caught() {
    for (markdown, complaint) in [
        ("```lua\nreturn 1\n```", "is not run"),
        ("```\nwyrmind list\n```", "is not run"),
        ("    wyrmind list", "is not run"),
        ("```sh\nwyrmind run nothing\nwyrmind list\n```", "unknown game"),
        ("```sh slow\nwyrmind sweep life --seeds many\n```", "not a range"),
        ("```sh screen\nwyrmind play nothing\n```", "unknown game"),
        ("```sh unrun\nparallel wyrmind sweep life --shards {}/2 ::: 1 2\n```", "--shards"),
        ("```sh\necho one two\n```\n```output\n… three\n```", "one two"),
        ("Try `wyrmind run life --fast`.", "--fast"),
        ("```yaml\n# content/a.yaml\nactors: { a: { sped: 1 } }\n```", "sped"),
        (
            "```lua\n-- scripts/brains/a.lua\nreturn function(me) return me:wander() end\n```",
            "no scenario reaches",
        ),
    ] {
        crate::support::assert_has(&try_out(&Page::parse("new.md", markdown)).unwrap_err(), &[complaint]);
    }
}
