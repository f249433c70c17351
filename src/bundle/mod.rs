//! What an exported game carries, whether it is a program or a web page, and how it opens.

mod headless;
mod launch;
mod mods;
mod stored;

pub(crate) use headless::HeadlessRun;
pub use launch::Launch;

use std::sync::Arc;

use crate::defs::Name;
use crate::pack::Pack;
use crate::ui::Toolset;

#[derive(Clone, Debug)]
pub struct Bundle {
    pub title: String,
    /// Names the place of its saves. It is the same in every version of a game, and is fit for a file's name.
    pub id: String,
    pub version: String,
    pub tools: Toolset,
    /// The licences of what it is made from.
    pub notices: String,
    pub contents: Contents,
}

#[derive(Clone, Debug)]
pub enum Contents {
    Game(ShippedGame),
    /// The bytes of a recording, which has its own packs.
    Recording(Vec<u8>),
}

#[derive(Clone, Debug)]
pub struct ShippedGame {
    pub game: Name,
    /// All that it needs, `base` too, so that it plays the same whatever packs the engine has.
    pub packs: Vec<Pack>,
    pub allows_mods: bool,
}

impl ShippedGame {
    /// Leaves the packs' scenarios behind.
    pub fn new(game: Name, mut packs: Vec<Pack>, allows_mods: bool) -> ShippedGame {
        for pack in &mut packs {
            Arc::make_mut(&mut pack.source).retain(|path| !path.starts_with("tests/"));
            pack.is_tested = false;
        }
        ShippedGame { game, packs, allows_mods }
    }
}
