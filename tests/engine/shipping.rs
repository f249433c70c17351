//! `export --exe`, the programs that it writes, and playing a pack by its path.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::pty::{Terminal, program};
use crate::support::{Draft, assert_has, write, wyrmind};
use crate::terminal::{BINARY, corridor, open};

const SECRET: &str = "the butler did it";

/// The pack is in `pack/`.
fn desk(draft: &Draft) -> TempDir {
    let desk = TempDir::new().unwrap();
    fs::rename(draft.on_disk().keep(), desk.path().join("pack")).unwrap();
    desk
}

fn exported(desk: &TempDir, flags: &str) -> String {
    let name = format!("game{}", std::env::consts::EXE_SUFFIX);
    wyrmind(desk, &format!("export pack --exe {name} {flags}")).exits(0);
    name
}

fn start(desk: &TempDir, name: &str, args: &str) -> Terminal {
    Terminal::spawn(program(&desk.path().join(name), desk.path(), &format!("--terminal {args}")))
}

fn command(desk: &TempDir, name: &str) -> Command {
    let mut command = Command::new(desk.path().join(name));
    command.env("WYRMIND_HOME", desk.path().join(".home"));
    command
}

/// All that it printed.
fn ask(desk: &TempDir, name: &str, flag: &str) -> String {
    let output = command(desk, name).arg(flag).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn zip(path: &Path, name: &str, bytes: &[u8]) {
    let mut zip = zip::ZipWriter::new(fs::File::create(path).unwrap());
    let options = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    zip.start_file(name, options).unwrap();
    zip.write_all(bytes).unwrap();
    zip.finish().unwrap();
}

/// The label that an engine of some version has.
fn label(version: &str) -> Vec<u8> {
    format!("wyrmind:bundle-label/{}{version}/", "0".repeat(32)).into_bytes()
}

#[test]
fn an_exported_game_plays_without_its_pack_and_the_next_version_continues_its_save() {
    let desk = desk(&corridor());
    let name = exported(&desk, "--title Corridor");
    fs::rename(desk.path().join("pack"), desk.path().join("away")).unwrap();
    write(&desk.path().join(".home/packs/broken/pack.yaml"), "what is installed is not its business");
    let mut terminal = start(&desk, &name, "");
    terminal.shows("? help  o explore  x look  m menu  q quit").press("ll[").shows("#..@.....#");
    assert_has(&terminal.press("q").exits(0), &["Saved as"]);
    assert_has(&String::from_utf8_lossy(&terminal.received), &["\x1b]0;Corridor\x07"]);
    assert!(
        desk.path().join(".home/games/demo.game/saves").is_dir() && !desk.path().join(".home/saves").exists()
    );

    fs::rename(desk.path().join("away"), desk.path().join("pack")).unwrap();
    write(&desk.path().join("pack/pack.yaml"), "id: demo\nversion: 0.2.0\napi: 1");
    exported(&desk, "--title Passage --tools rewind");
    let mut terminal = start(&desk, &name, "");
    assert!(!terminal.shows("Passage").shows("Continue").screen().contents().contains("dungeon"));
    terminal.press("\r").shows("#..@.....#").press("l").shows("#...@....#").press("[").shows("#..@.....#");
}

#[test]
fn mods_beside_it_are_loaded_unless_the_author_says_no() {
    let desk = desk(&corridor());
    write(
        &desk.path().join("mods/paint/pack.yaml"),
        "id: paint\nversion: 0.1.0\napi: 1\ndepends: { demo: '*' }",
    );
    write(&desk.path().join("mods/paint/content/a.yaml"), "patches: { 'demo:a': { set: { glyph: Z } } }");
    write(
        &desk.path().join("mods/needy/pack.yaml"),
        "id: needy\nversion: 0.1.0\napi: 1\ndepends: { x: '*' }",
    );
    let name = exported(&desk, "");
    start(&desk, &name, "").shows("#...Z....#").shows("needy is left out").press("!").shows("folder `mods`");
    exported(&desk, "--no-mods");
    start(&desk, &name, "").shows("#...a....#");
    assert!(!ask(&desk, &name, "--help").contains("Mods"));
}

#[test]
fn it_has_its_own_help_and_licences_and_none_of_the_authors_other_files() {
    let draft = corridor().file("LICENSE.md", "Do as you please.").file("README.md", SECRET);
    let desk = desk(&draft.file("notes/plot.txt", SECRET).file("tests/plot.yaml", &format!("# {SECRET}")));
    let name = exported(&desk, "");
    let help = ask(&desk, &name, "--help");
    assert_has(&help, &["Game.", "--web", "Saves: ", "Mods: "]);
    assert!(!help.contains("sweep") && !help.contains("--pack") && !help.contains("--set"), "{help}");
    assert_has(&ask(&desk, &name, "--version"), &["Game 0.1.0"]);
    let licences = ask(&desk, &name, "--licenses");
    assert_has(&licences, &["Do as you please.", "The wyrmind contributors", "Roblox"]);

    let bytes = fs::read(desk.path().join(&name)).unwrap();
    let bundle = wyrmind::bundle::Bundle::from_bytes(&bytes[fs::metadata(BINARY).unwrap().len() as usize..]);
    let all = format!("{:?}", bundle.unwrap());
    assert!(all.contains("trips") && !all.contains(SECRET) && !all.contains(desk.path().to_str().unwrap()));

    fs::write(desk.path().join(&name), &bytes[..bytes.len() - 100]).unwrap();
    assert_has(&ask(&desk, &name, "--help"), &["damaged", "download it again"]);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_terminal_it_opens_the_browser() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use std::os::unix::fs::PermissionsExt;

    let desk = desk(&corridor());
    let (name, browser) = (exported(&desk, ""), desk.path().join("browser"));
    write(&browser, "#!/bin/sh\necho \"$1\" > \"$0.new\" && mv \"$0.new\" \"$0.opened\"");
    fs::set_permissions(&browser, fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = command(&desk, &name);
    let mut game =
        command.env("BROWSER", &browser).stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
    let said = BufReader::new(game.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let opened = (0..600).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        fs::read_to_string(desk.path().join("browser.opened")).ok()
    });
    game.kill().and_then(|()| game.wait()).unwrap();
    let place = opened.expect("the browser is opened").rsplit_once('/').unwrap().0.to_string();
    assert_has(&said, &["http://127.0.0.1:", &place]);
}

#[test]
fn a_pack_with_a_mistake_or_with_no_game_is_not_exported() {
    let failing =
        "it vanishes: { game: game, turns: 1, expect: [{ actor: a, distance: { player: '> 50' } }] }";
    for (path, text, said) in
        [("scripts/brains/a.lua", "return (", "a.lua:1"), ("tests/a.yaml", failing, "FAILED")]
    {
        let desk = desk(&corridor().file(path, text));
        let ran = wyrmind(&desk, "export pack --exe game.exe").exits(1);
        assert_has(&(ran.out + &ran.err), &[said]);
        assert!(!desk.path().join("game.exe").exists());
    }
    let desk = desk(&corridor());
    assert_has(&wyrmind(&desk, "export thieves --exe game").exits(2).err, &["no game of its own", "--game"]);
    assert_has(&wyrmind(&desk, "export pack --exe game --game gaem").exits(2).err, &["did you mean `game`"]);
    assert_has(
        &wyrmind(&desk, "export pack --exe game --tools ligth").exits(2).err,
        &["did you mean `light`"],
    );
}

#[test]
fn it_replaces_nothing_but_an_earlier_export_of_the_same_game() {
    let desk = desk(&corridor());
    write(&desk.path().join("notes.exe"), SECRET);
    assert_has(&wyrmind(&desk, "export pack --exe notes.exe").exits(2).err, &["not an exported game"]);
    assert_eq!(fs::read_to_string(desk.path().join("notes.exe")).unwrap(), SECRET);
    assert_has(&wyrmind(&desk, "export pack --exe pack").exits(1).err, &["it is a folder"]);
    let name = exported(&desk, "");
    write(&desk.path().join("pack/pack.yaml"), "id: other\nversion: 0.1.0\napi: 1");
    assert_has(&wyrmind(&desk, &format!("export pack --exe {name}")).exits(2).err, &["another game, Game"]);
}

#[test]
fn another_platforms_archive_must_hold_this_version_of_the_engine() {
    let desk = desk(&corridor());
    let export = |program: &[&[u8]]| {
        zip(&desk.path().join("a.zip"), "wyrmind-9-windows/wyrmind.exe", &program.concat());
        wyrmind(&desk, "export pack --exe game --runtime a.zip")
    };
    assert_has(
        &export(&[b"MZ", &label(env!("CARGO_PKG_VERSION"))]).exits(0).out,
        &["game.exe", "for Windows"],
    );
    assert_has(&export(&[b"MZ", &label("0.0.1")]).exits(2).err, &["is wyrmind 0.0.1"]);
    assert_has(&export(&[b"MZ"]).exits(2).err, &["not a wyrmind"]);
    assert_has(
        &wyrmind(&desk, "export pack --exe b --runtime game.exe").exits(2).err,
        &["exported game already"],
    );
    assert_has(&wyrmind(&desk, "export pack --exe b --runtime pack").exits(2).err, &["has no wyrmind"]);
}

#[test]
fn a_macos_program_holds_the_game_in_its_last_segment_and_is_signed_again() {
    use sha2::{Digest, Sha256};

    let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let segment = |name: &str, offset: u32, size: u32| {
        let name = format!("{name:\0<16}").into_bytes();
        [words(&[0x19, 72]), name, words(&[0, 0, size, 0, offset, 0, size, 0, 1, 1, 0, 0])].concat()
    };
    let mut program = [
        words(&[0xfeed_facf, 0x100_000c, 0, 2, 4, 184, 0, 0]),
        segment("__TEXT", 0, 0x4000),
        segment("__LINKEDIT", 0x4000, 0x200),
        words(&[0x2, 24, 0x4000, 0, 0x4000, 0x100]),
        words(&[0x1d, 16, 0x4100, 0x100]),
        label(env!("CARGO_PKG_VERSION")),
    ]
    .concat();
    program.resize(0x4200, 0);
    let desk = desk(&corridor());
    fs::write(desk.path().join("wyrmind"), &program).unwrap();
    assert_has(&wyrmind(&desk, "export pack --exe game --runtime wyrmind").exits(0).out, &["for macOS"]);

    let game = fs::read(desk.path().join("game")).unwrap();
    let little = |at: usize| u32::from_le_bytes(*game[at..].first_chunk().unwrap()) as usize;
    let big = |at: usize| u32::from_be_bytes(*game[at..].first_chunk().unwrap()) as usize;
    let (signed, directory) = (little(208), little(208) + 20);
    assert_eq!([0x4000 + little(152), signed + little(212), signed + big(signed + 4)], [game.len(); 3]);
    assert_eq!([0x4000 + little(196), big(directory + 32)], [signed; 2]);
    let hashes = Vec::from_iter(game[..signed].chunks(4096).flat_map(Sha256::digest));
    assert_eq!(game[directory + big(directory + 16)..], hashes);
    assert!(wyrmind::bundle::Bundle::from_bytes(&game[0x4100..signed]).is_ok());

    fs::write(desk.path().join("wyrmind"), &program[..0x3000]).unwrap();
    assert_has(&wyrmind(&desk, "export pack --exe game --runtime wyrmind").exits(1).err, &["damaged"]);
}

#[test]
fn a_folder_or_a_zip_plays_in_place_of_a_games_name() {
    let desk = desk(&corridor());
    wyrmind(&desk, "pack pack -o packed.zip").exits(0);
    for path in ["./pack", "pack/", "packed.zip", "play pack"] {
        let mut terminal = open(desk.path(), &format!("{path} --seed 3"), &[]);
        assert_has(&terminal.shows("#...a....#").press("q").exits(0), &["demo:game, seed 3"]);
    }
    assert_has(&wyrmind(&desk, "lost.zip").exits(2).err, &["there is no pack at lost.zip"]);
    assert_has(&wyrmind(&desk, "pack/scripts").exits(1).err, &["pack.yaml is missing"]);
}

#[test]
fn a_mod_is_played_in_its_game_and_a_folder_hides_no_game_of_its_name() {
    let desk = desk(&corridor());
    let played =
        |word: &str| wyrmind(&desk, &format!("run {word} --turns 0 --json")).exits(0).json()["game"].clone();
    write(&desk.path().join("night/pack.yaml"), "id: night\nversion: 0.1.0\napi: 1\ndepends: { heist: '*' }");
    assert_eq!(played("night"), "heist:heist");
    fs::rename(desk.path().join("pack"), desk.path().join("tomb")).unwrap();
    assert_eq!([played("tomb"), played("./tomb")], ["tomb:tomb", "demo:game"]);
}

#[test]
fn only_the_scenarios_that_fail_are_named_when_a_pack_is_shipped() {
    let scenario = |title, x| format!("{title}: {{ game: game, expect: [{{ actor: a, at: [{x}, 0] }}] }}\n");
    let desk = desk(&Draft::new("a.").actor('a', "").file("tests/a.yaml", &scenario("stays", 0)));
    let shipped = wyrmind(&desk, "pack pack -o a.zip").exits(0).out;
    assert!(shipped.contains("Scenarios: 1 passed, 0 failed") && !shipped.contains("stays"), "{shipped}");
    write(&desk.path().join("pack/tests/b.yaml"), scenario("moves", 1));
    let refused = wyrmind(&desk, "export pack --exe game").exits(1).out;
    assert_eq!(refused, "FAILED moves\nScenarios: 1 passed, 1 failed\n");
}
