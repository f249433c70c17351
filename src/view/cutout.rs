//! A sprite with its pixels, as a front end is sent it.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::defs::{Color, Image, Sprite};
use crate::grid::Size;
use crate::sim::{Thing, World};

/// It is serialised as a key that differs whenever they do.
#[derive(Clone, Debug)]
pub struct Cutout {
    pub sprite: Sprite,
    pub(super) image: Arc<Image>,
}

impl Cutout {
    pub fn key(&self) -> String {
        let Sprite { image, x, y, width, height, .. } = self.sprite;
        format!("{image:x}:{x},{y},{width},{height}")
    }

    pub fn size(&self) -> Size {
        Size::new(self.sprite.width.into(), self.sprite.height.into())
    }

    /// Its rows of red, green, blue and alpha.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        let Sprite { x, y, width, height, .. } = self.sprite;
        let rows = self.image.pixels().chunks(4 * self.image.size.width as usize);
        rows.skip(y.into())
            .take(height.into())
            .map(move |row| &row[4 * usize::from(x)..][..4 * usize::from(width)])
    }

    pub(super) fn is_opaque(&self) -> bool {
        self.rows().all(|row| row.chunks(4).all(|pixel| pixel[3] == 0xff))
    }
}

impl PartialEq for Cutout {
    fn eq(&self, other: &Cutout) -> bool {
        self.sprite == other.sprite
    }
}

impl Serialize for Cutout {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.key())
    }
}

/// A thing's sprite, to go in a line of text.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Icon {
    pub key: Cutout,
    /// What it is multiplied by, if it is tinted.
    pub ink: Option<Color>,
}

impl Icon {
    pub fn of(world: &World, thing: &Thing) -> Option<Icon> {
        let sprite = world.sprite(thing)?;
        let key = Cutout { sprite, image: world.defs.art.image(sprite.image)?.clone() };
        Some(Icon { key, ink: sprite.is_tinted.then(|| world.color(thing)) })
    }
}
