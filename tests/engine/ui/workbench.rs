//! The debugger that a page shows.

use std::rc::Rc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use wyrmind::grid::Size;
use wyrmind::ui::workbench::WorkbenchEvent::{self, *};
use wyrmind::ui::workbench::frame::{ComparedSides, Glow, MarkKind, ParamInput};
use wyrmind::ui::workbench::{Overlay, Workbench};
use wyrmind::ui::{Request, Toolset, UiEvent, UiOptions};

use super::{User, hero};
use crate::support::{Draft, assert_has, write};

const BRAIN: &str = "return ai.utility {
  { 'rest', score = function(me) return me:consider('age', me.turn) / 10 end, run = act.wait },
  { 'roam', score = 0.55, run = ai.brp {
    { 'east', run = function(me) return act.move(pos(1, 0)) end },
    { 'never', run = ai.sequence { { 'one', run = act.wait } } },
  } },
}";

impl User {
    fn ask(&mut self, event: WorkbenchEvent) -> &mut User {
        self.send(UiEvent::Workbench(event))
    }

    #[track_caller]
    fn bench(&self) -> Workbench {
        self.ui.workbench().expect("the workbench is open")
    }

    fn steps(&mut self, count: usize) -> &mut User {
        self.press(&".".repeat(count))
    }

    fn edit(&mut self, brain: &str) -> &mut User {
        write(&self.path("scripts/brains/a.lua"), brain);
        self.send(UiEvent::FilesChanged)
    }

    /// Lets the workbench finish, however many slices that takes.
    fn study(&mut self) -> &mut User {
        while let Some(due) = self.ui.next_tick() {
            self.ui.tick(due);
        }
        self
    }

    /// The first letter of what was chosen last in each column.
    fn band(&self) -> String {
        let band = self.bench().band.unwrap();
        let letter = |&(name, _): &(usize, u32)| band.names[name].rsplit('/').next().unwrap().chars().next();
        band.columns
            .iter()
            .map(|it| it.as_ref().map_or('?', |it| it.last().and_then(letter).unwrap_or('-')))
            .collect()
    }

    fn tree(&self) -> Vec<String> {
        let rows = self.bench().mind.unwrap().tree;
        rows.iter().map(|row| format!("{}{} {:?}", " ".repeat(row.depth), row.name, row.glow)).collect()
    }

    fn marks(&self) -> Vec<(MarkKind, u32, u32)> {
        self.bench().timeline.marks.iter().map(|mark| (mark.kind, mark.turn, mark.until)).collect()
    }

    #[track_caller]
    fn sides(&self) -> ComparedSides {
        self.bench().comparison.unwrap().sides.unwrap()
    }
}

fn walker() -> Draft {
    Draft::new("a...........").thinker('a', "", BRAIN)
}

fn studying(draft: &Draft, turns: usize) -> User {
    let mut user = User::of(draft);
    user.steps(turns).ask(Open).ask(Inspect(Some(1))).study();
    user
}

#[test]
fn it_does_no_work_while_closed_or_once_it_has_read_history() {
    let mut user = User::of(&walker());
    user.steps(8).study().ask(GoTo(2));
    assert_eq!((user.ui.workbench(), user.turn()), (None, 8));
    assert!(user.ask(Open).ui.next_tick().is_some());
    assert_eq!(user.ask(Close).ui.next_tick(), None);
    assert_eq!(user.ask(Open).ask(Inspect(Some(1))).band(), "?????????");
    assert_eq!(user.wait().band(), "-eeeeerrr");
}

#[test]
fn the_band_and_the_charts_follow_play_and_a_click_goes_to_that_decision() {
    let mut user = studying(&walker(), 6);
    assert_eq!(user.steps(2).study().band(), "-eeeeerrr");
    let band = user.ask(GoTo(3)).study().bench().band.unwrap();
    let plots = Vec::from_iter(
        band.scores.iter().chain(&band.considered).map(|it| (&*it.name, it.now, it.columns[8])),
    );
    assert_eq!(
        plots,
        [
            ("rest", Some(0.3), Some((0.8, 0.8))),
            ("roam", Some(0.55), Some((0.55, 0.55))),
            ("age", Some(3.0), Some((8.0, 8.0)))
        ]
    );
    assert_has(&user.bench().mind.unwrap().summary[0].to_string(), &["Turn 3: move"]);
    assert_eq!(user.ask(GoToChoice("rest".into())).study().turn(), 6);
    assert_eq!(user.ask(GoToChoice("roam/east".into())).study().turn(), 1);
    assert!(!user.ask(GoTo(i64::MAX)).study().bench().transport.is_in_past);
}

#[test]
fn playing_on_from_the_past_replaces_the_band_and_the_marks_from_there() {
    let mut user = studying(&walker(), 8);
    user.ask(Evaluate("me.name = 'b'".into())).study();
    assert_eq!(user.marks(), [(MarkKind::Change, 8, 8)]);
    user.ask(GoTo(2)).study().edit(&BRAIN.replace("0.55", "0.1")).press("\n").steps(1).study();
    assert_eq!((user.band(), user.marks()), ("-eerr".into(), vec![(MarkKind::Reload, 2, 2)]));
    user.press("N\n").steps(1).study();
    assert_eq!((user.bench().timeline.whole, user.marks()), ((0, 1), vec![]));
}

#[test]
fn the_tree_has_the_whole_mind_and_the_source_marks_the_deciding_line() {
    let mut user = studying(&walker(), 3);
    assert_eq!(
        user.tree(),
        [
            "a Chosen",
            " rest Passed",
            " roam Chosen",
            "  east Chosen",
            "  never Unvisited",
            "   one Unvisited"
        ]
    );
    let Workbench { mind: Some(mind), source: Some(source), .. } = user.bench() else { panic!() };
    assert_eq!(
        (mind.tree[2].node, mind.tree[2].streak, mind.tree[1].score),
        (Some("brp"), 3, Some((0.3, 0.3)))
    );
    assert_has(&source.lines[mind.line.unwrap() as usize - 1], &["'east'"]);
    assert_eq!(Vec::from_iter(mind.lines.iter().map(|it| it.line)), [2, 3, 4]);
    user.ask(Point(Some("rest".into())));
    let Some(Request::Edit { path, line }) = user.ui.handle(UiEvent::Workbench(Edit(None))) else { panic!() };
    assert_eq!((path, line), (user.path("scripts/brains/a.lua"), 2));
    assert_eq!(user.press("JJJ").bench().mind.unwrap().line, Some(5));
    assert!(matches!(user.ui.handle(UiEvent::Command("edit".into())), Some(Request::Edit { line: 5, .. })));
    assert!(user.ask(Point(None)).edit(&format!("\n{BRAIN}")).bench().source.unwrap().is_outdated);
}

#[test]
fn a_routine_shows_the_steps_that_it_has_not_come_to_yet() {
    let routine = "return ai.routine(function(step) step('dig', act.wait()) step('fill', act.wait()) end)";
    let mut user = studying(&Draft::new("a.").thinker('a', "", routine), 4);
    assert_eq!(user.ask(GoTo(1)).study().tree(), ["a Chosen", " dig Chosen", " fill Unvisited"]);
    assert_eq!(user.ask(GoTo(2)).study().tree(), ["a Chosen", " dig Succeeded", " fill Chosen"]);
}

#[test]
fn a_creature_keeps_its_band_before_its_birth_and_after_its_end() {
    let rule = "on_turn = function(world)
        if world.turn == 3 then world:spawn('a', pos(0, 1)) end
        if world.turn == 6 then world:remove(world:all('a')[2]) end
    end";
    let mut user = User::of(&Draft::new("a..... ......").thinker('a', "", BRAIN).rule(rule));
    user.steps(4).ask(Open).ask(Inspect(Some(2))).steps(4).study();
    assert_eq!(user.band(), "----ee---");
    let summary =
        |user: &User| Vec::from_iter(user.bench().mind.unwrap().summary.iter().map(ToString::to_string));
    assert_eq!(summary(user.ask(GoTo(2)).study()), ["No decision yet."]);
    assert_eq!(
        summary(user.ask(GoTo(7)).study()),
        ["Turn 5: move (1, 0) by roam/east", "It is not here now."]
    );
}

#[test]
fn errors_and_loops_are_marked_for_as_long_as_they_last() {
    let pacer = "return function(me) return act.move(pos(me.turn % 2 * 2 - 1, 0)) end";
    let failing = "return function(me)\n  if me.turn >= 5 and me.turn <= 7 then error('ouch') end\nend";
    let mut user = studying(&Draft::new("a. b.").thinker('a', "", failing).thinker('b', "", pacer), 90);
    assert_eq!(user.marks(), [(MarkKind::Loop, 60, 90), (MarkKind::Error, 5, 7)]);
    let marks = user.bench().timeline.marks;
    assert_eq!((marks[0].actor, marks[1].actor), (Some(2), Some(1)));
    assert_has(&marks[1].text, &["a.lua:2", "ouch"]);
    let mind = user.ask(GoTo(6)).study().bench().mind.unwrap();
    assert_eq!((mind.line, mind.lines.last().map(|it| it.glow)), (Some(2), Some(Glow::Error)));
}

#[test]
fn a_long_history_has_few_columns_that_miss_nothing_and_zooms_to_single_turns() {
    let brain = "return ai.brp { { 'blink', when = function(me) return me.turn == 1234 end, run = act.wait },
        { 'stare', run = act.wait } }";
    let draft = Draft::new("a.").thinker('a', "", brain);
    let mut user = studying(&draft.rule("on_turn = function(world) world:record('t', world.turn) end"), 2000);
    let Workbench { band: Some(band), metrics, timeline, .. } = user.bench() else { panic!() };
    assert_eq!((band.columns.len(), timeline.turns_per_column), (334, 6));
    assert_eq!(
        Vec::from_iter(band.totals.iter().map(|&(name, n)| (&*band.names[name], n))),
        [("stare", 1999), ("blink", 1)]
    );
    assert_eq!(metrics[0].columns[1], Some((6.0, 11.0)));
    assert_eq!(user.ask(Zoom(Some((1230, 1231)))).band(), "ssssbssssss");
    assert_eq!(user.ask(GoToChoice("blink".into())).study().turn(), 1234);
    assert_eq!(user.ask(GoTo(1250)).study().bench().timeline.shown, (1240, 1250));
}

#[test]
fn an_edit_shows_both_histories_from_their_first_difference_in_step() {
    let mut user = studying(&walker(), 8);
    let before = user.ui.session().game.world().state.hash();
    user.edit(&BRAIN.replace("0.55", "0.25")).ask(CompareSize(Size::new(12, 1))).study();
    assert_eq!(
        user.bench().comparison.unwrap().headline,
        "First difference: turn 3, a 1: rest, was roam/east"
    );
    let maps = |user: &User| [user.sides().old, user.sides().new].map(|it| it.map.picture.lines().concat());
    assert_eq!(maps(&user), ["...a........", "..a........."]);
    assert_eq!((user.sides().old.tree[2].glow, user.sides().new.tree[1].glow), (Glow::Chosen, Glow::Chosen));
    assert_eq!(maps(user.ask(CompareTurn(5)).study()), [".....a......", "..a........."]);
    assert_eq!(maps(user.ask(CompareTurn(-9)).study()), ["..a.........", "..a........."]);
    let played = user.ask(ComparePlay(true)).study().sides();
    assert_eq!((played.turn, played.is_playing), (208, false));
    assert_eq!(user.ui.session().game.world().state.hash(), before);
    assert_eq!(user.ask(GoToChange).study().turn(), 2);
    assert_eq!(user.press("\n").study().bench().comparison, None);
    assert_has(
        &user
            .edit(&format!("{BRAIN} -- x").replace("0.55", "0.25"))
            .study()
            .bench()
            .comparison
            .unwrap()
            .headline,
        &["Nothing differs"],
    );
}

#[test]
fn an_edit_is_not_blamed_for_an_earlier_one() {
    let (mut user, calmer) = (studying(&walker(), 8), BRAIN.replace("0.55", "0.25"));
    user.edit(&calmer).study().steps(2).edit(&format!("{calmer} -- x")).study();
    assert_has(&user.bench().comparison.unwrap().headline, &["Nothing differs"]);
    user.edit(&BRAIN.replace("0.55", "0.45")).study();
    assert_has(&user.bench().comparison.unwrap().headline, &["turn 3, a 1: roam/east, was rest"]);
}

#[test]
fn both_sides_get_the_players_own_keys() {
    let mut user = User::of(&hero("@..... a.....", "").thinker('a', "", BRAIN));
    user.press("lll")
        .ask(Open)
        .edit(&BRAIN.replace("0.55", "0.15"))
        .ask(CompareSize(Size::new(6, 2)))
        .study();
    let sides = user.ask(CompareTurn(99)).study().sides();
    assert_eq!(sides.old.map.picture.lines(), ["...@..", "...a.."]);
    assert_eq!(sides.new.map.picture.lines(), ["...@..", ".a...."]);
}

#[test]
fn a_click_on_an_option_sets_a_breakpoint_that_the_list_can_remove() {
    let mut user = studying(&walker(), 1);
    let bench = user.ask(BreakOn("rest".into())).ask(AddBreakpoint("rest by 1".into())).bench();
    assert_eq!((bench.breakpoints.len(), bench.mind.unwrap().tree[1].has_breakpoint), (1, Some(true)));
    assert_eq!(user.press(" ").wait().hint(), "Break: turn 6, a 1: rest");
    assert_has(&user.ask(AddBreakpoint("rset".into())).hint(), &["did you mean `rest`"]);
    assert_eq!(user.ask(RemoveBreakpoint("rest by 1".into())).bench().breakpoints, []);
}

#[test]
fn params_get_controls_that_suit_them_and_the_console_answers() {
    let mut user = studying(&walker().game("params: { share: 0.25, count: 40, loud: true, word: hi }"), 1);
    let inputs = Vec::from_iter(user.bench().params.into_iter().map(|it| it.input));
    let slider = |high, step| ParamInput::Slider { low: 0.0, high, step };
    assert_eq!(inputs, [slider(1.0, 0.01), slider(200.0, 1.0), ParamInput::Switch, ParamInput::Text]);
    let bench = user.ask(SetParam("count".into(), "7".into())).ask(Evaluate("me.id + 1".into())).bench();
    assert_eq!(
        (&*bench.params[1].value, &*bench.params[1].default, &*bench.console[0].answer),
        ("7", "40", "2")
    );
    assert_has(&user.ask(SetParam("count".into(), "many".into())).hint(), &["takes a number"]);
}

#[test]
fn creatures_are_found_by_name_id_or_choice() {
    let mut user = studying(&Draft::new("a... bb..").thinker('a', "", BRAIN).actor('b', "name: Bee"), 1);
    for (filter, ids) in [("", &[1, 2, 3][..]), ("bEE", &[2, 3]), ("#3", &[3]), ("east", &[1]), ("é", &[])] {
        let rows = user.ask(Filter(filter.into())).bench().creatures.rows;
        assert_eq!(Vec::from_iter(rows.iter().map(|row| row.id)), ids, "{filter}");
    }
}

#[test]
fn choosing_a_creature_that_is_out_of_sight_lights_the_level() {
    let mut user = User::of(&hero("@#a", "").actor('a', ""));
    assert_eq!(user.ask(Open).map(), "@#");
    let hidden = user.bench().creatures.rows.iter().find(|row| row.glyph == 'a').map(|row| row.id);
    assert_eq!(user.ask(Inspect(hidden)).map(), "@#a");
    assert_eq!(user.ask(Show(Overlay::Light, false)).map(), "@#");
}

#[test]
fn switches_take_the_marks_and_drawings_off_the_map() {
    let brain = "return function(me) me:draw('spot', { pos(1, 0) }) me:remember('home', pos(2, 0)) end";
    let mut user = studying(&Draft::new("a...").thinker('a', "", brain), 1);
    assert_eq!(user.map(), "a•×.");
    assert_eq!(user.ask(Drawing(None)).map(), "a.×.");
    assert_eq!(user.ask(Show(Overlay::Memories, false)).ask(Drawing(Some(0))).map(), "a•..");
}

#[test]
fn it_stays_shut_in_a_game_whose_tools_are_off() {
    let options = UiOptions { tools: Toolset::INSPECTOR.and(Toolset::REWIND), ..UiOptions::default() };
    let mut user = User::at(&Rc::new(walker().on_disk()), options);
    assert_has(&user.ask(Open).hint(), &["switched off"]);
    assert_eq!(user.ui.workbench(), None);
}

#[test]
fn whatever_a_page_sends_and_whenever_the_work_is_done_the_band_is_that_of_a_fresh_look() {
    for seed in 0..6 {
        let (mut user, mut random) = (studying(&walker(), 4), Xoshiro256PlusPlus::seed_from_u64(seed));
        for _ in 0..120 {
            let numbers = [i64::MIN, -1, 0, 1, 2, 3, 5, 9, 30, i64::from(i32::MAX), i64::MAX];
            let [a, b] = [0; 2].map(|_| numbers[random.random_range(0..numbers.len())]);
            let text = ["", "rest", "roam/east", "-", "\u{1b}[2J", "by"][random.random_range(0..6)];
            let events = json!([
                { "go_to": a }, { "zoom": [a, b] }, { "inspect": a }, { "point": text }, { "edit": a }, { "drawing": a },
                { "break_on": text }, { "add_breakpoint": text }, { "set_param": [text, text] }, { "go_to_choice": text },
                { "compare": { "is_whole": a > 0 } }, { "compare_turn": a }, { "compare_play": a > 0 }, "go_to_change",
                { "compare_size": { "width": a, "height": b } }, { "evaluate": text }, { "filter": text },
            ]);
            match random.random_range(0..26) {
                17..=19 => _ = user.steps(2),
                20 => _ = user.press("\n"),
                21 => _ = user.edit(&BRAIN.replace("0.55", &format!("0.{}", a.rem_euclid(10)))),
                22.. => user.ui.next_tick().into_iter().for_each(|due| user.ui.tick(due)),
                nth => {
                    serde_json::from_value(events[nth].clone()).into_iter().for_each(|it| _ = user.ask(it))
                }
            }
            assert!(serde_json::to_string(&user.bench()).is_ok());
        }
        user.ask(CloseComparison).ask(Zoom(None)).ask(Inspect(Some(1))).study();
        let worked_out = (user.band(), user.marks());
        user.ask(Close).ask(Open).study();
        assert_eq!(worked_out, (user.band(), user.marks()), "seed {seed}");
    }
}
