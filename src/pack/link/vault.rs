//! Vaults, and a level's requests for them.

use std::sync::Arc;

use super::Linker;
use crate::defs::{Name, VaultDef, VaultPick};
use crate::diagnostic::Diagnostic;
use crate::pack::Section;
use crate::pack::catalog::Definition;
use crate::pack::spec::{self, Ref};

/// How many vaults may share a tag. Each draw goes through them all.
const MAX_ALIKE: usize = 4096;

impl Linker<'_> {
    pub(super) fn vault(&mut self, id: Name, definition: &Definition, spec: spec::Vault) {
        let Some(map) = &spec.map else {
            let problem = Diagnostic::new(format!("the vault `{id}` has no `map`"));
            return self.report(definition.origin, problem.help("draw it under `map: |`"));
        };
        let Some(drawing) = self.drawing(definition, map, &spec.legend) else { return };
        let vault = VaultDef {
            place: self.place(definition.origin),
            drawing,
            weight: spec.weight.map_or(1.0, |weight| weight.0),
            rotate: spec.rotate.unwrap_or(true),
            mirror: spec.mirror.unwrap_or(true),
            diggable: spec.diggable.unwrap_or(true),
        };
        for tag in &spec.tags {
            let alike = Arc::make_mut(self.vault_tags.entry(Name::new(&tag.value)).or_default());
            alike.extend((alike.last() != Some(&id)).then_some(id));
            if alike.len() == MAX_ALIKE + 1 {
                let problem = format!("past the limit of {MAX_ALIKE} vaults with the tag `{}`", tag.value);
                self.report(tag.origin, Diagnostic::new(problem));
            }
        }
        self.defs.vaults.insert(id, vault);
    }

    /// The vault of this name, or else those with this tag.
    pub(super) fn pick(&mut self, name: &Ref, count: &spec::CountSpec) -> Option<VaultPick> {
        let (written, scope) = (self.catalog.section(Section::Vaults), self.scope(name.origin));
        let named = written.find(&name.value, scope);
        let choices = match (named, Name::find(&name.value).and_then(|tag| self.vault_tags.get(&tag))) {
            (Some(id), _) => Arc::new(vec![self.defs.vaults.contains(id).then_some(id)?]),
            (None, Some(tagged)) => tagged.clone(),
            // The tag may be on a vault whose own mistake has been reported.
            (None, None) if self.defs.vaults.len() < written.len() => return None,
            (None, None) => Arc::new(vec![self.found(name, |it, name| {
                written.resolve_or(
                    "vault or vault tag",
                    name,
                    scope,
                    it.vault_tags.keys().map(|tag| tag.as_str()),
                )
            })?]),
        };
        Some(VaultPick {
            place: self.place(name.origin),
            choices,
            count: count.count(),
            is_named: named.is_some(),
        })
    }
}
