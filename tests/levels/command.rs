//! `wyrmind map`, in the real binary.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

const CONTENT: &str = r######"
actors: { newt: {} }
vaults: { tomb: { diggable: false, map: "###\n#.#\n###" } }
levels:
  yard: { legend: { "+": closed_door, "~": water, n: { actor: newt } }, map: "#####\n#@n~+\n#...." }
  split: { map: "@#." }
  locked: { generator: rooms, size: [30, 20], vaults: { tomb: 1 } }
  mine: { generator: suites, size: [60, 30] }
games: { dig: { start: mine } }
"######;

struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("content")).unwrap();
        fs::write(folder.path().join("pack.yaml"), "{ id: test, version: 0.1.0, api: 1 }").unwrap();
        fs::write(folder.path().join("content/test.yaml"), CONTENT).unwrap();
        Folder(folder)
    }

    /// The exit code, stdout and stderr.
    fn run(&self, line: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wyrmind"));
        command.args(line.split(' ')).current_dir(&self.0).env("WYRMIND_HOME", self.0.path().join("home"));
        let output = command.output().unwrap();
        let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap(), out, error)
    }

    fn json(&self, line: &str) -> Value {
        let (_, out, error) = self.run(line);
        serde_json::from_str(&out).unwrap_or_else(|_| panic!("{error}"))
    }
}

#[test]
fn it_prints_text_json_and_svg() {
    let folder = Folder::new();
    assert_eq!(folder.run("map yard"), (0, "#####\n#..~=\n#....\n".into(), "".into()));
    assert_eq!(folder.run("map yard --spawns --svg yard.svg").1, "#####\n#@n~=\n#....\n");
    assert!(fs::read_to_string(folder.0.path().join("yard.svg")).unwrap().contains(">@n</text>"));
    let yard = folder.json("map yard --json");
    assert_eq!(yard["map"], json!(["#####", "#..~=", "#...."]));
    assert_eq!(yard["solid"], json!(["#####", "#..#.", "#...."]));
    assert_eq!(yard["spawns"], json!([{ "kind": "test:newt", "pos": [2, 1] }]));
}

#[test]
fn it_shows_the_map_that_a_game_would_play() {
    let folder = Folder::new();
    let played = folder.json("run dig --seed 9 --turns 0 --json");
    assert_eq!(folder.json("map mine --seed 9 --json")["map"], played["map"]);
    assert_eq!(folder.json("map test:mine#1 --seeds 9..9 --json")["map"], played["map"]);
    assert_ne!(folder.json("map mine#2 --seed 9 --json")["map"], played["map"]);
    assert_eq!(folder.json("map mine --size 9x33 --json")["map"].as_array().unwrap().len(), 33);
}

#[test]
fn it_numbers_suites_and_rooms() {
    let folder = Folder::new();
    let rooms = folder.json("map mine --json")["rooms"].take();
    let [by_suite, by_room] = ["suite", "room"].map(|by| folder.run(&format!("map mine --color {by}")).1);
    let shaped = rooms.as_array().unwrap().iter().enumerate().filter(|(_, room)| room["shape"] != "path");
    for (number, room) in shaped {
        let [x, y] = [0, 1].map(|axis| room["pos"][axis].as_u64().unwrap() as usize);
        let label =
            |text: &str| text.lines().nth(y).unwrap().chars().nth(x).unwrap().to_digit(36).map(u64::from);
        let is_stairs = label(&by_room).is_none();
        assert!(
            is_stairs || (label(&by_suite), label(&by_room)) == (room["suite"].as_u64(), Some(number as u64))
        );
    }
    assert!(by_suite.contains('1') && by_suite != by_room);
}

#[test]
fn it_shows_the_steps_even_up_to_a_failure() {
    let (code, out, error) = Folder::new().run("map locked --seed 3 --steps");
    assert!(code == 1 && out.starts_with("1. vaults") && out.contains("5. breaches"), "{out}");
    assert!(
        error.contains("level `test:locked`, seed 3: suite") && error.contains("content/test.yaml:7"),
        "{error}"
    );
}

#[test]
fn an_audit_exits_1_and_names_the_seeds_that_fail() {
    let folder = Folder::new();
    let (code, out, _) = folder.run("map mine --seeds 1..40 --audit --movement 4");
    assert!(code == 0 && out.contains("40 passed, 0 failed") && out.contains("longest walk"), "{out}");
    let (code, out, _) = folder.run("map split --seeds 4..5 --audit");
    assert!(code == 1 && out.starts_with("seed 4: 1 of 2 cells") && out.contains("\nseed 5: "), "{out}");
    assert_eq!(folder.json("map locked --seeds 1..60 --audit --json")["failed"], 60);
    assert_eq!(folder.json("map yard --audit --json")["statistics"]["floor_share"]["mean"], 7.0 / 15.0);
}

#[test]
fn wrong_usage_exits_2_and_says_why() {
    let folder = Folder::new();
    for (line, cause) in [
        ("map mine --size 3x3", "too small"),
        ("map mine --size 5000x50", "too large"),
        ("map mine --size big", "such as 80x50"),
        ("map yard --size 9x9", "is drawn"),
        ("map mine --seeds 9..1 --audit", "not a range of seeds"),
        ("map mnie", "did you mean `mine`?"),
        ("map mine#0", "write `mine#2`"),
        ("map mine --set loops=1", "do not change this map"),
    ] {
        let (code, _, error) = folder.run(line);
        assert!(code == 2 && error.contains(cause), "{line}: {error}");
    }
}
