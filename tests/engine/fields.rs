//! Fields, as scripts use them. `tests/fields.rs` checks the algorithms themselves.

use crate::support::{Draft, Play, assert_has, wyrmind};

/// `rows(f)` is a field as text: a digit or a number in brackets for each cell, and `#` for `math.huge`.
const ROWS: &str = "local function rows(f, width, height)
    local text = ''
    for y = 0, height - 1 do
        for x = 0, width - 1 do
            local value = math.round(f[pos(x, y)])
            text ..= value == math.huge and '#' or value >= 0 and value < 10 and value or `[{value}]`
        end
        text ..= y < height - 1 and ' ' or ''
    end
    return text
end ";

fn thinking(map: &str, fields: &str, body: &str) -> Draft {
    let (width, height) = (map.split(' ').next().unwrap().len(), map.split(' ').count());
    let show = format!("local function show(f) print(rows(f, {width}, {height})) end");
    let brain = format!("{ROWS}{show} return function(me) {body} end");
    Draft::new(map).thinker('a', fields, &brain).actor('b', "")
}

#[track_caller]
fn printed(map: &str, body: &str) -> Vec<String> {
    thinking(map, "", body).start().turns(1).log()
}

#[test]
fn distances_count_as_paths_do() {
    let from_me = "show(me:distances { me })";
    assert_eq!(printed("a... .#.. ....", from_me), ["0123 1#33 2344"]);
    let four = thinking("a... .... ....", "", from_me).game("movement: 4");
    assert_eq!(four.start().turns(1).log(), ["0123 1234 2345"]);
    assert_eq!(printed("a# #.", from_me), ["0# ##"]);
    assert_eq!(printed("a+.", from_me), ["0##"]);
    assert_eq!(thinking("a+.", "passes: [closed_door]", from_me).start().turns(1).log(), ["012"]);
    let bog =
        thinking("a,.", "", from_me).mark(',', "bog").file("content/t.yaml", "tiles: { bog: { cost: 4 } }");
    assert_eq!(bog.start().turns(1).log(), ["045"]);
}

#[test]
fn distances_take_every_form_of_source_and_a_paths_options() {
    let cases = [
        ("pos(4, 0)", "43210"),
        ("{ me, pos(4, 0), pos(9, 9) }", "01210"),
        ("{ [me] = true, [pos(4, 0)] = false }", "01234"),
        ("{ [pos(0, 0)] = 3, [pos(4, 0)] = -1 }", "3210[-1]"),
        ("{ [me] = math.huge }", "#####"),
        ("{}", "#####"),
        ("nil", "#####"),
        ("me, { limit = 2 }", "012##"),
        ("me, { avoid = { pos(3, 0) } }", "012##"),
        ("me, { costs = { floor = 2 } }", "02468"),
        ("me, { extra = me:field { [pos(2, 0)] = 3, [pos(4, 0)] = math.huge } }", "0156#"),
        ("me, { extra = -7 }", "00000"),
    ];
    for (arguments, expected) in cases {
        assert_eq!(printed("a....", &format!("show(me:distances({arguments}))")), [expected], "{arguments}");
    }
    assert_eq!(printed("a.#..", "show(me:distances(me:cells('wall')))"), ["21012"], "a source may be solid");
}

#[test]
fn what_a_brain_does_not_sense_is_no_source_and_is_out_of_reach() {
    let body = "local b = me:recall('b')[1] show(me:distances { b }) show(me:field { [b] = 5 }) print(me:field(1)[b])";
    let rule = "on_start = function(world) world:all('a')[1]:remember('b', world:all('b')[1]) end";
    let log = |sight| thinking("a..b", sight, body).rule(rule).start().turns(1).log();
    assert_eq!(log("sight: 1"), ["####", "0000", "inf"]);
    assert_eq!(log("sight: 5"), ["3210", "0005", "1"]);
}

#[test]
fn arithmetic_goes_cell_by_cell_and_leaves_what_is_out_of_reach() {
    let cases = [
        ("d + 1", "123#"),
        ("5 - d", "543#"),
        ("d * -1", "0[-1][-2]#"),
        ("-d", "0[-1][-2]#"),
        ("d * 0", "000#"),
        ("d - d", "000#"),
        ("d / d", "#11#"),
        ("-4 / d", "#[-4][-2]#"),
        ("3 ^ d", "139#"),
        ("d ^ 0", "111#"),
        ("me:field(2) * d", "024#"),
        ("d * -1e308 * 9", "0###"),
        ("d:shift(pos(1, 0))", "#012"),
        ("d:shift(pos(-2, 0))", "2###"),
        ("d:shift(pos(0, 1)):min(d:shift(pos(-1e6, 0)))", "####"),
        ("d:min(1)", "0111"),
        ("d:max(1)", "112#"),
        ("d:max(-math.huge)", "012#"),
        ("d:min(2 - d)", "010#"),
    ];
    for (expression, expected) in cases {
        let body = format!("local d = me:distances(me) show({expression})");
        assert_eq!(printed("a..#", &body), [expected], "{expression}");
    }
    assert_eq!(printed("a. ..", "show(me:distances(me, { limit = 1 }):shift(pos(1, -1)))"), ["#1 ##"]);
    let body = "local d = me:distances(me) print(d:sum(), d:highest()) print(d:lowest()) print(me:distances({}):lowest())
        print(d[pos(-1, 0)], d[nil], 1 / (d * -1)[me])";
    let lines = printed(".a.#", body).join("; ").replace('\t', " ");
    assert_eq!(lines, "2 (0, 0) 1; (1, 0) 0; nil nil; inf inf inf");
}

#[test]
fn a_field_is_relaxed_and_diffused_over_the_ground_that_it_was_made_for() {
    let relaxed = |made: &str| printed("a.+..", &format!("show(({made}):relax())")).remove(0);
    assert_eq!(relaxed("me:field(9) - me:field { [me] = 9 }"), "01999");
    assert_eq!(relaxed("me:distances(me, { limit = 0 })"), "01###");
    assert_eq!(relaxed("me:field(1) * me:distances(me, { costs = { closed_door = 2 } }) * 9"), "01345");
    assert_eq!(printed("a....", "show((me:distances(me) * 9):relax { extra = 1 })"), ["02468"]);
    let body = "show(me:field { [me] = 16 }:diffuse(0.5))";
    assert_eq!(printed("... .a. ...", body), ["111 181 111"]);
    assert_eq!(printed(".#. #a. ...", body), ["001 0[11]1 111"]);
}

#[test]
fn stepping_down_takes_the_lowest_free_neighbour() {
    let toward = |map: &str, options: &str| {
        let body = format!("return me:step_down(me:distances(pos(3, 1), {{ {options} }}))");
        thinking(map, "", &body).start().turns(1).pos(1)
    };
    assert_eq!(toward("a... ....", ""), (1, 1));
    assert_eq!(toward("a... #...", ""), (1, 0), "it cuts no corner");
    assert_eq!(toward("a... .b..", ""), (1, 0));
    assert_eq!(toward("ab.. ###.", ""), (0, 0));
    assert_eq!(toward("a... ....", "avoid = { pos(1, 1) }"), (1, 0));
    assert_eq!(printed("#a.", "print(me:step_down(me:field { [me] = 2, [pos(2, 0)] = 2 }))"), ["nil"]);
    let door = "return me:step_down(me:distances(pos(2, 0), { costs = { closed_door = 2 } }))";
    assert_eq!(thinking("a+.", "", door).start().turns(4).pos(1), (2, 0), "the step into a door is a bump");
}

#[test]
fn a_path_goes_round_what_is_extra() {
    let path = |extra: &str| {
        let body = format!(
            "local path = me:path(pos(2, 0), {{ extra = me:field {{ [pos(1, 0)] = {extra} }} }}) print(path and path[1])"
        );
        printed("a.. ...", &body).remove(0)
    };
    assert_eq!(
        [path("0.5"), path("1"), path("math.huge"), path("-9")],
        ["(1, 0)", "(1, 1)", "(1, 1)", "(1, 0)"]
    );
    let flees = "return me:step_away(me:nearest(), { extra = 100 })";
    assert_eq!(thinking("..ab", "", flees).start().turns(1).pos(1), (1, 0));
}

#[test]
fn a_field_can_be_drawn_for_the_inspector() {
    let mut play = thinking("a.#.", "", "print(me:draw('way', me:distances(me))[pos(1, 0)])").start();
    assert_eq!(play.turns(1).log(), ["1"]);
    assert_has(
        &format!("{:?}", play.decisions[0]),
        &["Values([(Pos { x: 0, y: 0 }, 0.0), (Pos { x: 1, y: 0 }, 1.0)])"],
    );
}

#[test]
fn rules_keep_a_field_as_an_amount() {
    let rule = "on_start = function(world) world:set_field('scent', { [pos(1, 0)] = 16 }) end,
        on_turn = function(world) world:set_field('scent', world:field('scent'):diffuse(1) / 2) end";
    let mut play = thinking("a..", "", "show(me:field('scent')) show(me:field('other'))").rule(rule).start();
    assert_eq!(play.turns(1).log(), ["161", "000"]);
}

#[test]
fn each_slip_with_a_field_is_explained() {
    let cases = [
        ("me:remember('d', d)", "a field is not a fact"),
        ("me:remember('d', { d })", "a field is not a fact"),
        ("d[me.pos] = 1", "a field cannot be changed"),
        ("d['relx'](d)", "relax"),
        ("d.relax()", "call it with a colon"),
        ("print(d[3])", "expected a position or a handle, got the number 3"),
        ("print(d + me.pos)", "expected a field or a number, got a position"),
        ("print(d * (0 / 0))", "got NaN"),
        ("print(me + pos(1, 0))", "`.pos`"),
        ("d:diffuse(50)", "a share from 0 to 1"),
        ("me:step_down('scent')", "make one with `distances` or `field`"),
        ("me:field { me.pos }", "a key of `{ [cell] = n }`"),
        ("me:distances(me, { limt = 3 })", "limit"),
        ("me:path(me, { limit = 3 })", "unknown option `limit`"),
    ];
    for (slip, message) in cases {
        let mut play = thinking("a.", "", &format!("local d = me:distances(me) {slip}")).start();
        assert_has(&format!("{:?}{}", first_problem(&mut play).help, play.errors_in(0)), &[message]);
    }
    let kept = "local kept return function(me) kept = kept or me:field(1) end";
    assert_has(&Draft::new("a").thinker('a', "", kept).start().errors_in(1), &["`kept` was changed"]);
}

fn first_problem(play: &mut Play) -> ::wyrmind::diagnostic::Diagnostic {
    play.errors_in(1);
    play.session.game.journal.borrow().reports().next().expect("it should fail").problem.clone()
}

#[test]
fn a_misspelt_method_of_a_field_is_found_before_play() {
    let lint = |body: &str| {
        let ran = wyrmind(thinking("a", "", body).on_disk().path(), "check .");
        ran.out + &ran.err
    };
    assert_has(
        &lint("local d = me:distances(me) return me:step_down(d:relx())"),
        &["no method `relx`", "relax"],
    );
    assert_has(&lint("local d = me:field(1):relax() print(d:lowets())"), &["no method `lowets`"]);
    assert_has(&lint("print(me:field('scent'):difuse(1))"), &["no method `difuse`"]);
}

/// Goals and threats weighed on four maps, as Brogue's monsters do.
const DESIRES: &str = "local threat = me:distances(pos(3, 3))
    local safety = (threat * -1.2):relax()
    local food, home = me:distances { pos(9, 2), pos(2, 9) }, me:distances(pos(1, 1), { costs = { wall = 9 } })
    return me:step_down((safety * 2 + food:min(20) + home * 0.5):relax())";

fn plain(width: usize, height: usize, brain: &str) -> Draft {
    let level = format!("levels: {{ plain: {{ generator: plain, size: [{width}, {height}] }} }}");
    let games = "games: { plain: { start: plain } }";
    let generator =
        "return function(map) map:fill(pos(0, 0), pos(4096, 4096), 'floor') map:spawn('a', pos(5, 5)) end";
    thinking("a", "", brain)
        .file("content/plain.yaml", &format!("{level}\n{games}"))
        .script("generators/plain", generator)
}

fn errors_on(draft: &Draft) -> String {
    Play::new(draft.build().unwrap_or_else(|problems| panic!("{problems}")), "demo:plain", 1).errors_in(1)
}

#[test]
fn fields_are_charged_and_bounded() {
    assert_eq!(errors_on(&plain(160, 100, &format!("for _ = 1, 960000 do end {DESIRES}"))), "");
    assert_has(&errors_on(&plain(160, 100, "me:field(1):diffuse(1, 1e6)")), &["limit of 1000000 steps"]);
    let hoarder = plain(160, 100, "").script(
        "generators/plain",
        "return function(map) map:fill(pos(0, 0), pos(4096, 4096), 'floor') map:spawn('h', pos(5, 5)) end",
    );
    let rule = "return { on_turn = function(world) for _ = 1, 3000 do world:field(1) end end }";
    let hoarder = hoarder.actor('h', "rules: [hoard]").script("rules/hoard", rule);
    assert_has(&errors_on(&hoarder), &["hoard.lua:1", "limit of 2097 fields in one call"]);
}

#[test]
fn sharing_changes_no_result_and_no_charge() {
    let wall = "on_turn = function(world)
        local at = world:random_cell()
        if #world:at(at) == 0 then world:set_tile(at, world.turn % 3 == 0 and 'water' or world.turn % 3 == 1 and 'wall' or 'floor') end
    end";
    let map = "a.b......... ..#....a.... ..+......... b...~~...... ".repeat(3);
    let brain = format!("return function(me) {DESIRES} end");
    let draft = Draft::new(&map).thinker('a', "", &brain).thinker('b', "passes: [wall]", &brain).rule(wall);
    let (mut warm, mut cold) = (draft.start(), draft.start());
    [&warm, &cold].iter().for_each(|play| play.session.loaded().host.start_profile());
    for _ in 0..30 {
        // A game that is resumed has nothing cached.
        let state = cold.session.game.world().state.clone();
        cold.session.game = cold.session.loaded().resume(state).unwrap();
        assert_eq!(warm.turns(1).hash(), cold.turns(1).hash());
    }
    let steps = |play: &Play| {
        play.session
            .loaded()
            .host
            .profile()
            .iter()
            .map(|it| (it.script, it.cost.steps))
            .collect::<std::collections::HashMap<_, _>>()
    };
    let [warm, cold] = [warm, cold].map(|play| steps(&play));
    assert_eq!(warm, cold);
    assert!(warm.values().sum::<u64>() > 30 * 12 * 150);
}
