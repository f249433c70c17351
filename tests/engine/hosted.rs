//! `export --web`, with a stand-in for the runtime's files, and the runtime itself, built natively.

use std::fs;
use std::io::Read;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;
use wyrmind::web::WebRuntime;

use crate::support::{Draft, assert_has, command, write, wyrmind};

fn hall() -> TempDir {
    Draft::new("@.....").actor('p', "glyph: '@', team: us").game("player: p").on_disk()
}

/// Gives the exit code and the errors.
fn export(folder: &Path, stamp: Option<&str>, args: &str) -> (Option<i32>, String) {
    if let Some(stamp) = stamp {
        write(&folder.join(".web/wyrmind-web.js"), "");
        write(&folder.join(".web/wyrmind_web.wasm"), format!("\0asm{stamp}more"));
    }
    let ran = command(folder, &format!("export . {args}")).env("WYRMIND_WEB", ".web").output().unwrap();
    (ran.status.code(), String::from_utf8(ran.stderr).unwrap())
}

fn entry(zip: &Path, ending: &str) -> Vec<u8> {
    let (mut zip, mut bytes) = (zip::ZipArchive::new(fs::File::open(zip).unwrap()).unwrap(), vec![]);
    let path = zip.file_names().flatten().find(|path| path.ends_with(ending)).unwrap().to_string();
    zip.by_name(&path).unwrap().read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn without_its_own_runtime_it_names_the_command_and_writes_nothing() {
    let folder = hall();
    let other = "wyrmind web runtime 0.1.0 (00ff)";
    for (stamp, why) in [(None, "is not in .web"), (Some(other), other), (Some(""), "is not a web runtime")] {
        let (code, errors) = export(folder.path(), stamp, "--web out.zip");
        assert_has(&errors, &[why, "`wasm/build .web`"]);
        assert!(code == Some(1) && !folder.path().join("out.zip").exists());
    }
}

#[test]
fn the_zip_is_the_same_each_time_and_the_title_stays_text() {
    let folder = hall();
    let zips = ["a.zip", "b.zip"].map(|name| {
        let ran = export(folder.path(), Some(WebRuntime::STAMP), &format!("--web {name} --title </title>&"));
        assert_eq!(ran.0, Some(0), "{}", ran.1);
        folder.path().join(name)
    });
    assert!(fs::read(&zips[0]).unwrap() == fs::read(&zips[1]).unwrap());
    let text = |ending| String::from_utf8(entry(&zips[0], ending)).unwrap();
    assert_has(&text("index.html"), &["<title>&lt;/title&gt;&amp;</title>", "<base href=\"game-", "boot.js"]);
    assert!(!text("/link.js").contains("WebSocket"));
}

#[test]
fn it_replaces_only_an_earlier_export() {
    let folder = hall();
    wyrmind(folder.path(), "pack . -o pack.zip").exits(0);
    write(&folder.path().join("notes.txt"), "mine");
    let code = |name: &&str| export(folder.path(), Some(WebRuntime::STAMP), &format!("--web {name}")).0;
    let codes =
        Vec::from_iter(["out.zip", "out.zip", "pack.zip", "notes.txt", "index.html"].iter().flat_map(code));
    assert_eq!(codes, [0, 0, 2, 2, 2]);
}

/// The runtime, with an exported game open.
struct Worker {
    runtime: WebRuntime,
    folder: TempDir,
}

impl Worker {
    fn new() -> Worker {
        let (folder, runtime) = (hall(), WebRuntime::default());
        export(folder.path(), Some(WebRuntime::STAMP), "--web out.zip");
        let (bundle, home) = (folder.path().join("game.bin"), folder.path().join(".browser"));
        fs::write(&bundle, entry(&folder.path().join("out.zip"), "game.bin")).unwrap();
        let mut worker = Worker { runtime, folder };
        assert_eq!(worker.ask(json!({ "read": bundle }))["Ok"]["has_saves"], true);
        worker.ask(json!({ "open": home }));
        worker
    }

    fn ask(&mut self, request: Value) -> Value {
        serde_json::from_str(&self.runtime.call(&request.to_string())).unwrap()
    }

    fn press(&mut self, key: &str) -> Value {
        self.ask(json!({ "receive": json!({ "key": { "name": key } }).to_string() }))["Ok"].take()
    }

    fn save_count(&self) -> usize {
        let files = fs::read_dir(self.folder.path().join(".browser/saves")).into_iter().flatten().flatten();
        files.filter(|file| file.path().extension().is_some_and(|ending| ending == "save")).count()
    }
}

#[test]
fn a_move_is_saved_before_it_is_shown_and_quitting_leads_to_the_menu() {
    let mut worker = Worker::new();
    let moved = worker.press("l");
    assert!(moved["update"].is_string() && worker.save_count() == 1, "{moved}");
    assert_has(worker.press("q")["update"].as_str().unwrap(), &["Continue"]);
}

#[test]
fn only_a_save_of_its_own_game_is_imported() {
    let mut worker = Worker::new();
    let folder = worker.folder.path().to_owned();
    assert_has(worker.ask(json!("save_file"))["Err"].as_str().unwrap(), &["has not begun"]);
    wyrmind(&folder, "run game --keys ll --save own.save").exits(0);
    wyrmind(&folder, "run dungeon --turns 1 --save other.save").exits(0);
    for (file, why) in [("other.save", "another game, `base:dungeon`"), ("out.zip", "not a wyrmind save")] {
        assert_has(worker.ask(json!({ "import": folder.join(file) }))["Err"].as_str().unwrap(), &[why]);
    }
    assert_eq!(worker.save_count(), 0);
    assert!(worker.ask(json!({ "import": folder.join("own.save") }))["Ok"].is_object());
    worker.press("l");
    let save = worker.ask(json!("save_file"))["Ok"].take();
    let hash = |args: &str| wyrmind(&folder, &format!("run --json {args}")).json()["hash"].take();
    assert_eq!(hash(&format!("--load {} --keys l", save.as_str().unwrap())), hash("game --keys llll"));
    assert_eq!(worker.save_count(), 1);
}

#[test]
fn a_request_that_is_wrong_or_early_is_refused() {
    for request in ["", "{}", r#""tick""#, r#"{"open":"home"}"#, r#"{"read":"nowhere"}"#] {
        assert!(WebRuntime::default().call(request).starts_with(r#"{"Err":""#), "{request}");
    }
}
