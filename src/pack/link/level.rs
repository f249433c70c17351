use super::Linker;
use super::generator::is_off;
use crate::defs::{Layout, LevelDef, Name};
use crate::diagnostic::Diagnostic;
use crate::grid::Size;
use crate::pack::catalog::Definition;
use crate::pack::spec::{self, Ref};
use crate::pack::{At, Section, Value};

impl Linker<'_> {
    pub(super) fn level(&mut self, id: Name, definition: &Definition, spec: spec::LevelSpec) {
        let layout = self.layout(id, definition, &spec);
        let mut spawns: Vec<_> =
            spec.spawns.iter().filter_map(|(name, count)| self.spawn(name, count)).collect();
        spawns.retain(|_| !is_off(definition.node.get("params"), "spawns"));
        let rules = self.rules(&spec.rules);
        if let Some(layout) = layout {
            let place = self.place(definition.origin);
            self.defs.levels.insert(id, LevelDef { place, layout, spawns, rules });
        }
    }

    fn layout(&mut self, id: Name, definition: &Definition, spec: &spec::LevelSpec) -> Option<Layout> {
        let origin = definition.origin;
        let size = spec
            .size
            .as_ref()
            .map(|&At { origin, value }| At { origin, value: Size::new(value.0.0, value.1.0) });
        if spec.generator.is_none() {
            let params = spec.params.as_ref().map(|params| ("params", params.origin));
            let vaults = spec.vaults.first().map(|(name, _)| ("vaults", name.origin));
            for (field, origin) in params.into_iter().chain(vaults) {
                let problem = Diagnostic::new(format!("only a level with a `generator` takes `{field}`"));
                self.report(origin, problem.help("add one, such as `generator: suites`"));
            }
        }
        let is_written =
            |key| definition.node.get(key).is_some_and(|node| !matches!(node.value, Value::Null));
        match (&spec.map, &spec.generator, size) {
            (Some(_), Some(generator), _) => {
                let problem = Diagnostic::new(format!("the level `{id}` has both a `map` and a `generator`"));
                self.report(
                    generator.origin,
                    problem.help("to draw one part of a generated level, make that part a vault"),
                );
                None
            }
            (Some(map), None, _) => self.drawing(definition, map, &spec.legend).map(Layout::Drawn),
            (None, Some(name), size) => {
                let vaults = spec.vaults.iter().filter_map(|(name, count)| self.pick(name, count)).collect();
                let generator = self.generator(name, size, definition.node.get("params"), vaults)?;
                Some(Layout::Generated(Box::new(generator)))
            }
            (None, None, Some(size)) => {
                let floor = self.refer(Section::Tiles, &Ref { origin, value: "floor".into() })?;
                Some(Layout::Open { size: size.value, floor })
            }
            // One that was written but could not be read has been reported already.
            _ if ["map", "generator", "size"].into_iter().any(is_written) => None,
            _ => {
                let problem = format!("the level `{id}` needs a `map`, a `generator` or a `size`");
                let fix =
                    "start the map with `map: |`, or YAML reads the rows that start with `#` as comments";
                self.report(
                    origin,
                    Diagnostic::new(problem).or_help(definition.node.get("map").map(|_| fix.into())),
                );
                None
            }
        }
    }
}
