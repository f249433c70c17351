//! Sprites in a running game, and in what is stored of it.

use std::fs;
use std::sync::mpsc;
use std::time::Duration;

use wyrmind::defs::Id;
use wyrmind::grid::Pos;
use wyrmind::pack::Source;
use wyrmind::session::{PackWatcher, Reload, Session};

use super::{GREY, describe, gallery, png};
use crate::reload::Desk;
use crate::support::{Draft, assert_has, write, wyrmind};

const ORC: &str = "art/orc.png 0,0 16x16";

fn shown(session: &Session, id: Id) -> String {
    let world = session.game.world();
    describe(&world.defs, world.sprite(world.thing(id).unwrap()))
}

#[track_caller]
fn lua(session: &mut Session, line: &str) -> String {
    session.evaluate(line, Some(1)).unwrap().unwrap_or_else(|problem| problem.to_string())
}

fn orc() -> Draft {
    gallery("a.").actor('a', "sprite: orc")
}

#[test]
fn rules_write_and_read_a_sprite_and_no_hash_shows_it() {
    let mut play = orc().start();
    let plain = Draft::new("a.").actor('a', "").start().hash();
    for (value, read, wanted) in [
        ("'cells.png#1,2'", "demo:cells#1,2", "art/cells.png 16,32 16x16"),
        ("me.sprite", "demo:cells#1,2", "art/cells.png 16,32 16x16"),
        ("{ image = 'ghost', tint = false, rotate = true }", "demo:ghost", "art/ghost.png 0,0 16x16 turned"),
        ("nil", "demo:orc", ORC),
    ] {
        lua(&mut play.session, &format!("me.sprite = {value}"));
        assert_has(&lua(&mut play.session, "me.sprite"), &[read]);
        assert_eq!((&*shown(&play.session, 1), play.hash()), (wanted, plain));
    }
    for (value, complaint) in
        [("'ork'", "`orc`?"), ("'cells#12'", "outside the sheet"), ("3", "a string"), ("{}", "no `image`")]
    {
        assert_has(&lua(&mut play.session, &format!("me.sprite = {value}")), &["`sprite`", complaint]);
    }
}

#[test]
fn a_written_glyph_hides_the_kinds_sprite_unless_that_rotates() {
    let mut play =
        gallery("ab").actor('a', "sprite: orc").actor('b', "sprite: { image: orc, rotate: true }").start();
    lua(&mut play.session, "for _, it in world:all() do it.glyph = '>' end");
    assert_eq!([1, 2].map(|id| shown(&play.session, id)), ["glyph".into(), format!("{ORC} turned")]);
    for line in ["me.glyph = 'a'", "me.glyph = '>' me.sprite = 'orc'"] {
        lua(&mut play.session, line);
        assert_eq!(shown(&play.session, 1), ORC);
    }
}

#[test]
fn an_animation_carries_its_sprite() {
    let mut session = orc()
        .rule("on_turn = function(world) world:animate { { at = pos(1, 0), sprite = 'ghost' } } end")
        .start()
        .session;
    let (_, animations) = session.with_animations(|it| it.advance().unwrap());
    let (_, style) = animations[0].frames[0][0];
    assert_eq!(describe(&session.loaded().defs, style.sprite), "art/ghost.png 0,0 16x16 tinted");
}

#[test]
fn written_and_remembered_sprites_are_saved_and_one_that_has_gone_is_a_glyph() {
    let draft = gallery("@k")
        .actor('p', "sprite: orc")
        .game("player: p")
        .mark('k', "{ item: key }")
        .file("content/key.yaml", "items: { key: { sprite: 'cells#5' } }");
    let mut desk = Desk::new(&draft);
    let player = desk.play.session.game.world().state.player.unwrap();
    lua(&mut desk.play.session, "world.player.sprite = { image = 'ghost', rotate = true }");
    desk.play.turns(1);
    let save = desk.folder.path().join("a.save");
    desk.play.session.save(&save).unwrap();

    let session = Session::load(&save, &desk.registry).unwrap();
    assert_eq!(shown(&session, player), "art/ghost.png 0,0 16x16 tinted turned");
    let world = session.game.world();
    let remembered = world.remembered_item(Pos::new(1, 0)).unwrap().sprite.unwrap();
    assert_eq!(describe(&world.defs, world.defs.art.sprite(remembered)), "art/cells.png 16,16 16x16");

    fs::remove_file(desk.folder.path().join("art/ghost.png")).unwrap();
    assert_eq!(shown(&Session::load(&save, &desk.registry).unwrap(), player), "glyph");
    assert_eq!(desk.play.session.reload(&desk.registry), Reload::Swapped(vec!["art/ghost.png".into()]));
    assert_eq!(shown(&desk.play.session, player), "glyph");
    assert_has(&lua(&mut desk.play.session, "world.player.sprite == nil"), &["true"]);
}

#[test]
fn a_saved_png_reloads_and_a_broken_one_leaves_the_game_as_it_was() {
    let mut desk = Desk::new(&orc());
    let (path, grey) = (desk.folder.path().join("art/orc.png"), png::plain(8, 8, GREY));
    let (sender, saves) = mpsc::channel();
    let _watcher = PackWatcher::new(&desk.registry, move || _ = sender.send(())).unwrap();
    for (bytes, complaint) in [(&grey[..50], "is incomplete"), (&png::hollow(8, 8), "damaged")] {
        write(&path, bytes);
        saves.recv_timeout(Duration::from_secs(20)).expect("the save should be noticed");
        assert_eq!(desk.play.session.reload(&desk.registry), Reload::Broken);
        assert_has(&desk.play.session.broken().unwrap().to_string(), &["orc.png", complaint]);
        assert_eq!(shown(&desk.play.turns(1).session, 1), ORC);
    }
    write(&path, grey);
    assert_eq!(desk.play.session.reload(&desk.registry), Reload::Swapped(vec!["art/orc.png".into()]));
    assert_eq!(shown(&desk.play.session, 1), "art/orc.png 0,0 8x8 tinted");
}

#[test]
fn a_recording_holds_each_version_of_an_image() {
    let mut desk = Desk::new(&orc());
    desk.play.session.history.keep_hashes();
    desk.play.turns(1);
    write(&desk.folder.path().join("art/orc.png"), png::plain(8, 8, GREY));
    desk.play.session.reload(&desk.registry);
    let path = desk.folder.path().join("a.rec");
    desk.play.turns(1).session.write_recording(&path).unwrap();
    fs::remove_dir_all(desk.folder.path().join("art")).unwrap();

    let mut replayed = Session::replay(&path).unwrap();
    assert!(replayed.difference.is_none());
    assert_eq!(shown(&replayed.session, 1), "art/orc.png 0,0 8x8 tinted");
    replayed.session.seek(0).unwrap();
    assert_eq!(shown(&replayed.session, 1), ORC);
}

#[test]
fn a_zip_holds_the_images_byte_for_byte() {
    let folder = orc().on_disk();
    wyrmind(&folder, "pack -o out.zip").exits(0);
    let [zipped, loose] = ["out.zip", ""].map(|path| Source::open(&folder.path().join(path)).unwrap());
    assert_eq!((zipped.images.size(), &zipped.images), (4, &loose.images));
}
