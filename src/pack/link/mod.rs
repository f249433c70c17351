//! Turns the catalog's trees into definitions, checking every reference.

mod algorithm;
mod art;
mod drawing;
mod game;
mod generator;
mod keys;
mod kind;
mod level;
mod preset;
mod scenario;
mod spawn;
mod vault;

use std::sync::Arc;

use indexmap::IndexMap;
use serde::de::DeserializeOwned;

pub use self::algorithm::algorithm;
use self::art::ImageState;
use super::catalog::Definition;
use super::spec::Ref;
use super::{Catalog, Node, Origin, Pack, Section};
use crate::defs::{Defs, ENGINE_ACTIONS, Name, Scope, Table};
use crate::diagnostic::{Diagnostic, Place, Problems};

/// Links the packs, which must be in order. The result is only fit to play if no error was noted.
pub fn link(packs: &[Pack], problems: &mut Problems) -> Defs {
    problems.extend(packs.iter().flat_map(|pack| pack.problems.clone()));
    let catalog = Catalog::new(packs, problems);
    let defs = Defs {
        packs: catalog.scopes.clone(),
        is_whole: catalog.is_whole,
        tunings: catalog.tunings.clone(),
        ..Defs::default()
    };
    let mut linker = Linker {
        catalog: &catalog,
        defs,
        problems,
        used_tags: vec![],
        vault_tags: IndexMap::new(),
        images: Table::default(),
    };
    packs.iter().for_each(|pack| linker.list_scripts(pack));
    linker.declare_tags(&catalog.spare_tags);
    linker.list_images(packs);
    linker.each(Section::Sheets, Linker::sheet);
    linker.cut_fonts();
    linker.each(Section::Tiles, Linker::tile);
    linker.each(Section::Actors, Linker::actor);
    linker.each(Section::Items, Linker::item);
    linker.each(Section::Vaults, Linker::vault);
    linker.each(Section::SpawnTables, Linker::spawn_table);
    linker.each(Section::Levels, Linker::level);
    linker.each(Section::Games, Linker::game);
    linker.report_other_images();
    catalog.aliases.iter().for_each(|(old, new)| linker.alias(old, new));
    catalog.scenarios.iter().for_each(|draft| linker.scenario(draft));
    for tag in std::mem::take(&mut linker.used_tags) {
        linker.found(&tag, |it, tag| it.defs.tag(tag));
    }
    // A file that is not read is often why a name is unknown.
    if linker.problems.has_errors() {
        linker.problems.extend(packs.iter().flat_map(Pack::unread));
    }
    linker.defs
}

struct Linker<'a> {
    catalog: &'a Catalog,
    defs: Defs,
    problems: &'a mut Problems,
    /// These are checked last, once every definition has declared its own.
    used_tags: Vec<Ref>,
    /// The vaults that have each tag.
    vault_tags: IndexMap<Name, Arc<Vec<Name>>>,
    /// Every PNG, valid or not.
    images: Table<ImageState>,
}

impl<'a> Linker<'a> {
    fn list_scripts(&mut self, pack: &Pack) {
        for (path, file) in pack.files("scripts") {
            let id = |name: &str| Name::new(&format!("{}:{name}", pack.id));
            let module = path.strip_suffix(".lua");
            self.defs.modules.insert(id(module.unwrap_or(path)), file.clone());
            match module.and_then(|module| module.split_once('/')) {
                Some(("brains", name)) => self.defs.brains.insert(id(name), file),
                Some(("generators", name)) => self.defs.generators.insert(id(name), file),
                Some(("rules", name)) => self.defs.rules.insert(id(name), file),
                Some(("views", name)) => self.defs.views.insert(id(name), file),
                Some(("actions", name)) if ENGINE_ACTIONS.contains(&name) => self.problems.push(
                    Diagnostic::new(format!("`{name}` is one of the engine's own actions"))
                        .at(Place::line(&file, 1))
                        .help("give the file another name"),
                ),
                Some(("actions", name)) => self.defs.actions.insert(id(name), file),
                _ => {}
            }
        }
    }

    fn each<S: DeserializeOwned>(&mut self, section: Section, link: fn(&mut Self, Name, &Definition, S)) {
        for (id, definition) in self.catalog.section(section).iter() {
            if let Some(spec) = self.catalog.files.read(&definition.node, self.problems) {
                self.declare(section, definition);
                link(self, id, definition, spec);
            }
        }
    }

    fn declare(&mut self, section: Section, definition: &Definition) {
        let (sort, key) = if section == Section::Games { ("param", "params") } else { ("stat", "stats") };
        for (name, _) in definition.node.get(key).into_iter().flat_map(Node::entries) {
            let entry = self.defs.declared.entry((sort, Name::new(name.text())));
            entry.or_insert_with(|| self.catalog.files.place(name.origin));
        }
    }

    fn place(&self, origin: Origin) -> Place {
        self.catalog.files.place(origin)
    }

    fn report(&mut self, origin: Origin, problem: Diagnostic) {
        self.problems.push(problem.at(self.place(origin)));
    }

    fn scope(&self, origin: Origin) -> Option<&'a Scope> {
        self.catalog.scope(origin)
    }

    /// Looks a name up. A miss is reported only if every file could be read, since an unread one may define it.
    fn found(
        &mut self,
        name: &Ref,
        find: impl FnOnce(&Self, &str) -> Result<Name, Diagnostic>,
    ) -> Option<Name> {
        match (!self.problems.is_full()).then(|| find(self, &name.value))? {
            Ok(name) => return Some(name),
            Err(problem) if self.catalog.is_whole => self.report(name.origin, problem),
            Err(_) => self.problems.overlook(),
        }
        None
    }

    /// The same for a script, which no unread YAML could have defined.
    fn found_script(
        &mut self,
        name: &Ref,
        find: impl FnOnce(&Self, &str) -> Result<Name, Diagnostic>,
    ) -> Option<Name> {
        let result = (!self.problems.is_full()).then(|| find(self, &name.value))?;
        result.map_err(|problem| self.report(name.origin, problem)).ok()
    }

    /// The definition that a name refers to.
    fn refer(&mut self, section: Section, name: &Ref) -> Option<Name> {
        let scope = self.scope(name.origin);
        self.found(name, |it, name| it.catalog.section(section).resolve(section.noun(), name, scope))
    }

    /// The script that a name refers to. `sort` is "brain", "rule" or "view".
    fn script<T>(&mut self, sort: &str, table: fn(&Defs) -> &Table<T>, name: &Ref) -> Option<Name> {
        let scope = self.scope(name.origin);
        self.found_script(name, |it, name| {
            let result = table(&it.defs).resolve(sort, name, scope);
            result.map_err(|problem| problem.advise(&format!("there is no scripts/{sort}s/{name}.lua")))
        })
    }

    fn brain(&mut self, name: Option<&Ref>) -> Option<Name> {
        self.script("brain", |defs| &defs.brains, name?)
    }

    fn rules(&mut self, names: &[Ref]) -> Vec<Name> {
        self.scripts("rule", |defs| &defs.rules, names)
    }

    /// Two packs may append the same script, which should still run once.
    fn scripts<T>(&mut self, sort: &str, table: fn(&Defs) -> &Table<T>, names: &[Ref]) -> Vec<Name> {
        let scripts = names.iter().filter_map(|name| self.script(sort, table, name));
        scripts.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    fn used_tag(&mut self, tag: Ref) -> Name {
        let name = Name::new(&tag.value);
        self.used_tags.push(tag);
        name
    }

    /// An alias's new name may be a definition of any sort, a brain, a stat or a param.
    fn alias(&mut self, old: &Ref, new: &Ref) {
        let scope = self.scope(new.origin);
        let defined = self.catalog.find(&new.value, scope).into_iter().map(|(_, id)| id);
        let ids = defined.chain(self.defs.brains.find(&new.value, scope));
        let pack = self.catalog.files.author(old.origin);
        let old_id = Name::new(&if old.value.contains(':') {
            old.value.clone()
        } else {
            format!("{pack}:{}", old.value)
        });
        let is_param = self.defs.declared.contains_key(&("param", Name::new(&new.value)));
        let is_plain = is_param || self.defs.find_stat(&new.value).is_some();
        let plain = is_plain.then(|| (Name::new(&old.value), Name::new(&new.value)));
        let aliases: Vec<_> = ids.map(|id| (old_id, id)).chain(plain).collect();
        if aliases.is_empty() {
            self.found(new, |it, name| Err(it.catalog.unknown(name)));
        }
        self.defs.aliases.extend(aliases);
    }

    fn action(&mut self, name: &Ref) -> Option<Name> {
        let scope = self.scope(name.origin);
        self.found_script(name, |it, name| it.defs.action(name, scope))
    }
}
