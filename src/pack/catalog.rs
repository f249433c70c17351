//! Every definition as a tree, after `extends` and patches.

mod lineage;
mod targets;

use rustc_hash::FxHashMap;

pub use self::targets::DefinedValue;
use self::targets::exact;
use super::patch::Patch;
use super::spec::scenario::{GAME_KEYS, LEVEL_KEYS};
use super::{At, Files, Node, Origin, Pack, Section, Value, order, spec};
use crate::defs::{Name, Scope, Table, Tuning, image_name};
use crate::diagnostic::{Diagnostic, Problems, listing};

#[derive(Clone, Debug)]
pub struct Definition {
    /// Where its name is written.
    pub origin: Origin,
    pub node: Node,
    /// Those it extends, nearest first.
    pub ancestors: Vec<Name>,
}

#[derive(Debug, Default)]
pub struct Catalog {
    pub files: Files,
    pub scopes: Vec<Scope>,
    pub(super) scenarios: Vec<Draft>,
    pub(super) aliases: Vec<(At<String>, At<String>)>,
    pub(super) tunings: Vec<Tuning>,
    /// Tags that no definition has yet.
    pub spare_tags: Vec<At<String>>,
    /// Whether every file could be parsed. If not, a name that seems unknown may only be unread.
    pub is_whole: bool,
    sections: [Table<Definition>; Section::ALL.len()],
}

/// A scenario, less the parts that have become a level and a game under `id`.
#[derive(Debug)]
pub(super) struct Draft {
    pub title: Node,
    pub id: Name,
    pub node: Node,
    /// The names of the params that it sets.
    pub params: Vec<Node>,
    /// Whether it lists views of its own.
    pub has_views: bool,
}

pub type DefinitionKey = (Section, Name);

impl Catalog {
    pub fn new(packs: &[Pack], problems: &mut Problems) -> Catalog {
        let scopes = packs.iter().map(|pack| order::scope(pack, packs)).collect();
        let mut catalog = Catalog { scopes, is_whole: true, ..Catalog::default() };
        let mut patches = vec![];
        for pack in packs {
            for (_, file) in pack.files("content") {
                let documents = catalog.files.parse(&file, problems);
                catalog.is_whole &= !documents.is_empty();
                documents
                    .into_iter()
                    .for_each(|document| catalog.add(pack, document, &mut patches, problems));
            }
        }
        for pack in packs.iter().filter(|pack| pack.is_tested) {
            let documents: Vec<Node> =
                pack.files("tests").flat_map(|(_, file)| catalog.files.parse(&file, problems)).collect();
            for (title, node) in
                documents.into_iter().flat_map(|it| catalog.entries(it, problems)).collect::<Vec<_>>()
            {
                if !is_for_anchors(title.text()) {
                    problems.note(catalog.add_scenario(pack, title, node));
                }
            }
        }
        let mut pending: FxHashMap<DefinitionKey, Vec<Patch>> = FxHashMap::default();
        for (target, body) in patches {
            if problems.is_full() {
                break;
            }
            let Some(mut patch) = Patch::read(&catalog.files, body, problems) else { continue };
            patch.is_conditional = catalog.scope(target.origin).is_some_and(|scope| !scope.absent.is_empty());
            match catalog.patch_target(&target, &patch) {
                Ok(key) => pending.entry(key).or_default().push(patch),
                Err(_)
                    if catalog.find(target.text(), catalog.scope(target.origin)).is_empty()
                        && let Some(script) = catalog.script(&target, packs) =>
                {
                    catalog.add_tunings(script, &patch, problems)
                }
                Err(problem) if catalog.is_whole => {
                    problems.push(problem.at(catalog.files.place(target.origin)))
                }
                Err(_) => problems.overlook(),
            }
        }
        for (key, patch) in catalog.overrides(packs, problems) {
            pending.entry(key).or_default().push(patch);
        }
        lineage::finish(&mut catalog, pending, problems);
        catalog
    }

    pub fn section(&self, section: Section) -> &Table<Definition> {
        &self.sections[section as usize]
    }

    /// The scope of the pack that wrote something.
    pub fn scope(&self, origin: Origin) -> Option<&Scope> {
        self.scopes.iter().find(|scope| scope.id == self.files.author(origin))
    }

    /// What `wolf`, `base:wolf` or `base:actors/wolf` could mean.
    pub fn find(&self, name: &str, scope: Option<&Scope>) -> Vec<DefinitionKey> {
        let (sections, id) = sections_in(name);
        sections
            .into_iter()
            .filter_map(|section| Some((section, self.section(section).find(&id, scope)?)))
            .collect()
    }

    /// As [`Catalog::find`], but there must be something.
    pub fn lookup(&self, name: &str, scope: Option<&Scope>) -> Result<Vec<DefinitionKey>, Diagnostic> {
        Some(self.find(name, scope)).filter(|found| !found.is_empty()).ok_or_else(|| self.unknown(name))
    }

    pub fn unknown(&self, name: &str) -> Diagnostic {
        let (sections, id) = sections_in(name);
        let mut ids: Vec<Name> = sections.iter().flat_map(|&section| self.section(section).ids()).collect();
        ids.sort_by_key(|id| id.pack() == "base");
        let known = ids.iter().map(|known| if id.contains(':') { known.as_str() } else { known.bare() });
        Diagnostic::new(format!("nothing is defined as `{name}`")).expected(&id, known)
    }

    fn add(&mut self, pack: &Pack, document: Node, patches: &mut Vec<(Node, Node)>, problems: &mut Problems) {
        for (key, body) in self.entries(document, problems) {
            match (key.text(), Section::ALL.into_iter().find(|section| section.key() == key.text())) {
                (_, Some(section)) => {
                    for (name, node) in self.entries(body, problems) {
                        problems.note(self.define(pack, section, &name, node));
                    }
                }
                ("tags", _) => {
                    self.spare_tags.extend(self.files.read::<Vec<_>>(&body, problems).unwrap_or_default())
                }
                ("aliases", _) => self
                    .aliases
                    .extend(self.files.read::<indexmap::IndexMap<_, _>>(&body, problems).unwrap_or_default()),
                ("patches", _) => {
                    let scope = self.scope(key.origin);
                    let applies = |(target, _): &(Node, Node)| {
                        !scope.is_some_and(|it| it.can_do_without(target.text()))
                    };
                    patches.extend(self.entries(body, problems).into_iter().filter(applies));
                }
                (name, _) if is_for_anchors(name) => {}
                (name, _) => {
                    let known =
                        Section::ALL.map(Section::key).into_iter().chain(["tags", "aliases", "patches"]);
                    problems.push(
                        self.files
                            .problem(key.origin, format!("unknown section `{name}`"))
                            .expected(name, known),
                    );
                }
            }
        }
    }

    fn add_scenario(&mut self, pack: &Pack, title: Node, mut node: Node) -> Result<(), Diagnostic> {
        // The space keeps it apart from any name that a pack could write.
        let (id, origin) =
            (Name::new(&format!("{}:scenario {}", pack.id, self.scenarios.len() + 1)), title.origin);
        let text = |text: &str| title.with(Value::text(text));
        let params =
            node.get("params").into_iter().flat_map(Node::entries).map(|(name, _)| name.clone()).collect();
        let has_views = node.get("views").is_some();
        let mut take = |keys: &[&str]| {
            keys.iter().filter_map(|key| Some((text(key), node.take(key)?))).collect::<Vec<_>>()
        };
        let (level, own) = (take(&LEVEL_KEYS), take(&GAME_KEYS));
        let start = if level.is_empty() { node.get("level").cloned() } else { Some(text(id.as_str())) };
        if start.is_none() && node.get("game").is_none() {
            let problem = self
                .files
                .problem(origin, format!("the scenario `{}` has no `map`, `level` or `game`", title.text()));
            return Err(problem.help("a file of tests is a map from titles to scenarios"));
        }
        let basis =
            node.get("game").map_or((text("player"), text("player")), |game| (text("extends"), game.clone()));
        let mut game = title
            .with(Value::Map([basis].into_iter().chain(start.map(|start| (text("start"), start))).collect()));
        game.overlay(title.with(Value::Map(own)));
        let level = (!level.is_empty()).then(|| (Section::Levels, title.with(Value::Map(level))));
        for (section, node) in level.into_iter().chain([(Section::Games, game)]) {
            self.sections[section as usize].insert(id, Definition { origin, node, ancestors: vec![] });
        }
        self.scenarios.push(Draft { title, id, node, params, has_views });
        Ok(())
    }

    fn entries(&self, node: Node, problems: &mut Problems) -> Vec<(Node, Node)> {
        match node.value {
            Value::Map(entries) => return entries,
            Value::Null => {}
            _ => problems.push(
                self.files
                    .problem(node.origin, format!("expected a map of names, found {}", node.describe())),
            ),
        }
        vec![]
    }

    fn define(
        &mut self,
        pack: &Pack,
        section: Section,
        name: &Node,
        mut node: Node,
    ) -> Result<(), Diagnostic> {
        let (origin, name) = (name.origin, name.text());
        // A sheet is named after its file, and is checked against the files.
        let is_sheet = section == Section::Sheets;
        let name = if is_sheet { image_name(name) } else { name.into() };
        if name.is_empty() || !is_sheet && !name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
        {
            let fix = match name.contains(':') {
                true => "a pack's id is added for you; to change another pack's definition, use `patches:`",
                false => "use letters, digits, `_` and `-`",
            };
            return Err(self
                .files
                .problem(origin, format!("`{name}` cannot be a definition's name"))
                .help(fix));
        }
        let id = Name::new(&format!("{}:{name}", pack.id));
        let is_kind = matches!(section, Section::Actors | Section::Items);
        let rivals = if is_kind { &[Section::Actors, Section::Items][..] } else { &[section] };
        if let Some(first) = rivals.iter().find_map(|&rival| self.section(rival).get(id)) {
            let problem = self.files.problem(origin, format!("duplicate id: `{id}` is defined twice"));
            return Err(problem.related(self.files.place(first.origin), "first defined here"));
        }
        if matches!(node.value, Value::Null) {
            node.value = Value::Map(vec![]);
        }
        self.sections[section as usize].insert(id, Definition { origin, node, ancestors: vec![] });
        Ok(())
    }

    fn patch_target(&self, target: &Node, patch: &Patch) -> Result<DefinitionKey, Diagnostic> {
        let found = self.lookup(target.text(), self.scope(target.origin))?;
        if let [only] = found[..] {
            return Ok(only);
        }
        // A game and its level often share a name, but seldom a field.
        let fits = |(section, _): &&DefinitionKey| {
            patch.fields().all(|field| spec::fields(*section).iter().any(|known| known == field))
        };
        if let [&only] = found.iter().filter(fits).collect::<Vec<_>>()[..] {
            return Ok(only);
        }
        let choices = listing(&found.iter().map(exact).collect::<Vec<_>>(), "or");
        Err(Diagnostic::new(format!("`{}` could mean several definitions", target.text()))
            .help(format!("write {choices}")))
    }
}

/// Whether a key such as `_shared` is there only to hold anchors.
fn is_for_anchors(key: &str) -> bool {
    key.starts_with(['_', '.']) || key.starts_with("x-")
}

/// The sections that a name may be in, and its id without any `actors/`.
fn sections_in(name: &str) -> (Vec<Section>, String) {
    let prefix = |section: Section| format!("{}/", section.key());
    let bare = name.split_once(':').map_or(name, |(_, bare)| bare);
    match Section::ALL.into_iter().find(|&section| bare.starts_with(&prefix(section))) {
        Some(section) => (vec![section], name.replacen(&prefix(section), "", 1)),
        None => (Section::ALL.to_vec(), name.into()),
    }
}
