//! The animations that scripts have asked for. Like the journal, they cannot change the course of a game.

use std::time::Duration;

use crate::defs::{CellStyle, Text};
use crate::grid::Pos;

/// The cells that one frame draws over.
pub type AnimationFrame = Vec<(Pos, CellStyle)>;

#[derive(Clone, Debug)]
pub struct Animation {
    /// The name of the level that it was on.
    pub level: Text,
    pub frames: Vec<AnimationFrame>,
    pub frame_time: Duration,
}

/// What has been asked for since a screen last looked.
#[derive(Debug, Default)]
pub struct AnimationQueue {
    pub animations: Vec<Animation>,
    /// How many frames and cells have been read, with those of animations that had a mistake.
    pub work: usize,
}
