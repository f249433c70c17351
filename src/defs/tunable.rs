//! The numbers that scripts declare with `ai.tunable`, and the values that they are given from outside.

use super::{Name, Text};
use crate::diagnostic::{Diagnostic, Place};

#[derive(Clone, Debug)]
pub struct Tunable {
    /// The script that declares it, such as `tanks:brains/sniper`.
    pub module: Name,
    pub name: Text,
    pub default: f64,
    /// The default, or what it has been set to.
    pub value: f64,
    /// Its minimum and its maximum.
    pub range: Option<(f64, f64)>,
    /// The distance between its values, which are counted from the least.
    pub step: Option<f64>,
    pub place: Place,
    /// Where a patch or `--set` gave it its value.
    pub set_at: Option<Place>,
}

/// A value for a tunable.
#[derive(Clone, Debug)]
pub struct Tuning {
    pub module: Name,
    pub name: Text,
    pub value: f64,
    pub place: Option<Place>,
    /// Whether it is from `--set`. That was checked when it was given, so only an edit since can make it wrong.
    pub is_override: bool,
}

impl Tunable {
    /// Whether it may have this value.
    pub fn check(&self, value: f64) -> Result<(), Diagnostic> {
        let (name, Some((low, high))) = (&self.name, self.range) else { return Ok(()) };
        let is_on_step = |step: f64| ((value - low) / step - ((value - low) / step).round()).abs() < 1e-6;
        if (low..=high).contains(&value) && self.step.is_none_or(is_on_step) {
            return Ok(());
        }
        let steps = self.step.map(|step| format!(" in steps of {step}")).unwrap_or_default();
        let problem = format!("`{name}` goes from {low} to {high}{steps}, so it cannot be {value}");
        Err(Diagnostic::new(problem).help(format!("its range is declared at {}", self.place)))
    }

    /// Its key among an entered brain's numbers: its name, after its script's unless that is the brain's own.
    pub fn key(&self, brain: Name) -> Text {
        match self.module.bare().strip_prefix("brains/") {
            Some(own) if own == brain.bare() => self.name.clone(),
            _ => format!("{}.{}", self.module.bare(), self.name).into(),
        }
    }

    /// The call that would declare it with another default.
    pub fn declaration(&self, default: f64) -> String {
        let limits = self.range.into_iter().flat_map(<[f64; 2]>::from).chain(self.step);
        let limits: String = limits.map(|number| format!(", {number}")).collect();
        format!("ai.tunable(\"{}\", {default}{limits})", self.name)
    }
}
