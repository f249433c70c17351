//! The library as another program uses it.

use wyrmind::Engine;

use crate::support::{Draft, assert_has, write};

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
    write(&brain, &walker("me.turn < 4 and pos(-1, 0) or 'west'"));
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
