//! Reads what a view or an animation draws over a cell.

use crate::defs::{CellStyle, Glyph};
use crate::diagnostic::Diagnostic;
use crate::script::Result;
use crate::script::raw::{Call, Index, StackValue};

const KEYS: [&str; 8] = ["glyph", "color", "background", "light", "tint", "strength", "remembered", "sprite"];
const DEFAULT_STRENGTH: f32 = 0.3;

impl Call<'_> {
    #[inline]
    pub fn cell_style(&self, at: Index) -> Result<CellStyle> {
        self.cell_style_beside(at, |_| false)
    }

    /// The same from a table that may have other keys too.
    #[inline]
    pub fn cell_style_beside(&self, at: Index, is_other: impl Fn(StackValue) -> bool) -> Result<CellStyle> {
        let table = self
            .table(at)
            .map_err(|problem| problem.help(r#"a style is `{ color = "red" }` or the like"#))?;
        let (mut style, mut tint, mut strength) = (CellStyle::default(), None, DEFAULT_STRENGTH);
        self.each_entry(table, |key, value| {
            match self.get(key) {
                // So that `tint = is_hurt and "red"` works.
                StackValue::Text(name)
                    if !self.is_true(value) && KEYS.iter().any(|it| it.as_bytes() == name) => {}
                StackValue::Text(b"glyph") => style.glyph = Some(self.glyph(value)?),
                StackValue::Text(b"color") => style.color = Some(self.color(value)?),
                StackValue::Text(b"background") => style.background = Some(self.color(value)?),
                StackValue::Text(b"light") => style.light = Some(self.color(value)?),
                StackValue::Text(b"tint") => tint = Some(self.color(value)?),
                StackValue::Text(b"strength") => strength = self.number(value)?.clamp(0.0, 1.0) as f32,
                StackValue::Text(b"remembered") => style.is_for_remembered = true,
                StackValue::Text(b"sprite") => {
                    style.sprite = self.host.defs.art.sprite(self.sprite_name(value)?)
                }
                other if is_other(other) => {}
                _ => return Err(unknown_key(&self.show(key))),
            }
            Ok(())
        })?;
        Ok(CellStyle { tint: tint.map(|tint| (tint, strength)), ..style })
    }

    fn glyph(&self, at: Index) -> Result<Glyph> {
        match self.get(at) {
            StackValue::Number(_) => self.show(at).parse(),
            _ => self.word(at)?.parse(),
        }
    }
}

#[cold]
fn unknown_key(key: &str) -> Diagnostic {
    Diagnostic::new(format!("a style has no `{key}`")).expected(key, KEYS)
}
