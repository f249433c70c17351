//! Stats and params may hold anything, so a mistake in one shows only against how others are written and used.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

use super::LintScope;
use super::loose::typo_of;
use super::members::parameters;
use super::outline::{Callee, Operand};
use super::roles::Object;
use crate::defs::Name;
use crate::diagnostic::{Diagnostic, MAX_PROBLEMS, Problems, closest};
use crate::pack::{Catalog, Node, Pack, Section, Value, is_roll, spec};

/// The sorts of id that a script may take from a value, by the name of the API's parameter and in words.
const SORTS: [(&str, &str); 3] = [("kind", "actor or item"), ("tile", "tile"), ("level", "level")];

/// Every value that is given to each "stat" and each "param".
type Values<'a> = IndexMap<(&'static str, &'a str), Vec<&'a Node>>;

pub fn lint(check: &LintScope, packs: &[Pack], problems: &mut Problems) {
    // What the pack's patches have replaced says what their values should be like.
    let mut content =
        packs.iter().filter(|pack| pack.id == check.pack).flat_map(|pack| pack.files("content"));
    let has_patches = content.any(|(_, file)| file.text.contains("patches"));
    let others: Vec<Pack> =
        packs.iter().filter(|pack| has_patches && pack.id != check.pack).cloned().collect();
    let before = Catalog::new(&others, &mut Problems::default());
    let (now, before) = (values(&check.catalog), values(&before));
    let mut ids = Ids::new(check);
    for (&(sort, name), all) in &now {
        let own: Vec<&Node> = all.iter().copied().filter(|node| check.wrote(node)).collect();
        let all: Vec<&Node> =
            all.iter().chain(before.get(&(sort, name)).into_iter().flatten()).copied().collect();
        if let Some(first) = own.first() {
            problems.extend(misplaced(check, sort, name, first));
            let usage = NumberHints::of(check, name, &all);
            problems.extend(own.iter().filter_map(|node| usage.doubt(check, sort, name, node)));
        }
        for parts in [texts, keys] {
            ids.doubt(name, &Vec::from_iter(all.iter().flat_map(|node| parts(node))), problems);
        }
    }
}

fn values(catalog: &Catalog) -> Values<'_> {
    fn inner<'a>(node: &'a Node, key: &str) -> impl Iterator<Item = &'a Node> + use<'a> {
        node.get(key).map_or(&[][..], Node::entries).iter().map(|(_, value)| value)
    }
    let mut values = Values::new();
    for section in Section::ALL {
        let (sort, key) = if section == Section::Games { ("param", "params") } else { ("stat", "stats") };
        for (_, definition) in catalog.section(section).iter() {
            let presets =
                inner(&definition.node, "presets").flat_map(Node::entries).map(|(_, preset)| preset);
            let owners =
                std::iter::once(&definition.node).chain(inner(&definition.node, "legend")).chain(presets);
            for (name, value) in owners.filter_map(|owner| owner.get(key)).flat_map(Node::entries) {
                values.entry((sort, name.text())).or_default().push(value);
            }
        }
    }
    values
}

/// A definition's own key that is indented too far becomes a stat or a param.
fn misplaced(check: &LintScope, sort: &str, name: &str, node: &Node) -> Option<Diagnostic> {
    let section = if sort == "stat" { Section::Actors } else { Section::Games };
    let is_key = name == "extends" || spec::fields(section).iter().any(|field| field == name);
    let is_read = || {
        check.own_scripts().any(|it| it.outline.fields.contains(name) || it.outline.strings.contains(name))
    };
    let fix = format!("for the definition's own `{name}`, move it out of `{sort}s:`");
    (is_key && !is_read()).then(|| {
        check.warning(node, format!("`{name}` is only a {sort} here, which no script reads")).help(fix)
    })
}

/// The signs that a stat or a param is meant to be a number.
struct NumberHints {
    is_number_elsewhere: bool,
    /// Whether one of the pack's own scripts calculates with it.
    is_calculated_here: bool,
    is_indexed: bool,
}

impl NumberHints {
    fn of(check: &LintScope, name: &str, all: &[&Node]) -> NumberHints {
        let is_range = |node: &Node| node.get("whole").or(node.get("between")).is_some();
        NumberHints {
            is_number_elsewhere: all.iter().any(|node| node.number().is_some() || is_range(node)),

            is_calculated_here: check.own_scripts().any(|script| script.outline.numbers.contains(name)),
            is_indexed: check.own_scripts().any(|script| script.outline.tables.contains(name)),
        }
    }

    fn doubt(&self, check: &LintScope, sort: &str, name: &str, node: &Node) -> Option<Diagnostic> {
        let is_number =
            || self.is_number_elsewhere && check.scripts.any_with(name, |it| it.numbers.contains(name));
        let ends: Vec<Option<f64>> = node.items().iter().map(Node::number).collect();
        let (what, fix) = match (&node.value, &ends[..]) {
            _ if self.is_indexed || node.number().is_some() => return None,
            (Value::Map(entries), _) if is_roll(entries) && sort == "stat" => return None,
            (Value::Map(entries), _) if is_roll(entries) => (
                "a table, since only stats are rolled",
                "give one value, or roll in a rule with `math.random`".into(),
            ),
            (_, &[Some(low), Some(high)]) if self.is_number_elsewhere || self.is_calculated_here => {
                let roll = if low.fract() == 0.0 && high.fract() == 0.0 { "whole" } else { "between" };
                let fix = format!("for a roll, write `{{ {roll}: [{low}, {high}] }}`");
                (
                    "a table, but it is used as a number",
                    if sort == "stat" { fix } else { "give one number".into() },
                )
            }
            (Value::List(_) | Value::Map(_), _) if is_number() => (
                "a table, but it is used as a number",
                "give a number, or a roll such as `{ whole: [2, 4] }`".into(),
            ),
            (Value::Text(text, _), _)
                if !text.eq_ignore_ascii_case("false")
                    && (is_number() || self.is_calculated_here && text.starts_with(char::is_numeric)) =>
            {
                (
                    "not a number, but it is used as one",
                    "give a number without quotes, or a roll such as `{ whole: [2, 4] }`".into(),
                )
            }
            _ => return None,
        };
        Some(check.warning(node, format!("the {sort} `{name}` is {what}")).help(fix))
    }
}

/// The texts in a value, at any depth of lists and rolls.
fn texts(node: &Node) -> Vec<&Node> {
    match &node.value {
        Value::Text(text, _) if node.number().is_none() && !["true", "false"].contains(&&**text) => {
            vec![node]
        }
        Value::Map(roll) if is_roll(roll) => texts(&roll[0].1),
        _ => node.items().iter().flat_map(texts).collect(),
    }
}

fn keys(node: &Node) -> Vec<&Node> {
    node.entries().iter().filter(|_| !is_roll(node.entries())).flat_map(|(key, _)| texts(key)).collect()
}

struct Ids<'a> {
    check: &'a LintScope<'a>,
    /// For each of [`SORTS`], the bare names, with the last loaded first.
    known: [IndexSet<&'static str>; 3],
    /// The fields that scripts pass as ids, each with its place in [`SORTS`].
    passed: FxHashMap<&'a str, usize>,
    /// Each search goes through every name, so their number is limited.
    searches: usize,
}

impl<'a> Ids<'a> {
    fn new(check: &'a LintScope<'a>) -> Ids<'a> {
        let defs = check.defs;
        let names = |ids: Vec<Name>| ids.into_iter().rev().map(Name::bare).collect();
        let mut passed = FxHashMap::default();
        for outline in check.own_scripts().map(|script| &script.outline) {
            for (callee, arguments) in &outline.calls {
                let Callee::Field(called) = callee else { continue };
                let method = Object::World.methods().find(|method| method.name == called);
                for (parameter, argument) in method.into_iter().flat_map(parameters).zip(arguments) {
                    if let Operand::Field { name, .. } | Operand::Item(name) = outline.meaning(argument) {
                        passed.extend(
                            SORTS.iter().position(|sort| sort.0 == parameter).map(|sort| (&**name, sort)),
                        );
                    }
                }
            }
        }
        let known =
            [defs.kinds.ids().collect(), defs.tiles.ids().collect(), defs.levels.ids().collect()].map(names);
        Ids { check, known, passed, searches: 0 }
    }

    /// Warns of each of the pack's own texts that is no id, if the stat or param that it is given to holds ids.
    fn doubt(&mut self, name: &str, all: &[&Node], problems: &mut Problems) {
        let distinct: FxHashSet<&str> = all.iter().map(|node| bare(node.text())).collect();
        let share = |sort: usize| distinct.iter().filter(|text| self.known[sort].contains(**text)).count();
        let commonest = (0..SORTS.len()).max_by_key(|&sort| share(sort)).filter(|&sort| share(sort) > 0);
        let sure =
            self.passed.get(name).copied().or(commonest.filter(|&sort| share(sort) * 3 > distinct.len() * 2));
        for node in all.iter().filter(|node| self.check.wrote(node)) {
            let (text, defs) = (bare(node.text()), self.check.defs);
            let is_meant = self.known.iter().any(|known| known.contains(text))
                || defs.find_tag(text).or(defs.find_stat(text)).or(defs.brains.find(text, None)).is_some()
                || self.check.scripts.mentions(text);
            if is_meant || text.is_empty() || self.searches == 10 * MAX_PROBLEMS {
                continue;
            }
            self.searches += 1;
            // With nothing else to go by, only a long word that is one typing mistake from an id is suspect.
            let is_typo = |sort: &usize| {
                let known = || self.known[*sort].iter().copied();
                let is_word = text.len() >= 6 && !text.contains(char::is_uppercase);
                commonest == Some(*sort) && closest(text, known()).is_some()
                    || is_word && typo_of(text, known()).is_some_and(|near| !text.starts_with(near))
            };
            let Some(sort) = sure.or_else(|| (0..SORTS.len()).find(is_typo)) else { continue };
            let problem =
                self.check.warning(node, format!("`{name}` names an unknown {}, `{text}`", SORTS[sort].1));
            problems.push(problem.expected(text, &self.known[sort]));
        }
    }
}

/// `cave`, for `base:cave#2`.
fn bare(id: &str) -> &str {
    id.rsplit(':').next().and_then(|name| name.split('#').next()).unwrap_or(id)
}
