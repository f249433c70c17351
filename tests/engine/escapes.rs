//! Nothing that a stranger wrote is obeyed by the terminal. Every command runs in one, so that colours and
//! progress bars are drawn too.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use tempfile::TempDir;

use crate::pty::{Terminal, program};
use crate::support::{Draft, MANIFEST, folder, write};
use crate::terminal::BINARY;

/// A title, a colour, an 8-bit control sequence, a return and three changes of direction, between two marks.
const EVIL: &str = "Zq\x1b]0;x\x07\x1b[95m\u{9b}2J\rq\u{202e}\u{2066}\u{200f}\x08Z";
const EVIL_IN_YAML: &str = r#""Zq\e]0;x\a\e[95m\u009b2J\rq\u202e\u2066\u200f\bZ""#;
const EVIL_IN_LUA: &str = r#"("Zq\27]0;x\7\27[95m\u{9b}2J\rq\u{202e}\u{2066}\u{200f}\8Z")"#;
/// Windows allows no ASCII control in a file's name.
const EVIL_NAME: &str = if cfg!(windows) { "Zq\u{9b}2J\u{202e}Z" } else { EVIL };

fn hostile_pack() -> TempDir {
    let (yaml, lua) =
        (|text: &str| text.replace("EVIL", EVIL_IN_YAML), |text: &str| text.replace("EVIL", EVIL_IN_LUA));
    let brain = "print(EVIL) return ai.utility { { EVIL, score = 1, run = function(me)
        me:note(EVIL) me:remember(EVIL, EVIL) print(EVIL) if me.turn == 2 then error(EVIL) end return act.wait() end } }";
    let rule = "on_start = function(world) world:give(world.player, world:spawn('loot', pos(1, 1))) world:record(EVIL, 1) end,
        on_turn = function(world) world:say(EVIL) if world.turn == 5 then world:finish(EVIL) end end";
    let about = "name: EVIL, description: EVIL";
    Draft::new("#### #@a# ####")
        .thinker('a', &yaml(&format!("{about}, team: red, stats: {{ word: EVIL }}")), &lua(brain))
        .actor('p', &yaml(&format!("{about}, glyph: '@', team: blue, stats: {{ word: EVIL }}")))
        .game(&yaml(
            "player: p, description: EVIL, params: { word: EVIL }, hud: [word, EVIL], labels: [word]",
        ))
        .game("sides: { red: {}, blue: {} }, keys: { r: [refuse, item] }")
        .rule(&lua(rule))
        .script("brains/calm", "return function() end")
        .script("actions/refuse", &lua("return { run = function() return false, EVIL end }"))
        .file("pack.yaml", &yaml(&format!("{MANIFEST}description: EVIL")))
        .file(&format!("content/{EVIL_NAME}.yaml"), &yaml(&format!("items: {{ loot: {{ {about} }} }}")))
        .file(
            "tests/t.yaml",
            &yaml("EVIL: { game: game, turns: 1, expect: [{ actor: a, chose: EVIL, message: other }] }"),
        )
        .on_disk()
}

/// What is wrong with all that was sent: the hostile text must have been shown, and none of it can be obeyed.
fn fault(terminal: &Terminal) -> Option<String> {
    let text = String::from_utf8_lossy(&terminal.received);
    let obeyed = ["\x1b]", "\x07", "\x1b[95m", "\u{9b}", "\rq", "\u{202e}", "\u{2066}", "\u{200f}", "\x08"];
    match obeyed.iter().find(|&obeyed| text.contains(obeyed)) {
        Some(obeyed) => Some(format!("it sent {obeyed:?} in {text:?}")),
        None => (!text.contains("Zq")).then(|| format!("it never showed the text in {text:?}")),
    }
}

/// Runs commands, in which `%` stands for a hostile name.
#[track_caller]
fn assert_all_tame(desk: &Path, commands: &str) {
    let mut faults = String::new();
    for args in commands.split([';', '\n']) {
        let mut command = program(BINARY.as_ref(), desk, "");
        command.args(args.split_whitespace().map(|word| word.replace('%', EVIL_NAME)));
        command.env("TERM", "xterm");
        let mut terminal = Terminal::spawn(command);
        terminal.reaches("the end", |_| false);
        faults.extend(fault(&terminal).map(|fault| format!("{args}: {fault}\n")));
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn no_command_passes_on_a_packs_text_or_a_files_name() {
    let desk = hostile_pack();
    assert_all_tame(
        desk.path(),
        "list; list --json; explain a; explain loot; explain game; test; pack
        run game --profile --loops --save %.save --record %.rec; run game --json; run --load %.save
        run dungeon --load %.save;  run game --set %=1; run %; map %; explain %
        why %.rec --actor 2 --turn 1; why %.rec --actor 2 --turn 2 --json; why %.save --actor 1 --turn 1; replay %
        sweep game --turns 1 --set word=%,b; sweep game --turns 3; sweep game --merge %.save
        arena game --brains a,calm --seed 1 --set word=%; arena game --brains a --seed 1 --json
        arena game --brains % --csv; map yard --svg no/%; map yard#% --audit
        new %; editor %; pack % -o %.zip; list --pack %.zip; install --remove %; install %.save; new %
        --%; run --%; run game --turns %; sweep game --seeds %; completions %; help %; --viewport %",
    );
    if cfg!(unix) {
        assert_all_tame(
            desk.path(),
            "run game --turns 1 --trace /dev/stdout --screenshot /dev/stdout; sweep game --turns 1 -o /dev/stdout
            sweep game --turns 1 --plot /dev/stdout; replay %.rec --cast /dev/stdout",
        );
    }
    write(&desk.path().join("scripts/brains/a.lua"), "return function() end");
    assert_all_tame(desk.path(), "replay %.rec --diff");
}

#[test]
fn no_mistake_passes_on_what_it_quotes() {
    let files = [
        ("content/a.yaml", format!("actors: {{ a: {{ glyph: {EVIL_IN_YAML} }} }}")),
        ("content/a.yaml", format!("{EVIL_IN_YAML}: 1")),
        ("content/a.yaml", format!("actors: {}", EVIL.replace('\r', ""))),
        ("scripts/brains/a.lua", format!("return {EVIL}")),
        ("scripts/brains/a.lua", format!("error({EVIL_IN_LUA})")),
        (&format!("scripts/brains/{EVIL_NAME}.lua"), "return (".into()),
        ("pack.yaml", format!("id: {EVIL_IN_YAML}\nversion: 0.1.0\napi: 1")),
    ];
    for (path, text) in &files {
        let desk = folder(&[(path, text)]);
        assert_all_tame(desk.path(), "check; dungeon; install .");
    }
    assert_all_tame(folder(&[(files[0].0, &files[0].1)]).path(), "check --json");

    let desk = TempDir::new().unwrap();
    for entry in [format!("../{EVIL}"), format!("content/{EVIL}.yaml")] {
        let mut zip = zip::ZipWriter::new(std::fs::File::create(desk.path().join("a.zip")).unwrap());
        for (name, text) in [("pack.yaml", MANIFEST), (&entry, "[")] {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap();
        assert_all_tame(desk.path(), "check a.zip; install a.zip");
    }
}

#[test]
fn no_screen_passes_on_a_packs_text() {
    let desk = hostile_pack();
    write(&desk.path().join(format!(".home/saves/{EVIL_NAME}.{EVIL_NAME}.{EVIL_NAME}.1.save")), "");
    let mut terminal = crate::terminal::open(desk.path(), "game", &[]);
    terminal.resize(40, 200).shows("turn 1");
    let console = format!(":{EVIL_IN_LUA}\r");
    let screens = [
        (".\t", "Notes"),
        ("I", "Decision:"),
        ("q?", "Keys:"),
        ("qL", "Log:"),
        ("q.", "Error ×1"),
        ("!", "Errors:"),
        ("qx", "(1, 1)"),
        ("xr", "which item?"),
        ("am", "Continue"),
        ("m\t\t", "In view"),
        (&console, "Lua> (\"Zq"),
        ("\r....", "The game is over"),
    ];
    for (keys, sign) in screens {
        terminal.press(keys).shows(sign).listen(Duration::from_millis(10));
    }
    terminal.press("q").exits(0);
    assert_eq!(fault(&terminal), None);
}
