//! A level's generator, with a default for each param that it leaves out.

use super::Linker;
use super::algorithm::{self, chance, read_params};
use crate::defs::{Generator, Name, Spot, Style, TileDef, Tiles, VaultPick, check_size};
use crate::diagnostic::Diagnostic;
use crate::grid::Size;
use crate::pack::spec::{self, Common, GENERATORS, Ref, SWITCHES};
use crate::pack::{At, Data, Node, Origin, Section, Value, scalar};

const SIZE: Size = Size::new(80, 50);

/// What a tile must be for connection to mean anything, and how to say so.
type Need = (fn(&TileDef) -> bool, &'static str);
const OPEN: Need = (|tile| !tile.solid, "that is not solid");
const WAY: Need = (TileDef::is_way, "that is not solid, or that has `opens_to`");
const BARRIER: Need = (|tile| !tile.is_way(), "that is solid and has no `opens_to`");

impl Linker<'_> {
    pub(super) fn generator(
        &mut self,
        name: &Ref,
        size: Option<At<Size>>,
        params: Option<&Node>,
        vaults: Vec<VaultPick>,
    ) -> Option<Generator> {
        let (style, common) = self.style(name, params)?;
        let is_scripted = matches!(style, Style::Script { .. });
        let start = common.start.as_ref().map_or(Spot::Random, |start| {
            if start.value == Spot::FarthestFromStart || start.value == Spot::None && !is_scripted {
                let problem = Diagnostic::new("this value is allowed for the stairs, but not for the start");
                self.report(start.origin, problem.help("use `random`, `centre` or `farthest_from_centre`"));
            }
            start.value
        });
        let is_off = |step| is_scripted && is_off(params, step);
        let size = size.unwrap_or(At { origin: name.origin, value: SIZE });
        let generator = Generator {
            size: size.value,
            tiles: self.tiles(&common, name.origin)?,
            names_floor: common.floor.is_some(),
            connects: !is_off("connect"),
            doors: if is_off("doors") { Some(0.0) } else { common.doors.map(|chance| chance.0) },
            loops: chance(common.loops, 0.25),
            start: if is_off("start") { Spot::None } else { start },
            stairs: if is_off("stairs") {
                Spot::None
            } else {
                common.stairs_at.unwrap_or(Spot::FarthestFromStart)
            },
            calm: common.calm.map_or(0, |calm| calm.0),
            style,
            vaults: if is_off("vaults") { vec![] } else { vaults },
        };
        check_size(size.value, generator.min_side())
            .map_err(|problem| self.report(size.origin, problem))
            .ok()?;
        Some(generator)
    }

    /// A pack's own script comes before the engine's generator of that name.
    fn style(&mut self, name: &Ref, params: Option<&Node>) -> Option<(Style, Common)> {
        let (scope, files) = (self.scope(name.origin), &self.catalog.files);
        if GENERATORS.contains(&&*name.value) && self.defs.generators.find(&name.value, scope).is_none() {
            let (algorithm, common) = algorithm::read(&name.value, params, files, self.problems)?;
            return Some((Style::BuiltIn(algorithm), common));
        }
        let id = self.found_script(name, |it, name| {
            let found = it.defs.generators.resolve_or("generator", name, scope, GENERATORS);
            found.map_err(|problem| problem.advise(&format!("there is no scripts/generators/{name}.lua")))
        })?;
        // The engine reads the params that it knows, apart from a step's `true` or `false`.
        let is_known = |(key, value): &&(Node, Node)| match (key.text(), scalar::truth(value.text())) {
            (key, Some(_)) if SWITCHES.contains(&key) => false,
            (key, _) => Common::KEYS.contains(&key) || SWITCHES.contains(&key),
        };
        let known = params.map(|params| match params.value {
            Value::Map(_) => {
                params.with(Value::Map(params.entries().iter().filter(is_known).cloned().collect()))
            }
            _ => params.clone(),
        });
        let spec: spec::Scripted = read_params(known.as_ref(), files, self.problems)?;
        let given = params.filter(|params| !params.entries().is_empty());
        let params = given.map_or(Some(Data::Map(vec![])), |params| files.read(params, self.problems))?;
        Some((Style::Script { id, params: params.fact() }, spec.common()))
    }

    fn tiles(&mut self, spec: &Common, origin: Origin) -> Option<Tiles> {
        let mut tile = |given: &Option<Ref>, role: &str, need: Need| {
            // A pack may have a `door` or `wall` of its own that was never meant for a generator.
            let own = self.defs.tiles.find(role, self.scope(origin));
            let value = if own.is_some_and(|id| need.0(&self.defs.tiles[id])) {
                role.into()
            } else {
                format!("base:{role}")
            };
            self.tile_for(given.as_ref().unwrap_or(&Ref { origin, value }), role, need)
        };
        let (floor, wall) = (tile(&spec.floor, "floor", OPEN), tile(&spec.wall, "wall", BARRIER));
        let (door, stairs) = (tile(&spec.door, "door", WAY), tile(&spec.stairs, "stairs", WAY));
        let rock = if spec.rock.is_some() { tile(&spec.rock, "rock", BARRIER) } else { wall };
        let path = if spec.path.is_some() { tile(&spec.path, "path", OPEN) } else { floor };
        Some(Tiles { floor: floor?, wall: wall?, rock: rock?, path: path?, door: door?, stairs: stairs? })
    }

    fn tile_for(&mut self, name: &Ref, role: &str, (suits, wanted): Need) -> Option<Name> {
        let id = self.refer(Section::Tiles, name)?;
        if !suits(self.defs.tiles.get(id)?) {
            let problem = Diagnostic::new(format!("`{id}` cannot be a generator's `{role}`"));
            self.report(name.origin, problem.help(format!("use a tile {wanted}")));
            return None;
        }
        Some(id)
    }
}

/// Whether a level's params switch off one of the steps that follow a script.
pub(super) fn is_off(params: Option<&Node>, step: &str) -> bool {
    params.and_then(|params| scalar::truth(params.get(step)?.text())) == Some(false)
}
