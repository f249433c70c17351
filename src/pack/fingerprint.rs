//! Hashes of definitions as `extends` and patches have left them, whatever their comments, layout and places.

use rustc_hash::FxHashMap;

use super::{Catalog, Node, Pack, Quoting, Section, Value};
use crate::defs::Name;
use crate::diagnostic::Problems;
use crate::random::{derive, mix};

pub struct ContentFingerprints {
    definitions: FxHashMap<(Section, Name), u64>,
    /// What is left of each scenario besides its game and its level, by the id that those have.
    scenarios: FxHashMap<Name, u64>,
    sections: [u64; Section::ALL.len()],
    pub aliases: u64,
}

impl ContentFingerprints {
    /// The packs must have been linked with no error.
    pub fn of(packs: &[Pack]) -> ContentFingerprints {
        let catalog = Catalog::new(packs, &mut Problems::default());
        let (mut definitions, mut sections) = (FxHashMap::default(), [0; Section::ALL.len()]);
        for section in Section::ALL {
            for (id, definition) in catalog.section(section).iter() {
                let lineage = definition.ancestors.iter().map(|ancestor| ancestor.fingerprint()).fold(0, mix);
                let hash = fold(lineage, &definition.node, id);
                sections[section as usize] = mix(sections[section as usize] ^ id.fingerprint(), hash);
                definitions.insert((section, id), hash);
            }
        }
        ContentFingerprints {
            definitions,
            sections,
            scenarios: catalog.scenarios.iter().map(|it| (it.id, fold(0, &it.node, it.id))).collect(),
            aliases: catalog.aliases.iter().flat_map(|(old, new)| [&*old.value, &*new.value]).fold(0, derive),
        }
    }

    /// It is 0 if there is no such definition.
    pub fn definition(&self, section: Section, id: Name) -> u64 {
        self.definitions.get(&(section, id)).copied().unwrap_or(0)
    }

    pub fn section(&self, section: Section) -> u64 {
        self.sections[section as usize]
    }

    pub fn scenario(&self, id: Name) -> u64 {
        self.scenarios.get(&id).copied().unwrap_or(0)
    }
}

/// `own` is left out, since a scenario's id is only its number among the others.
fn fold(hash: u64, node: &Node, own: Name) -> u64 {
    match &node.value {
        Value::Null => mix(hash, 0),
        Value::Number(number) => mix(mix(hash, 1), number.to_bits()),
        Value::Text(text, _) if **text == *own.as_str() => mix(hash, 2),
        Value::Text(text, quoting) => derive(mix(hash, 3 + u64::from(*quoting == Quoting::Plain)), text),
        Value::List(items) => mix(items.iter().fold(mix(hash, 5), |hash, item| fold(hash, item, own)), 6),
        Value::Map(entries) => {
            let parts = entries.iter().flat_map(|(key, value)| [key, value]);
            mix(parts.fold(mix(hash, 7), |hash, part| fold(hash, part, own)), 8)
        }
    }
}
