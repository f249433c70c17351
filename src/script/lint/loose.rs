//! Checks the names on which YAML and scripts must agree, though either may make up any that it likes.

use rustc_hash::FxHashSet;

use super::tokens::{Token, tokens};
use crate::defs::{Claim, Defs};
use crate::diagnostic::{Diagnostic, MAX_PROBLEMS, Place, Problems};
use crate::script::Host;

type Texts<'a> = FxHashSet<&'a str>;

pub fn lint(host: &Host, pack: &str, problems: &mut Problems) {
    let (mut words, mut quoted) = (Texts::default(), Texts::default());
    for (_, token) in host.defs.modules.iter().flat_map(|(_, file)| tokens(&file.text)) {
        match token {
            Token::Word(word) => _ = words.insert(word),
            Token::Quoted(text) => _ = quoted.insert(text),
            Token::Sign(_) => {}
        }
    }
    given_to_scripts(&host.defs, pack, |name| words.contains(name) || quoted.contains(name), problems);
    taken_from_scripts(host, pack, &quoted, problems);
}

/// A stat or a param may be there only to be shown, so only a near miss of one that is read is worth a warning.
fn given_to_scripts(defs: &Defs, pack: &str, is_read: impl Fn(&str) -> bool, problems: &mut Problems) {
    let (read, unread): (Vec<_>, Vec<_>) =
        defs.declared.iter().partition(|((_, name), _)| is_read(name.as_str()));
    for (&(sort, name), place) in
        unread.into_iter().filter(|(_, place)| place.file.pack == pack).take(MAX_PROBLEMS)
    {
        let known = read.iter().filter(|((other, _), _)| *other == sort).map(|((_, name), _)| name);
        let problem =
            Diagnostic::new(format!("no script reads the {sort} `{name}`")).if_near(name.as_str(), known);
        problems.extend(problem.map(|problem| problem.at(place.clone()).warning()));
    }
}

/// Options, metrics, buckets and outcomes.
fn taken_from_scripts(host: &Host, pack: &str, quoted: &Texts, problems: &mut Problems) {
    let defs = &host.defs;
    // A script may put a name together, so only a near miss is worth a warning.
    let mut misses = 0..MAX_PROBLEMS;
    let mut doubt = |sort: &str, name: &str, place: &Place| {
        if quoted.contains(name) || defs.find_tag(name).is_some() {
            return None;
        }
        misses.next()?;
        let problem =
            Diagnostic::new(format!("no script names the {sort} `{name}`")).if_near(name, quoted)?;
        Some(problem.at(place.clone()).warning())
    };
    let shown =
        defs.games.iter().flat_map(|(_, game)| &game.hud).filter(|(_, place)| place.file.pack == pack);
    for (name, place) in shown.filter(|(name, _)| defs.find_stat(name).is_none()) {
        problems.extend(doubt("metric", name, place));
    }

    let options: Texts = host.nodes.borrow().option_names.iter().map(|name| name.as_str()).collect();
    for expectation in defs.scenarios.iter().flat_map(|scenario| &scenario.expectations) {
        if problems.is_full() {
            break;
        }
        let place = &expectation.place;
        problems.extend(expectation.claims.iter().filter_map(|claim| match claim {
            Claim::Metric(name, _) => doubt("metric", name, place),
            Claim::Outcome(name) => doubt("outcome", name, place),
            Claim::Remembers(name, _) => doubt("bucket", name.trim_start_matches("shared."), place),
            Claim::Chose(path) if !options.contains(&**path) => {
                let name = path.split('/').find(|name| !options.contains(name))?;
                let problem = Diagnostic::new(format!("no brain has an option `{name}`"));
                Some(problem.suggest(name, &options).at(place.clone()))
            }
            _ => None,
        }));
    }
}
