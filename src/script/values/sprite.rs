//! Reads a sprite that a script names.

use crate::defs::SpriteName;
use crate::diagnostic::Diagnostic;
use crate::script::Result;
use crate::script::raw::{Call, Index, StackValue};

const KEYS: [&str; 3] = ["image", "tint", "rotate"];

impl Call<'_> {
    /// From a string, or from a table with the keys that it has in YAML.
    pub fn sprite_name(&self, at: Index) -> Result<SpriteName> {
        if self.get(at) != StackValue::Table {
            return self.plain_sprite_name(at);
        }
        let (mut name, mut tint, mut rotate) = (None, None, None);
        self.each_entry(self.table(at)?, |key, value| {
            match self.get(key) {
                StackValue::Text(b"image") => name = Some(self.plain_sprite_name(value)?),
                StackValue::Text(b"tint") => tint = Some(self.boolean(value)?),
                StackValue::Text(b"rotate") => rotate = Some(self.boolean(value)?),
                _ => {
                    let key = self.show(key);
                    return Err(Diagnostic::new(format!("a sprite has no `{key}`")).expected(&key, KEYS));
                }
            }
            Ok(())
        })?;
        name.map(|name| SpriteName { tint, rotate, ..name }).ok_or_else(|| {
            Diagnostic::new("this sprite has no `image`").help(r#"write `{ image = "NAME", tint = true }`"#)
        })
    }

    fn plain_sprite_name(&self, at: Index) -> Result<SpriteName> {
        let defs = &self.host.defs;
        defs.art
            .resolve(&self.word(at)?, || self.callers().filter_map(|caller| defs.scope(&caller.file.pack)))
    }
}
