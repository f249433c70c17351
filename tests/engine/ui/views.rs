//! What views draw, and all that they must leave alone.

use wyrmind::defs::Color;
use wyrmind::grid::{Pos, Size};
use wyrmind::session::Session;
use wyrmind::tui::screenshot;
use wyrmind::ui::{UiEvent, UiFrame};
use wyrmind::view::Cell;

use super::{User, hero};
use crate::support::{Draft, assert_has, write, wyrmind};

const RED: Color = Color(0xff, 0, 0);

fn view(body: &str) -> String {
    format!("return function(world, ui)\n{body}\nend")
}

fn viewed(draft: Draft, body: &str) -> Draft {
    draft.game("views: [hud]").script("views/hud", &view(body))
}

impl User {
    pub fn cell(&self, x: i32, y: i32) -> Cell {
        let map = self.scene().map;
        *map.picture.get(Pos::new(x, y) - map.origin).unwrap()
    }

    fn status(&self) -> String {
        self.scene().status.hud.iter().map(ToString::to_string).collect::<Vec<_>>().join("|")
    }

    pub fn problem(&self) -> String {
        self.scene().problem.unwrap_or_default().to_string()
    }
}

fn screen(draft: &Draft, width: i32, height: i32) -> String {
    screenshot(draft.start().session, Size::new(width, height), None).to_string()
}

#[test]
fn a_style_changes_only_what_it_names() {
    let body = "ui:cell(pos(1, 0), { glyph = '*', sprite = false, tint = false })
        ui:cell(pos(2, 0), { color = 0xff8040, background = '#00f', light = '#ff0000' })
        ui:cell(pos(3, 0), { color = '#000', background = '#000', tint = '#f00', strength = 1 })
        ui:cell(nil, { glyph = '?' })
        ui:fill({ pos(4, 0), world.player, pos(-9, 900) }, { background = '#f00' })";
    let (plain, user) = (User::of(&hero("@....", "")), User::of(&viewed(hero("@....", ""), body)));
    assert_eq!(user.cell(1, 0), Cell { glyph: '*', ..plain.cell(1, 0) });
    assert_eq!((user.cell(2, 0).color, user.cell(2, 0).background), (RED, Some(Color(0, 0, 0))));
    assert_eq!((user.cell(3, 0).color, user.cell(3, 0).background), (Color(0x80, 0, 0), Some(RED)));
    assert_eq!(
        user.cell(0, 0),
        Cell { background: Some(RED), ground: user.cell(0, 0).ground, ..plain.cell(0, 0) }
    );
}

#[test]
fn a_view_shows_nothing_out_of_sight_unless_it_asks_for_what_is_remembered() {
    let everywhere = |style: &str| {
        let body = format!("for x = -2, 12 do ui:cell(pos(x, 0), {{ {style} }}) end");
        viewed(hero("@.........", "sight: 1"), &body)
    };
    assert_eq!(User::of(&everywhere("glyph = '!'")).press("llll").map(), "...!!!");
    assert_eq!(User::of(&everywhere("glyph = '!', remembered = true")).press("llll").map(), "!!!!!!");
    assert_eq!(User::of(&everywhere("glyph = '!'")).press("F").map(), "!".repeat(10));

    let counts = "ui:status({ #ui:visible(), ' ', #ui:remembered(), ' ', tostring(ui:shows(pos(0, 0))) })";
    assert_eq!(User::of(&viewed(hero("@.........", "sight: 1"), counts)).press("llll").status(), "3 3 false");
    assert_eq!(User::of(&viewed(Draft::new("..#.."), counts)).status(), "5 0 true");
}

#[test]
fn heat_goes_through_its_colours_and_takes_no_account_of_hidden_cells() {
    let scent = "on_start = function(world) for x, n in { 1, 2, 0, 0, 100 } do world:set_amount('scent', pos(x, 0), n) end end";
    let reds = |call: &str| {
        let user = User::of(&viewed(
            hero("@.....", "sight: 3").rule(scent),
            &format!("ui:fill(ui:visible(), {{ background = 0x080000 }}) {call}"),
        ));
        [0, 1, 2, 5].map(|x| user.cell(x, 0).background.map(|color| color.0))
    };
    assert_eq!(reds("ui:heat('scent', { colors = { 0, 0xc80000 } })"), [Some(0), Some(100), Some(200), None]);
    assert_eq!(
        reds("ui:heat('scent', { range = { 1, 0 }, colors = { 0, 0xc80000 } })"),
        [Some(200), Some(0), Some(0), None]
    );
    assert_eq!(
        reds(
            "ui:heat({ [pos(1, 0)] = 3, [pos(2, 0)] = math.huge }, { range = { 0, 4 }, colors = { 'clear', 0, 0xc80000 } })"
        ),
        [Some(8), Some(100), Some(8), None]
    );
}

#[test]
fn a_view_that_writes_the_status_line_replaces_the_hud() {
    let draft = || hero("@.", "stats: { hp: 5 }").game("hud: [hp]");
    assert_eq!(
        User::of(&viewed(draft(), "ui:status('one') ui:status({ 'hp ', world.player.hp + 1 })")).status(),
        "one|hp 6"
    );
    assert_eq!(User::of(&viewed(draft(), "ui:cell(pos(1, 0), { tint = 'red' })")).status(), "hp 5");
}

#[test]
fn bars_and_panels_fit_a_small_screen_and_any_other() {
    let body = "ui:bar('hp', 7, 10, 'red') ui:bar('mana', nil, nil)
        for n = 1, 9 do ui:status('condition ' .. n) end
        ui:panel('Pack', table.create(40, 'a sword')) ui:panel('Quest', { 'Find the amulet that lies under the hill.' })";
    let draft = viewed(hero("@.", "stats: { hp: 5 }").game("labels: [hp]"), body);
    let small = screen(&draft, 80, 24);
    assert_has(
        &small,
        &[
            "│ hp",
            "7/10",
            "│ mana",
            "condition 9",
            "Pack",
            "more",
            "│Find the amulet that",
            "│lies under",
            "In view",
        ],
    );
    assert!(!screen(&draft, 240, 70).contains("more"));
    for (width, height) in [(1, 1), (2, 30), (7, 3), (30, 2), (20, 8)] {
        assert_eq!(screen(&draft, width, height).lines().count(), height as usize);
    }
    let alone = screen(&viewed(hero("@.", ""), "ui:bar('hp', 7, 10)"), 80, 24);
    assert_has(alone.lines().next().unwrap(), &["hp", "7/10"]);
}

#[test]
fn each_way_to_change_the_game_is_an_error_and_changes_nothing() {
    let stored = "on_start = function(world) world.vars.small, world.vars.large = { 2, 1, {} }, table.create(500, { 1 }) end";
    let draft = || hero("@..", "stats: { hp: 5, bag: [1, 2] }").rule(stored);
    let hash = |user: &User| user.ui.session().game.world().state.hash();
    let untouched = hash(User::of(&draft()).press("l"));
    for deed in [
        "world.player.hp = 1",
        "world.player.glyph = 'x'",
        "world.vars.new = 1",
        "world.vars.small = world.vars.small",
        "world.vars.small[3].x = 1",
        "table.insert(world.vars.large, 1)",
        "world.vars.large[7] = 1",
        "world.vars.large[7][1] = 2",
        "for key, value in pairs(world.vars) do value[1] = 0 end",
        "table.sort(world.player.bag)",
        "math.random()",
        "world:random_cell()",
        "world.player:wander()",
        "world.player:explore()",
        "world.player:remember('x', 1)",
        "world.player.shared:forget('x')",
        "world:say('x')",
        "world.say(world, 'x')",
        "world:ask('x', { text = 'x' })",
        "world.profile.best = 1",
        "world.player.name = 'x'",
        "world:animate({})",
        "world:finish('x')",
        "world:emit(nil, 'x')",
    ] {
        let mut user = User::of(&viewed(draft(), deed));
        assert_has(
            &format!("{deed}: {}", user.press("l").problem()),
            &["scripts/views/hud.lua:2", "a view cannot"],
        );
        assert_eq!((hash(&user), user.scene().log.len()), (untouched, 0), "{deed}");
    }
}

#[test]
fn drawing_changes_no_history_and_no_step_count() {
    let brain = "return function(me) local seen = {} for n = 1, 9 do seen[{}] = n end
        for _, n in pairs(seen) do me:remember('order', n) end me:cells('wall') return me:wander() end";
    let body = "local made = {} for _, at in ui:visible() do made[{}] = world:cells_seen_from(at, 50) end
        world.player:cells('wall') world.player:path(pos(5, 1)) print(world.params)";
    let draft = viewed(hero("####### #@.#a.# #.....# #######", "").thinker('a', "sight: 40", brain), body);
    let played = |is_drawn: bool| {
        let mut user = User::of(&draft);
        user.ui.session().loaded().host.start_profile();
        for key in ["j", "l", "l", "h", "."] {
            user.press(key);
            assert!(
                !is_drawn || user.problem().is_empty() && user.scene().panels[0].title.to_string() == "print"
            );
        }
        let session: &Session = user.ui.session();
        let steps =
            Vec::from_iter(session.loaded().host.profile().iter().map(|it| (it.script, it.cost.steps)));
        (
            session.game.world().state.hash(),
            session.history.end(),
            session.game.journal.borrow().message_count,
            steps,
        )
    };
    assert_eq!(played(true), played(false));
}

#[test]
fn a_broken_view_shows_its_line_and_the_rest_goes_on() {
    for (body, cause) in [
        ("local x = nil + 1", "arithmetic"),
        ("while true do end", "limit of"),
        ("for _ = 1, 1e6 do ui:status('') end", "2000 lines"),
        ("ui:cell(pos(0, 0), { colour = 'red' })", "did you mean `color`"),
        ("ui:cell(pos(0, 0), { glyph = '\\27' })", "cannot be shown"),
        ("ui:heat('a', { range = { 1 } })", "two numbers"),
        ("ui:panel('a', { 'b', nil, 'c' })", "line 2 of the list is nil"),
        ("ui:pannel('a', {})", "did you mean `panel`"),
        ("ui.status('a')", "colon"),
    ] {
        let draft = hero("@..", "").game("views: [bad, good]").script("views/bad", &view(body));
        let mut user = User::of(&draft.script("views/good", &view("ui:cell(pos(0, 0), { glyph = '*' })")));
        assert_has(&user.press("l").problem(), &["scripts/views/bad.lua:2", cause]);
        assert_eq!(user.map(), "*@.");
        let UiFrame::Page(page) = user.press("!").ui.frame() else { panic!("no page is open") };
        assert!(page.lines.iter().any(|line| line.to_string().contains(cause)));
    }
}

#[test]
fn a_view_follows_a_rewind_and_an_edit_even_in_the_past() {
    let mut user = User::of(&viewed(hero("@....", ""), "ui:status(world.player.pos)"));
    assert_eq!(user.press("lll[").status(), "(2, 0)");
    write(&user.path("scripts/views/hud.lua"), view("ui:status(world.player.pos.x)"));
    assert_eq!(user.send(UiEvent::FilesChanged).status(), "2");
    assert_eq!(user.press("[").status(), "1");
}

#[test]
fn a_mod_appends_a_view_or_wraps_one() {
    let game = viewed(hero("@.", ""), "ui:status('first')").on_disk();
    let test = "all: { game: game, turns: 1, expect: [{ screen: 'first  wrapped  last' }] }";
    let wrap = "return { hud = function(old) return function(world, ui) old(world, ui) ui:status('wrapped') end end }";
    let extra = crate::support::folder(&[
        ("pack.yaml", "{ id: extra, version: 0.1.0, api: 1, depends: { demo: '*' } }"),
        ("content/mod.yaml", "patches: { game: { append: { views: [more] } } }"),
        ("scripts/views/more.lua", &view("ui:status('last')")),
        ("scripts/patches/hud.lua", wrap),
        ("tests/all.yaml", test),
    ]);
    wyrmind(&extra, &format!("test --pack {}", game.path().display())).exits(0);
}

#[test]
fn what_a_mod_adds_to_the_dungeons_hud_is_shown_beside_its_bars() {
    let test = "shown:\n  game: dungeon\n  turns: 1\n  expect: [{ screen: kills 0 }, { screen: max_hp, when: never }]";
    let extra = crate::support::folder(&[
        ("pack.yaml", "{ id: extra, version: 0.1.0, api: 1 }"),
        ("content/mod.yaml", "patches: { dungeon: { append: { hud: [kills] } } }"),
        ("tests/all.yaml", test),
    ]);
    wyrmind(&extra, "test").exits(0);
}

#[test]
fn check_and_test_find_a_broken_view() {
    let said = |draft: Draft, command: &str, code: i32| {
        let ran = wyrmind(draft.on_disk(), command).exits(code);
        ran.out + &ran.err
    };
    let with = |body: &str| viewed(hero("@..", "stats: { hp: 5 }"), body);
    assert_has(
        &said(with("if world.turn > 5 then ui:stats(1) end"), "check", 1),
        &["hud.lua:2", "did you mean `status`"],
    );
    assert_has(
        &said(with("if world.turn > 5 then world:say(1) end"), "check", 0),
        &["a view cannot call `say`"],
    );
    assert_has(&said(with("ui:bar('hp', 1, 2, 'rde')"), "check", 1), &["hud.lua:2", "unknown colour"]);
    assert_has(&said(with("").script("views/hud", "return {}"), "check", 1), &["function(world, ui)"]);
    assert_has(&said(with("").script("views/spare", &view("")), "check", 0), &["list it under `views:`"]);
    assert_has(
        &said(hero("@", "").game("views: [minimap]"), "check", 1),
        &["there is no scripts/views/minimap.lua"],
    );

    let tested =
        |body: &str, test: &str| with(body).file("tests/a.yaml", &format!("a: {{ game: game, {test} }}"));
    let walks = "keys: ll, expect: [{ actor: player }]";
    assert_has(&said(tested("assert(world.player.pos.x ~= 1)", walks), "test", 1), &["hud.lua:2"]);
    let hud = "ui:bar('hp', world.player.hp, 9) ui:panel('Here', { world.player.pos }) ui:cell(pos(0, 0), { glyph = '*' })";
    said(
        tested(hud, "keys: ll, expect: [{ screen: hp 5/9 }, { screen: '(2, 0)' }, { screen: '*.@' }]"),
        "test",
        0,
    );
    assert_has(
        &said(tested(hud, "keys: l, expect: [{ screen: hp 6 }]"), "test", 1),
        &["the screen shows \"hp 6\"", "hp 5/9"],
    );
    said(tested(hud, "map: '...', expect: [{ lua: 'world.player == nil' }]"), "test", 0);
}
