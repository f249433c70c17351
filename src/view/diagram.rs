//! What a brain has drawn, laid over the map.

use super::heat::Gradient;
use super::picture::{NIGHT, Picture};
use crate::defs::{Color, Fact};
use crate::grid::Pos;
use crate::sim::{Diagram, Drawn};

/// From low to high. All are dark enough for a glyph to be read on them.
const HEAT: [Color; 5] = [
    Color(0x18, 0x28, 0x80),
    Color(0x10, 0x68, 0x80),
    Color(0x28, 0x78, 0x38),
    Color(0x90, 0x78, 0x10),
    Color(0xa8, 0x28, 0x20),
];
/// Without colour the heat is lost, so bare floor also gets more dots.
const DOTS: [char; 6] = ['⠄', '⠤', '⠦', '⠶', '⠷', '⠿'];
const LISTED: (char, Color) = ('•', Color(0x18, 0x70, 0x98));

/// Paints a drawing. `place` returns the picture's cell for one of the level's, or nothing if that is hidden.
pub fn paint(drawn: &Drawn, picture: &mut Picture, place: impl Fn(Pos) -> Option<Pos>) {
    let mut mark = |at: Pos, (glyph, background): (char, Color)| {
        let Some(cell) = place(at).and_then(|at| picture.get_mut(at)) else { return };
        cell.set_background(background);
        if matches!(cell.glyph, '.' | ' ') {
            (cell.glyph, cell.color) = (glyph, background.toward(Color::WHITE, 0.4));
        }
    };
    match drawn {
        Drawn::Cells(cells) => cells.iter().for_each(|&at| mark(at, LISTED)),
        Drawn::Values(values) => {
            let (gradient, range) = (gradient(), drawn.range().unwrap_or_default());
            values.iter().for_each(|&(at, value)| mark(at, shade(&gradient, value, range)));
        }
    }
}

/// The glyphs and backgrounds that it is painted with, from its lowest value to its highest.
pub fn swatches(drawn: &Drawn) -> Vec<(char, Color)> {
    let range = (0.0, (DOTS.len() - 1) as f64);
    match drawn {
        Drawn::Cells(_) => vec![LISTED],
        Drawn::Values(_) => (0..DOTS.len()).map(|nth| shade(&gradient(), nth as f64, range)).collect(),
    }
}

/// What it has at a cell, such as `danger = 2.5` or `way: 3 of 7`.
pub fn reading(Diagram { name, cells }: &Diagram, at: Pos) -> Option<String> {
    match cells {
        Drawn::Cells(cells) => cells
            .iter()
            .position(|&cell| cell == at)
            .map(|nth| format!("{name}: {} of {}", nth + 1, cells.len())),
        Drawn::Values(values) => Some(match values.binary_search_by_key(&at, |&(cell, _)| cell) {
            Ok(nth) => format!("{name} = {}", Fact::number(values[nth].1)),
            Err(_) => format!("{name} has no value"),
        }),
    }
}

/// A number to about three digits, for where there is little room.
pub fn rounded(value: f64) -> String {
    let short =
        if value.abs() < 100.0 { format!("{value:.2e}").parse().unwrap_or(value) } else { value.round() };
    Fact::number(short).to_string()
}

fn gradient() -> Gradient {
    Gradient { range: None, colors: HEAT.map(Some).into() }
}

fn shade(gradient: &Gradient, value: f64, (low, high): (f64, f64)) -> (char, Color) {
    let dots = ((value - low) / (high - low) * DOTS.len() as f64) as usize;
    (DOTS[dots.min(DOTS.len() - 1)], gradient.over(None, value, (low, high)).unwrap_or(NIGHT))
}
