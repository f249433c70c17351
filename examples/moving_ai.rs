//! Solves every scenario in a folder of Moving AI benchmarks (`NAME.map` with `NAME.map.scen`), and fails
//! unless each path is legal and optimal.
//!
//!     cargo run --release --example moving_ai FOLDER

use std::path::Path;
use std::process::ExitCode;

use wyrmind::grid::{MAX_SIDE, Movement, OpenGrid, Pathfinder, Pos, Size};

pub struct Map {
    pub name: String,
    pub open: OpenGrid,
    pub scenarios: Vec<Scenario>,
}

#[derive(Clone, Copy)]
pub struct Scenario {
    pub from: Pos,
    pub to: Pos,
    pub optimal: f64,
}

impl Scenario {
    pub fn is_solved_by(&self, open: &OpenGrid, path: &[Pos]) -> bool {
        let (mut at, mut length) = (self.from, 0.0);
        for &next in path {
            if !Movement::Eight.allows(next - at) || !open.can_step(at, next - at) {
                return false;
            }
            length += at.distance(next);
            at = next;
        }
        // The files give lengths to six significant digits.
        at == self.to && (length - self.optimal).abs() <= 1e-5 * self.optimal
    }
}

/// Loads the maps that have scenarios, by name. It is an error if there are none.
pub fn load(folder: &Path) -> Result<Vec<Map>, String> {
    let entries = folder.read_dir().map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut maps = Vec::new();
    for file in entries.flatten().map(|entry| entry.path()) {
        if file.extension().is_some_and(|extension| extension == "scen") {
            let map = file.with_extension("");
            let map = if map.is_file() { map } else { file.with_extension("map") };
            let name = map.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            maps.push(Map { name, open: read(&map, parse_map)?, scenarios: read(&file, parse_scenarios)? });
        }
    }
    maps.retain(|map| !map.scenarios.is_empty());
    maps.sort_by(|a, b| a.name.cmp(&b.name));
    if maps.is_empty() { Err(format!("{}: no scenarios", folder.display())) } else { Ok(maps) }
}

fn read<T>(file: &Path, parse: fn(&str) -> Result<T, String>) -> Result<T, String> {
    let text = std::fs::read_to_string(file).map_err(|error| error.to_string());
    text.and_then(|text| parse(&text)).map_err(|error| format!("{}: {error}", file.display()))
}

fn parse_map(text: &str) -> Result<OpenGrid, String> {
    let rows = text.lines().skip_while(|line| line.trim() != "map").skip(1);
    let rows: Vec<&[u8]> = rows.filter(|row| !row.is_empty()).map(str::as_bytes).collect();
    let width = rows.first().ok_or("no rows after a line that says `map`")?.len();
    if rows.iter().any(|row| row.len() != width) || width.max(rows.len()) > MAX_SIDE as usize {
        return Err(format!("the map is not a rectangle of at most {MAX_SIDE} cells a side"));
    }
    let size = Size::new(width as i32, rows.len() as i32);
    Ok(OpenGrid::from_fn(size, |at| b".GS".contains(&rows[at.y as usize][at.x as usize])))
}

fn parse_scenarios(text: &str) -> Result<Vec<Scenario>, String> {
    let parse = |line: &str| {
        let [.., x, y, to_x, to_y, optimal] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        let pos = |x: &str, y: &str| Some(Pos::new(x.parse().ok()?, y.parse().ok()?));
        Some(Scenario { from: pos(x, y)?, to: pos(to_x, to_y)?, optimal: optimal.parse().ok()? })
    };
    let lines =
        text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty() && !line.starts_with("version"));
    lines
        .map(|(line, number)| parse(line).ok_or_else(|| format!("line {number} is not a scenario")))
        .collect()
}

fn solve(map: &Map) -> bool {
    let (mut finder, mut path, mut solved) = (Pathfinder::default(), Vec::new(), 0);
    for scenario @ &Scenario { from, to, optimal } in &map.scenarios {
        let found = finder.shortest(&map.open, Movement::Eight, from, to, &mut path);
        if found && scenario.is_solved_by(&map.open, &path) {
            solved += 1;
        } else {
            eprintln!("{}: missed the path of length {optimal} from {from} to {to}", map.name);
        }
    }
    println!("{}: {solved} of {} optimal", map.name, map.scenarios.len());
    solved == map.scenarios.len()
}

fn main() -> ExitCode {
    let [folder] = &std::env::args_os().skip(1).collect::<Vec<_>>()[..] else {
        eprintln!("usage: moving_ai FOLDER");
        return ExitCode::from(2);
    };
    match load(Path::new(folder)) {
        Ok(maps) => ExitCode::from(u8::from(maps.iter().filter(|map| !solve(map)).count() > 0)),
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
