//! Lays each definition over the one that it extends, then patches it. So a patch reaches descendants too.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Catalog, Definition, DefinitionKey};
use crate::defs::Name;
use crate::diagnostic::{Diagnostic, Problems};
use crate::pack::node::{MAX_VALUES, too_many_values};
use crate::pack::patch::{Patch, PatchLog, Patcher};
use crate::pack::{Node, Section};

/// A chain of `extends` may be this long.
const MAX_LINEAGE: usize = 32;

pub fn finish(catalog: &mut Catalog, pending: FxHashMap<DefinitionKey, Vec<Patch>>, problems: &mut Problems) {
    let mut finisher = Finisher {
        catalog,
        pending,
        done: FxHashSet::default(),
        trail: vec![],
        ledger: PatchLog::default(),
        problems,
    };
    for section in Section::ALL {
        let ids: Vec<Name> = finisher.catalog.section(section).ids().collect();
        ids.into_iter().for_each(|id| finisher.finish(section, id));
    }
}

struct Finisher<'a> {
    catalog: &'a mut Catalog,
    pending: FxHashMap<DefinitionKey, Vec<Patch>>,
    done: FxHashSet<DefinitionKey>,
    trail: Vec<Name>,
    ledger: PatchLog,
    problems: &'a mut Problems,
}

impl Finisher<'_> {
    fn finish(&mut self, section: Section, id: Name) {
        if self.problems.is_full() || !self.done.insert((section, id)) {
            return;
        }
        let Some(written) = self.catalog.sections[section as usize].get_mut(id) else { return };
        let mut definition =
            Definition { origin: written.origin, node: std::mem::take(&mut written.node), ancestors: vec![] };
        self.trail.push(id);
        if let Some(extends) = definition.node.take("extends") {
            match self.parent(section, &extends) {
                Ok((parent_id, mut parent)) => {
                    // A name belongs to one kind, or every descendant would be called the same.
                    parent.node.take("name");
                    parent.node.overlay(definition.node);
                    definition.node = parent.node;
                    definition.ancestors = std::iter::once(parent_id).chain(parent.ancestors).collect();
                }
                Err(problem) => self.problems.push(problem.at(self.catalog.files.place(extends.origin))),
            }
        }
        self.trail.pop();
        if let Some(patches) = self.pending.remove(&(section, id)) {
            let mut patcher = Patcher::new(&self.catalog.files, section, id, &mut self.ledger);
            definition.node = patcher.apply(patches, definition.node, self.problems);
        }
        self.catalog.sections[section as usize].insert(id, definition);
    }

    fn parent(&mut self, section: Section, extends: &Node) -> Result<(Name, Definition), Diagnostic> {
        let name = extends.scalar().ok_or_else(|| Diagnostic::new("`extends` takes one name"))?;
        let id = self.catalog.section(section).resolve(
            section.noun(),
            &name,
            self.catalog.scope(extends.origin),
        )?;
        if let Some(start) = self.trail.iter().position(|&earlier| earlier == id) {
            let ids: Vec<&str> = self.trail[start..].iter().chain([&id]).map(|id| id.as_str()).collect();
            return Err(Diagnostic::new(format!("these extend each other in a cycle: {}", ids.join(" -> ")))
                .or_help(
                    (ids.len() == 2).then(|| format!("to extend another pack's, name it: `base:{name}`")),
                ));
        }
        let too_long =
            || Diagnostic::new(format!("this chain of `extends` is past the limit of {MAX_LINEAGE}"));
        if self.trail.len() > MAX_LINEAGE {
            return Err(too_long());
        }
        self.finish(section, id);
        let (parent, values) = (&self.catalog.sections[section as usize][id], &mut self.catalog.files.values);
        if parent.ancestors.len() >= MAX_LINEAGE {
            return Err(too_long());
        }
        if *values <= MAX_VALUES {
            *values += parent.node.count();
        }
        if *values <= MAX_VALUES { Ok((id, parent.clone())) } else { Err(Diagnostic::new(too_many_values())) }
    }
}
