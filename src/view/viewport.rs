//! Which part of the level is on screen.

use std::fmt;
use std::str::FromStr;

use crate::grid::{Pos, Size};

/// How the view follows the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Follow {
    Centre,
    /// The player keeps its cell on the screen.
    Lock,
    /// The least shift that keeps the player on screen.
    Scroll,
    /// Recentres once the player leaves the screen.
    Snap,
    /// Scrolls to keep the player this far from the edges.
    Border(i32),
}

impl Follow {
    pub const DEFAULT: Follow = Follow::Border(8);

    pub fn next(self) -> Follow {
        match self {
            Follow::Border(_) => Follow::Centre,
            Follow::Centre => Follow::Lock,
            Follow::Lock => Follow::Scroll,
            Follow::Scroll => Follow::Snap,
            Follow::Snap => Follow::DEFAULT,
        }
    }
}

impl fmt::Display for Follow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Follow::Border(inset) => write!(f, "border:{inset}"),
            other => f.write_str(&format!("{other:?}").to_lowercase()),
        }
    }
}

impl FromStr for Follow {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Follow, &'static str> {
        match text.trim().to_lowercase().as_str() {
            "centre" | "center" => Some(Follow::Centre),
            "lock" => Some(Follow::Lock),
            "scroll" => Some(Follow::Scroll),
            "snap" => Some(Follow::Snap),
            "border" => Some(Follow::DEFAULT),
            other => other
                .strip_prefix("border:")
                .and_then(|inset| inset.parse::<u16>().ok())
                .map(|it| Follow::Border(it.into())),
        }
        .ok_or("expected centre, lock, scroll, snap, border or border:N")
    }
}

#[derive(Clone, Debug)]
pub struct Viewport {
    pub follow: Follow,
    /// The last top left cell, and the focus that it was for.
    last: Option<(Pos, Pos)>,
}

impl Viewport {
    pub fn new(follow: Follow) -> Viewport {
        Viewport { follow, last: None }
    }

    pub fn last_focus(&self) -> Option<Pos> {
        self.last.map(|(_, focus)| focus)
    }

    /// Moves to follow `focus`, and returns the level's cell at the top left of the screen.
    pub fn aim(&mut self, focus: Pos, screen: Size, level: Size) -> Pos {
        let centred = focus - screen.centre();
        let (origin, last_focus) = self.last.unwrap_or((centred, focus));
        let scroll = |origin: Pos, inset: i32| {
            let axis = |origin: i32, focus: i32, length: i32| {
                let inset = inset.min((length - 1) / 2).max(0);
                origin.max(focus + inset + 1 - length).min(focus - inset)
            };
            Pos::new(axis(origin.x, focus.x, screen.width), axis(origin.y, focus.y, screen.height))
        };
        let origin = match self.follow {
            Follow::Centre => centred,
            Follow::Lock => scroll(origin + focus - last_focus, 0),
            Follow::Scroll => scroll(origin, 0),
            Follow::Snap if screen.contains(focus - origin) => origin,
            Follow::Snap => centred,
            Follow::Border(inset) => {
                // There is nothing to see beyond the level, so a small one stays still in the middle.
                let within =
                    |origin: i32, spare: i32| if spare <= 0 { spare / 2 } else { origin.clamp(0, spare) };
                let origin = scroll(origin, inset);
                Pos::new(
                    within(origin.x, level.width - screen.width),
                    within(origin.y, level.height - screen.height),
                )
            }
        };
        self.last = Some((origin, focus));
        origin
    }
}
