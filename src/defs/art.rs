//! The packs' images, and the sprites that are cut from them.

mod font;
mod image;
mod sheet;
mod sprite;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use self::font::Font;
pub use self::image::{Image, MAX_IMAGE_BYTES, MAX_IMAGE_SIDE, PngFile, is_other_image};
pub use self::sheet::{Cells, Sheet};
pub use self::sprite::{SheetCell, Sprite, SpriteName, image_name};
use super::{Name, Scope, Table};
use crate::diagnostic::Diagnostic;

#[derive(Debug, Default)]
pub struct Art {
    /// Every undamaged image, by its path under `art/` without the `.png`.
    sheets: Table<Sheet>,
    images: FxHashMap<u64, Arc<Image>>,
}

impl Art {
    /// Adds an image, or replaces the one with this id.
    pub fn insert(&mut self, id: Name, sheet: Sheet) {
        self.images.insert(sheet.image.digest, sheet.image.clone());
        self.sheets.insert(id, sheet);
    }

    pub fn sheets(&self) -> &Table<Sheet> {
        &self.sheets
    }

    /// The image of a sprite. There is none if the sprite is from before a reload that changed the file.
    pub fn image(&self, digest: u64) -> Option<&Arc<Image>> {
        self.images.get(&digest)
    }

    /// What a name shows, if its image and its cell are still there.
    #[inline]
    pub fn sprite(&self, name: SpriteName) -> Option<Sprite> {
        self.sheets.get(name.image)?.sprite(name)
    }

    /// What a script means by text such as `tiles#3`. `scopes` are those of its callers, the nearest first.
    pub fn resolve<'a, S: IntoIterator<Item = &'a Scope>>(
        &self,
        text: &str,
        scopes: impl FnOnce() -> S,
    ) -> Result<SpriteName, Diagnostic> {
        let (written, cell) = SheetCell::split(text)?;
        let name = image_name(written);
        // Finding the callers is slow, and only matters when packs share a name.
        let is_shared = self.sheets.candidates(&name).nth(1).is_some();
        let nearest = || scopes().into_iter().find_map(|scope| self.sheets.find(&name, Some(scope)));
        let image =
            is_shared.then(nearest).flatten().map_or_else(|| Art::find(&self.sheets, written, None), Ok)?;
        self.sheets[image].check(image, cell)?;
        Ok(SpriteName { image, cell, tint: None, rotate: None })
    }

    /// The id of the image that `written` names.
    pub fn find<T>(images: &Table<T>, written: &str, scope: Option<&Scope>) -> Result<Name, Diagnostic> {
        let name = image_name(written);
        images.resolve("image", &name, scope).map_err(|problem| {
            let bare = name.split_once(':').map_or(&*name, |(_, bare)| bare);
            let unknown = Diagnostic::new(format!("unknown image `{name}`"));
            let lower = bare.to_lowercase();
            let near = |is_near: &dyn Fn(&str) -> bool| {
                images.ids().rfind(|id| id.bare() != bare && is_near(id.bare())).map(Name::bare)
            };
            let is_filed = |known: &str| known.rsplit('/').next() == bare.rsplit('/').next();
            if images.candidates(bare).next().is_some() {
                problem
            } else if let Some(known) = near(&|known| known.to_lowercase() == lower) {
                unknown.help(format!("the file is art/{known}.png: upper and lower case must match"))
            } else if let Some(known) = near(&|known| image_name(known) == bare) {
                unknown.help(format!("the file is called art/{known}.png: rename it"))
            } else if let Some(known) = near(&is_filed) {
                unknown.help(format!("did you mean `{known}`?"))
            } else if is_other_image(bare) {
                unknown.help("an image must be a PNG: export it as one")
            } else {
                problem.advise(&format!("there is no art/{bare}.png"))
            }
        })
    }
}
