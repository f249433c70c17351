//! The shapes of `sheets:` and of a `sprite`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Ref;
use crate::defs::MAX_IMAGE_SIDE;
use crate::pack::{At, OneOr, Whole};

type Length = Whole<1, MAX_IMAGE_SIDE>;
type Gap = Whole<0, MAX_IMAGE_SIDE>;

/// How an image under art/ is cut and drawn. Its key is the image's name.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SheetSpec {
    /// The size of a cell in pixels: one number, or `[width, height]`. The default is 16.
    pub cell: Option<At<OneOr<Length, Vec<Length>>>>,
    /// The pixels between the image's edge and the cells.
    pub margin: Option<Gap>,
    /// The pixels between one cell and the next.
    pub spacing: Option<Gap>,
    /// Whether its sprites are multiplied by a thing's colour. The default is true if the image is only grey.
    pub tint: Option<bool>,
    /// Whether its sprites are drawn facing up, and are turned to a thing's `facing`.
    pub rotate: bool,
}

/// An image, or a cell of one, by its name or with settings of its own.
pub type SpriteField = Option<At<OneOr<Ref, SpriteSpec>>>;

/// A sprite with its own settings, instead of the settings of its sheet.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SpriteSpec {
    /// A PNG under art/, such as `orc`, or a cell of one, such as `tiles#17` or "tiles#3,2".
    pub image: Option<Ref>,
    /// Whether it is multiplied by the thing's colour.
    pub tint: Option<bool>,
    /// Whether it is drawn facing up, and is turned to the thing's `facing`.
    pub rotate: Option<bool>,
}
