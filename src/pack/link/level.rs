use super::Linker;
use crate::defs::{Layout, LevelDef, Name, Spawn};
use crate::diagnostic::Diagnostic;
use crate::grid::Size;
use crate::pack::catalog::Definition;
use crate::pack::spec::{self, Ref};
use crate::pack::{OneOr, Section};

impl Linker<'_> {
    pub(super) fn level(&mut self, id: Name, definition: &Definition, spec: spec::Level) {
        let origin = definition.origin;
        let layout = match (&spec.map, &spec.size) {
            (Some(map), _) => self.drawing(map, &spec.legend).map(Layout::Drawn),
            (None, Some(size)) => {
                let size = Size::new(size.value.0.0, size.value.1.0);
                let floor = self.refer(Section::Tiles, &Ref { origin, value: "floor".into() });
                floor.map(|floor| Layout::Open { size, floor })
            }
            (None, None) => {
                self.report(origin, Diagnostic::new(format!("the level `{id}` needs a `map` or a `size`")));
                None
            }
        };
        let spawns = spec.spawns.iter().filter_map(|(kind, count)| self.spawn(kind, count)).collect();
        let rules = self.rules(&spec.rules);
        if let Some(layout) = layout {
            self.defs.levels.insert(id, LevelDef { place: self.place(origin), layout, spawns, rules });
        }
    }

    fn spawn(&mut self, kind: &Ref, count: &spec::Count) -> Option<Spawn> {
        let (low, high) = match count {
            OneOr::One(count) => (count.0, count.0),
            OneOr::Many((low, high)) => (low.0.min(high.0), low.0.max(high.0)),
        };
        let found = self.defs.kinds.resolve("actor or item", &kind.value, self.scope(kind.origin));
        let place = self.place(kind.origin);
        Some(Spawn { place, kind: self.found(kind.origin, found)?, count: low as u32..=high as u32 })
    }
}
