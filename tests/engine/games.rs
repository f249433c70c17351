//! What whole games are made of: questions with nobody at the keys, free actions, names and companions.

use wyrmind::defs::{Fact, Name};
use wyrmind::sim::{Action, Pause};

use crate::support::{Draft, assert_has, problems, wyrmind};

fn hero(map: &str) -> Draft {
    Draft::new(map).thinker('p', "", "return function() return act.move(pos(1, 0)) end").game("player: p")
}

fn at_start(lua: &str) -> String {
    format!("on_start = function(world) {lua} end")
}

const ECHO: &str = "on_q = function(world, _, value) world:say(tostring(value)) end";
const FREE: &str = "return { cost = 0, run = function(world, actor) actor.n += 1 end }";

#[test]
fn with_nobody_at_the_keys_questions_get_their_default_answers_in_order() {
    let ask = "world:ask('q', { options = { 'a', 'b' }, default = 'b' })
        world:ask('q', { options = { { 'a', disabled = true }, { 'c', value = 3 } } })
        world:ask('q', { pick = 'cell' }) world:ask('q', { text = 'page' })";
    let rules = format!("{}, {ECHO}", at_start(ask));
    for draft in [hero("@."), hero("@.").game("order: together"), Draft::new("..")] {
        assert_eq!(draft.rule(&rules).start().turns(1).log(), ["b", "3", "nil", "nil"]);
    }
    let ended =
        format!("on_turn = function(world) world:ask('q', {{ default = 1 }}) world:finish('x') end, {ECHO}");
    let mut play = hero("@.").rule(&ended).start();
    assert_eq!((play.turns(1).log(), play.session.game.pause()), (vec!["1".into()], Pause::Over));
}

#[test]
fn the_action_that_a_handler_returns_is_the_players_decision() {
    let rules =
        format!("{}, on_q = function() return act.move(pos(0, 1)) end", at_start("world:ask('q', {})"));
    for order in ["id", "together"] {
        let draft = hero("@. ..").game(&format!("order: {order}")).rule(&rules);
        assert_eq!(draft.start().turns(2).pos(1), (1, 1), "{order}");
        let mut play = draft.start();
        play.session.set_human_control(true).unwrap();
        assert_eq!(play.session.advance().unwrap(), Pause::ForAnswer);
        assert_eq!(play.session.answer(Fact::Nil).unwrap(), Pause::BetweenTurns);
        assert_eq!(play.pos(1), (0, 1), "{order}");
    }
}

#[test]
fn mistakes_in_questions_are_named_with_their_line() {
    let error =
        |question: &str| hero("@.").rule(&at_start(&format!("\nworld:ask({question})"))).start().errors_in(1);
    for (question, cause) in [
        ("'q', { titel = 'x' }", "title"),
        ("'q', { pick = 'cel' }", "cell"),
        ("'q', { pick = 'cell', options = {} }", "not both"),
        ("'q', { range = 3 }", "`range` needs `pick`"),
        ("'q', { options = { { 'a', valeu = 1 } } }", "value"),
        ("'q', { options = { { label = 'a' } } }", "an option is"),
        ("'q', { options = { yes = 1 } }", "expected a list"),
        ("'q', { options = { { 'a', key = 'x' }, { 'b', key = 'x' } } }", "two options have the key `x`"),
        ("'q', { options = table.create(1001, 'a') }", "limit of 1000"),
        ("'q', { pick = 'item', tag = 'poton' }", "potion"),
        ("'q', { context = print }", "a fact"),
        ("'q', { options = { { 'Yes', value = 1 } }, default = 'Yes' }", "value, 1, and not its label"),
        ("'q', { pick = 'cell', default = 'x' }", "must be a position"),
        ("'start', {}", "engine's events"),
        ("'q'", "expected a table"),
    ] {
        assert_has(&error(question), &["game.lua:2", cause]);
    }
    let again = "function(world) world:ask('q', { options = { 'buy' } }) end";
    let mut play = hero("@.").rule(&format!("on_start = {again}, on_q = {again}")).start();
    assert_has(&play.errors_in(1), &["game.lua:1", "asked again and again", "`default`"]);
    assert_eq!(play.pos(1), (1, 0));
    let uncalled = format!("{}, on_q = function() return act.wait end", at_start("world:ask('q', {})"));
    assert_has(&hero("@.").rule(&uncalled).start().errors_in(1), &["game.lua", "`on_q` returned a function"]);
    let keeper = "return { on_bump = function(world) world:ask('q', {}) end, on_q = function() end }";
    let mut play = hero("@k").actor('k', "rules: [keeper]").script("rules/keeper", keeper).start();
    assert_has(&play.errors_in(2), &["keeper.lua:1", "cannot reach `on_q`"]);
}

#[test]
fn keys_and_scenarios_answer_questions_and_check_finds_a_misspelt_event() {
    let ask = "world:ask('page', { text = 'Hello' }) world:ask('q', { title = 'Class', options = { 'mage', 'thief' } })";
    let scenarios = r#"
keyed: { game: game, keys: "\nbl", expect: [{ asks: Class }, { message: thief }, { actor: player, at: [1, 0] }] }
stops: { game: game, keys: "\n", expect: [{ screen: mage }, { message: mage, when: never }] }
waits: { game: game, turns: 3, expect: [{ asks: page }, { message: mage }, { actor: player, at: [0, 0] }] }"#;
    let draft = hero("@..").rule(&format!("{}, {ECHO}", at_start(ask))).file("tests/a.yaml", scenarios);
    assert_has(&wyrmind(draft.on_disk(), "test").exits(0).out, &["3 passed"]);

    let page = hero("@..").rule(&at_start("world:ask('page', {})")).on_disk();
    let hash =
        |keys| wyrmind(&page, &format!("run game --json --keys {keys}")).exits(0).json()["hash"].clone();
    assert_eq!(hash("l"), hash("xl"), "a key of the game's closes the page, and is played");

    let broken = hero("@.").rule(&at_start("world:ask('q', { titel = 1 })"));
    assert_has(&wyrmind(broken.on_disk(), "run game --keys a").exits(2).err, &["titel", "does nothing"]);

    let misspelt = hero("@.").rule(&format!("{}, on_level_up = print", at_start("world:ask('levelup', {})")));
    assert_has(&wyrmind(misspelt.on_disk(), "check").err, &["no rule has `on_levelup`", "level_up"]);
}

#[test]
fn after_a_free_action_the_same_actor_decides_again() {
    let brain = "return function(me) if me.n % 3 < 2 then return act.free() end return act.step() end";
    let step = "return { run = function(world, actor) actor.n += 1 world:say(actor.name) end }";
    let draft = |brain| {
        let pair =
            Draft::new("ab").thinker('a', "stats: { n: 0 }", brain).actor('b', "brain: a, stats: { n: 2 }");
        pair.script("actions/free", FREE).script("actions/step", step)
    };
    let mut play = draft(brain).start();
    assert_eq!((play.turns(2).log().concat(), play.stat(1, "n")), ("abab".into(), Fact::Number(6.0)));
    assert_eq!(draft(brain).game("order: together").start().turns(2).stat(1, "n"), Fact::Number(6.0));
    for order in ["id", "together"] {
        let mut stuck =
            draft("return function() return act.free() end").game(&format!("order: {order}")).start();
        assert_has(&stuck.errors_in(2), &["brains/a.lua", "100 free actions in a row"]);
        assert_eq!(stuck.stat(1, "n"), Fact::Number(202.0));
    }
}

#[test]
fn nobody_moves_during_a_humans_free_action() {
    for order in ["id", "together"] {
        let draft = Draft::new("@.p..").actor('h', "stats: { n: 0 }").thinker(
            'p',
            "",
            "return function() return act.move(pos(1, 0)) end",
        );
        let mut play = draft.game(&format!("player: h, order: {order}")).script("actions/free", FREE).start();
        play.session.set_human_control(true).unwrap();
        play.session.advance().unwrap();
        for _ in 0..150 {
            let free = Action { name: Name::new("demo:free"), args: Default::default() };
            assert_eq!(play.session.submit(free).unwrap(), Pause::ForInput);
        }
        assert_eq!((play.map(), play.stat(1, "n")), ("h.p..".into(), Fact::Number(150.0)));
    }
}

const CELLAR: &str = "levels: { cellar: { map: \"#....#\" } }";

#[test]
fn a_player_who_leaves_by_an_answer_decides_next_on_the_new_level() {
    let rules =
        format!("{}, on_q = function(world) world:go_to('cellar') end", at_start("world:ask('q', {})"));
    let mut play = hero("@.").rule(&rules).file("content/cellar.yaml", CELLAR).start();
    play.session.set_human_control(true).unwrap();
    play.session.advance().unwrap();
    play.session.answer(Fact::Nil).unwrap();
    assert_eq!(&*play.session.game.world().level().name, "demo:cellar");
}

#[test]
fn rules_write_names_and_descriptions_and_nil_restores_them() {
    let lua = "local w = world:all('w')[1] w.name = 'Fang' w.description = 'Yours.' world:say(w.name .. w.description)
        world:say(select(2, world:place(world.player, w.pos)))
        w.name, w.description = nil, nil world:say(w.name .. w.description)
        world:say(world:spawn('w', pos(2, 0), { name = 'Pup' }).name)";
    let play = hero("@w.").actor('w', "description: Wild.").rule(&at_start(lua)).start();
    assert_eq!(play.log(), ["FangYours.", "Fang is in the way", "wWild.", "Pup"]);
    let stat = problems(&[("content/a.yaml", "actors: { a: { stats: { description: x } } }")]);
    assert_has(&stat, &["a.yaml:1", "move it out of `stats`"]);
}

#[test]
fn companions_keep_their_ids_stats_items_memory_and_timers() {
    let rules = "on_turn = function(world)
            local dog = world:all('d')[1]
            if world.turn == 1 then
                dog.hp = 3
                world:give(dog, world:spawn('base:bow', dog.pos))
                dog:remember('master', world.player, 50) dog:remember('bone', pos(0, 1), 50)
                world:after(2, dog, 'bark')
                world:go_to('cellar', nil, { with = world:all('d') })
            else
                world:say(`{dog.id} {dog.hp} {#dog:items()} {dog:recall('master')[1]} {dog:recall('bone')[1]}`)
                if world.turn == 3 then world:go_to('yard', nil, { with = dog }) end
            end
        end,
        on_bark = function(world, dog) world:say(`bark {dog.id}`) end";
    let draft =
        Draft::new("@dc d..").actor('p', "").actor('d', "stats: { hp: 9 }").actor('c', "").game("player: p");
    let mut play = draft.rule(rules).file("content/cellar.yaml", CELLAR).start();
    assert_eq!(play.turns(1).map(), "#.dpd#");
    assert_eq!(play.turns(3).log(), ["2 3 1 p 1 nil", "bark 2", "2 3 1 p 1 nil", "2 3 1 p 1 (0, 1)"]);
    assert_eq!(play.map(), "pdc ...");
}

#[test]
fn companions_of_several_kinds_fill_the_nearest_cells_and_then_those_beyond_a_wall() {
    let rule =
        "on_turn = function(world) world:go_to('cells', 'landing', { with = world:all('friend') }) end";
    let cells =
        "{ tiles: { landing: { glyph: x } }, levels: { cells: { legend: { x: landing }, map: '..x.#..' } } }";
    let draft = Draft::new("@dcdc").actor('p', "").actor('d', "tags: [friend]").actor('c', "tags: [friend]");
    let mut play = draft.game("player: p").rule(rule).file("content/cells.yaml", cells).start();
    assert_eq!(play.turns(1).map(), "ddpc#c.");
}

#[test]
fn the_profile_holds_no_handles() {
    let errors =
        hero("@.").rule(&at_start("world.profile.best = { who = world.player }")).start().errors_in(1);
    assert_has(&errors, &["game.lua:1", "cannot hold a handle"]);
}
