//! `--coverage`, and `test --watch`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use tempfile::TempDir;
use wyrmind::pack::Source;

use crate::comparing::write_farm;
use crate::support::{assert_has, command, folder, write, wyrmind};

/// The lines that report a gap, with single spaces.
fn gaps(out: &str) -> Vec<String> {
    let lines = out.lines().filter(|line| line.contains(" never ") && line.contains('`'));
    lines.map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect()
}

#[test]
fn scenarios_show_the_options_and_handlers_that_they_never_reach() {
    let brain = "local wait = function() return act.wait() end
        local chore = ai.routine(function(step)
          step('sweep', act.wait())
          step('sulk', function() return nil end)
          step('mop', act.wait())
        end)
        local mood = ai.fsm {
          { 'calm', run = chore, to = { { 'cross', when = function() return false end } } },
          { 'cross', run = function() end },
        }
        return ai.brp {
          { 'flee', when = function() return false end, run = wait },
          { 'work', run = function(me) return mood(me) or wait() end },
          { 'idle', run = wait },
          { 'spare', run = wait }, -- coverage: ignore
        }";
    let pack = folder(&[
        ("content/imp.yaml", "actors: { imp: { brain: imp, rules: [imp] } }"),
        ("scripts/brains/imp.lua", brain),
        ("scripts/brains/plain.lua", "return function() end"),
        ("scripts/actions/hop.lua", "return {\n  run = function() end,\n}"),
        ("scripts/rules/imp.lua", "return {\n  on_turn = function() end,\n  on_bump = function() end,\n}"),
        ("tests/imp.yaml", "it works: { legend: { i: imp }, map: i, turns: 3, expect: [{ chose: sweep }] }"),
    ]);
    let out = wyrmind(&pack, "test --coverage").exits(0).out;
    let expected = [
        "scripts/actions/hop.lua:2 action `hop` never ran",
        "scripts/brains/imp.lua:4 option `sulk` never chosen, weighed 2 times",
        "scripts/brains/imp.lua:5 option `mop` never weighed",
        "scripts/brains/imp.lua:8 option `to cross` never chosen, weighed 3 times",
        "scripts/brains/imp.lua:9 option `cross` never weighed",
        "scripts/brains/imp.lua:12 option `flee` never chosen, weighed 3 times",
        "scripts/brains/imp.lua:14 option `idle` never weighed",
        "scripts/brains/plain.lua:1 brain `plain` never ran",
        "scripts/rules/imp.lua:3 handler `on_bump` never ran",
    ];
    assert_eq!(gaps(&out), expected);
    assert_has(&out, &["Coverage: 3 of 9 options chosen, 1 of 2 handlers ran, 0 of 1 action ran"]);
    assert!(!wyrmind(&pack, "test").out.contains("never"));
}

#[test]
fn a_sweeps_coverage_changes_no_result_and_does_not_depend_on_jobs() {
    let pack = TempDir::new().unwrap();
    write_farm(pack.path(), &[]);
    let sweep = |args: &str| {
        let out = wyrmind(&pack, &format!("sweep farm --set goal=4,8 -o runs.csv {args}")).exits(0).out;
        (out, fs::read_to_string(pack.path().join("runs.csv")).unwrap())
    };
    let (plain, covered) = (sweep(""), sweep("--coverage --jobs 1"));
    assert_eq!(plain.1, covered.1);
    assert_eq!(covered, sweep("--coverage --jobs 3"));
    assert_has(&gaps(&covered.0).concat(), &["scripts/brains/hen.lua:4 option `rest` never"]);
    assert_has(&covered.0, &["2 of 3 options chosen, 1 of 1 handler ran, 1 of 1 action ran"]);
}

#[test]
fn the_bundled_packs_scenarios_reach_all_of_their_options_and_handlers() {
    let home = TempDir::new().unwrap();
    for id in Source::bundled_ids() {
        assert_eq!(gaps(&wyrmind(&home, &format!("test {id} --coverage")).exits(0).out), [""; 0], "{id}");
    }
}

/// `test --watch`, running in a pack.
struct Watching {
    pack: TempDir,
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn new(pack: TempDir) -> Watching {
        let errors = File::create(pack.path().join(".errors")).unwrap();
        let mut child =
            command(pack.path(), "test --watch").stdout(Stdio::piped()).stderr(errors).spawn().unwrap();
        let ((sender, lines), out) = (mpsc::channel(), BufReader::new(child.stdout.take().unwrap()));
        std::thread::spawn(move || out.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Watching { pack, child, lines }
    }

    /// What it prints until it waits again.
    fn round(&self) -> Vec<String> {
        let next = || Some(self.lines.recv_timeout(Duration::from_secs(120)).expect("it should go on"));
        std::iter::from_fn(next).take_while(|line| !line.starts_with("Waiting")).collect()
    }

    /// Saves an edit in one step, and gives the scenarios that are played for it. Those that fail have a `!`.
    fn edit(&self, path: &str, from: &str, to: &str) -> String {
        let (path, draft) = (self.pack.path().join(path), self.pack.path().join(".draft"));
        write(&draft, fs::read_to_string(&path).unwrap_or_default().replacen(from, to, 1));
        fs::create_dir_all(path.parent().unwrap_or(Path::new("."))).unwrap();
        fs::rename(draft, path).unwrap();
        let played = |line: String| match line.split_once(' ')? {
            ("ok", title) => Some(title.trim().to_string()),
            ("FAILED", title) => Some(format!("{title}!")),
            _ => None,
        };
        Vec::from_iter(self.round().into_iter().filter_map(played)).join(" ")
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

fn zoo() -> TempDir {
    let content = "actors:
          cat: { brain: cat, stats: { lives: 9 } }
          dog: { brain: dog, rules: [dog], stats: { bones: 1 } }";
    let tests = "
        cat: { legend: { c: cat }, map: c.., expect: [{ actor: cat, stats: { lives: 9 } }] }
        dog: { legend: { d: dog }, map: d.., expect: [{ actor: dog, stats: { bones: 1 } }] }";
    folder(&[
        ("content/zoo.yaml", content),
        ("scripts/brains/cat.lua", "return require('lib/naps')"),
        ("scripts/brains/dog.lua", "return function(me) return me:wander() end"),
        ("scripts/lib/naps.lua", "return require('lib/sleep')"),
        ("scripts/lib/sleep.lua", "return function() return act.wait() end"),
        ("scripts/rules/dog.lua", "return { on_remove = function() end }"),
        ("tests/zoo.yaml", tests),
    ])
}

#[test]
fn a_save_replays_the_scenarios_that_it_affects_and_no_others() {
    let watching = Watching::new(zoo());
    assert_has(&watching.round().join("\n"), &["2 passed, 0 failed"]);
    let bury = "{ on_turn = function(_, dog) dog.bones = 0 end,";
    let newcomer = "\n        owl: { map: '@', expect: [{ actor: player }] }\n";
    let edits = [
        ("scripts/brains/dog.lua", "me:wander()", "me:wander() or nil", "dog"),
        ("scripts/lib/sleep.lua", "act.wait()", "nil", "cat"),
        ("content/zoo.yaml", "actors:", "# The animals.\nactors:", ""),
        ("content/zoo.yaml", "lives: 9", "lives: 8", "cat!"),
        ("scripts/rules/dog.lua", "function()", "function(_)", ""),
        ("scripts/rules/dog.lua", "{", bury, "dog!"),
        ("tests/zoo.yaml", "lives: 9", "lives: 8", "cat"),
        ("tests/zoo.yaml", "\n", newcomer, "owl"),
        ("scripts/patches/cat.lua", "", "return { cat = function(brain) return brain end }", "cat dog!"),
        ("content/more.yaml", "", "patches: { cat: { set: { speed: 50 } } }", "cat"),
        ("content/zoo.yaml", "lives: 8", "lives: 8, naps: 0", "cat dog!"),
        // Any script might have used the stat.
        ("content/zoo.yaml", ", naps: 0", "", "owl cat dog!"),
    ];
    for (path, from, to, played) in edits {
        assert_eq!(watching.edit(path, from, to), played, "{path}: {to}");
    }
}

#[test]
fn watching_goes_on_through_broken_files() {
    let pack = zoo();
    write(&pack.path().join("pack.yaml"), "id: [demo\nversion: 0.1.0\napi: 1\n");
    let watching = Watching::new(pack);
    watching.round();
    assert_eq!(watching.edit("pack.yaml", "[demo", "demo"), "cat dog");
    assert_eq!(watching.edit("scripts/brains/dog.lua", "end", "and"), "");
    assert_eq!(watching.edit("tests/zoo.yaml", "cat: {", "cat: {{"), "");
    assert_eq!(watching.edit("tests/zoo.yaml", "{{", "{"), "");
    assert_eq!(watching.edit("scripts/brains/dog.lua", "() and", "()  end"), "dog");
    let errors = fs::read_to_string(watching.pack.path().join(".errors")).unwrap();
    assert_has(&errors, &["pack.yaml:", "scripts/brains/dog.lua:1", "tests/zoo.yaml:"]);
    assert_has(&wyrmind(&watching.pack, "test life --watch").exits(2).err, &["no files to watch"]);
}
