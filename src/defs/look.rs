//! Glyphs and colours.

use std::fmt;
use std::str::FromStr;

use unicode_width::UnicodeWidthChar;

use crate::diagnostic::{Diagnostic, is_control};

/// A character that fills exactly one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph(char);

impl Glyph {
    pub const UNKNOWN: Glyph = Glyph('?');

    pub fn char(self) -> char {
        self.0
    }
}

impl FromStr for Glyph {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Glyph, Diagnostic> {
        let wrong = match text.parse::<char>() {
            Ok(c) if c.width() == Some(1) && !is_control(c) => return Ok(Glyph(c)),
            Ok(c) if c.width() == Some(2) => "is wider than one cell",
            Ok(_) => "cannot be shown",
            Err(_) => "is not one character",
        };
        Err(Diagnostic::new(format!("the glyph `{text}` {wrong}"))
            .help("use one narrow character, such as `b`"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub u8, pub u8, pub u8);

impl Color {
    pub const WHITE: Color = Color(0xe8, 0xe4, 0xda);

    pub const NAMED: [(&str, Color); 24] = [
        ("black", Color(0x10, 0x10, 0x14)),
        ("dark_grey", Color(0x58, 0x58, 0x62)),
        ("grey", Color(0x96, 0x96, 0x9e)),
        ("light_grey", Color(0xc2, 0xc2, 0xc6)),
        ("white", Color::WHITE),
        ("red", Color(0xf0, 0x56, 0x4c)),
        ("dark_red", Color(0xa0, 0x2c, 0x2c)),
        ("orange", Color(0xf5, 0x96, 0x3c)),
        ("brown", Color(0xb0, 0x7c, 0x48)),
        ("gold", Color(0xe6, 0xb8, 0x3c)),
        ("yellow", Color(0xf8, 0xe0, 0x5c)),
        ("dark_yellow", Color(0xa8, 0x90, 0x30)),
        ("lime", Color(0xb0, 0xe8, 0x58)),
        ("green", Color(0x62, 0xcc, 0x62)),
        ("dark_green", Color(0x34, 0x84, 0x40)),
        ("cyan", Color(0x58, 0xd8, 0xe0)),
        ("dark_cyan", Color(0x2c, 0x8c, 0x94)),
        ("light_blue", Color(0x94, 0xc4, 0xff)),
        ("blue", Color(0x54, 0x8c, 0xf4)),
        ("dark_blue", Color(0x30, 0x48, 0xa8)),
        ("purple", Color(0xa0, 0x74, 0xec)),
        ("magenta", Color(0xe4, 0x64, 0xdc)),
        ("dark_magenta", Color(0x90, 0x38, 0x90)),
        ("pink", Color(0xff, 0xa0, 0xc0)),
    ];

    fn from_hex(hex: &str) -> Option<Color> {
        let digit = |byte: u8| Some(char::from(byte).to_digit(16)? as u8);
        let part = |high, low| Some(digit(high)? * 16 + digit(low)?);
        match *hex.as_bytes() {
            [r, g, b] => Some(Color(part(r, r)?, part(g, g)?, part(b, b)?)),
            [r, rr, g, gg, b, bb] => Some(Color(part(r, rr)?, part(g, gg)?, part(b, bb)?)),
            _ => None,
        }
    }

    /// This colour moved `share` of the way to `other`.
    pub fn toward(self, other: Color, share: f32) -> Color {
        let blend = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share + 0.5) as u8;
        Color(blend(self.0, other.0), blend(self.1, other.1), blend(self.2, other.2))
    }

    /// This colour as it looks in a coloured light.
    pub fn lit_by(self, light: Color) -> Color {
        let scale = |a: u8, b: u8| (u16::from(a) * u16::from(b) / 255) as u8;
        Color(scale(self.0, light.0), scale(self.1, light.1), scale(self.2, light.2))
    }
}

impl FromStr for Color {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Color, Diagnostic> {
        // A view may name a colour for every cell, so the usual spellings make no strings.
        let exact = match text.strip_prefix('#') {
            Some(hex) => Color::from_hex(hex),
            None => Color::NAMED.iter().find(|(name, _)| *name == text).map(|(_, color)| *color),
        };
        if let Some(color) = exact {
            return Ok(color);
        }
        let plain = |name: &str| name.to_lowercase().replace([' ', '_', '-'], "").replace("gray", "grey");
        let wanted = plain(text);
        let color = match wanted.strip_prefix('#') {
            Some(hex) => Color::from_hex(hex),
            None => Color::NAMED.iter().find(|(name, _)| plain(name) == wanted).map(|(_, color)| *color),
        };
        color.ok_or_else(|| {
            Diagnostic::new(format!("unknown colour `{text}`"))
                .expected(text, Color::NAMED.map(|(name, _)| name))
                .advise("or write \"#rrggbb\" in quotes")
        })
    }
}

/// Its name if it has one, else `#rrggbb`. The alternate form is always hexadecimal.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match Color::NAMED.iter().find(|(_, color)| color == self) {
            Some((name, _)) if !f.alternate() => f.write_str(name),
            _ => write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2),
        }
    }
}

/// As `#rrggbb`, for a front end.
impl serde::Serialize for Color {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{self:#}"))
    }
}
