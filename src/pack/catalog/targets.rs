//! What patches and overrides aim at besides a whole definition: one of its values, or a script's tunables.

use super::{Catalog, DefinitionKey};
use crate::defs::{Defs, Name, Tuning};
use crate::diagnostic::{Diagnostic, Problems};
use crate::pack::patch::{Patch, split};
use crate::pack::{Node, Pack, Section, Value, is_roll, scalar, spec};

/// One value of a definition, which may be left to its default.
#[derive(Clone, Debug)]
pub struct DefinedValue {
    /// The definition, such as `base:actors/orc`.
    pub target: String,
    /// Such as `stats.hp`.
    pub path: String,
    /// What it is now, if that is a number.
    pub number: Option<f64>,
    pub is_written: bool,
    /// What it must be. It is only known for stats and params, whose types the linker does not check.
    takes: Option<ValueType>,
    /// Whether `1..5` means a range of numbers here, and not that text.
    pub has_ranges: bool,
}

#[derive(Clone, Copy, Debug)]
enum ValueType {
    Number,
    Truth,
}

impl DefinedValue {
    pub fn check(&self, text: &str) -> Result<(), Diagnostic> {
        let wrong = |wanted| Diagnostic::new(format!("`{}` takes {wanted}, not `{text}`", self.path));
        match self.takes {
            Some(ValueType::Number) if scalar::number(text).is_none() && !text.starts_with('{') => {
                Err(wrong("a number")
                    .or_help(text.contains("..").then(|| "ranges are for `sweep` and `tune`".into())))
            }
            Some(ValueType::Truth) if scalar::truth(text).is_none() => Err(wrong("`true` or `false`")),
            _ => Ok(()),
        }
    }
}

impl Catalog {
    /// The value that a path such as `stats.hp` or `size.1` leads to. A patch would make a misspelt one, in silence.
    pub fn value(
        &self,
        (section, id): DefinitionKey,
        path: &str,
        defs: &Defs,
    ) -> Result<DefinedValue, Diagnostic> {
        let (keys, whole) = (split(path), &self.section(section)[id].node);
        let lacks = |key: &str| Diagnostic::new(format!("the {} `{id}` has no `{key}`", section.noun()));
        if !spec::fields(section).iter().any(|field| field == keys[0]) {
            let holder = ["stats", "params", "spawns"]
                .into_iter()
                .find(|it| whole.get(it).is_some_and(|it| it.get(keys[0]).is_some()));
            let meant = holder.map(|holder| format!("did you mean `{}.{holder}.{path}`?", id.bare()));
            return Err(lacks(keys[0]).or_help(meant).expected(keys[0], spec::fields(section)));
        }
        let mut node = Some(whole);
        for (depth, &key) in keys.iter().enumerate() {
            let known = || node.into_iter().flat_map(Node::entries).map(|(key, _)| key.text());
            let missing = || lacks(&keys[..=depth].join("."));
            let item = key.parse::<usize>().ok();
            let next = node.and_then(|it| it.get(key).or_else(|| it.items().get(item?.checked_sub(1)?)));
            let refusal = match (&keys[..depth], node.map(|it| &it.value)) {
                _ if next.is_some() => None,
                (_, Some(Value::List(items))) => {
                    Some(missing().help(format!("count its items from 1 to {}", items.len())))
                }
                (_, Some(Value::Text(..) | Value::Number(_))) => {
                    Some(missing().help("the part before it is a single value, so it has no keys"))
                }
                (["size"], None) => Some(missing().help("set the whole `size`, as in `[80,50]`")),
                (["stats"], _) if defs.find_stat(key).is_none() => Some(missing().expected(key, known())),
                (["params"], _) if section == Section::Games => Some(missing().expected(key, known())),
                // The linker cannot know a script's params, nor what is inside a stat or a param.
                (["params"], _) if defs.levels[id].scripted().is_some() => missing().if_near(key, known()),
                (["stats" | "params", _, ..], _) => Some(missing().expected(key, known())),
                _ => None,
            };
            refusal.map_or(Ok(()), Err)?;
            node = next;
        }
        let number = node.map_or_else(|| spec::default_number(section, path), Node::number);
        let is_dice = node.is_some_and(|it| is_roll(it.entries()) && it.get("one_of").is_none());
        let text = node.filter(|_| number.is_none()).map_or("", Node::text);
        let takes = match () {
            () if !keys.contains(&"stats") && (section, keys[0]) != (Section::Games, "params") => None,
            () if number.is_some() || is_dice => Some(ValueType::Number),
            () => ["true", "false"].contains(&text).then_some(ValueType::Truth),
        };
        Ok(DefinedValue {
            target: exact(&(section, id)),
            path: path.into(),
            number,
            is_written: node.is_some(),
            takes,
            has_ranges: text.is_empty() || path == "sight",
        })
    }

    /// The script that a patch's target names: `brains/sniper`, `lib/gun`, or just a brain's name.
    pub(super) fn script(&self, target: &Node, packs: &[Pack]) -> Option<Name> {
        let (only, name) =
            target.text().split_once(':').map_or((None, target.text()), |it| (Some(it.0), it.1));
        let path = if name.contains('/') { name.into() } else { format!("brains/{name}") };
        let search = self.scope(target.origin).map_or(&[][..], |scope| &scope.search);
        let mut ids = only.into_iter().chain(search.iter().map(String::as_str).filter(|_| only.is_none()));
        let has_it = |pack: &Pack| pack.source.files.contains_key(&format!("scripts/{path}.lua"));
        let id = ids.find(|id| packs.iter().any(|pack| pack.id == *id && has_it(pack)))?;
        Some(Name::new(&format!("{id}:{path}")))
    }

    pub(super) fn add_tunings(&mut self, module: Name, patch: &Patch, problems: &mut Problems) {
        for (name, value) in patch.settings() {
            let place = self.files.place(name.origin);
            let Some(value) = value.and_then(Node::number) else {
                let problem = Diagnostic::new("a patch to a script can only `set` its tunables to numbers");
                problems.push(problem.at(place).help("for example, write `{ set: { caution: 0.9 } }`"));
                continue;
            };
            let (name, place, is_override) = (name.text().into(), Some(place), patch.is_override);
            self.tunings.push(Tuning { module, name, value, place, is_override });
        }
    }

    /// The packs' overrides of definitions, as patches. Those of tunables are added to the tunings.
    pub(super) fn overrides(
        &mut self,
        packs: &[Pack],
        problems: &mut Problems,
    ) -> Vec<(DefinitionKey, Patch)> {
        let mut patches = vec![];
        for (pack, (path, text)) in
            packs.iter().flat_map(|pack| pack.overrides.iter().map(move |it| (pack, it)))
        {
            let Some(value) = self.files.override_value(path, text, problems) else { continue };
            let patch = |field: &str| Patch::of_override(value.with(Value::text(field)), value.clone());
            let target = |name: &str| format!("{}:{name}", pack.id);
            let defined =
                path.split_once('.').and_then(|(name, field)| Some((self.renamed(&target(name))?, field)));
            let script = path.rsplit_once('.').and_then(|(script, name)| {
                Some((self.script(&value.with(Value::text(&target(script))), packs)?, name))
            });
            match (defined, script) {
                (Some((key, field)), _) => patches.push((key, patch(field))),
                (_, Some((module, name))) => self.add_tunings(module, &patch(name), problems),
                _ => problems.push(
                    self.files
                        .problem(
                            value.origin,
                            "a value that was set has no effect: its definition or script no longer exists",
                        )
                        .warning(),
                ),
            }
        }
        patches
    }

    /// The definition that an exact name such as `base:actors/orc` means, or meant before an alias.
    fn renamed(&self, name: &str) -> Option<DefinitionKey> {
        let (sections, id) = super::sections_in(name);
        let [section] = sections[..] else { return None };
        let is_old = |old: &spec::Ref| {
            old.value == id || format!("{}:{}", self.files.author(old.origin), old.value) == id
        };
        let mut new = self.aliases.iter().filter(|(old, _)| is_old(old)).map(|(_, new)| new);
        let table = self.section(section);
        let found = table
            .find(&id, None)
            .or_else(|| new.find_map(|new| table.find(&new.value, self.scope(new.origin))));
        Some((section, found?))
    }
}

/// A name that can mean no other definition.
pub(super) fn exact((section, id): &DefinitionKey) -> String {
    format!("{}:{}/{}", id.pack(), section.key(), id.bare())
}
