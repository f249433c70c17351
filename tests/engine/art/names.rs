//! How YAML names a sprite, and how sprites are inherited and patched.

use wyrmind::defs::Name;

use super::{GREY, RED, describe, gallery, loaded, png, refusal, sprite_of};
use crate::support::{Draft, assert_has, folder, wyrmind};

/// The pack, with an item `it` whose sprite is on line 3.
fn with(sprite: &str, sheets: &str) -> Draft {
    gallery(".")
        .file("content/a.yaml", &format!("items:\n  it:\n    sprite: {sprite}\nsheets: {{ {sheets} }}"))
}

#[track_caller]
fn shown(draft: &Draft, kind: &str) -> String {
    let defs = &loaded(draft).defs;
    describe(defs, sprite_of(defs, kind))
}

#[test]
fn a_sprite_is_an_image_or_a_cell_however_it_is_spelt() {
    for orc in
        ["orc", "orc.png", "art/orc.png", "./Art/orc.PNG", "demo:orc", "demo:art/orc.png", r"art\orc.png"]
    {
        assert_eq!(shown(&with(orc, ""), "demo:it"), "art/orc.png 0,0 16x16", "{orc}");
    }
    for (sprite, sheets, wanted) in [
        ("monsters/imp", "", "art/monsters/imp.png 0,0 10x20"),
        ("cells#6", "", "art/cells.png 32,16 16x16"),
        ("cells.png#3, 2", "", "art/cells.png 48,32 16x16"),
        ("cells#9", "cells: { cell: [8, 12] }", "art/cells.png 8,12 8x12"),
        ("cells#1,1", "art/cells.png: { cell: 14, margin: 1, spacing: 2 }", "art/cells.png 17,17 14x14"),
        ("cells#3,2", "cells: { cell: 15, spacing: 1 }", "art/cells.png 48,32 15x15"),
        ("monsters/imp#1", "monsters/imp: { cell: 10, tint: yes }", "art/monsters/imp.png 0,10 10x10 tinted"),
        ("ghost", "", "art/ghost.png 0,0 16x16 tinted"),
        ("ghost", "ghost: { tint: false, rotate: true }", "art/ghost.png 0,0 16x16 turned"),
        (
            "{ image: cells#1, tint: true, rotate: false }",
            "cells: { rotate: true }",
            "art/cells.png 16,0 16x16 tinted",
        ),
        ("~", "", "glyph"),
    ] {
        assert_eq!(shown(&with(sprite, sheets), "demo:it"), wanted);
    }
    let shouted = with("Big Rat", "").image("ART/Big Rat.PNG", png::plain(3, 3, RED));
    assert_eq!(shown(&shouted, "demo:it"), "ART/Big Rat.PNG 0,0 3x3");
}

#[test]
fn a_wrong_sprite_or_sheet_gets_its_line_its_cause_and_a_fix() {
    for (sprite, sheets, parts) in [
        ("ork", "", &[":3:", "unknown image `ork`", "did you mean `orc`"][..]),
        ("Orc", "", &[":3:", "art/orc.png", "case must match"]),
        ("imp", "", &["did you mean `monsters/imp`"]),
        ("basilisk.png", "", &["there is no art/basilisk.png"]),
        ("basilisk.jpg", "", &["must be a PNG"]),
        ("../../orc.png", "", &["unknown image"]),
        ("cells#12", "", &[":3:", "outside the sheet", "4x3 cells", "`#11` or `#3,2`"]),
        ("cells#4,0", "", &["outside the sheet"]),
        ("cells#-1", "", &["not a cell", "count from 0"]),
        ("monsters/imp#0", "", &["10x20 pixels", "cells of 16x16", "sheets:"]),
        ("cells", "cells: { cell: 16 }", &["a sheet of 12 cells", "`cells#0`"]),
        ("cells#0", "cells: { cell: 10 }", &[":4:", "64x48 pixels", "`spacing`"]),
        ("cells#0", "cells: { cell: [1, 2, 3] }", &[":4:", "a width and a height"]),
        ("cells#0", "cells: { cell: 0 }", &[":4:", "out of range"]),
        ("orc", "cels: { cell: 8 }", &[":4:", "did you mean `cells`"]),
        ("{ tint: true }", "", &[":3:", "no `image`"]),
        ("{ image: orc, tinted: true }", "", &["did you mean `tint`"]),
        ("{ image: demo:cells#3,2 }", "", &[":3:", "in quotes: \"demo:cells#3,2\""]),
    ] {
        let said = refusal(&with(sprite, sheets));
        assert_has(&said, parts);
        assert_eq!(said.lines().count(), 1, "{said}");
    }
    assert_has(&loaded(&with("cells #3", "")).warnings.to_string(), &["a.yaml:3", "no space before"]);
    let doubled = with("vole", "").image("art/vole.png.png", png::plain(1, 1, RED));
    assert_has(&refusal(&doubled), &["art/vole.png.png: rename it"]);
}

#[test]
fn a_new_glyph_without_a_new_sprite_drops_the_old_one() {
    let draft = gallery(".").file(
        "content/a.yaml",
        "actors:
          grunt: { glyph: g, sprite: orc }
          twin: { extends: grunt, glyph: g, speed: 50 }
          king: { extends: grunt, glyph: K }
          prince: { extends: king }
          queen: { extends: grunt, glyph: Q, sprite: orc }
          renamed: { extends: grunt }
          redrawn: { extends: grunt }\npatches:
          renamed: { set: { glyph: R } }
          redrawn: { set: { glyph: R, sprite: ghost } }",
    );
    let defs = &loaded(&draft).defs;
    let has = |kind: &&str| sprite_of(defs, &format!("demo:{kind}")).is_some();
    let kinds = ["grunt", "twin", "king", "prince", "queen", "renamed", "redrawn"];
    assert_eq!(Vec::from_iter(kinds.into_iter().filter(has)), ["grunt", "twin", "queen", "redrawn"]);
}

#[test]
fn a_tile_has_a_sprite_and_may_lie_on_another() {
    let draft = gallery(".").file("content/a.yaml", "tiles: { arch: { sprite: cells#1, under: floor } }");
    let defs = &loaded(&draft).defs;
    let arch = &defs.tiles[Name::new("demo:arch")];
    assert_eq!(describe(defs, arch.sprite), "art/cells.png 16,0 16x16");
    assert_eq!(arch.under, Some(Name::new("base:floor")));
}

#[test]
fn a_tile_set_is_a_mod_whose_names_are_its_own() {
    let content = "actors: { a: { sprite: orc }, b: { sprite: orc }, c: { extends: a } }";
    let game = gallery(".").file("content/a.yaml", content).on_disk();
    let patches =
        "patches: { a: { set: { sprite: orc } }, \"demo:sheets/ghost\": { set: { rotate: true } } }";
    let skin = folder(&[
        ("pack.yaml", "id: skin\nversion: 1.0.0\napi: 1\ndepends: { demo: '*' }"),
        ("content/a.yaml", patches),
    ]);
    crate::support::write(
        &game.path().join("content/b.yaml"),
        "sheets: { ghost: }\nitems: { d: { sprite: ghost } }",
    );
    crate::support::write(&skin.path().join("art/orc.png"), png::plain(32, 32, GREY));
    let mut registry = wyrmind::pack::PackRegistry::bundled();
    [&game, &skin].into_iter().for_each(|pack| registry.add(pack.path()).unwrap());
    let loaded = wyrmind::session::LoadedPacks::build(registry.load(None).unwrap()).unwrap();
    let looks = ["demo:a", "demo:b", "demo:c", "demo:d"]
        .map(|it| describe(&loaded.defs, sprite_of(&loaded.defs, it)));
    let (new, old) = ("art/orc.png 0,0 32x32 tinted", "art/orc.png 0,0 16x16");
    assert_eq!(looks, [new, old, new, "art/ghost.png 0,0 16x16 tinted turned"]);
    let explained = wyrmind(&skin, &format!("explain c --pack {}", game.path().display())).exits(0).out;
    assert!(
        explained.lines().any(|line| line.contains("sprite: orc") && line.ends_with("# content/a.yaml:1")),
        "{explained}"
    );
}

#[test]
fn check_warns_of_other_formats_and_of_sprites_that_scripts_misspell() {
    let draft = gallery(".").file("art/photo.jpg", "").file("art/orc.aseprite", "").rule(
        "on_hurt = function(world, it)\n it.sprite = 'ork'\n it.sprite = 'cells#99'\n it.sprite = 'orc' end",
    );
    let ran = wyrmind(draft.on_disk(), "check").exits(0);
    assert_has(
        &ran.err,
        &["art/photo.jpg", "must be a PNG", "game.lua:2", "`orc`?", "game.lua:3", "outside the sheet"],
    );
    assert_has(&ran.out, &["3 warnings"]);
}
