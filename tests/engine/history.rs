//! One seed, one history: across processes, saves, rewinds and recordings.

use std::fs;

use rand::RngExt;
use tempfile::TempDir;
use wyrmind::pack::{PackRegistry, Section};
use wyrmind::session::{Input, LoadedPacks, PackSnapshot, Session};
use wyrmind::sim::{Action, Pause, Tracing};

use crate::reload::Desk;
use crate::support::{Draft, Play, assert_has, command, write, wyrmind};

fn bundled_games() -> Vec<String> {
    let games = |pack: wyrmind::pack::Pack| {
        pack.names(&[Section::Games]).into_iter().map(move |name| format!("{}:{name}", pack.id))
    };
    PackRegistry::bundled().spare_packs().flat_map(games).collect()
}

fn version_of(game: &str) -> std::rc::Rc<LoadedPacks> {
    LoadedPacks::build(PackRegistry::bundled().load(Some((&[Section::Games], game))).unwrap()).unwrap()
}

#[test]
fn one_seed_gives_one_hash_in_any_process_traced_or_not() {
    let folder = TempDir::new().unwrap();
    let hash = |flags: &str| {
        wyrmind(&folder, &format!("run dungeon --turns 60 --json {flags}")).exits(0).json()["hash"].clone()
    };
    assert_eq!(hash("--seed 5"), hash("--seed 5 --trace trace.jsonl --profile"));
    assert_ne!(hash("--seed 5"), hash("--seed 6"));
    let trace = fs::read_to_string(folder.path().join("trace.jsonl")).unwrap();
    let line: serde_json::Value = serde_json::from_str(trace.lines().next().unwrap()).unwrap();
    assert_has(
        &line.to_string(),
        &[
            "\"turn\":1,",
            "\"actor\":",
            "\"pos\":[",
            "\"chose\":[",
            "\"action\":",
            "\"file\":\"scripts/",
            "\"line\":",
        ],
    );
}

#[test]
fn rebuilding_the_vm_on_every_turn_changes_nothing() {
    let [mut kept, mut rebuilt] = [(); 2].map(|()| Play::new(version_of("dungeon"), "base:dungeon", 3));
    rebuilt.session.game.tracing.set(Tracing::Off);
    for turn in 0..30 {
        rebuilt.session.game = version_of("dungeon").adopt(&rebuilt.session.game).unwrap();
        assert_eq!(kept.turns(1).hash(), rebuilt.turns(1).hash(), "turn {turn}");
    }
}

#[test]
fn every_bundled_game_goes_on_from_a_save_in_another_process_as_if_unbroken() {
    let (folder, mut random) = (TempDir::new().unwrap(), wyrmind::random::stream(1, "stops"));
    for game in bundled_games() {
        let run = |flags: String| wyrmind(&folder, &format!("run {game} --json {flags}")).exits(0).json();
        let (first, second) = (random.random_range(0..6), random.random_range(1..6));
        run(format!("--seed 4 --turns {first} --save game.save"));
        run(format!("--load game.save --turns {second} --save game.save"));
        assert_eq!(
            run(format!("--load game.save --turns {}", 12 - first - second)),
            run("--seed 4 --turns 12".into()),
            "{game}"
        );
    }
}

#[test]
fn a_save_at_the_players_decision_goes_on_as_if_unbroken() {
    let folder = TempDir::new().unwrap();
    for game in bundled_games() {
        let mut session = Play::new(version_of(&game), &game, 4).session;
        if session.game.world().state.player.is_none() {
            continue;
        }
        session.set_human_control(true).unwrap();
        // A game may open with questions, to which Enter gives the default answer.
        let mut opening = String::new();
        while session.advance().unwrap() == Pause::BetweenTurns {}
        while let Some(question) = session.game.question() {
            session.answer(question.default_answer()).unwrap();
            opening.push('\n');
        }
        for _ in 0..4 {
            while session.advance().unwrap() == Pause::BetweenTurns {}
            session.save(&folder.path().join("game.save")).unwrap();
            session.submit(Action::wait()).unwrap();
        }
        let hash = |flags: &str, keys: &str| {
            let mut run = command(folder.path(), &format!("run {game} --json {flags} --keys"));
            let output = run.arg(keys).output().unwrap();
            assert!(output.status.success(), "{output:?}");
            serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["hash"].clone()
        };
        assert_eq!(hash("--load game.save", "....."), hash("--seed 4", &(opening + "........")), "{game}");
    }
}

#[test]
fn every_bundled_game_rewinds_and_replays_across_a_reload() {
    let folder = TempDir::new().unwrap();
    for game in bundled_games() {
        let mut play = Play::new(version_of(&game), &game, 2);
        play.session.history.keep_hashes();
        let mut hashes = vec![play.hash()];
        for step in 1..=8 {
            play.session
                .play(if step == 4 {
                    Input::Reload(PackSnapshot::of(&version_of(&game)))
                } else {
                    Input::Advance
                })
                .unwrap();
            hashes.resize(play.session.history.end() + 1, play.hash());
        }
        let path = folder.path().join("game.rec");
        play.session.write_recording(&path).unwrap();
        let replay = Session::replay(&path).unwrap();
        assert_eq!(
            (replay.difference, replay.session.game.world().state.hash()),
            (None, play.hash()),
            "{game}"
        );
        for at in [6, 2, 8, 0, 3] {
            play.session.seek(at).unwrap();
            assert_eq!(play.hash(), hashes[at], "{game} at {at}");
        }
    }
}

const BOLD: &str = "return ai.brp {\n{ 'flee', when = function(me) return me.turn > 90 end, run = function() return act.wait() end },
{ 'steal', run = function(me) print(me.turn) me:note('shiny') me:remember('loot', me.turn, 3) return me:wander() end } }";

fn thief() -> Draft {
    Draft::new("a.... .....").thinker('a', "name: thief", BOLD)
}

#[test]
fn the_past_is_explained_by_the_code_that_ran_then_and_play_goes_on_from_there_with_the_new() {
    let mut desk = Desk::new(&thief());
    desk.play.turns(10);
    desk.save("scripts/brains/a.lua", &BOLD.replace("90", "3"));
    let session = &mut desk.play.turns(3000).session;
    session.seek(session.history.end_of_turn(7)).unwrap();
    assert_eq!(session.last_decision(1).unwrap().choice(), "steal");
    assert_eq!(session.game.journal.borrow().messages.len(), 7);
    session.seek(session.history.end_of_turn(2900)).unwrap();
    assert_eq!(
        (session.last_decision(1).unwrap().turn, session.game.journal.borrow().messages.len()),
        (2900, 10)
    );
    session.seek(session.history.end_of_turn(7)).unwrap();
    session.advance().unwrap();
    assert_eq!(
        (session.last_decision(1).unwrap().choice(), session.history.is_in_past()),
        ("flee".into(), false)
    );
}

#[test]
fn a_seek_that_was_prepared_reaches_the_same_game_even_if_history_changed_meanwhile() {
    let mut play =
        Draft::new("a.... .....").thinker('a', "", "return function(me) return me:wander() end").start();
    let hashes = Vec::from_iter((0..9).map(|_| play.turns(1).hash()));
    let session = &mut play.session;
    while session.prepare_seek(8) {}
    assert_eq!(session.game.world().state.hash(), hashes[8]);
    session.seek(8).unwrap();
    assert_eq!(session.game.world().state.hash(), hashes[7]);

    // Most of the way is prepared, and then the past takes another course.
    (0..3).for_each(|_| _ = session.prepare_seek(3));
    session.seek(1).unwrap();
    session.evaluate("world.vars.other = true", None).unwrap().unwrap();
    let hashes = Vec::from_iter((0..6).map(|_| play.turns(1).hash()));
    while play.session.prepare_seek(3) {}
    play.session.seek(3).unwrap();
    assert_eq!(play.hash(), hashes[0]);
}

#[test]
fn what_changed_names_the_first_decision_that_differs() {
    let mut desk = Desk::new(&thief());
    desk.play.turns(20);
    let change = |desk: &Desk| {
        desk.play.session.what_changed(0, desk.play.session.latest()).unwrap().map(|it| it.to_string())
    };
    desk.save("scripts/brains/a.lua", &format!("{BOLD} -- a comment"));
    assert_eq!(change(&desk), None);
    desk.save("scripts/brains/a.lua", &BOLD.replace("90", "11"));
    assert_eq!(change(&desk).unwrap(), "turn 12, thief 1: flee, was steal");
}

#[test]
fn a_recording_verifies_explains_and_differs_after_its_pack_is_edited() {
    let folder = thief().on_disk();
    wyrmind(&folder, "run game --turns 20 --record game.rec").exits(0);
    assert_has(&wyrmind(&folder, "replay game.rec --diff").exits(0).out, &["Nothing"]);
    write(&folder.path().join("scripts/brains/a.lua"), BOLD.replace("90", "11"));

    assert_has(&wyrmind(&folder, "replay game.rec --cast game.cast").exits(0).out, &["verified: turn 20"]);
    assert_has(
        &wyrmind(&folder, "replay game.rec --diff").exits(1).out,
        &["turn 12, thief 1: flee, was steal"],
    );
    let why = wyrmind(&folder, "why game.rec --actor 1 --turn 15").exits(0).out;
    assert_has(&why, &["when: false", "scripts/brains/a.lua:2", "> steal", "shiny", "loot: 13", "ttl 1"]);
    assert_eq!(
        wyrmind(&folder, "why game.rec --actor 1 --turn 15 --json").exits(0).json()["chose"][0],
        "steal"
    );
    wyrmind(&folder, "why game.rec --actor 1 --turn 21").exits(2);

    let cast = fs::read_to_string(folder.path().join("game.cast")).unwrap();
    let mut screen = vt100::Parser::new(30, 100, 0);
    let frames =
        cast.lines().skip(1).map(|line| serde_json::from_str::<(f64, String, String)>(line).unwrap());
    frames.for_each(|(_, _, text)| screen.process(text.as_bytes()));
    assert_has(&screen.screen().contents(), &["turn 20", "seed 1"]);
}

#[test]
fn the_console_is_recorded_only_when_it_changes_something() {
    let mut desk = Desk::new(&thief());
    desk.play.session.history.keep_hashes();
    let session = &mut desk.play.turns(2).session;
    assert_eq!(session.evaluate("me.name, world.turn", Some(1)).unwrap().unwrap(), "thief, 2");
    assert_has(
        &session.evaluate("me.nmae", Some(1)).unwrap().unwrap_err().to_string(),
        &["did you mean `name`"],
    );
    assert_eq!(session.history.end(), 2);
    session.evaluate("world:spawn('a', world:random_free_cell())", None).unwrap().unwrap();
    let path = desk.folder.path().join("game.rec");
    desk.play.turns(2).session.write_recording(&path).unwrap();
    let replay = Session::replay(&path).unwrap();
    assert_eq!((replay.difference, replay.session.game.world().level().things().count()), (None, 2));
}

#[test]
fn the_loop_finder_sees_the_door_loop_and_a_stuck_creature_but_not_a_patrol() {
    let urges = include_str!("../../scripts/lib/urges.lua").replace("DOOR_MEMORY = 200", "DOOR_MEMORY = 0");
    let patrol = "return ai.sequence {
        { 'out', run = function(me) return me:step_toward(pos(3, 5)) end, done = function(me) return me.pos.x == 3 end },
        { 'back', run = function(me) return me:step_toward(pos(0, 5)) end, done = function(me) return me.pos.x == 0 end } }";
    let draft = Draft::new("..... .s'.. ..... ##### ##### p.... ##### r.... ##### k#...")
        .script("lib/urges", &urges)
        .thinker('s', "extends: snake", include_str!("../../scripts/brains/snake.lua"))
        .thinker('p', "", patrol)
        .thinker('r', "", "return function(me) return me:wander() end")
        .thinker(
            'k',
            "",
            "return ai.brp { { 'go home', run = function(me) return me:step_toward(pos(4, 9)) end } }",
        );
    let ran = wyrmind(draft.on_disk(), "run game --turns 500 --loops --json").exits(1);
    assert_eq!(ran.json()["loops"].as_array().unwrap().len(), 2, "{}", ran.err);
    assert_has(
        &ran.err,
        &["s 1 oscillates at (2, 1)", "`wander` and `wander to exit`", "k 4 is stuck", "`go home`"],
    );
}

#[test]
fn a_captured_moment_is_a_scenario_that_holds_the_same_world() {
    let rule = "on_start = function(world)
        local a = world:all('a')[1] world:give(a, world:spawn('key', a.pos)) a.hp = 7 a.color = 'red'
        a:remember('m', { pos(1, 1), 'say \"hi\"\\n', a }, 30) world.vars.k = { n = 2 } world:set_amount('scent', pos(1, 0), 0.5)
        world:spawn('ghost', a.pos) world:after(9, a, 'ring') end, on_ring = function(world) world:say('rang') end";
    let content = "items: { key: {} }\nactors: { ghost: { blocks: false } }";
    let mut desk = Desk::new(
        &Draft::new("#.+ @a~")
            .actor('a', "stats: { hp: 1 }")
            .actor('p', "")
            .game("player: p")
            .rule(rule)
            .file("content/more.yaml", content),
    );
    let path = desk.play.turns(4).session.capture(Some(2)).unwrap();
    wyrmind(&desk.folder, "test").exits(0);
    let more = r#"
    - { actor: a, at: [1, 1], carries: key, stats: { hp: 7 }, lua: "me.color == 'red' and me:recall('m')[1][3] == me" }
    - { lua: "world:count() == 4 and world.vars.k.n == 2 and world:amount('scent', pos(1, 0)) == 0.5" }
    - { message: rang, turn: 5 }
"#;
    write(&path, &(fs::read_to_string(&path).unwrap() + more));
    wyrmind(&desk.folder, "test").exits(0);
}

#[test]
fn a_captured_moment_keeps_the_values_that_were_set() {
    let brain = "local zeal = ai.tunable('zeal', 1)
        return ai.brp { { 'run', when = function() return zeal > 1 end, run = act.wait }, { 'rest', run = act.wait } }";
    let folder =
        Draft::new("a.").thinker('a', "stats: { hp: 1 }", brain).script("rules/extra", "return {}").on_disk();
    wyrmind(
        &folder,
        "run game --turns 2 --set a.stats.hp=9 --set brains/a.zeal=2 --set a.rules=[extra] --save a.save",
    )
    .exits(0);
    let mut registry = PackRegistry::bundled();
    registry.add(folder.path()).unwrap();
    let path = Session::load(&folder.path().join("a.save"), &registry).unwrap().capture(Some(1)).unwrap();
    write(&path, fs::read_to_string(&path).unwrap() + "    - { actor: a, chose: run, stats: { hp: 9 } }\n");
    assert_has(&wyrmind(&folder, "test --coverage").exits(0).out, &["1 of 2 options chosen"]);
    assert_has(&wyrmind(&folder, "test --set a.stats.hp=5").exits(1).err, &["its hp is 5"]);

    fs::remove_file(folder.path().join("scripts/rules/extra.lua")).unwrap();
    assert_has(&wyrmind(&folder, "test").exits(1).err, &["no longer works", "extra", "turn-2.yaml"]);
}

#[test]
fn a_save_that_cannot_load_is_named_clearly_and_left_untouched() {
    let (pack, elsewhere) = (thief().on_disk(), TempDir::new().unwrap());
    wyrmind(&pack, "run game --turns 5 --save game.save").exits(0);
    let save = fs::read(pack.path().join("game.save")).unwrap();
    let mut flipped = save.clone();
    flipped[save.len() / 2] ^= 4;
    let newer = [b"wyrmind save 99\n", &save[15..]].concat();
    let cases: [(&TempDir, &[u8], &str); 5] = [
        (&pack, &save[..save.len() - 9], "cut short"),
        (&pack, &flipped, "corrupt"),
        (&pack, &newer, "newer format 99"),
        (&pack, b"", "not a wyrmind save"),
        (&elsewhere, &save, "needs the pack `demo`"),
    ];
    for (folder, bytes, cause) in cases {
        fs::write(folder.path().join("bad.save"), bytes).unwrap();
        assert_has(
            &wyrmind(folder, "run --load bad.save --save bad.save").exits(1).err,
            &["bad.save", cause],
        );
        assert_eq!(fs::read(folder.path().join("bad.save")).unwrap(), bytes);
    }
}

/// Changes bytes inside the compression, where the checksum cannot catch them.
#[test]
fn no_damage_makes_the_readers_or_the_game_panic() {
    use std::io::{Read, Write};
    let rule = "on_start = function(world) local a = world:all()[1] world:give(a, world:spawn('key', a.pos)) world:after(4, a, 'x') world:set_amount('s', a.pos, 1) end";
    let mut desk = Desk::new(
        &Draft::new("a.@ .#.")
            .thinker('a', "", BOLD)
            .game("player: a")
            .rule(rule)
            .file("content/key.yaml", "items: { key: {} }"),
    );
    desk.play.session.history.keep_hashes();
    let (save, recording) = (desk.folder.path().join("a.save"), desk.folder.path().join("a.rec"));
    desk.play.turns(3).session.save(&save).unwrap();
    desk.play.session.write_recording(&recording).unwrap();
    let (mut random, mut outcomes) = (wyrmind::random::stream(1, "damage"), [0, 0]);
    for (path, rounds) in [(&save, 120), (&recording, 40)] {
        let whole = fs::read(path).unwrap();
        let (heading, packed) = whole.split_at(whole.iter().position(|&byte| byte == b'\n').unwrap() + 1);
        let mut plain = vec![];
        flate2::read::GzDecoder::new(packed).read_to_end(&mut plain).unwrap();
        // Small numbers are where the sizes, ids and indexes are.
        let numbers: Vec<usize> =
            (plain.len().saturating_sub(2500)..plain.len()).filter(|&at| plain[at] < 8).collect();
        for round in 0..rounds {
            let mut damaged = plain.clone();
            match round % 4 {
                0 => damaged[random.random_range(0..plain.len())] = random.random(),
                _ => {
                    damaged[numbers[random.random_range(0..numbers.len())]] =
                        [0, 1, 2, 3, 127, 255][random.random_range(0..6)]
                }
            }
            let mut packer = flate2::write::GzEncoder::new(heading.to_vec(), flate2::Compression::none());
            packer.write_all(&damaged).unwrap();
            fs::write(path, packer.finish().unwrap()).unwrap();
            let opened = if *path == save {
                Session::load(path, &desk.registry)
            } else {
                Session::replay(path).map(|it| it.session)
            };
            outcomes[usize::from(opened.is_ok())] += 1;
            opened.into_iter().for_each(|session| drop(Play { session, decisions: vec![] }.errors_in(3)));
        }
    }
    assert!(outcomes.iter().all(|&count| count > 20), "{outcomes:?}");
}

#[test]
fn killing_the_process_during_a_save_leaves_a_whole_save() {
    let crowd = "actors: { a: {} }\nlevels: { field: { size: [80, 80], spawns: { a: 3000 } } }\ngames: { game: { start: field } }";
    let folder = crate::support::folder(&[("content/crowd.yaml", crowd)]);
    wyrmind(&folder, "run game --turns 1 --save game.save").exits(0);
    let files = || fs::read_dir(folder.path()).unwrap().count();
    for _ in 0..3 {
        let before = files();
        let mut child = command(folder.path(), "run --load game.save --turns 1 --save game.save")
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap();
        // The new file appears beside the old one once the save is under way.
        while files() == before && child.try_wait().unwrap().is_none() {}
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(
            wyrmind(&folder, "run --load game.save --turns 0 --json").exits(0).json()["actors"]
                .as_array()
                .unwrap()
                .len(),
            3000
        );
    }
}

/// The first release wrote the fixture, by `run game --seed 9 --set n=2 --keys .......` on this pack.
/// It must never be written again.
#[test]
fn a_save_of_format_1_opens_whole() {
    let rule = "on_start = function(world)
            local me, a = world.player, world:all('a')[1]
            world:give(me, world:spawn('key', me.pos, { worth = 3 }))
            me:remember('words', { 'open', sesame = true }, 50) me.shared:remember('friends', a) a:remember('home', a.pos, 30)
            me.color, me.speed, me.sight, me.facing = 'red', 200, 'all', pos(1, 0)
            world.vars.visits = { 1, 2 } world:record('score', 4.5) world:set_amount('scent', pos(1, 0), 0.25)
            world:after(9, me, 'ring', 'loud') world:after(3, nil, 'leave') world:set_tile(pos(3, 0), 'water')
        end,
        on_leave = function(world) world:say('down') world:go_to('cellar') end,
        on_ring = function(world, _, how) world:say(how) world:go_to('yard') end";
    let steps = "local function note(me) print(me.turn .. me.name) return act.wait() end
        return ai.sequence { { 'one', run = note }, { 'two', run = act.wait }, { 'three', run = act.wait }, { 'four', run = note } }";
    let more = "items: { key: { stats: { worth: 1 } } }\nlevels: { cellar: { map: '.@.' } }";
    let draft = Draft::new("a.@.")
        .thinker('a', "team: us", steps)
        .actor('p', "team: us")
        .game("player: p, params: { n: 1 }");
    let mut desk = Desk::new(&draft.rule(rule).file("content/more.yaml", more));
    desk.play.session =
        Session::load("tests/fixtures/format-1/cellar.save".as_ref(), &desk.registry).unwrap();
    let ask = |play: &mut Play, line: &str| play.session.evaluate(line, Some(2)).unwrap().unwrap();
    let mut play = desk.play;
    assert_eq!(play.session.game.pause(), Pause::ForInput);
    assert_eq!(
        ask(&mut play, "world.turn, world.level, world.params.n, world.vars.visits"),
        "4, demo:cellar, 2, {1, 2}"
    );
    assert_eq!(
        ask(&mut play, "me.pos, me.color, me.speed, me.sight, me.facing, me:items()[1].worth"),
        "(1, 0), red, 200, all, (1, 0), 3"
    );
    assert_eq!(
        ask(&mut play, "me:ttl('words', { 'open', sesame = true }), me.shared:recall('friends')"),
        "46, {#1}"
    );
    assert_eq!(play.session.game.world().state.metrics["score"], 4.5);

    play.session.set_human_control(false).unwrap();
    assert_eq!(play.turns(7).log(), ["1a", "down", "loud", "10a"]);
    assert_eq!(play.map(), "a.p~");
    assert_eq!(
        ask(&mut play, "world:amount('scent', pos(1, 0)), thing(1):ttl('home', pos(0, 0))"),
        "0.25, 25"
    );
}

#[test]
fn a_slow_game_steps_back_through_the_copies_that_stepping_back_leaves() {
    let brain = "return function(me) for _ = 1, 20000 do end return me:wander() end";
    let draft = Draft::new(&format!("{0} {1} {1}", "a".repeat(30), ".".repeat(30))).thinker('a', "", brain);
    let mut play = draft.rule("on_turn = function(world) world:say(tostring(world.turn)) end").start();
    play.session.game.tracing.set(Tracing::Off);
    let moment = |play: &Play| (play.hash(), play.log(), play.session.game.journal.borrow().decisions);
    let mut moments = vec![moment(&play)];
    for _ in 0..20 {
        play.session.play(Input::Reload(PackSnapshot::of(play.session.loaded()))).unwrap();
        moments.extend([moment(&play), moment(play.turns(1))]);
    }
    for at in (0..=40).rev().chain([33, 40, 17, 16]) {
        play.session.seek(at).unwrap();
        assert_eq!(moment(&play), moments[at], "{at}");
    }
    assert_eq!(moment(play.turns(1)), moments[18]);
}

#[test]
fn the_last_pause_is_recovered_whole_after_a_panic_inside_a_script() {
    let rule = "on_start = function(world) world.vars.log = {} end,
        on_turn = function(world) table.insert(world.vars.log, world.turn) print(#world.vars.log) end";
    let mut play = Draft::new("a").actor('a', "").rule(rule).start();
    let before = play.turns(3).hash();
    let game = &play.session.game;
    // `print` panics when it finds the journal in use.
    let journal = game.journal.borrow();
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| game.advance())).is_err());
    drop(journal);
    play.session.recover().unwrap();
    assert_eq!(play.hash(), before);
}
