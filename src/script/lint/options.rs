//! The names that a decision's options can have. Steps and traced parts are named only as the game runs, so
//! those are looked for in the scripts' text.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexSet;

use super::outline::{Callee, ChainRoot, Operand, Outline, Variable};
use super::{LintScope, Script};
use crate::defs::{KindDef, Layout, Name, Scenario, Subject};
use crate::diagnostic::{Diagnostic, Place, Problems, SourceFile};
use crate::script::Host;

/// An endless routine would fail only after thousands of turns, so it is worth a warning now.
pub(super) fn lint(check: &LintScope, problems: &mut Problems) {
    for script in check.own_scripts().filter(|script| script.outline.fields.contains("routine")) {
        problems.extend(script.outline.endless_routines.iter().map(|&offset| {
            Diagnostic::new("this routine never ends, so it collects finished steps until it reaches a limit")
                .at(Place::offset(&script.file, offset))
                .help("remove the loop: a routine starts again by itself when it ends")
                .warning()
        }));
    }
}

#[derive(Default)]
pub struct KnownOptions {
    pub names: BTreeSet<String>,
    /// Whether a script works out a name as it runs, so that any might turn up.
    is_open: bool,
}

impl KnownOptions {
    /// Reads the scripts that a host has loaded.
    pub fn add_all(&mut self, host: &Host) {
        self.add_declared(host);
        host.defs
            .modules
            .iter()
            .filter_map(|(_, file)| outline_with_parts(file))
            .for_each(|it| self.add_named(&it));
    }

    pub(super) fn of_scripts<'a>(host: &Host, scripts: impl Iterator<Item = &'a Script>) -> KnownOptions {
        let mut options = KnownOptions::default();
        options.add_declared(host);
        scripts.for_each(|script| options.add_named(&script.outline));
        options
    }

    fn add_declared(&mut self, host: &Host) {
        self.names.extend(host.nodes.borrow().option_names.iter().map(|name| name.to_string()));
    }

    fn add_named(&mut self, outline: &Outline) {
        for (name, is_certain) in part_names(outline) {
            match name {
                Operand::Text(name) => _ = self.names.insert(name.text.clone()),
                _ => self.is_open |= is_certain,
            }
        }
    }

    /// The first name in a path that is not known.
    pub(super) fn unknown_in<'a>(&self, path: &'a str) -> Option<&'a str> {
        path.split('/').find(|name| !self.names.contains(*name)).filter(|_| !self.names.contains(path))
    }

    /// Checks a name, or a path of them such as `hunt/bite`. If any name might turn up, a near miss is only a warning.
    pub fn check(&self, path: &str) -> Result<(), Diagnostic> {
        self.check_listing(path, Vec::new)
    }

    /// The same. If no name is near, the help lists the `likely` ones, or all if there are none of those.
    pub(super) fn check_listing(
        &self,
        path: &str,
        likely: impl FnOnce() -> Vec<Name>,
    ) -> Result<(), Diagnostic> {
        let Some(name) = self.unknown_in(path) else { return Ok(()) };
        let problem = Diagnostic::new(format!("no brain has an option `{name}`"));
        if !self.is_open {
            let likely = likely().into_iter().map(|option| option.as_str());
            return Err(problem
                .suggest(name, &self.names)
                .expected(name, likely)
                .expected(name, &self.names));
        }
        let near = super::loose::typo_of(name, self.names.iter().map(String::as_str));
        near.map_or(Ok(()), |near| Err(problem.suggest(name, [near]).warning()))
    }
}

/// The options that the brains of a scenario's subject declare. An id may mean any actor on a drawn map.
pub(super) fn tested_options(host: &Host, scenario: &Scenario, subject: Subject) -> Vec<Name> {
    let defs = &host.defs;
    let game = defs.games.get(scenario.game);
    let marks = match game.and_then(|game| defs.levels.get(game.start)).map(|level| &level.layout) {
        Some(Layout::Drawn(drawing)) => &drawing.legend[..],
        _ => &[],
    };
    let is_meant = |id: Name, kind: &KindDef| match subject {
        Subject::Tag(tag) => kind.is(tag),
        Subject::Player => game.is_some_and(|game| game.player == Some(id)),
        Subject::Id(_) | Subject::Anyone => marks.iter().any(|mark| mark.actor == Some(id)),
    };
    let kinds = defs.kinds.iter().filter(|(id, kind)| is_meant(*id, kind));
    let is_meant_id = |id: Name| defs.kinds.get(id).is_some_and(|kind| is_meant(id, kind));
    let drawn = marks.iter().filter(|mark| mark.actor.is_some_and(is_meant_id));
    let brains = drawn.filter_map(|mark| mark.writes.brain).chain(kinds.filter_map(|(_, kind)| kind.brain));
    let brains = IndexSet::<Name>::from_iter(brains).into_iter();
    brains.flat_map(|brain| host.outline(brain).into_iter().skip(1)).map(|row| row.name).collect()
}

/// The steps and traced parts whose names are written out in a file.
pub fn named_parts(file: &Arc<SourceFile>) -> Vec<(String, Place)> {
    let outline = outline_with_parts(file).unwrap_or_default();
    let named = part_names(&outline).filter_map(|part| match part {
        (Operand::Text(name), true) => Some((name.text.clone(), Place::offset(file, name.offset))),
        _ => None,
    });
    named.collect()
}

/// Most files plainly have none, and need not be parsed.
fn outline_with_parts(file: &SourceFile) -> Option<Outline> {
    let may_have =
        file.path.ends_with(".lua") && ["step(", "trace", "routine"].iter().any(|it| file.text.contains(it));
    may_have.then(|| Outline::of_any(&file.text))?
}

/// The name of each call that may be a step or a traced part, and whether it certainly is one.
fn part_names(outline: &Outline) -> impl Iterator<Item = (&Operand, bool)> {
    let has_routine = outline.fields.contains("routine");
    outline.calls.iter().filter_map(move |(callee, arguments)| {
        let [name, what, ..] = &arguments[..] else { return None };
        // Other functions are called `step` too, so that name alone does not make it certain.
        let is_certain = match callee {
            Callee::Field(method) if method == "trace" => true,
            &Callee::Variable(id) => match &outline.variables[id] {
                Variable { source: ChainRoot::Parameter { nth, annotation, .. }, name, .. }
                    if name == "step" || *nth == 0 && has_routine =>
                {
                    has_routine || annotation.as_deref() == Some("Step") || matches!(what, Operand::Literal)
                }
                _ => return None,
            },
            _ => return None,
        };
        Some((outline.meaning(name), is_certain))
    })
}
