//! Turns each frame into the escape codes that change the last one into it.
//!
//! Crossterm would send the 16 colours as codes for 256, and obey `NO_COLOR` even in an asciicast.

use std::fmt::Write;

use ratatui::buffer::Buffer;
use ratatui::style::{Color as Ink, Modifier};

use crate::diagnostic::is_control;

const RESET: &str = "\x1b[0m";
const MODIFIERS: [(Modifier, u8); 4] =
    [(Modifier::BOLD, 1), (Modifier::DIM, 2), (Modifier::UNDERLINED, 4), (Modifier::REVERSED, 7)];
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

/// The colours and modifiers that the terminal writes with.
type Pen = (Ink, Ink, Modifier);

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
            if pen != Some(style) {
                set_style(&mut out, pen.replace(style), style);
            }
            // Whatever drew it, a terminal must obey nothing in a frame.
            out += if cell.symbol().contains(is_control) { " " } else { cell.symbol() };
        }
        out.extend(pen.map(|_| RESET));
        self.shown = next;
        out
    }
}

/// Sends only what differs from the pen, since a frame in which every cell changes is mostly these codes.
fn set_style(out: &mut String, pen: Option<Pen>, (fg, bg, modifier): Pen) {
    *out += "\x1b[";
    let kept = pen.filter(|&(old_fg, old_bg, old_modifier)| {
        old_modifier == modifier && (fg == old_fg || fg != Ink::Reset) && (bg == old_bg || bg != Ink::Reset)
    });
    if kept.is_none() {
        push_codes(out, &[0]);
        for (_, code) in MODIFIERS.iter().filter(|(wanted, _)| modifier.contains(*wanted)) {
            push_codes(out, &[*code]);
        }
    }
    let (old_fg, old_bg, _) = kept.unwrap_or_default();
    for (ink, old, first) in [(fg, old_fg, 30), (bg, old_bg, 40)] {
        let code = |inks: [Ink; 8], first| Some(first + inks.iter().position(|&other| other == ink)? as u8);
        match ink {
            _ if ink == old => {}
            Ink::Rgb(red, green, blue) => push_codes(out, &[first + 8, 2, red, green, blue]),
            Ink::Indexed(index) => push_codes(out, &[first + 8, 5, index]),
            _ => push_codes(out, code(DARK, first).or(code(LIGHT, first + 60)).as_slice()),
        }
    }
    out.pop();
    out.push('m');
}

/// Each is followed by a semicolon.
fn push_codes(out: &mut String, codes: &[u8]) {
    for &code in codes {
        for place in [100, 10, 1] {
            if code >= place || place == 1 {
                out.push(char::from(b'0' + code / place % 10));
            }
        }
        out.push(';');
    }
}
