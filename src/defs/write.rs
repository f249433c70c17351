//! What a script can write to an actor or item.

use super::{Color, Fact, Glyph, Name, Reach, SpriteName, Text};
use crate::grid::Pos;

/// A change to a field or a stat. `None` restores the definition's value.
#[derive(Clone, Debug)]
pub enum Write {
    Stat(Name, Fact),
    Name(Option<Text>),
    Description(Option<Text>),
    Facing(Option<Pos>),
    Team(Option<Text>),
    Glyph(Option<Glyph>),
    Color(Option<Color>),
    Sprite(Option<SpriteName>),
    Speed(Option<i32>),
    Sight(Option<Reach>),
    Brain(Option<Name>),
}

impl Write {
    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Write>()
            + match self {
                Write::Stat(_, value) => value.bytes(),
                Write::Name(Some(text)) | Write::Description(Some(text)) | Write::Team(Some(text)) => {
                    text.len()
                }
                _ => 0,
            }
    }
}
