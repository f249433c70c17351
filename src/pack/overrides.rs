//! Values from `--set`. Each travels with the pack that defines its target, and is applied after every patch.

use std::collections::BTreeMap;

use super::{Files, Node, Origin, Pack, Quoting, Value};
use crate::defs::Scope;
use crate::diagnostic::{Diagnostic, Place, Problems, SourceFile};

/// What shows in place of a file's name.
const SHOWN: &str = "--set";

/// Values as they were typed, by full path: `base:actors/orc.stats.hp`, or `tanks:brains/sniper.dodge`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overrides(pub BTreeMap<String, String>);

impl Overrides {
    pub fn of(packs: &[Pack]) -> Overrides {
        Overrides::gather(packs.iter().map(|pack| (&pack.id, &pack.overrides)))
    }

    pub fn in_scopes(scopes: &[Scope]) -> Overrides {
        Overrides::gather(scopes.iter().map(|scope| (&scope.id, &scope.overrides)))
    }

    fn gather<'a>(packs: impl Iterator<Item = (&'a String, &'a BTreeMap<String, String>)>) -> Overrides {
        let all = packs.flat_map(|(id, own)| {
            own.iter().map(move |(path, value)| (format!("{id}:{path}"), value.clone()))
        });
        Overrides(all.collect())
    }

    /// Gives each pack its own. One that replaces a map or a list replaces what was set inside that too.
    pub fn attach(&self, packs: &mut [Pack]) {
        for (path, value) in &self.0 {
            let Some((id, path)) = path.split_once(':') else { continue };
            for pack in packs.iter_mut().filter(|pack| pack.id == id) {
                pack.overrides
                    .retain(|earlier, _| !earlier.strip_prefix(path).is_some_and(|it| it.starts_with('.')));
                pack.overrides.insert(path.into(), value.clone());
            }
        }
    }

    /// Whether a place is in an override, and not in a file.
    pub fn is_at(place: &Place) -> bool {
        place.file.pack == SHOWN
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether they are all numbers that scripts can only get through a game's world, so that a VM need not be
    /// loaded again for them.
    pub fn spare_scripts(&self) -> bool {
        const FIELDS: [&str; 9] =
            ["stats", "speed", "sight", "fov", "costs", "size", "spawns", "vaults", "params"];
        self.0.iter().all(|(path, value)| {
            let path = path.split_once(':').map_or("", |(_, path)| path);
            ["actors/", "items/", "levels/"].iter().any(|section| path.starts_with(section))
                && path.split('.').nth(1).is_some_and(|field| FIELDS.contains(&field))
                && super::scalar::number(value).is_some()
        })
    }
}

impl Files {
    /// An override's value. What has no brackets or quotes is one value, even with a `#` in it.
    pub(super) fn override_value(&mut self, path: &str, text: &str, problems: &mut Problems) -> Option<Node> {
        let label = path.split_once('/').map_or(path, |(_, label)| label);
        let file = |text: String| SourceFile::new(SHOWN, SHOWN, SHOWN.into(), text.into());
        if text.starts_with(['[', '{', '"', '\'']) {
            let mut documents = self.parse(&file(format!("{}: {text}", serde_json::json!(label))), problems);
            if documents.len() > 1 || documents.first()?.entries().len() > 1 {
                problems.push(Diagnostic::new(format!("`{label}` is set to more than one value")));
            }
            return documents[0].take(label);
        }
        let origin = Origin { file: self.all.len() as u32, offset: label.len() as u32 + 1 };
        self.all.push(file(format!("{label}={text}")));
        let is_null = ["", "~", "null"].contains(&text);
        Some(Node {
            origin,
            value: if is_null { Value::Null } else { Value::Text(text.into(), Quoting::Plain) },
        })
    }
}
