//! Handlers that can never run, because their event never reaches what holds the rule.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::loose::slip_of;
use super::outline::{Callee, Identifier, Operand};
use super::{LintScope, Script};
use crate::defs::Name;
use crate::diagnostic::{Diagnostic, MAX_PROBLEMS, Place, Problems};
use crate::pack::{Node, Section};
use crate::script::Host;
use crate::sim::ENGINE_EVENTS;

/// A definition that lists a rule, and where.
struct Holder<'a> {
    section: Section,
    id: Name,
    listed: &'a Node,
}

pub fn lint(check: &LintScope, host: &Host, problems: &mut Problems) {
    let mut holders = IndexMap::<Name, Vec<Holder>>::new();
    for section in Section::ALL {
        for (id, definition) in check.catalog.section(section).iter() {
            for listed in definition.node.get("rules").map_or(&[][..], Node::items) {
                let rule = check.defs.rules.find(listed.text(), check.catalog.scope(listed.origin));
                rule.into_iter()
                    .for_each(|rule| holders.entry(rule).or_default().push(Holder { section, id, listed }));
            }
        }
    }
    misspelt_events(check, host, problems);
    let emitted = LazyCell::new(|| all_sent_events(check));
    for (rule, holders) in &holders {
        let Some(script) = host.library.rules.get(*rule) else { continue };
        let events: Vec<&str> = script.body.iter().map(|(event, _)| event.as_str()).collect();
        let never_sent = |holder: &Holder, event: &str| {
            why_never_sent(check, holder, event).filter(|_| !emitted.contains(event))
        };
        // A rule may have one handler for a tile and another for an actor, and be held by both.
        let is_lost = |event: &&str| {
            rule.pack() == check.pack && holders.iter().all(|it| never_sent(it, event).is_some())
        };
        let lost: Vec<&str> = events.iter().copied().filter(is_lost).collect();
        for holder in holders.iter().filter(|holder| check.wrote(holder.listed)) {
            let is_useless = events.iter().all(|event| never_sent(holder, event).is_some());
            for &event in if is_useless { &events } else { &lost } {
                let what = format!(
                    "`on_{event}` of the rule `{}` never runs for this {}",
                    rule.bare(),
                    holder.section.noun()
                );
                problems.push(
                    check.warning(holder.listed, what).or_help(never_sent(holder, event).map(Into::into)),
                );
            }
        }
        if events.is_empty() && rule.pack() == check.pack {
            let problem = Diagnostic::new(format!("the rule `{}` has no handler", rule.bare()))
                .at(script.place.clone());
            problems.push(problem.help("a handler's name starts with `on_`, as `on_turn` does").warning());
        }
    }
    // A pack of scripts alone is there for others to use. A rule may also be missed for a mistake in its holder.
    let mut definitions = Section::ALL.into_iter().flat_map(|section| check.catalog.section(section).ids());
    if problems.has_errors() || !definitions.any(|id| id.pack() == check.pack) {
        return;
    }
    let required = super::idle::Required::new(check);
    for (rule, file) in check.defs.rules.iter().filter(|(rule, _)| rule.pack() == check.pack) {
        if !holders.contains_key(&rule) && !required.has(&format!("rules/{}", rule.bare())) {
            let problem =
                Diagnostic::new(format!("no definition lists the rule `{}`, so it never runs", rule.bare()));
            let fix = "list it under `rules:` in an actor, an item, a tile, a level or a game";
            problems.push(problem.at(Place::line(file, 1)).help(fix).warning());
        }
    }
}

fn all_sent_events<'a>(check: &LintScope<'a>) -> FxHashSet<&'a str> {
    sent_events(check.scripts.all()).map(|(_, event)| &*event.text).collect()
}

/// The events that scripts send, which reach any subject.
fn sent_events<'a>(
    scripts: impl Iterator<Item = &'a Script>,
) -> impl Iterator<Item = (&'a Script, &'a Identifier)> {
    let is_sender = |callee: &Callee| matches!(callee, Callee::Field(name) if ["emit", "after", "ask"].contains(&&**name));
    let text = |argument: &'a Operand| if let Operand::Text(word) = argument { Some(word) } else { None };
    scripts.flat_map(move |script| {
        let sending = script.outline.calls.iter().filter(move |(callee, _)| is_sender(callee));
        sending.filter_map(move |(_, arguments)| Some((script, arguments.iter().find_map(text)?)))
    })
}

/// An event may be sent for others to hear. So only one that is nearly that of a handler is worth a warning.
/// It must be nearer still if that handler's event is sent too.
fn misspelt_events(check: &LintScope, host: &Host, problems: &mut Problems) {
    let idle = LazyCell::new(|| {
        let (handled, sent) =
            (host.library.events.values().map(|event| event.as_str()), all_sent_events(check));
        BTreeSet::from_iter(handled.filter(|it| !sent.contains(it) && !ENGINE_EVENTS.contains(it)))
    });
    let unheard =
        sent_events(check.own_scripts()).filter(|(_, event)| !host.library.events.contains_key(&*event.text));
    for (script, Identifier { text, offset }) in unheard.take(MAX_PROBLEMS) {
        let handled = host.library.events.values().map(|event| event.as_str());
        let near = slip_of(text, handled.filter(|it| text.len() > 3 && !ENGINE_EVENTS.contains(it)));
        let problem = Diagnostic::new(format!("no rule has `on_{text}`"));
        let problem = problem.if_near(text, idle.iter().copied().chain(near));
        problems.extend(problem.map(|problem| problem.at(Place::offset(&script.file, *offset)).warning()));
    }
}

/// Why the engine never sends an event to a holder.
fn why_never_sent(check: &LintScope, holder: &Holder, event: &str) -> Option<&'static str> {
    let (tile, kind) = (check.defs.tiles.get(holder.id), check.defs.kinds.get(holder.id));
    match (holder.section, event) {
        (Section::Tiles, "start" | "turn" | "turn_end" | "spawn" | "remove" | "move") => Some(
            "a tile receives only `on_enter`, `on_bump` and events that scripts emit: give the rule to the level or the game",
        ),
        (Section::Tiles, "bump") if !tile?.solid => Some("only a `solid` tile is bumped: use `on_enter`"),
        (Section::Actors | Section::Items, "bump") if !kind?.blocks => {
            Some("only an actor that blocks is bumped: use `on_enter`")
        }
        _ => None,
    }
}
