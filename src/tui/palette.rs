//! Colours, for as many as the terminal has.

use std::env;

use ratatui::style::{Color as Ink, Modifier, Style};

use super::paint::basic_ink;
use crate::defs::Color;
use crate::ui::frame::{LineSpan, NIGHT, TextRole};
use crate::view::Cell;

pub const TEXT: Color = Color(0xd0, 0xcc, 0xc4);
const FAINT: Color = Color(0x80, 0x7e, 0x88);
const ACCENT: Color = Color(0xf0, 0xc0, 0x60);
const GOOD: Color = Color(0x80, 0xd8, 0x80);
const BAD: Color = Color(0xff, 0x70, 0x64);
const BAR: Color = Color(0x26, 0x24, 0x30);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    None,
    Sixteen,
    Indexed,
    True,
}

impl Palette {
    pub fn of_terminal() -> Palette {
        let has = |variable: &str, word: &str| {
            env::var(variable).is_ok_and(|value| !value.is_empty() && value.contains(word))
        };
        match () {
            () if has("NO_COLOR", "") => Palette::None,
            () if has("COLORTERM", "truecolor")
                || has("COLORTERM", "24bit")
                || has("TERM", "direct")
                || cfg!(windows) =>
            {
                Palette::True
            }
            () if has("TERM", "256") => Palette::Indexed,
            () => Palette::Sixteen,
        }
    }

    fn text(self, color: Color) -> Style {
        let style = Style { fg: self.ink(color), ..Style::new() };
        if self == Palette::None && color == FAINT { style.add_modifier(Modifier::DIM) } else { style }
    }

    /// What the whole screen is cleared to.
    pub fn base(self) -> Style {
        Style { bg: self.paper(NIGHT), ..self.text(TEXT) }
    }

    pub fn bar(self) -> Style {
        match self {
            Palette::None | Palette::Sixteen => Style::new().add_modifier(Modifier::REVERSED),
            _ => Style { bg: self.paper(BAR), ..self.text(TEXT) },
        }
    }

    pub fn role(self, role: TextRole) -> Style {
        let style = self.text(match role {
            TextRole::Plain => TEXT,
            TextRole::Faint => FAINT,
            TextRole::Heading | TextRole::Notice => ACCENT,
            TextRole::Good | TextRole::Chosen => GOOD,
            TextRole::Bad | TextRole::Alarm => BAD,
            TextRole::Colored(color) => color,
        });
        let is_bold = matches!(role, TextRole::Heading | TextRole::Chosen | TextRole::Alarm);
        if is_bold { style.add_modifier(Modifier::BOLD) } else { style }
    }

    pub fn cell(self, cell: &Cell) -> Style {
        match self {
            Palette::None if cell.is_remembered => Style::new().add_modifier(Modifier::DIM),
            Palette::Sixteen if cell.is_remembered => Style::new().fg(Ink::DarkGray),
            _ => self.over(self.text(cell.color), cell.background),
        }
    }

    /// The full part of a bar, or the empty part.
    pub fn gauge(self, color: Color, is_full: bool) -> Style {
        let is_light = 3 * u32::from(color.0) + 6 * u32::from(color.1) + u32::from(color.2) > 1100;
        // The status line may be reversed already.
        let plain = |style: Style| style.remove_modifier(Modifier::REVERSED);
        match (self, is_full) {
            (Palette::None | Palette::Sixteen, true) => self.text(color).add_modifier(Modifier::REVERSED),
            (Palette::None | Palette::Sixteen, false) => plain(self.text(TEXT)),
            (_, true) => self.over(self.text(if is_light { NIGHT } else { Color::WHITE }), Some(color)),
            (_, false) => self.over(self.text(TEXT), Some(color.toward(NIGHT, 0.75))),
        }
    }

    /// A span on the status line. Where that is reversed, a colour would become the background.
    pub fn span_on_bar(self, span: &LineSpan) -> Style {
        match (span.role, span.background) {
            (TextRole::Plain, None) => Style::new(),
            _ if self == Palette::None => Style::new(),
            _ => self.span(span).remove_modifier(Modifier::REVERSED),
        }
    }

    pub fn span(self, span: &LineSpan) -> Style {
        self.over(self.role(span.role), span.background)
    }

    fn over(self, style: Style, background: Option<Color>) -> Style {
        let bg = background.and_then(|color| self.paper(color));
        // With few colours, a glyph and what is behind it may come out the same.
        let is_lost = self == Palette::Sixteen && bg == style.fg;
        Style { bg, fg: if is_lost { Some(Ink::Black) } else { style.fg }, ..style }
    }

    fn paper(self, color: Color) -> Option<Ink> {
        let is_dark = color.0.max(color.1).max(color.2) < 0x38;
        match self.ink(color) {
            Some(ink) if self == Palette::Sixteen && (is_dark || ink == Ink::DarkGray) => Some(Ink::Black),
            ink => ink,
        }
    }

    fn ink(self, color: Color) -> Option<Ink> {
        match self {
            Palette::None => None,
            Palette::Sixteen => Some(of_sixteen(color)),
            Palette::Indexed => Some(Ink::Indexed(of_256(color))),
            Palette::True => Some(Ink::Rgb(color.0, color.1, color.2)),
        }
    }
}

/// By hue and brightness, since the nearest colour to most of the palette is grey.
fn of_sixteen(Color(red, green, blue): Color) -> Ink {
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let is_lit = |part: u8| u16::from(part) * 5 > u16::from(most) * 2 + u16::from(least) * 3;
    let hue = usize::from(is_lit(red)) | usize::from(is_lit(green)) << 1 | usize::from(is_lit(blue)) << 2;
    match most {
        _ if most - least > most / 4 && hue < 7 => basic_ink(hue, most > 0xd0),
        0xd8.. => Ink::White,
        0x70.. => Ink::Gray,
        _ => Ink::DarkGray,
    }
}

/// The nearest of the colour cube and the grey ramp.
fn of_256(Color(red, green, blue): Color) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let parts = [red, green, blue];
    let error =
        |other: [u8; 3]| parts.iter().zip(other).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
    let cube = parts.map(|part| if part < 48 { 0 } else { (part.max(76) - 36) / 40 });
    let grey = (parts.map(u16::from).iter().sum::<u16>().saturating_sub(10) / 30).min(23) as u8;
    if error([8 + 10 * grey; 3]) < error(cube.map(|level| LEVELS[usize::from(level)])) {
        232 + grey
    } else {
        16 + 36 * cube[0] + 6 * cube[1] + cube[2]
    }
}
