//! Opening what an exported game carries.

use std::rc::Rc;

use tempfile::TempDir;
use wyrmind::bundle::{Bundle, Contents, Launch, ShippedGame};
use wyrmind::defs::Name;
use wyrmind::grid::Size;
use wyrmind::ui::frame::SidePanel;
use wyrmind::ui::{Toolset, Ui, UiEvent, UiOptions};

use super::{User, hero};
use crate::support::{Draft, assert_has, write};

fn hall() -> Draft {
    hero("###### #@..r# ######", "").actor('r', "glyph: r").file("tests/secret.yaml", "# The ending")
}

/// As it is after being written and read back.
fn bundled(contents: Contents) -> Bundle {
    let (title, id, version, notices) = ("The Hall".into(), "demo.game".into(), "1".into(), String::new());
    let bundle = Bundle { title, id, version, tools: Toolset::NONE, notices, contents };
    Bundle::from_bytes(&bundle.to_bytes().unwrap()).unwrap()
}

fn game(draft: &Draft, allows_mods: bool) -> Bundle {
    let packs = draft.build().unwrap().packs.clone();
    bundled(Contents::Game(ShippedGame::new(Name::new("demo:game"), packs, allows_mods)))
}

fn open(bundle: &Bundle, folder: &Rc<TempDir>, mods: &[&str]) -> User {
    let mods = mods.iter().map(|name| folder.path().join(name)).collect();
    let launch = Launch { home: Some(folder.path().join("home")), mods, ..Launch::default() };
    let (session, options) = bundle.open(launch).unwrap();
    let mut user = User { ui: Ui::new(session, options), folder: folder.clone() };
    user.send(UiEvent::MapSize(Size::new(40, 10)));
    user
}

fn menu(user: &User) -> Vec<String> {
    if let Some(SidePanel::Menu { items, .. }) = user.scene().panel { items } else { vec![] }
}

#[test]
fn it_opens_on_its_game_and_a_later_version_offers_to_continue_it() {
    let folder = Rc::new(TempDir::new().unwrap());
    let mut user = open(&game(&hall(), true), &folder, &[]);
    assert_eq!((&*user.ui.title(), user.ui.can_debug(), menu(&user)), ("The Hall", false, vec![]));
    assert_eq!(menu(user.press("lm")), ["Back to the game", "New game"]);
    user.quit();

    let later = hall().file("pack.yaml", "id: demo\nversion: 0.2.0\napi: 1\n");
    let mut user = open(&game(&later, true), &folder, &[]);
    let items = menu(&user);
    assert!(items.len() == 2 && items[0] == "New game" && items[1].starts_with("Continue seed"), "{items:?}");
    assert_eq!(user.press("\n").map(), "###### #.@.r# ######");
}

#[test]
fn it_carries_no_scenarios() {
    let Contents::Game(game) = game(&hall(), true).contents else { panic!("it is a game") };
    assert_eq!(Vec::from_iter(game.packs.iter().map(|pack| &*pack.id)), ["base", "demo"]);
    assert!(game.packs.iter().all(|pack| pack.files("tests").next().is_none()));
}

#[test]
fn a_broken_mod_is_left_out_with_a_warning_and_the_others_play() {
    let folder = Rc::new(TempDir::new().unwrap());
    for (id, needs, content) in [
        ("addon", "paint", "games: { extra: { extends: 'demo:game' } }"),
        ("broken", "demo", "actors: { imp: { glpyh: i } }"),
        ("paint", "demo", "patches: { 'demo:r': { set: { glyph: R } } }"),
    ] {
        let manifest = format!("id: {id}\nversion: 0.1.0\napi: 1\ndepends: {{ {needs}: '*' }}");
        write(&folder.path().join(id).join("pack.yaml"), &manifest);
        write(&folder.path().join(id).join("content/all.yaml"), content);
    }
    let mods = ["addon", "broken", "paint"];
    let user = open(&game(&hall(), true), &folder, &mods);
    assert_has(&user.scene().problem.unwrap().to_string(), &["the mod broken is left out", "glpyh"]);
    assert_eq!(user.map(), "###### #@..R# ######");
    assert_eq!(menu(&user), ["New game", "New game: extra"]);

    let user = open(&game(&hall(), false), &folder, &mods);
    assert_eq!((&*user.map(), user.scene().problem), ("###### #@..r# ######", None));
}

#[test]
fn a_recording_opens_at_its_start() {
    let folder = Rc::new(hall().on_disk());
    let record = folder.path().join("a.rec");
    let mut user = User::at(&folder, UiOptions { record: Some(record.clone()), ..UiOptions::default() });
    user.press("ll");
    user.quit();
    let bundle =
        Bundle { tools: Toolset::ALL, ..bundled(Contents::Recording(std::fs::read(record).unwrap())) };
    let mut user = open(&bundle, &folder, &[]);
    assert_eq!(user.map(), "###### #@..r# ######");
    assert_eq!(user.press("}").map(), "###### #..@r# ######");
}

#[test]
fn damaged_bytes_are_refused() {
    let bytes = game(&hall(), true).to_bytes().unwrap();
    for at in (0..bytes.len() / 2).step_by(4999).skip(1) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x55;
        for damaged in [&damaged, &bytes[..at]] {
            assert_has(
                &Bundle::from_bytes(damaged).unwrap_err().to_string(),
                &["damaged", "download it again"],
            );
        }
    }
}
