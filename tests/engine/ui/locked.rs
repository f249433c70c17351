//! Tools that an exported game leaves off.

use std::rc::Rc;

use wyrmind::grid::Pos;
use wyrmind::ui::{Mouse, Toolset, UiEvent, UiFrame, UiOptions};

use super::{User, hero};
use crate::support::{Draft, assert_has};

/// One creature is in view, and another behind a wall. The game ends in its fourth turn.
fn cellar() -> Draft {
    hero("######## #@..r#s# ########", "")
        .actor('r', "name: rat")
        .actor('s', "name: snake")
        .rule("on_turn = function(world) if world.turn >= 4 then world:finish('dead') end end")
}

fn with(tools: &str) -> User {
    let options = UiOptions { tools: tools.parse().unwrap(), ..UiOptions::default() };
    User::at(&Rc::new(cellar().on_disk()), options)
}

fn help(user: &mut User) -> String {
    let UiFrame::Page(page) = user.press("?").ui.frame() else { panic!("the help is not open") };
    page.lines.iter().map(|line| format!("{line}\n")).collect()
}

#[test]
fn with_no_tools_only_the_commands_of_play_are_on() {
    assert_eq!(
        Vec::from_iter(with("none").ui.commands()).join(" "),
        "explore look side_panel whole_map viewport log menu help quit pause step faster slower restart errors"
    );
}

#[test]
fn a_command_that_is_off_does_nothing_by_key_or_by_name() {
    let mut user = with("none");
    let before = user.press("..").wait().scene();
    for key in "FPA[]{}T\t/JKGIWDB:ERSC".chars() {
        assert_eq!(user.press(&key.to_string()).scene(), before, "{key:?}");
    }
    let on: Vec<_> = user.ui.commands().collect();
    for name in with("all").ui.commands().filter(|name| !on.contains(name)) {
        let mut after = user.send(UiEvent::Command(name.into())).scene();
        assert_has(&user.hint(), &["switched off"]);
        after.hint = before.hint.clone();
        assert_eq!(after, before, "{name}");
    }
}

#[test]
fn looking_and_clicking_describe_a_creature_without_inspecting_it() {
    let mut user = with("none");
    assert_has(&user.press("xlll").hint(), &["rat, floor"]);
    assert_eq!(user.press("\n").scene().panel, None);
    assert_has(&user.send(UiEvent::Mouse(Mouse::Click(Pos::new(4, 1)))).hint(), &["rat, floor"]);
    assert_eq!(user.scene().panel, None);
}

#[test]
fn the_help_and_the_hints_name_only_what_is_on() {
    let mut user = with("none");
    assert_eq!(user.hint(), "? help  o explore  x look  m menu  q quit");
    assert!(user.press("M").hint().starts_with("M back  z zoom"));
    let text = help(user.press("M"));
    assert!(["history", "illumination", "Ask why", "console"].iter().all(|it| !text.contains(it)), "{text}");
    assert_has(&help(&mut with("rewind")), &["one step back in history"]);
    assert_eq!(with("rewind").hint(), "? help  o explore  x look  [ rewind  m menu  q quit");
}

#[test]
fn without_rewind_an_end_is_final_at_once_and_the_next_game_has_another_seed() {
    let mut user = with("none");
    user.press(".").wait().ui.flush();
    let saves = |user: &User| {
        let files = std::fs::read_dir(user.path(".home/saves")).unwrap();
        files.filter(|it| it.as_ref().unwrap().path().extension().unwrap() == "save").count()
    };
    assert_eq!(saves(&user), 1);
    assert!(!user.press("....").scene().ending.is_empty());
    assert_eq!((saves(&user), &*user.hint()), (0, "L log  N again  m menu  q quit"));
    let seeds = [(); 2].map(|()| user.press("N\n").scene().status.seed);
    assert_ne!(seeds, ["1", "1"]);
}

#[test]
fn the_inspector_alone_lights_nothing() {
    let mut user = with("inspector");
    let map = user.map();
    assert_has(&user.press("/snake\n").hint(), &["no `snake` in view"]);
    assert_eq!(user.map(), map);
    assert!(user.press("/rat\n").scene().panel.is_some());
}

#[test]
fn tools_are_named_in_a_list() {
    assert_eq!(" Light, rewind,".parse(), Ok(Toolset::REWIND.and(Toolset::LIGHT)));
    assert_has(&"rewnid".parse::<Toolset>().unwrap_err().to_string(), &["did you mean `rewind`"]);
}
