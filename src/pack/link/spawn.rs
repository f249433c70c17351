//! A level's spawns, and the tables that they draw from.

use super::Linker;
use crate::defs::{Group, Name, Spawn, SpawnTable, Spawned, Writes};
use crate::diagnostic::Diagnostic;
use crate::pack::OneOr;
use crate::pack::catalog::Definition;
use crate::pack::spec::{self, Ref};

impl Linker<'_> {
    pub(super) fn spawn(&mut self, name: &Ref, count: &spec::CountSpec) -> Option<Spawn> {
        let (scope, tables, kinds) = (self.scope(name.origin), &self.defs.spawn_tables, &self.defs.kinds);
        let what = match (kinds.find(&name.value, scope), tables.find(&name.value, scope)) {
            (None, Some(table)) => Spawned::Table(table),
            _ => Spawned::Kind(self.found(name, |Linker { defs, .. }, name| {
                let tables = defs.spawn_tables.ids().rev().map(Name::bare);
                defs.kinds.resolve_or("actor, item or spawn table", name, scope, tables)
            })?),
        };
        Some(Spawn {
            place: Some(self.place(name.origin)),
            what,
            count: count.count(),
            writes: Writes::default(),
        })
    }

    pub(super) fn spawn_table(&mut self, id: Name, definition: &Definition, spec: spec::SpawnTableSpec) {
        if self.defs.kinds.contains(id) {
            let problem = format!("duplicate id: `{id}` is both a spawn table and an actor or item");
            let problem = Diagnostic::new(problem);
            self.report(
                definition.origin,
                problem.help("rename one of them, because `spawns` uses both kinds of name"),
            );
        }
        let mut total = 0.0;
        let groups = spec.entries.iter().map(|(kind, entry)| self.group(kind, entry, &mut total)).collect();
        self.defs.spawn_tables.insert(id, SpawnTable { groups });
    }

    fn group(
        &mut self,
        leader: &Ref,
        entry: &OneOr<spec::Weight, spec::GroupSpec>,
        total: &mut f64,
    ) -> Group {
        let entry = match entry {
            &OneOr::One(weight) => &spec::GroupSpec { weight: Some(weight), ..Default::default() },
            OneOr::Many(entry) => entry,
        };
        let leaders = (leader, entry.count.as_ref().map_or(1..=1, spec::CountSpec::count));
        let others = entry.with.iter().map(|(kind, count)| (kind, count.count()));
        let members = std::iter::once(leaders).chain(others).filter_map(|(kind, count)| {
            let scope = self.scope(kind.origin);
            Some((self.found(kind, |it, kind| it.defs.kinds.resolve("actor or item", kind, scope))?, count))
        });
        *total += entry.weight.map_or(1.0, |weight| weight.0);
        Group { total: *total, members: members.collect() }
    }
}
