//! Vaults, and a level's requests for them.

use super::Linker;
use crate::defs::{Name, VaultDef, VaultPick};
use crate::diagnostic::Diagnostic;
use crate::pack::Section;
use crate::pack::catalog::Definition;
use crate::pack::spec::{self, Ref};

impl Linker<'_> {
    pub(super) fn vault(&mut self, id: Name, definition: &Definition, spec: spec::Vault) {
        let Some(map) = &spec.map else {
            let problem = Diagnostic::new(format!("the vault `{id}` has no `map`"));
            return self.report(definition.origin, problem.help("draw it under `map: |`"));
        };
        let Some(drawing) = self.drawing(map, &spec.legend) else { return };
        let vault = VaultDef {
            place: self.place(definition.origin),
            drawing,
            weight: spec.weight.map_or(1.0, |weight| weight.0),
            rotate: spec.rotate.unwrap_or(true),
            mirror: spec.mirror.unwrap_or(true),
            diggable: spec.diggable.unwrap_or(true),
            tags: spec.tags.iter().map(|tag| Name::new(&tag.value)).collect(),
        };
        self.defs.vaults.insert(id, vault);
    }

    /// The vault of this name, or else those with this tag.
    pub(super) fn pick(&mut self, name: &Ref, count: &spec::Count) -> Option<VaultPick> {
        let (written, vaults) = (self.catalog.section(Section::Vaults), &self.defs.vaults);
        let named = written.resolve("vault or vault tag", &name.value, self.scope(name.origin));
        let has_tag = |vault: &VaultDef| vault.tags.iter().any(|tag| tag.as_str() == name.value);
        let tagged: Vec<Name> = vaults.iter().filter(|(_, vault)| has_tag(vault)).map(|(id, _)| id).collect();
        let is_named = named.is_ok();
        let choices = match named {
            Ok(id) => vec![vaults.get(id).and(Some(id))?],
            Err(unknown) if tagged.is_empty() => {
                // The tag may be on a vault whose own mistake has been reported.
                if vaults.len() == written.len() {
                    let tags = vaults.iter().flat_map(|(_, vault)| &vault.tags);
                    self.found(name.origin, Err(unknown.suggest(&name.value, tags)));
                }
                return None;
            }
            Err(_) => tagged,
        };
        Some(VaultPick { place: self.place(name.origin), choices, count: count.count(), is_named })
    }
}
