//! Draws a level as it was generated, with no game running on it.

use super::{Cell, Picture};
use crate::defs::{Color, Defs};
use crate::grid::{Pos, Size};
use crate::mapgen::{Map, Who};

const LABELS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

const TINTS: [Color; 11] = [
    Color(0x8c, 0x3c, 0x3c),
    Color(0x2f, 0x6e, 0x46),
    Color(0x3a, 0x55, 0x9c),
    Color(0x8c, 0x72, 0x26),
    Color(0x74, 0x42, 0x94),
    Color(0x24, 0x74, 0x7c),
    Color(0x9c, 0x54, 0x24),
    Color(0x5c, 0x78, 0x24),
    Color(0x94, 0x3c, 0x6c),
    Color(0x4c, 0x68, 0x80),
    Color(0x6c, 0x58, 0x48),
];

/// What cells are told apart by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Grouping {
    Room,
    Suite,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct MapStyle {
    /// Gives each group a background of its own.
    pub grouping: Option<Grouping>,
    /// Draws each group's number on its floor as well, for where there is no colour.
    pub is_labelled: bool,
    /// Draws the start, actors and items.
    pub has_things: bool,
}

pub fn draw(defs: &Defs, map: &Map, look: MapStyle) -> Picture {
    let group = |at: Pos| match look.grouping? {
        Grouping::Room => map.room(at),
        Grouping::Suite => map.plan.rooms[map.room(at)?].suite,
    };
    let mut picture = Picture::from_fn(map.size, |at| {
        let mut cell = Cell::of(&defs.tiles[map.tile(at)]);
        if let Some(group) = group(at) {
            let tint = TINTS[group % TINTS.len()];
            (cell.background, cell.color) = (Some(tint), cell.color.toward(Color::WHITE, 0.4));
            if look.is_labelled && map.stairs != Some(at) {
                cell.glyph = LABELS[group % LABELS.len()].into();
            }
        }
        cell
    });
    let mut things: Vec<_> = map.placements.iter().filter(|_| look.has_things).collect();
    things.sort_by_key(|placed| match placed.who {
        Who::Thing(kind) => u8::from(!defs.kinds[kind].is_item),
        Who::Player(_) => 2,
    });
    for placed in things {
        let Some(cell) = picture.get_mut(placed.at) else { continue };
        (cell.glyph, cell.color) = match placed.who {
            Who::Thing(kind) => (defs.kinds[kind].glyph.char(), defs.kinds[kind].color),
            Who::Player(_) => ('@', Color::WHITE),
        };
    }
    picture
}

/// Pictures of one size, one above another, each under its caption.
pub fn stack(pictures: &[(String, Picture)]) -> Picture {
    let each = pictures.first().map_or(Size::default(), |(_, picture)| picture.size);
    let width = pictures.iter().map(|(caption, _)| caption.len() as i32).fold(each.width, i32::max);
    let pitch = each.height + 2;
    Picture::from_fn(Size::new(width, pitch * pictures.len() as i32 - 1), |at| {
        let ((caption, picture), row) = (&pictures[(at.y / pitch) as usize], at.y % pitch);
        match row {
            0 => Cell { glyph: caption.chars().nth(at.x as usize).unwrap_or(' '), ..Cell::BLANK },
            _ => picture.get(Pos::new(at.x, row - 1)).copied().unwrap_or(Cell::BLANK),
        }
    })
}
