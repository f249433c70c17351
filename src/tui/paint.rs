//! Turns each frame into the escape codes that change the last one into it.
//!
//! Crossterm would send the 16 colours as codes for 256, and obey `NO_COLOR` even in an asciicast.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color as Ink, Modifier};

use crate::diagnostic::is_control;

const RESET: &str = "\x1b[0m";
const MODIFIERS: [(Modifier, &str); 4] =
    [(Modifier::BOLD, ";1"), (Modifier::DIM, ";2"), (Modifier::UNDERLINED, ";4"), (Modifier::REVERSED, ";7")];
/// In the order of their codes.
const DARK: [Ink; 8] =
    [Ink::Black, Ink::Red, Ink::Green, Ink::Yellow, Ink::Blue, Ink::Magenta, Ink::Cyan, Ink::Gray];
const LIGHT: [Ink; 8] = [
    Ink::DarkGray,
    Ink::LightRed,
    Ink::LightGreen,
    Ink::LightYellow,
    Ink::LightBlue,
    Ink::LightMagenta,
    Ink::LightCyan,
    Ink::White,
];

/// One of the 16 colours, by its bits for red, green and blue.
pub fn basic_ink(hue: usize, is_light: bool) -> Ink {
    (if is_light { LIGHT } else { DARK })[hue]
}

#[derive(Default)]
pub struct Painter {
    shown: Buffer,
}

impl Painter {
    pub fn paint(&mut self, next: Buffer) -> String {
        let mut out = String::new();
        if self.shown.area != next.area {
            (self.shown, out) = (Buffer::empty(next.area), format!("{RESET}\x1b[2J"));
        }
        let (mut pen, mut place) = (None, None);
        for (x, y, cell) in self.shown.diff(&next) {
            if place.replace((x + 1, y)) != Some((x, y)) {
                let _ = write!(out, "\x1b[{};{}H", y + 1, x + 1);
            }
            let style = (cell.fg, cell.bg, cell.modifier);
            if pen.replace(style) != Some(style) {
                set_style(&mut out, cell);
            }
            // Whatever drew it, a terminal must obey nothing in a frame.
            out += if cell.symbol().contains(is_control) { " " } else { cell.symbol() };
        }
        out.extend(pen.map(|_| RESET));
        self.shown = next;
        out
    }
}

fn set_style(out: &mut String, cell: &Cell) {
    *out += "\x1b[0";
    out.extend(
        MODIFIERS.iter().filter(|(modifier, _)| cell.modifier.contains(*modifier)).map(|(_, code)| *code),
    );
    for (ink, first) in [(cell.fg, 30), (cell.bg, 40)] {
        let code = |inks: [Ink; 8], first| Some(first + inks.iter().position(|&other| other == ink)?);
        let _ = match ink {
            Ink::Rgb(red, green, blue) => write!(out, ";{};2;{red};{green};{blue}", first + 8),
            Ink::Indexed(index) => write!(out, ";{};5;{index}", first + 8),
            _ => code(DARK, first).or(code(LIGHT, first + 60)).map_or(Ok(()), |code| write!(out, ";{code}")),
        };
    }
    out.push('m');
}
