//! Reloading, and noticing saves.

use std::fs;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use tempfile::TempDir;
use wyrmind::defs::Fact;
use wyrmind::pack::PackRegistry;
use wyrmind::session::{LoadedPacks, PackWatcher, Reload};

use crate::support::{Draft, Play, assert_has, write};

const EAST: &str = "return function(me) me:remember('m', math.random(), 50) return act.move(pos(1, 0)) end";
const WEST: &str = "return function() return act.move(pos(-1, 0)) end";

pub struct Desk {
    pub folder: TempDir,
    pub registry: PackRegistry,
    pub play: Play,
}

impl Desk {
    pub fn new(draft: &Draft) -> Desk {
        let (folder, mut registry) = (draft.on_disk(), PackRegistry::bundled());
        registry.add(folder.path()).unwrap();
        let play = Play::new(LoadedPacks::build(registry.load(None).unwrap()).unwrap(), "demo:game", 1);
        Desk { folder, registry, play }
    }

    pub fn save(&mut self, path: &str, text: &str) -> Reload {
        write(&self.folder.path().join(path), text);
        self.play.session.reload(&self.registry)
    }

    fn edit_content(&mut self, from: &str, to: &str) -> Reload {
        let content = fs::read_to_string(self.folder.path().join("content/draft.yaml")).unwrap();
        assert!(content.contains(from));
        self.save("content/draft.yaml", &content.replace(from, to))
    }
}

fn walker() -> Desk {
    Desk::new(&Draft::new("...a......").thinker('a', "stats: { hp: 3 }", EAST))
}

#[test]
fn a_reload_changes_the_mind_and_nothing_else() {
    let mut desk = walker();
    let before = desk.play.turns(3).hash();
    assert_eq!(desk.save("scripts/brains/a.lua", WEST), Reload::Swapped(vec!["scripts/brains/a.lua".into()]));
    assert_eq!(desk.play.hash(), before);
    assert_eq!(desk.play.turns(2).pos(1), (4, 0));
    assert_eq!(desk.save("scripts/brains/a.lua", WEST), Reload::Unchanged);
}

#[test]
fn a_yaml_edit_reaches_living_actors() {
    let mut desk = walker();
    desk.edit_content("stats: { hp: 3 }", "speed: 200, stats: { hp: 8 }");
    assert_eq!((desk.play.turns(1).pos(1), desk.play.stat(1, "hp")), ((5, 0), Fact::Number(8.0)));
}

#[test]
fn the_last_good_version_runs_on_until_a_broken_file_is_mended() {
    let mut desk = walker();
    assert_eq!(desk.save("scripts/brains/a.lua", "\nreturn function( end"), Reload::Broken);
    assert_has(&desk.play.session.broken().unwrap().to_string(), &["scripts/brains/a.lua:2"]);
    assert_eq!(desk.play.turns(1).pos(1), (4, 0));
    assert_eq!(desk.save("scripts/brains/a.lua", EAST), Reload::Unchanged);
    assert!(desk.play.session.broken().is_none());
}

#[test]
fn a_version_that_lacks_what_is_alive_is_refused_unless_it_has_an_alias() {
    let mut desk = walker();
    desk.edit_content("{ actor: a }", "floor");
    assert_eq!(desk.edit_content("a: { brain", "z: { brain"), Reload::Broken);
    assert_has(&desk.play.session.broken().unwrap().to_string(), &["`demo:a`", "aliases"]);
    assert!(matches!(desk.save("content/old.yaml", "aliases: { a: z }"), Reload::Swapped(_)));
    assert_eq!(desk.play.turns(1).map(), "....z.....");
}

#[test]
fn ten_reloads_leave_a_rule_firing_once() {
    let mut desk = Desk::new(&Draft::new(".").rule(""));
    for version in 1..=10 {
        desk.save(
            "scripts/rules/game.lua",
            &format!("return {{ on_turn = function() print({version}) end }}"),
        );
    }
    assert_eq!(desk.play.turns(1).log(), ["10"]);
}

#[test]
fn each_way_of_saving_is_one_reload_and_litter_is_none() {
    let mut desk = walker();
    let root = desk.folder.path().to_owned();
    let (brain, file) = (root.join("scripts/brains/a.lua"), |path: &str| root.join(path));
    let (sender, saves) = mpsc::channel();
    let _watcher = PackWatcher::new(&desk.registry, move || sender.send(()).unwrap()).unwrap();
    let ways: [&dyn Fn(&str); 6] = [
        &|text| write(&brain, text),
        &|text| {
            write(&file("scripts/brains/a.lua.tmp"), text);
            fs::rename(file("scripts/brains/a.lua.tmp"), &brain).unwrap();
        },
        &|text| {
            write(&brain, "");
            std::thread::sleep(Duration::from_millis(80));
            write(&brain, text);
        },
        &|text| {
            fs::rename(&brain, file("scripts/brains/a.lua~")).unwrap();
            write(&brain, text);
        },
        &|text| write(&file("scripts/new/folder/b.lua"), text),
        &|_| fs::remove_dir_all(file("scripts/new")).unwrap(),
    ];
    for (way, save) in ways.iter().enumerate() {
        save(&format!("{WEST} -- {way}"));
        let mut outcomes = vec![];
        while saves
            .recv_timeout(Duration::from_millis(if outcomes.is_empty() { 20_000 } else { 150 }))
            .is_ok()
        {
            outcomes.push(desk.play.session.reload(&desk.registry));
        }
        outcomes.retain(|outcome| *outcome != Reload::Unchanged);
        assert!(matches!(outcomes[..], [Reload::Swapped(_)]), "way {way}: {outcomes:?}");
    }

    while saves.recv_timeout(Duration::from_millis(500)).is_ok() {}
    for litter in [
        "scripts/brains/.a.lua.swp",
        "scripts/brains/.#a.lua",
        "scripts/brains/#a.lua#",
        "scripts/brains/a.lua.bak",
        "target/x.lua",
    ] {
        write(&file(litter), "not Lua");
    }
    assert_eq!(desk.play.session.reload(&desk.registry), Reload::Unchanged);
    assert!(saves.recv_timeout(Duration::from_millis(600)).is_err(), "litter or reading set off a reload");
}

#[test]
fn history_lets_go_of_old_versions_and_builds_them_again_for_a_rewind() {
    let brain = |edit: u32| format!("return function(me) me:remember('edit', {edit}) end");
    let mut desk = Desk::new(&Draft::new("a.").thinker('a', "", &brain(0)));
    let (first, mut pauses) = (Rc::downgrade(desk.play.session.loaded()), vec![]);
    for edit in 1..=18 {
        pauses.push((desk.play.turns(1).session.history.cursor(), desk.play.hash()));
        assert!(matches!(desk.save("scripts/brains/a.lua", &brain(edit)), Reload::Swapped(_)));
    }
    assert!(first.upgrade().is_none());
    for (pause, hash) in [pauses[1], pauses[0], pauses[17]] {
        desk.play.session.seek(pause).unwrap();
        assert_eq!(desk.play.hash(), hash);
    }
}
