//! Checks that relations are between teams that someone is in.

use indexmap::IndexSet;

use super::LintScope;
use super::outline::{Callee, Operand};
use crate::diagnostic::{Diagnostic, MAX_PROBLEMS, Place, Problems};
use crate::pack::{Node, Section};

pub fn lint(check: &LintScope, problems: &mut Problems) {
    let mut teams = IndexSet::new();
    for section in Section::ALL {
        check.catalog.section(section).iter().for_each(|(_, it)| add_teams(&it.node, &mut teams));
    }
    declared(check, &teams, problems);
    set_by_scripts(check, &teams, problems);
}

/// Every `team:` at any depth, as in an actor, a legend or a spawn.
fn add_teams<'a>(node: &'a Node, teams: &mut IndexSet<&'a str>) {
    teams.extend(node.get("team").map(Node::text).filter(|team| !team.is_empty()));
    let values = node.entries().iter().map(|(_, value)| value);
    values.chain(node.items()).for_each(|inner| add_teams(inner, teams));
}

/// A game's `relations`. A script may make a team of any text that it has or is given.
fn declared(check: &LintScope, teams: &IndexSet<&str>, problems: &mut Problems) {
    let given: IndexSet<&str> = check.defs.texts_for_scripts().collect();
    let is_named = |name| teams.contains(name) || given.contains(name) || check.scripts.has_string(name);
    let games = check.catalog.section(Section::Games).iter();
    let rows = games.filter_map(|(_, game)| game.node.get("relations")).flat_map(Node::entries);
    let ends =
        rows.flat_map(|(who, row)| [who].into_iter().chain(row.entries().iter().map(|(whom, _)| whom)));
    for end in ends.filter(|end| check.wrote(end) && !is_named(end.text())).take(MAX_PROBLEMS) {
        let message = format!("no actor, legend or script names the team `{}`", end.text());
        problems.push(check.warning(end, message).expected(end.text(), teams));
    }
}

/// `set_relation` takes any text for a team, so a kind's name there does nothing.
fn set_by_scripts(check: &LintScope, teams: &IndexSet<&str>, problems: &mut Problems) {
    let kinds: IndexSet<&str> = check.defs.kinds.ids().flat_map(|id| [id.as_str(), id.bare()]).collect();
    let assigned: IndexSet<&str> =
        check.scripts.files.iter().flat_map(|it| assigned_teams(&it.file.text)).collect();
    for script in check.own_scripts() {
        let calls = script.outline.calls.iter();
        let calls =
            calls.filter(|(callee, _)| matches!(callee, Callee::Field(name) if name == "set_relation"));
        for end in calls.flat_map(|(_, arguments)| arguments.iter().take(2)) {
            let Operand::Text(word) = script.outline.meaning(end) else { continue };
            let name = word.text.as_str();
            if kinds.contains(name) && !teams.contains(name) && !assigned.contains(name) {
                let problem = Diagnostic::new(format!("`{name}` is a kind, and no team has that name"))
                    .help("give `set_relation` the name of its `team`, or a handle");
                problems.push(problem.at(Place::offset(&script.file, word.offset)).warning());
            }
        }
    }
}

/// The names in each `team = "name"`.
fn assigned_teams(script: &str) -> impl Iterator<Item = &str> {
    script.match_indices("team").filter_map(|(at, key)| {
        let quoted = script[at + key.len()..]
            .trim_start()
            .strip_prefix('=')?
            .trim_start()
            .strip_prefix(['"', '\''])?;
        quoted.split(['"', '\'']).next()
    })
}
