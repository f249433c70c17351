//! The map in layers, as a front end with sprites gets it.

use std::fs;
use std::rc::Rc;

use wyrmind::defs::Font;
use wyrmind::grid::{Pos, Size};
use wyrmind::ui::{Mouse, Toolset, UiEvent, UiOptions};
use wyrmind::view::{Layers, Stencil};

use super::User;
use crate::support::{Draft, assert_has, write};

/// Each image is two pixels wide, and is known by its blue.
const IMAGES: [&str; 7] = ["flags", "gate", "knight", "gem", "smoke", "mud", "grey"];

pub fn png(size: u32, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = vec![];
    let mut encoder = png::Encoder::new(&mut bytes, size, size);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

/// `@` is the player, `,` and `;` are floors, `G` is a gate that can be seen through, and `*` is a gem on one.
pub fn yard(map: &str, player: &str) -> Draft {
    let content = "tiles:
  flags: { glyph: ',', sprite: flags }
  mud: { glyph: ';', sprite: mud }
  gate: { glyph: G, sprite: gate }
  sluice: { glyph: S, sprite: gate, under: mud }
items: { gem: { glyph: '*', sprite: gem } }";
    let tiles =
        [(',', "flags"), (';', "mud"), ('G', "gate"), ('S', "sluice"), ('*', "{ tile: gate, item: gem }")];
    let draft = tiles.iter().fold(Draft::new(map), |draft, (glyph, entry)| draft.mark(*glyph, entry));
    draft.actor('p', &format!("glyph: '@', {player}")).game("player: p").file("content/art.yaml", content)
}

impl User {
    pub fn with_sprites(draft: &Draft) -> User {
        let folder = Rc::new(draft.on_disk());
        fs::create_dir(folder.path().join("art")).unwrap();
        for (nth, name) in (0..).zip(IMAGES) {
            let pixel = if name == "grey" { [nth, nth, nth, 255] } else { [200, 0, nth, 255] };
            let last = if ["flags", "mud"].contains(&name) { pixel } else { [0; 4] };
            fs::write(
                folder.path().join(format!("art/{name}.png")),
                png(2, &[pixel, pixel, pixel, last].concat()),
            )
            .unwrap();
        }
        let mut user = User::at(&folder, UiOptions::default());
        user.ui.use_sprites(None);
        user
    }

    /// The looks of a cell, from the bottom, each as a name with its shade's `scale` and `add`.
    fn looks(&self, x: i32) -> Vec<(String, u32, u32)> {
        let map = self.scene().map;
        let Layers { size, stencils, looks, floors, tiles, things, .. } = map.layers.unwrap();
        let place = size.index(Pos::new(x, 0) - map.origin);
        let things = things.iter().filter(|thing| thing[0] == place as i64).map(|thing| thing[1]);
        let drawn = [floors[place], tiles[place]].into_iter().chain(things).filter(|&look| look >= 0);
        let name = |stencil: &Stencil| match stencil {
            Stencil::Glyph { glyph, .. } => glyph.to_string(),
            Stencil::Sprite { key, angle } => {
                let name = IMAGES.get(usize::from(key.rows().next().unwrap()[2])).unwrap_or(&"font");
                if *angle == 0 { name.to_string() } else { format!("{name}@{angle}") }
            }
        };
        drawn
            .map(|look| looks[look as usize])
            .map(|[it, scale, add]| (name(&stencils[it as usize]), scale, add))
            .collect()
    }

    fn stack(&self, x: i32) -> String {
        Vec::from_iter(self.looks(x).into_iter().map(|look| look.0)).join(" ")
    }
}

fn viewed(draft: Draft, body: &str) -> Draft {
    draft.game("views: [hud]").script("views/hud", &format!("return function(world, ui) {body} end"))
}

#[test]
fn a_creature_stands_on_an_item_on_a_gate_on_the_usual_floor() {
    let mut user = User::with_sprites(&yard("@*,,,;S", "sprite: knight"));
    assert_eq!(user.press("l").stack(1), "flags gate gem knight");
    assert_eq!([2, 6].map(|x| user.stack(x)), ["flags", "mud gate"]);
    assert_eq!(user.scene().map.layers.unwrap().cell, Size::new(2, 2));
}

#[test]
fn a_thing_with_no_sprite_is_its_glyph_and_hides_only_other_glyphs() {
    let mut user = User::with_sprites(
        &yard("@*,,_", "").mark('_', "bare").file("content/bare.yaml", "tiles: { bare: { glyph: _ } }"),
    );
    assert_eq!(user.press("l").stack(1), "flags gate gem @");
    assert_eq!(user.stack(4), "_");
    assert_eq!(user.press("lll").stack(4), "@");
}

#[test]
fn layers_give_away_nothing_that_the_player_has_not_seen() {
    let draft = yard("k*@,,,,*k", "sight: 2").actor('k', "sprite: knight");
    let mut user = User::with_sprites(&viewed(draft, "ui:cell(pos(8, 0), { sprite = 'smoke' })"));
    assert!(user.stack(0).ends_with("knight"));
    user.press("ll");
    assert!(!user.stack(0).contains("knight"));
    assert_eq!([1, 7, 8].map(|x| user.stack(x)), ["flags gate gem", "", ""]);
    assert!(user.looks(1).iter().all(|&(_, scale, _)| scale < 0x80_00_00), "what is remembered is dim");
}

#[test]
fn a_view_draws_over_a_cell_and_its_light_falls_on_every_layer() {
    let body = "ui:cell(pos(1, 0), { sprite = 'smoke' }) ui:cell(pos(1, 0), { glyph = '!' })
        ui:cell(pos(2, 0), { light = '#ff0000' })
        ui:cell(pos(3, 0), { tint = '#0000ff', strength = 1 })
        ui:cell(pos(4, 0), { sprite = 'grey', color = '#00ff00' })";
    let user = User::with_sprites(&viewed(yard("@**,,", ""), body));
    assert_eq!(user.stack(1), "flags gate gem smoke !");
    assert_eq!(user.looks(2), ["flags", "gate", "gem"].map(|name| (name.into(), 0xff_00_00, 0)));
    assert_eq!(user.looks(3), [("flags".into(), 0, 0xff)]);
    assert_eq!(user.looks(4), [("flags".into(), 0xff_ff_ff, 0), ("grey".into(), 0xff_00, 0)]);
}

#[test]
fn a_sprite_can_take_its_things_colour_and_facing() {
    let draft = yard("@,", "color: '#102030', sprite: { image: grey, rotate: true }");
    let mut user =
        User::with_sprites(&draft.rule("on_turn = function(world) world.player.facing = pos(-1, 0) end"));
    assert_eq!(user.press("l").looks(1).pop(), Some(("grey@270".into(), 0x10_20_30, 0)));
}

#[test]
fn a_font_of_the_users_draws_the_glyphs() {
    let mut user = User::with_sprites(&yard("@,", "color: '#102030'"));
    let mut pixels = vec![255; 4 * 32 * 32];
    pixels[3] = 0;
    fs::write(user.path("font.png"), png(32, &pixels)).unwrap();
    user.ui.use_sprites(Some(Font::open(&user.path("font.png")).unwrap()));
    assert_eq!(user.looks(0).pop(), Some(("font".into(), 0x10_20_30, 0)));
}

#[test]
fn a_pan_lasts_until_what_is_followed_moves() {
    let mut user = User::with_sprites(&yard(&format!("@{}", ",".repeat(199)), ""));
    let middle = |user: &User| user.scene().map.origin.x + user.scene().map.picture.size.width / 2;
    let before = middle(&user);
    assert_eq!(middle(user.send(UiEvent::Pan(Some(Pos::new(150, 0)))).press(".")), 150);
    assert_eq!(middle(user.send(UiEvent::Pan(Some(Pos::new(9_000, 0))))), 200);
    assert_eq!(middle(user.press("l")), before);
}

#[test]
fn a_mistake_comes_with_the_lines_around_it() {
    let mut user = User::with_sprites(&viewed(yard("@,", ""), ""));
    write(&user.path("scripts/views/hud.lua"), "-- 1\n-- 2\n-- \x1b3\nreturn function( end\n-- 5\n");
    let snippet = user.send(UiEvent::FilesChanged).scene().snippet.unwrap();
    let lines = snippet.lines.iter().map(|line| (line.number, !line.marked.is_empty()));
    assert_eq!(Vec::from_iter(lines), [(2, false), (3, false), (4, true), (5, false)]);
    assert!(!snippet.lines[1].after.contains('\x1b'));
}

#[test]
fn a_click_gives_a_direction_and_with_no_inspector_it_steps_into_a_neighbour() {
    let rule = "on_start = function(world) world:ask('way', { pick = 'direction' }) end,
        on_way = function(world, player, way) world:say(tostring(way.x)) end";
    let draft = super::hero("...@k", "").actor('k', "blocks: false").rule(rule);
    let mut user =
        User::at(&Rc::new(draft.on_disk()), UiOptions { tools: Toolset::NONE, ..UiOptions::default() });
    let click = |x| UiEvent::Mouse(Mouse::Click(Pos::new(x, 0)));
    assert_eq!(user.send(click(0)).scene().log[0].to_string(), "-1");
    assert_eq!(user.send(click(4)).map(), "....@");
}

#[test]
fn a_button_means_its_key_whatever_the_users_keymap_says() {
    let mut user = User::of(&super::hero(".@.", "").file(".home/keys.yaml", "{ l: left }"));
    assert_eq!(user.send(UiEvent::Button('l'.into())).map(), "..@");
    assert_eq!(user.press("l").map(), ".@.");
}

#[test]
fn an_image_that_cannot_be_decoded_is_named_when_sprites_are_drawn() {
    let draft = super::hero("@.", "sprite: bad").image("art/bad.png", crate::art::png::hollow(16, 16));
    let mut user = User::of(&draft);
    assert_eq!(user.scene().problem, None);
    user.ui.use_sprites(None);
    assert_has(&user.scene().problem.unwrap().to_string(), &["art/bad.png is damaged"]);
    assert_eq!(user.press("\x1b").scene().problem, None);
    assert_has(&user.press("N\n").scene().problem.unwrap().to_string(), &["art/bad.png is damaged"]);
}
