//! Which functions and lines the steps were taken in.
//!
//! While a profile is on, Luau's interrupt reports each step with its line. Steps that Rust charges in between belong
//! to the line of the step before, which is the call that asked for the work.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::Host;
use super::profiler::LineCost;
use super::raw::{Call, CodeSite};
use crate::diagnostic::Place;

/// How far to look through the sandbox's own functions for the pack's that called them.
const MAX_FRAMES: i32 = 16;

/// A function of a pack, without the functions that it calls.
pub struct FunctionProfile {
    /// Many have none.
    pub name: Option<String>,
    pub place: Place,
    pub steps: u64,
    /// The dearest first.
    pub lines: Vec<(u32, u64)>,
}

impl Call<'_> {
    /// Notes the line of a step that is about to be counted.
    pub(super) fn note_line(&self) {
        let (profiler, lines) = (&self.host.profiler, &self.host.profiler.lines);
        if profiler.script.get().is_none() {
            return;
        }
        let mut sites = (0..MAX_FRAMES).map_while(|level| Some((level, self.site(level)?)));
        let Some(line) = sites.find_map(|(level, site)| self.find_line(level, site)) else { return };
        lines.present.update(|present| present.or(Some(line)));
        lines.switch(self.host.guard.steps(), Some(line));
    }

    /// A site's place among the lines, if it is in a pack.
    fn find_line(&self, level: i32, site: CodeSite) -> Option<usize> {
        let mut lines = self.host.profiler.lines.lines.borrow_mut();
        let entry = lines.entry(site);
        let index = entry.index();
        let cost = entry.or_insert_with(|| LineCost {
            file: self.frame(level).and_then(|frame| self.host.place(&frame)).map(|place| place.file),
            function: self.function_name(level),
            steps: 0,
        });
        cost.file.is_some().then_some(index)
    }
}

impl Host {
    /// The functions that have run since the profile was started, and the steps that were in none of them.
    pub fn function_profile(&self) -> (Vec<FunctionProfile>, u64) {
        let mut functions = IndexMap::new();
        for (site, LineCost { file, function, steps }) in self.profiler.lines.lines.borrow().iter() {
            let Some(file) = file else { continue };
            let whole = functions.entry((site.source, site.defined)).or_insert_with(|| FunctionProfile {
                name: function.clone(),
                place: Place::line(file, site.defined),
                steps: 0,
                lines: vec![],
            });
            whole.steps += steps;
            whole.lines.push((site.line, *steps));
        }
        functions.values_mut().for_each(|it| it.lines.sort_by_key(|&(line, steps)| (Reverse(steps), line)));
        (functions.into_values().collect(), self.profiler.lines.unplaced.get())
    }
}
