//! What light and tints do to a sprite, which has many colours where a glyph has one.

use crate::defs::Color;

const ZERO: Color = Color(0, 0, 0);

/// Each colour is multiplied by `scale`, and then `add` is added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shade {
    pub scale: Color,
    pub add: Color,
}

impl Shade {
    pub const NONE: Shade = Shade { scale: Color(0xff, 0xff, 0xff), add: ZERO };

    /// This shade, and then [`Color::toward`].
    #[inline]
    pub fn toward(self, color: Color, share: f32) -> Shade {
        Shade { scale: self.scale.toward(ZERO, share), add: self.add.toward(color, share) }
    }

    /// This shade, and then [`Color::lit_by`].
    #[inline]
    pub fn lit_by(self, light: Color) -> Shade {
        Shade { scale: self.scale.lit_by(light), add: self.add.lit_by(light) }
    }

    /// Turns white into `color`, and then shades that.
    pub fn of_ink(self, color: Color) -> Shade {
        Shade { scale: self.scale.lit_by(color), ..self }
    }
}
