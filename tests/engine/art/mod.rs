//! Images, sheets, fonts and sprites.

mod images;
mod names;
pub mod png;
mod state;

use std::rc::Rc;

use wyrmind::defs::{Defs, Name, Sprite};
use wyrmind::session::LoadedPacks;

use crate::support::Draft;

const RED: [u8; 4] = [200, 0, 0, 255];
const GREY: [u8; 4] = [90, 90, 90, 255];

/// A pack with `orc`, `monsters/imp`, the grey `ghost`, and `cells`, which is a sheet of 4x3.
fn gallery(map: &str) -> Draft {
    Draft::new(map)
        .image("art/orc.png", png::plain(16, 16, RED))
        .image("art/monsters/imp.png", png::plain(10, 20, RED))
        .image("art/ghost.png", png::plain(16, 16, GREY))
        .image("art/cells.png", png::plain(64, 48, RED))
}

#[track_caller]
fn loaded(draft: &Draft) -> Rc<LoadedPacks> {
    draft.build().unwrap_or_else(|problems| panic!("{problems}"))
}

#[track_caller]
fn refusal(draft: &Draft) -> String {
    draft.build().err().expect("it should not load").to_string()
}

fn sprite_of(defs: &Defs, kind: &str) -> Option<Sprite> {
    defs.art.sprite(defs.kinds[Name::new(kind)].sprite?)
}

/// Such as `art/orc.png 0,0 16x16 tinted`, or `glyph`.
fn describe(defs: &Defs, sprite: Option<Sprite>) -> String {
    let Some(Sprite { image, x, y, width, height, is_tinted, rotates }) = sprite else {
        return "glyph".into();
    };
    let shown = &defs.art.image(image).unwrap().shown;
    let path = shown[shown.to_lowercase().rfind("art").unwrap()..].replace('\\', "/");
    let (tinted, turned) = (if is_tinted { " tinted" } else { "" }, if rotates { " turned" } else { "" });
    format!("{path} {x},{y} {width}x{height}{tinted}{turned}")
}
