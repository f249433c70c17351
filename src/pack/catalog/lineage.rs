//! Lays each definition over the one that it extends, then patches it. So a patch reaches descendants too.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Catalog, Definition, DefinitionKey};
use crate::defs::Name;
use crate::diagnostic::{Diagnostic, Problems};
use crate::pack::node::{MAX_VALUES, too_many_values};
use crate::pack::patch::{Patch, PatchLog, Patcher};
use crate::pack::{Node, Origin, Section};

/// A chain of `extends` may be this long.
const MAX_LINEAGE: usize = 32;

pub fn finish(catalog: &mut Catalog, pending: FxHashMap<DefinitionKey, Vec<Patch>>, problems: &mut Problems) {
    let mut finisher = Finisher {
        catalog,
        pending,
        done: FxHashSet::default(),
        trail: vec![],
        log: PatchLog::default(),
        problems,
    };
    for section in Section::ALL {
        let ids: Vec<Name> = finisher.catalog.section(section).ids().collect();
        ids.into_iter().for_each(|id| finisher.finish(section, id));
    }
}

/// A definition's glyph, and where its sprite is written, before it is extended or patched.
struct Looks {
    glyph: Option<String>,
    sprite: Option<Origin>,
}

impl Looks {
    fn of(node: &Node) -> Looks {
        let sprite = node.get("sprite").map(|sprite| sprite.get("image").unwrap_or(sprite).origin);
        Looks { glyph: node.get("glyph").and_then(Node::scalar), sprite }
    }

    /// Whoever gives a new glyph and no sprite means something that should not look like the old one.
    fn drop_outdated_sprite(&self, changed: &mut Node) {
        let now = Looks::of(changed);
        if now.glyph != self.glyph && now.sprite == self.sprite {
            changed.take("sprite");
        }
    }
}

struct Finisher<'a> {
    catalog: &'a mut Catalog,
    pending: FxHashMap<DefinitionKey, Vec<Patch>>,
    done: FxHashSet<DefinitionKey>,
    trail: Vec<Name>,
    log: PatchLog,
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
                    let inherited = Looks::of(&parent.node);
                    parent.node.overlay(definition.node);
                    inherited.drop_outdated_sprite(&mut parent.node);
                    definition.node = parent.node;
                    definition.ancestors = std::iter::once(parent_id).chain(parent.ancestors).collect();
                }
                Err(problem) => self.problems.push(problem.at(self.catalog.files.place(extends.origin))),
            }
        }
        self.trail.pop();
        if let Some(patches) = self.pending.remove(&(section, id)) {
            let mut patcher = Patcher::new(&self.catalog.files, section, id, &mut self.log);
            let unpatched = Looks::of(&definition.node);
            definition.node = patcher.apply(patches, definition.node, self.problems);
            unpatched.drop_outdated_sprite(&mut definition.node);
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
                .or_help((ids.len() == 2).then(|| {
                    format!("to extend another pack's definition, write its full id: `base:{name}`")
                })));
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
