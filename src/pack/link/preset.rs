use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::Linker;
use crate::defs::{Fact, GameDef, Preset, Text};
use crate::diagnostic::Diagnostic;
use crate::pack::Section;
use crate::pack::spec::{self, Ref};

impl Linker<'_> {
    pub(super) fn presets(
        &mut self,
        game: &mut GameDef,
        specs: IndexMap<Ref, IndexMap<String, spec::PresetSpec>>,
    ) {
        let choosers: FxHashSet<String> = specs.keys().map(|param| param.value.clone()).collect();
        for (param, presets) in specs {
            let Some((name, default)) = self.param(game, &param) else { continue };
            let presets =
                presets.into_iter().map(|(value, spec)| (value.into(), self.preset(game, &choosers, spec)));
            let presets = presets.collect();
            game.presets.insert(name.clone(), presets);
            let checked = match default {
                Fact::Text(value) => game.check_choice(&name, &value),
                _ => Err(Diagnostic::new(format!("the param `{name}` has presets, so it must be text"))),
            };
            checked.unwrap_or_else(|problem| self.report(param.origin, problem));
        }
    }

    fn preset(&mut self, game: &GameDef, choosers: &FxHashSet<String>, spec: spec::PresetSpec) -> Preset {
        let start = spec.start.and_then(|start| self.refer(Section::Levels, &start));
        let params = spec.params.iter().filter_map(|(param, value)| {
            if choosers.contains(&param.value) {
                let problem = format!("`{}` has presets of its own, so no preset can set it", param.value);
                self.report(param.origin, Diagnostic::new(problem));
            }
            Some((self.param(game, param)?.0, value.fact()))
        });
        Preset { start, params: params.collect() }
    }

    /// A param's name and its default.
    fn param(&mut self, game: &GameDef, name: &Ref) -> Option<(Text, Fact)> {
        let found = game.params.get_key_value(name.value.as_str());
        if found.is_none() && !self.problems.is_full() {
            let problem = Diagnostic::new(format!("unknown param `{}`", name.value));
            self.report(name.origin, problem.expected(&name.value, game.params.keys()));
        }
        found.map(|(name, default)| (name.clone(), default.clone()))
    }
}
