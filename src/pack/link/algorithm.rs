//! The engine's own generators, with a default for each param that is left out.

use serde::de::DeserializeOwned;

use crate::defs::{Algorithm, Caves, Fact, Rooms, Shape, Suites};
use crate::diagnostic::{Diagnostic, Problems, SourceFile};
use crate::pack::spec::{self, Chance, Common, GENERATORS};
use crate::pack::{Files, Node};

const SHAPES: [(Shape, f64); 5] = [
    (Shape::Cave, 2.0),
    (Shape::Diamond, 1.0),
    (Shape::Round, 2.0),
    (Shape::Rectangle, 3.0),
    (Shape::Irregular, 3.0),
];

/// The generator that a script asks for. Its params are checked as a level's are.
pub fn algorithm(name: &str, params: &Fact) -> Result<Algorithm, Diagnostic> {
    if !GENERATORS.contains(&name) {
        return Err(Diagnostic::new(format!("unknown style `{name}`")).expected(name, GENERATORS));
    }
    let (mut files, mut problems) = (Files::default(), Problems::default());
    // An empty table would be written as a list.
    let text = if params.size() == 0 { "{}".into() } else { params.to_json().to_string() };
    let documents = files.parse(&SourceFile::unnamed(&text), &mut problems);
    let params = documents.first();
    if let Some(key) = Common::KEYS.iter().find(|key| params.is_some_and(|params| params.get(key).is_some()))
    {
        return Err(Diagnostic::new(format!("`{key}` is for the whole level"))
            .help("put it under the level's `params:`"));
    }
    let read = read(name, params, &files, &mut problems);
    match problems.errors().next() {
        Some(problem) => Err(problem.unplaced()),
        None => read.map(|(style, _)| style).ok_or_else(|| Diagnostic::new("its params cannot be read")),
    }
}

/// `name` is one of [`GENERATORS`].
pub(super) fn read(
    name: &str,
    params: Option<&Node>,
    files: &Files,
    problems: &mut Problems,
) -> Option<(Algorithm, Common)> {
    match name {
        "suites" => {
            let spec: spec::Suites = read_params(params, files, problems)?;
            let suites = Suites {
                shapes: problems.note(shapes(&spec, files))?,
                room_size: spec.room_size.as_ref().map_or(5..=11, spec::Span::count),
                suite_size: spec.suite_size.as_ref().map_or(3..=6, spec::Span::count),
                gap: spec.gap.map_or(5, |gap| gap.0),
                winding: chance(spec.winding, 0.7),
            };
            Some((Algorithm::Suites(suites), spec.common()))
        }
        "rooms" => {
            let spec: spec::Rooms = read_params(params, files, problems)?;
            let room_size = spec.room_size.as_ref().map_or(4..=12, spec::Span::count);
            Some((Algorithm::Rooms(Rooms { room_size, density: chance(spec.density, 0.85) }), spec.common()))
        }
        _ => {
            let spec: spec::Caves = read_params(params, files, problems)?;
            let caves = Caves {
                fill: chance(spec.fill, 0.5),
                smoothing: spec.smoothing.map_or(4, |times| times.0 as u32),
                smallest: spec.smallest.map_or(12, |cells| cells.0 as usize),
            };
            Some((Algorithm::Caves(caves), spec.common()))
        }
    }
}

pub(super) fn read_params<T: DeserializeOwned + Default>(
    params: Option<&Node>,
    files: &Files,
    problems: &mut Problems,
) -> Option<T> {
    params.map_or(Some(T::default()), |params| files.read(params, problems))
}

pub(super) fn chance(given: Option<Chance>, default: f64) -> f64 {
    given.map_or(default, |chance| chance.0)
}

fn shapes(spec: &spec::Suites, files: &Files) -> Result<Vec<(Shape, f64)>, Diagnostic> {
    let Some(shapes) = spec.shapes.as_ref().filter(|shapes| !shapes.value.is_empty()) else {
        return Ok(SHAPES.to_vec());
    };
    if shapes.value.values().all(|weight| weight.0 == 0.0) {
        let problem = files.problem(shapes.origin, "every room shape has a weight of 0");
        return Err(problem.help("give at least one shape a weight above 0, as in `shapes: { round: 1 }`"));
    }
    Ok(shapes.value.iter().map(|(&shape, weight)| (shape, weight.0)).collect())
}
