//! Checks the names on which YAML and scripts must agree, though either may make up any that it likes.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::iter::repeat;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::options::tested_options;
use super::{KnownOptions, LintScope};
use crate::defs::{Claim, Name};
use crate::diagnostic::{Diagnostic, MAX_PROBLEMS, Place, Problems, closest};
use crate::pack::{Node, Origin, Section, set_twice};
use crate::script::Host;

type TextSet<'a> = FxHashSet<&'a str>;

pub fn lint(check: &LintScope, host: &Host, problems: &mut Problems) {
    given_to_scripts(check, problems);
    taken_from_scripts(check, host, problems);
    made_up(check, problems);
    tuned_twice(check, problems);
}

/// The one of `known` that a word is one typing mistake from. Short and numbered words are left out: they often are by chance.
pub fn typo_of<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let is_word = word.len() >= 5 && !word.contains(|c: char| c.is_numeric() || c == ' ');
    closest(word, known).filter(|near| is_word && strsim::osa_distance(word, near) == 1)
}

/// The one of `known` that is so near to a word that it is unlikely to be another word. A long word may have two mistakes.
pub fn slip_of<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let most = if word.len() < 8 { 1 } else { 2 };
    closest(word, known)
        .filter(|near| strsim::osa_distance(&word.to_lowercase(), &near.to_lowercase()) <= most)
}

/// A tag or a team that is written once, that nothing asks for, and that is nearly one that is in use.
fn made_up(check: &LintScope, problems: &mut Problems) {
    let definitions = || {
        Section::ALL
            .into_iter()
            .filter(|it| *it != Section::Vaults)
            .flat_map(|it| check.catalog.section(it).iter())
    };
    let values = |key| definitions().filter_map(move |(_, it)| it.node.get(key)).flat_map(Node::one_or_more);
    let asked: TextSet =
        ["passes", "phases", "danger"].into_iter().flat_map(values).map(Node::text).collect();
    for (sort, key) in [("tag", "tags"), ("team", "team")] {
        let mut written = IndexMap::<&str, BTreeMap<Origin, &Node>>::new();
        values(key).for_each(|node| _ = written.entry(node.text()).or_default().insert(node.origin, node));
        let is_used = |name: &str| {
            asked.contains(name)
                || written.get(name).is_some_and(|all| all.len() > 1)
                || check.scripts.has_string(name)
        };
        let lone =
            written.values().flat_map(|all| all.values()).filter(|it| check.wrote(it) && !is_used(it.text()));
        for node in lone.take(MAX_PROBLEMS) {
            let tags = check.defs.tags.iter().map(|tag| tag.as_str()).filter(|_| key == "tags");
            let others = written.keys().copied().chain(tags).filter(|name| *name != node.text());
            // Asking which of the others are in use would parse most scripts, so first see if any is near.
            let near = closest(node.text(), others.clone())
                .and_then(|_| typo_of(node.text(), others.filter(|name| is_used(name))));
            let problem = || check.warning(node, format!("nothing else uses the {sort} `{}`", node.text()));
            problems.extend(near.map(|near| problem().suggest(node.text(), [near])));
        }
    }
}

/// A stat or a param may be there only to be shown, so only a near miss of one that is read is worth a warning.
fn given_to_scripts(LintScope { defs, pack, scripts, .. }: &LintScope, problems: &mut Problems) {
    let is_read = |name: &Name| scripts.mentions(name.as_str());
    let read = LazyCell::new(|| Vec::from_iter(defs.declared.iter().filter(|((_, name), _)| is_read(name))));
    let unread = defs.declared.iter().filter(|((_, name), place)| place.file.pack == *pack && !is_read(name));
    for (&(sort, name), place) in unread.take(MAX_PROBLEMS) {
        let known = read.iter().filter(|((other, _), _)| *other == sort).map(|((_, name), _)| name.as_str());
        let problem = Diagnostic::new(format!("no script reads the {sort} `{name}`"))
            .if_near(name.as_str(), slip_of(name.as_str(), known));
        problems.extend(problem.map(|problem| problem.at(place.clone()).warning()));
    }
}

/// A tunable that two of the pack's patches set.
fn tuned_twice(check: &LintScope, problems: &mut Problems) {
    let mut places = FxHashMap::default();
    for tuning in check.defs.tunings.iter().filter(|tuning| !tuning.is_override) {
        let Some(place) = tuning.place.as_ref().filter(|place| place.file.pack == check.pack) else {
            continue;
        };
        if let Some(earlier) = places.insert((tuning.module, &tuning.name), place) {
            problems.push(set_twice(&tuning.name, tuning.module, place.clone(), earlier.clone()));
        }
    }
}

/// Options, metrics, buckets and outcomes.
fn taken_from_scripts(check: &LintScope, host: &Host, problems: &mut Problems) {
    let (defs, pack, quoted) = (check.defs, check.pack, LazyCell::new(|| check.scripts.strings()));
    // A script may put a name together, so only a near miss is worth a warning.
    let mut misses = 0..MAX_PROBLEMS;
    let mut doubt = |sort: &str, name: &str, place: &Place| {
        if defs.find_tag(name).is_some() || check.scripts.has_string(name) {
            return None;
        }
        misses.next()?;
        let problem =
            Diagnostic::new(format!("no script mentions the {sort} `{name}`")).if_near(name, &*quoted)?;
        Some(problem.at(place.clone()).warning())
    };
    let shown =
        defs.games.iter().flat_map(|(_, game)| &game.hud).filter(|(_, place)| place.file.pack == pack);
    for (name, place) in shown.filter(|(name, _)| defs.find_stat(name).is_none()) {
        problems.extend(doubt("metric", name, place));
    }

    let own_options = KnownOptions::of_scripts(host, check.own_scripts());
    let all_options = LazyCell::new(|| KnownOptions::of_scripts(host, check.scripts.all()));
    for (scenario, expectation) in defs.scenarios.iter().flat_map(|it| repeat(it).zip(&it.expectations)) {
        if problems.is_full() {
            break;
        }
        let place = &expectation.place;
        problems.extend(expectation.claims.iter().filter_map(|claim| match claim {
            Claim::Metric(name, _) => doubt("metric", name, place),
            Claim::Outcome(name) => doubt("outcome", name, place),
            Claim::Remembers(name, _) => doubt("bucket", name.trim_start_matches("shared."), place),
            Claim::Chose(path) if own_options.unknown_in(path).is_some() => {
                let listed = || tested_options(host, scenario, expectation.subject);
                all_options.check_listing(path, listed).err().map(|problem| problem.at(place.clone()))
            }
            _ => None,
        }));
    }
}
