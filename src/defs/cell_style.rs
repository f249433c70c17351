use super::{Color, Glyph, Sprite};

/// What a view or an animation changes about a cell. The changes are made in the order of the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CellStyle {
    pub glyph: Option<Glyph>,
    pub sprite: Option<Sprite>,
    pub color: Option<Color>,
    pub background: Option<Color>,
    /// Multiplies both colours.
    pub light: Option<Color>,
    /// A wash over the cell, and how strong it is, from 0 to 1.
    pub tint: Option<(Color, f32)>,
    /// Whether it is also for a cell that the player only remembers.
    pub is_for_remembered: bool,
}
