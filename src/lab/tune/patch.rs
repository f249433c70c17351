//! Writes a search's answer as a patch that gives the same game.

use std::collections::BTreeMap;

use super::TunePlan;
use crate::defs::{Defs, Fact, GameDef, Text};
use crate::session::{Settable, typed};

#[derive(Default)]
pub struct TunedPatch {
    /// Values as YAML, by target and then by path.
    values: BTreeMap<String, BTreeMap<String, String>>,
    /// A guest brings no patches, so its tunables must be edited. Each is a new declaration, and where it goes.
    pub edits: Vec<String>,
    /// Those that two sides have with different values, which no patch can give.
    pub left_out: Vec<String>,
}

impl TunedPatch {
    /// The first line of a file that holds one.
    pub const HEADER: &str = "# Written by `wyrmind tune`.";

    /// Whether a file is an earlier patch that has only fields which this one sets too.
    pub fn supersedes(&self, file: &str) -> bool {
        let mut fields: Option<&BTreeMap<String, String>> = None;
        let mut lines = file
            .lines()
            .filter(|line| !line.starts_with('#') && !["", "patches:", "set:"].contains(&line.trim()));
        file.starts_with(TunedPatch::HEADER)
            && lines.all(|line| {
                let has_key = |key: &String| line.trim_start().starts_with(&format!("{}:", scalar(key)));
                if line.starts_with("      ") {
                    return fields.is_some_and(|fields| fields.keys().any(has_key));
                }
                let is_target = |target: &String| line.trim() == format!("{}:", scalar(target));
                fields = self.values.iter().find(|(target, _)| is_target(target)).map(|(_, fields)| fields);
                fields.is_some()
            })
    }

    pub fn new(plan: &TunePlan, picks: &[usize], defs: &Defs) -> TunedPatch {
        let (mut patch, (setup, _)) = (TunedPatch::default(), plan.start(Some(picks)));
        for (dimension, value) in plan.values(picks) {
            let (target, path, yaml) = match &dimension.settable {
                Settable::Param { game, name } => {
                    let path = param_path(&defs.games[*game], name, &setup.params);
                    (format!("{}:games/{}", game.pack(), game.bare()), path, value.to_json().to_string())
                }
                Settable::Value(it) => (it.target.clone(), it.path.clone(), scalar(&typed(value))),
                Settable::Tunable(tunable) | Settable::OnSide { tunable, .. } => {
                    let mut others =
                        plan.values(picks).filter_map(|(it, value)| Some((it.settable.tunable()?, value)));
                    if others.any(|(it, other)| {
                        (it.module, &it.name) == (tunable.module, &tunable.name) && other != value
                    }) {
                        patch.left_out.push(dimension.name.clone());
                        continue;
                    }
                    if !defs.modules.contains(tunable.module) {
                        let declaration = tunable.declaration(value.as_number().unwrap_or(tunable.default));
                        patch.edits.push(format!("{declaration} -- {}", tunable.place));
                        continue;
                    }
                    (tunable.module.to_string(), tunable.name.to_string(), typed(value))
                }
            };
            patch.values.entry(target).or_default().insert(path, yaml);
        }
        patch
    }

    /// It has none if there is nothing that a patch can give.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::from_iter((!self.values.is_empty()).then(|| "patches:".to_string()));
        for (target, values) in &self.values {
            lines.extend([format!("  {}:", scalar(target)), "    set:".into()]);
            lines.extend(values.iter().map(|(path, value)| format!("      {}: {value}", scalar(path))));
        }
        lines
    }
}

/// A preset outranks the game's own params, so where one is in force, that is what must change.
fn param_path(game: &GameDef, name: &Text, set: &BTreeMap<Text, Fact>) -> String {
    let in_force = game.presets.iter().rev().find_map(|(param, presets)| {
        let Fact::Text(choice) = set.get(param).or(game.params.get(param))? else { return None };
        presets.get(choice)?.params.contains_key(name).then(|| format!("presets.{param}.{choice}."))
    });
    format!("{}params.{name}", in_force.unwrap_or_default())
}

/// What was typed after `--set`, as YAML that means the same.
fn scalar(text: &str) -> String {
    let is_plain = text.chars().all(|c| c.is_ascii_alphanumeric() || "_-+./:".contains(c))
        && !text.ends_with([':', '-']);
    match text {
        "" | "~" => "~".into(),
        _ if is_plain || text.starts_with(['[', '{', '"', '\'']) => text.into(),
        _ => serde_json::json!(text).to_string(),
    }
}
