use std::fmt;
use std::str::FromStr;

use crate::diagnostic::{Diagnostic, printable};
use crate::grid::Pos;

/// A key on a keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Char(char),
    Enter,
    Tab,
    Escape,
    Backspace,
    Delete,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    /// The middle of the number pad, with Num Lock off.
    Centre,
}

impl Key {
    /// Those that a pack can name.
    const NAMED: [(&str, Key); 11] = [
        ("Space", Key::Char(' ')),
        ("Enter", Key::Enter),
        ("Tab", Key::Tab),
        ("Left", Key::Left),
        ("Down", Key::Down),
        ("Up", Key::Up),
        ("Right", Key::Right),
        ("Home", Key::Home),
        ("End", Key::End),
        ("PageUp", Key::PageUp),
        ("PageDown", Key::PageDown),
    ];

    /// The number pad in reading order, each key with the characters that stand for it.
    const PAD: [(Key, &str); 9] = [
        (Key::Home, "y7"),
        (Key::Up, "k8"),
        (Key::PageUp, "u9"),
        (Key::Left, "h4"),
        (Key::Char('.'), "5"),
        (Key::Right, "l6"),
        (Key::End, "b1"),
        (Key::Down, "j2"),
        (Key::PageDown, "n3"),
    ];

    /// The key that it stands for where it has no meaning of its own, as `h` and `4` do for the left arrow.
    pub fn usual(self) -> Key {
        match self {
            Key::Centre => Key::Char('.'),
            Key::Char(c) => Key::PAD.iter().find(|(_, others)| others.contains(c)).map_or(self, |it| it.0),
            _ => self,
        }
    }

    pub fn direction(self) -> Option<Pos> {
        let cell = Key::PAD.iter().position(|(key, _)| *key == self.usual())? as i32;
        Some(Pos::new(cell % 3 - 1, cell / 3 - 1)).filter(|&step| step != Pos::ZERO)
    }
}

/// The key that a character of `--keys` stands for.
impl From<char> for Key {
    fn from(character: char) -> Key {
        match character {
            '\n' => Key::Enter,
            '\t' => Key::Tab,
            '\x1b' => Key::Escape,
            _ => Key::Char(character),
        }
    }
}

impl FromStr for Key {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Key, Diagnostic> {
        let named = Key::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|(_, key)| *key);
        named.or(text.parse::<char>().ok().map(Key::from)).ok_or_else(|| {
            Diagnostic::new(format!("unknown key `{text}`: a key is one character, or has a name"))
                .expected(text, Key::NAMED.map(|(name, _)| name.to_lowercase()))
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Key::Char(' ') => f.write_str("Space"),
            Key::Char(character) => f.write_str(&printable(&character.to_string())),
            named => write!(f, "{named:?}"),
        }
    }
}
