//! A level's generator, with a default for each param that it leaves out.

use serde::de::DeserializeOwned;

use super::Linker;
use crate::defs::{
    Algorithm, Caves, Generator, MIN_SIDE, Name, Rooms, Shape, Spot, Suites, TileDef, Tiles, VaultPick,
    check_size,
};
use crate::diagnostic::Diagnostic;
use crate::grid::Size;
use crate::pack::spec::{self, Chance, Common, GENERATORS, Ref};
use crate::pack::{At, Node, Origin, Section};

const SIZE: Size = Size::new(80, 50);

const SHAPES: [(Shape, f64); 5] = [
    (Shape::Cave, 2.0),
    (Shape::Diamond, 1.0),
    (Shape::Round, 2.0),
    (Shape::Rectangle, 3.0),
    (Shape::Irregular, 3.0),
];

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
        let size = size.unwrap_or(At { origin: name.origin, value: SIZE });
        let fits = check_size(size.value, MIN_SIDE).map_err(|problem| self.report(size.origin, problem));
        let (style, common) = self.style(name, params)?;
        let start = common.start.as_ref().map_or(Spot::Random, |start| {
            if matches!(start.value, Spot::FarthestFromStart | Spot::None) {
                let problem = Diagnostic::new("only the stairs can be placed in this way");
                self.report(start.origin, problem.help("use `random`, `centre` or `farthest_from_centre`"));
            }
            start.value
        });
        let tiles = self.tiles(&common, name.origin)?;
        Some(Generator {
            size: fits.ok()?,
            tiles,
            doors: chance(common.doors, if matches!(style, Algorithm::Caves(_)) { 0.0 } else { 0.8 }),
            loops: chance(common.loops, 0.25),
            start,
            stairs: common.stairs_at.unwrap_or(Spot::FarthestFromStart),
            calm: common.calm.map_or(0, |calm| calm.0),
            style,
            vaults,
        })
    }

    fn style(&mut self, name: &Ref, params: Option<&Node>) -> Option<(Algorithm, Common)> {
        match name.value.as_str() {
            "suites" => {
                let spec: spec::Suites = self.params(params)?;
                let suites = Suites {
                    shapes: self.shapes(&spec)?,
                    room_size: spec.room_size.as_ref().map_or(5..=11, spec::Span::count),
                    suite_size: spec.suite_size.as_ref().map_or(3..=6, spec::Span::count),
                    gap: spec.gap.map_or(5, |gap| gap.0),
                    winding: chance(spec.winding, 0.7),
                };
                Some((Algorithm::Suites(suites), spec.common()))
            }
            "rooms" => {
                let spec: spec::Rooms = self.params(params)?;
                let room_size = spec.room_size.as_ref().map_or(4..=12, spec::Span::count);
                Some((
                    Algorithm::Rooms(Rooms { room_size, density: chance(spec.density, 0.85) }),
                    spec.common(),
                ))
            }
            "caves" => {
                let spec: spec::Caves = self.params(params)?;
                let caves = Caves {
                    fill: chance(spec.fill, 0.5),
                    smoothing: spec.smoothing.map_or(4, |times| times.0 as u32),
                    smallest: spec.smallest.map_or(12, |cells| cells.0 as usize),
                };
                Some((Algorithm::Caves(caves), spec.common()))
            }
            other => {
                let problem = Diagnostic::new(format!("unknown generator `{other}`"));
                self.report(name.origin, problem.expected(other, GENERATORS));
                None
            }
        }
    }

    fn params<T: DeserializeOwned + Default>(&mut self, params: Option<&Node>) -> Option<T> {
        params.map_or(Some(T::default()), |params| self.catalog.files.read(params, self.problems))
    }

    fn shapes(&mut self, spec: &spec::Suites) -> Option<Vec<(Shape, f64)>> {
        let Some(shapes) = spec.shapes.as_ref().filter(|shapes| !shapes.value.is_empty()) else {
            return Some(SHAPES.to_vec());
        };
        if shapes.value.values().all(|weight| weight.0 == 0.0) {
            let problem = Diagnostic::new("no shape of room has any weight");
            self.report(shapes.origin, problem.help("give one some, as in `shapes: { round: 1 }`"));
            return None;
        }
        Some(shapes.value.iter().map(|(&shape, weight)| (shape, weight.0)).collect())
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

fn chance(given: Option<Chance>, default: f64) -> f64 {
    given.map_or(default, |chance| chance.0)
}
