//! The library as another program uses it.

mod control;
mod envs;

use wyrmind::{Engine, Game};

use crate::support::{Draft, assert_has, write, wyrmind};

fn start(draft: &Draft) -> Game {
    Engine::default().with_pack(draft.on_disk().path()).unwrap().start("game", 1, &[]).unwrap()
}

fn picture(game: &Game) -> String {
    game.map().join(" ")
}

fn walker(step: &str) -> String {
    format!("return function(me) print(me.hp) return act.move({step}) end")
}

#[test]
fn a_game_is_played_reloaded_rewound_and_saved() {
    let draft =
        Draft::new("..a...").thinker('a', "stats: { hp: 3 }", &walker("pos(1, 0)")).game("params: { n: 1 }");
    let folder = draft.on_disk();
    let (brain, save) = (folder.path().join("scripts/brains/a.lua"), folder.path().join("a.save"));
    let engine = Engine::default().with_pack(folder.path()).unwrap();
    let mut game = engine.start("game", 1, &[("n", "5")]).unwrap();
    game.advance().unwrap();
    assert_eq!((game.map(), game.messages()), (vec!["...a..".into()], vec![(1, "3".into())]));
    assert_eq!(game.evaluate("world.params.n").unwrap(), "5");

    write(&brain, "return function(");
    assert_has(&game.reload().unwrap_err().to_string(), &["a.lua:1"]);
    write(&brain, walker("me.turn < 4 and pos(-1, 0) or 'west'"));
    assert_eq!([game.reload().unwrap(), game.reload().unwrap()], [true, false]);
    (0..3).for_each(|_| game.advance().unwrap());
    let thing = &game.things()[0];
    assert_eq!((thing.id, thing.kind, thing.pos, &thing.stats["hp"]), (1, "demo:a", (1, 0), &3.into()));
    assert_has(&game.errors()[0].to_string(), &["a.lua:1", "expected a position"]);

    game.rewind(2).unwrap();
    game.save(&save).unwrap();
    let loaded = engine.load(&save).unwrap();
    assert_eq!((loaded.turn(), loaded.hash(), loaded.map()), (2, game.hash(), vec!["..a...".into()]));
}

#[test]
fn keys_play_the_player_until_the_game_ends() {
    let rule = "on_move = function(world, a) world:record('x', a.pos.x) if a.pos.x == 2 then world:finish('out') end end";
    let folder = Draft::new("@...").actor('a', "speed: 40").game("player: a").rule(rule).on_disk();
    let engine = Engine::default().with_pack(folder.path()).unwrap();
    assert_has(&engine.start("gmae", 1, &[]).err().unwrap().to_string(), &["unknown game `gmae`"]);
    let mut game = engine.start("game", 1, &[]).unwrap();
    assert!(game.press('€').is_err());
    "lll".chars().for_each(|key| game.press(key).unwrap());
    assert_eq!((game.turn(), game.metric("x"), game.outcome()), (5, Some(2.0), Some("out".into())));
}

#[test]
fn things_metrics_and_fields_are_read_and_a_restart_takes_other_params() {
    let rule = "on_turn = function(world) world:set_amount('scent', pos(1, 1), world.params.n) world:record('t', world.turn) end";
    let draft =
        Draft::new("a#. ..b").actor('a', "team: red").actor('b', "").game("params: { n: 2 }").rule(rule);
    let mut game = start(&draft);
    assert_eq!((game.fields(), game.field("scent").unwrap()), (vec!["scent".into()], vec![0.0; 6]));
    game.advance().unwrap();
    assert_eq!((game.size(), game.field("scent").unwrap()), ((3, 2), vec![0.0, 0.0, 0.0, 0.0, 2.0, 0.0]));
    assert_has(&game.field("sent").unwrap_err().to_string(), &["did you mean `scent`"]);
    assert_eq!(game.tiles("solid").unwrap(), [false, true, false, false, false, false]);
    assert_eq!(game.metrics(), [("t".into(), 1.0)]);
    assert_eq!(game.tagged("a").unwrap(), [game.thing(1).unwrap()]);
    assert_eq!(game.thing(1).unwrap().team.as_deref(), Some("red"));

    let dungeon = Engine::default().start("dungeon", 1, &[]).unwrap();
    assert!(dungeon.fields().contains(&"poison gas".into()), "it is written only through a library");

    let mut other = game.restart(5, &[("n", "7")]).unwrap().restart(6, &[]).unwrap();
    other.advance().unwrap();
    assert_eq!((other.seed(), other.field("scent").unwrap()[4]), (6, 7.0));
    assert_eq!((game.pixels().width, game.pixels().bytes.len()), (24, 24 * 16 * 3));
}

#[test]
fn check_gives_each_new_mistake_with_its_place() {
    let brain = "return function(me)\nif me.turn ~= 2 then error('oops') end end";
    let mut game = start(&Draft::new("a").thinker('a', "", brain));
    let mut play = || game.advance().and_then(|()| game.check()).err();
    let [first, second, third] = [play(), play(), play()];
    let first = first.unwrap();
    assert_eq!((first.file().unwrap().ends_with("brains/a.lua"), first.line()), (true, Some(2)));
    assert_eq!((second.is_some(), third.is_some()), (false, true));
}

#[test]
fn a_game_is_recorded_after_the_fact_across_a_reload() {
    let folder = Draft::new("..a...").thinker('a', "stats: { hp: 3 }", &walker("pos(1, 0)")).on_disk();
    let mut game = Engine::default().with_pack(folder.path()).unwrap().start("game", 1, &[]).unwrap();
    game.advance().unwrap();
    write(&folder.path().join("scripts/brains/a.lua"), walker("pos(-1, 0)"));
    game.reload().unwrap();
    game.advance().unwrap();
    let why = game.why(1).unwrap();
    assert_eq!(why.json["args"].to_string(), "[[-1,0]]");
    game.record(folder.path().join("a.rec")).unwrap();
    assert_has(&wyrmind(&folder, "replay a.rec").exits(0).out, &[&format!("{:016x}", game.hash())]);
    assert_has(&wyrmind(&folder, "why a.rec --actor 1 --turn 2").exits(0).out, &[why.text.trim_end()]);
}

#[test]
fn json_has_facing_team_and_amounts_and_counts_the_messages_that_were_dropped() {
    let rule = "on_turn = function(world) world:set_amount('scent', pos(1, 0), 0.5) for n = 1, 1001 do world:say('a') end end";
    let brain = "return function() return act.face(pos(1, 0)) end";
    let folder = Draft::new("a. .b").thinker('a', "team: red", brain).actor('b', "").rule(rule).on_disk();
    let result = wyrmind(&folder, "run game --turns 100 --json").exits(0).json();
    let shown = |pointer| result.pointer(pointer).unwrap().to_string();
    assert_eq!([shown("/actors/0/facing"), shown("/actors/0/team")], ["[1,0]", "\"red\""]);
    assert_eq!([shown("/actors/1/team"), shown("/amounts")], ["null", r#"{"scent":[[0,0.5],[0,0]]}"#]);
    assert_eq!(shown("/messages_dropped"), "100");
}
