//! How a host counts for coverage, and lists what could be counted.

use std::sync::Arc;

use super::Host;
use super::coverage::{Coverage, CoverageSite, SiteKind, handler_key, option_key, part_key};
use super::guard::RULE_STEPS;
use super::library::Linked;
use super::link::line_with;
use super::lint::named_parts;
use super::mind::Mind;
use super::raw::Pin;
use crate::defs::Name;
use crate::diagnostic::Place;

/// A line with this comment is left out.
const EXEMPTION: &str = "coverage: ignore";

impl Host {
    pub fn start_coverage(&self) {
        self.coverage.is_on.set(true);
    }

    /// The counts since this was last asked.
    pub fn take_coverage(&self) -> Coverage {
        self.coverage.counts.take()
    }

    #[inline]
    pub(super) fn cover_script(&self, module: Name, event: Option<Name>) {
        if self.coverage.is_on.get() {
            self.count_script(module, event);
        }
    }

    #[cold]
    fn count_script(&self, module: Name, event: Option<Name>) {
        let mut counts = self.coverage.counts.borrow_mut();
        counts.count(module.fingerprint(), false);
        event.into_iter().for_each(|event| counts.count(handler_key(module, event), false));
    }

    /// Counts the decision that is about to end. Its rows are dropped unless they are also wanted for a trace.
    #[cold]
    pub(super) fn count_decision(&self, module: Name, is_traced: bool) {
        self.count_script(module, None);
        let mut counts = self.coverage.counts.borrow_mut();
        self.thought.review(is_traced, |row| counts.count_row(row));
    }

    /// Each module with one that it has required, or that has patched it.
    pub fn module_needs(&self) -> Vec<(Name, Name)> {
        self.coverage.needs.borrow().iter().copied().collect()
    }

    /// The events that a rule handles.
    pub fn handled_events(&self, rule: Name) -> impl Iterator<Item = Name> {
        self.library.rules.get(rule).into_iter().flat_map(|rule| &rule.body).map(|(event, _)| *event)
    }

    /// All that could be counted in some of the packs. One site may be listed more than once.
    pub fn coverage_sites(&self, is_wanted: &dyn Fn(&str) -> bool) -> Vec<CoverageSite> {
        let mut sites = vec![];
        let mut add =
            |kind, name: &str, place, key| sites.push(CoverageSite { kind, name: name.into(), place, key });
        for (name, place) in self.nodes.borrow().declared() {
            add(SiteKind::Option, name.as_str(), place.clone(), option_key(place, name));
        }
        let is_loaded = |id: &Name| is_wanted(id.pack()) && self.modules.borrow().contains_key(id);
        for (_, file) in self.defs.modules.iter().filter(|(id, _)| is_loaded(id)) {
            for (name, place) in named_parts(file) {
                add(SiteKind::Option, &name, place, part_key(file, &name));
            }
        }
        for (_, rule) in self.library.rules.iter() {
            for &(event, handler) in &rule.body {
                let name = format!("on_{event}");
                add(
                    SiteKind::Handler,
                    &name,
                    self.written_at(handler, rule, &name),
                    handler_key(rule.module, event),
                );
            }
        }
        for (id, action) in self.library.actions.iter() {
            let place = self.written_at(action.body.run, action, "run");
            add(SiteKind::Action, id.bare(), place, action.module.fingerprint());
        }
        for (id, brain) in self.library.brains.iter().filter(|(_, it)| matches!(it.body, Mind::Function(_))) {
            add(SiteKind::Brain, id.bare(), brain.place.clone(), brain.module.fingerprint());
        }
        sites.retain(|CoverageSite { place, .. }| {
            is_wanted(&place.file.pack) && !place.file.line_has(place.line, EXEMPTION)
        });
        sites
    }

    /// Where one of a script's functions is defined. If a library has made it, that is where the script names it.
    fn written_at<T>(&self, function: Pin, script: &Linked<T>, key: &str) -> Place {
        let defined = self.enter(None, RULE_STEPS, &[], |call| {
            call.push_pin(function);
            Ok(call.definition(1).and_then(|frame| self.place(&frame)))
        });
        let is_own = |place: &Place| {
            Arc::ptr_eq(&place.file, &self.defs.modules[script.module])
                || place.file.path.starts_with("scripts/patches/")
        };
        defined.ok().flatten().filter(is_own).unwrap_or_else(|| line_with(&script.place.file, key))
    }
}
