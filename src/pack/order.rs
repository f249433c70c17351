//! The order in which packs load: dependencies first, and otherwise by id.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Pack;
use super::manifest::Requirement;
use crate::defs::Scope;
use crate::diagnostic::{Diagnostic, Problems};

type Waiting = BTreeMap<String, Pack>;

pub fn sort(packs: Vec<Pack>) -> Result<Vec<Pack>, Problems> {
    sort_advising(packs, None)
}

/// `advice` replaces the usual fix for a missing pack.
pub fn sort_advising(packs: Vec<Pack>, advice: Option<&str>) -> Result<Vec<Pack>, Problems> {
    let mut waiting: Waiting = packs.into_iter().map(|pack| (pack.id.clone(), pack)).collect();
    let mut problems = Problems::default();
    waiting.values().for_each(|pack| check_requirements(pack, &waiting, advice, &mut problems));
    if problems.has_errors() {
        return Err(problems);
    }
    let mut sorted: Vec<Pack> = waiting.remove("base").into_iter().collect();
    while !waiting.is_empty() {
        let first = |is_ready: &dyn Fn(&Pack) -> bool| waiting.values().find(|pack| is_ready(pack));
        let is_free = |pack: &Pack| dependency(pack, &waiting).is_none();
        // Where optional packs wait for each other, one of them must go first.
        let is_in_ring = |pack: &Pack| {
            is_free(pack) && awaited(pack, &waiting).all(|other| waits_for(other, pack, &waiting))
        };
        let ready = first(&|pack| awaited(pack, &waiting).next().is_none())
            .or_else(|| first(&is_in_ring))
            .or_else(|| first(&is_free));
        let id = ready.ok_or_else(|| cycle(&waiting))?.id.clone();
        sorted.extend(waiting.remove(&id));
    }
    Ok(sorted)
}

/// Where a pack's bare names are looked up: itself, its dependencies from near to far, then `base`.
pub fn scope(pack: &Pack, loaded: &[Pack]) -> Scope {
    let loaded: FxHashMap<&str, &Pack> = loaded.iter().map(|pack| (&*pack.id, pack)).collect();
    let mut found = IndexMap::<_, _, FxBuildHasher>::from_iter([(&*pack.id, pack)]);
    let mut next = 0;
    while let Some((_, &pack)) = found.get_index(next) {
        let needed = pack.depends.iter().chain(&pack.optional).filter(|needed| needed.id != "base");
        found.extend(needed.filter_map(|needed| Some((&*needed.id, *loaded.get(&*needed.id)?))));
        next += 1;
    }
    let search = found.into_keys().chain(["base"]).map(String::from).collect();
    let absent = pack
        .optional
        .iter()
        .map(|needed| needed.id.clone())
        .filter(|id| !loaded.contains_key(&**id))
        .collect();
    Scope {
        id: pack.id.clone(),
        version: pack.version.to_string(),
        digest: pack.source.digest(),
        search,
        absent,
        overrides: pack.overrides.clone(),
    }
}

fn check_requirements(pack: &Pack, all: &Waiting, advice: Option<&str>, problems: &mut Problems) {
    let mut report = |needed: &Requirement, what: String, fix: String| {
        problems.push(Diagnostic::new(format!("`{}` {what}", pack.id)).at(needed.place.clone()).help(fix));
    };
    for needed @ Requirement { id, .. } in pack.depends.iter().filter(|needed| !all.contains_key(&needed.id))
    {
        let fix = advice.unwrap_or("install it with `wyrmind install`, or name it with --pack").into();
        report(needed, format!("depends on the pack `{id}`, which is missing"), fix);
    }
    for needed @ Requirement { id, versions, .. } in pack.depends.iter().chain(&pack.optional) {
        if let Some(Pack { version, .. }) = all.get(id).filter(|other| !versions.matches(&other.version)) {
            let fix = format!("use another version of `{id}`, or widen the range");
            report(needed, format!("needs `{id}` {versions}, but version {version} is loaded"), fix);
        }
    }
    for conflict @ Requirement { id, versions, .. } in &pack.conflicts {
        if let Some(Pack { version, .. }) = all.get(id).filter(|other| versions.matches(&other.version)) {
            report(conflict, format!("conflicts with `{id}` {version}"), "load only one of them".into());
        }
    }
}

/// The packs still waiting that it would load after.
fn awaited<'a>(pack: &'a Pack, waiting: &'a Waiting) -> impl Iterator<Item = &'a Pack> {
    pack.depends.iter().chain(&pack.optional).filter_map(|needed| waiting.get(&needed.id))
}

fn waits_for(pack: &Pack, other: &Pack, waiting: &Waiting) -> bool {
    let (mut seen, mut next) = (FxHashSet::default(), vec![pack]);
    while let Some(pack) = next.pop() {
        next.extend(awaited(pack, waiting).filter(|awaited| seen.insert(&awaited.id)));
    }
    seen.contains(&other.id)
}

/// One still waiting that it must load after.
fn dependency<'a>(pack: &'a Pack, waiting: &Waiting) -> Option<&'a Requirement> {
    pack.depends.iter().find(|needed| waiting.contains_key(&needed.id))
}

/// Every pack still waiting depends on another, so following them must come round.
fn cycle(waiting: &Waiting) -> Diagnostic {
    let mut trail: Vec<&Requirement> = vec![];
    let mut next = waiting.values().next().and_then(|pack| dependency(pack, waiting));
    while let Some(needed) = next {
        if let Some(start) = trail.iter().position(|earlier| earlier.id == needed.id) {
            trail.drain(..start);
            break;
        }
        trail.push(needed);
        next = dependency(&waiting[&needed.id], waiting);
    }
    let ids: Vec<&str> = trail.iter().chain(trail.first()).map(|needed| &*needed.id).collect();
    Diagnostic::new(format!("these packs depend on each other in a cycle: {}", ids.join(" -> ")))
        .at(next.map(|needed| needed.place.clone()))
}
