//! What each scenario gave when it was last played, and whether that still stands.

use std::collections::BTreeMap;
use std::mem::take;
use std::rc::Rc;

use crate::defs::Scenario;
use crate::lab::footprint::{PackPrints, ScenarioFootprint};
use crate::script::Coverage;
use crate::session::LoadedPacks;

/// A scenario's file and title.
type ScenarioKey = (String, String);

#[derive(Default)]
pub struct TestResults {
    prints: Option<PackPrints>,
    /// Under the version before, and under this one.
    earlier: BTreeMap<ScenarioKey, TestResult>,
    present: BTreeMap<ScenarioKey, TestResult>,
}

struct TestResult {
    has_passed: bool,
    footprint: ScenarioFootprint,
    print: u64,
}

impl TestResults {
    pub fn begin(&mut self, loaded: &Rc<LoadedPacks>) {
        let prints = PackPrints::of(loaded);
        self.earlier = take(&mut self.present);
        match &self.prints {
            Some(older) if prints.has_unsettled_names(older) => self.earlier.clear(),
            Some(older) if prints.has_new_names(older) => self.earlier.retain(|_, result| result.has_passed),
            _ => {}
        }
        self.prints = Some(prints);
    }

    /// Whether it passed, if nothing that it used has changed since.
    pub fn carry_over(&mut self, scenario: &Scenario) -> Option<bool> {
        let (key, result) = self.earlier.remove_entry(&key(scenario))?;
        if result.footprint.is_incomplete
            || self.prints.as_ref()?.print(scenario, &result.footprint) != result.print
        {
            return None;
        }
        Some(self.present.entry(key).or_insert(result).has_passed)
    }

    pub fn keep(&mut self, scenario: &Scenario, has_passed: bool, footprint: ScenarioFootprint) {
        let print = self.prints.as_ref().map_or(0, |prints| prints.print(scenario, &footprint));
        self.present.insert(key(scenario), TestResult { has_passed, footprint, print });
    }

    pub fn coverage(&self) -> Coverage {
        let mut all = Coverage::default();
        self.present.values().for_each(|result| all.add(&result.footprint.coverage));
        all
    }
}

fn key(scenario: &Scenario) -> ScenarioKey {
    (scenario.place.file.path.clone(), scenario.title.clone())
}
