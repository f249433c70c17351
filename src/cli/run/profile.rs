//! The profile, as tables on stderr and as JSON.

use std::cmp::Reverse;

use serde_json::{Value, json};

use crate::cli::output::note;
use crate::diagnostic::printable;
use crate::script::{Cost, FunctionProfile, Host};
use crate::session::Session;

/// How much of the profile of functions is printed. The JSON has all.
const FUNCTIONS: usize = 15;
const LINES_EACH: usize = 5;
const CODE_CHARS: usize = 70;

/// Brains, actions and rules, with their options.
pub fn scripts(session: &Session) -> Value {
    note(format!("{:>10} {:>12} {:>10}", "calls", "steps", "ms"));
    let row = |name: &str, indent: usize, Cost { calls, steps, time }: Cost| {
        let ms = time.as_secs_f64() * 1e3;
        note(format!("{calls:>10} {steps:>12} {ms:>10.2}  {:indent$}{name}", ""));
        json!({ "name": name, "calls": calls, "steps": steps, "ms": ms })
    };
    let mut entries: Vec<_> = session.loaded().with_hosts(Host::profile).into_iter().flatten().collect();
    entries.sort_by_key(|entry| Reverse(entry.cost.time));
    let entries = entries.into_iter().map(|entry| {
        let mut script = row(entry.script.as_str(), 0, entry.cost);
        script["options"] = entry
            .options
            .iter()
            .map(|(depth, name, cost)| row(name.as_str(), 2 * depth + 2, *cost))
            .collect();
        script
    });
    entries.collect()
}

/// Functions and their lines, by the steps that they took themselves.
pub fn functions(session: &Session) -> Value {
    let (hosts, unplaced): (Vec<_>, Vec<u64>) =
        session.loaded().with_hosts(Host::function_profile).into_iter().unzip();
    let (mut all, unplaced) = (Vec::from_iter(hosts.into_iter().flatten()), unplaced.iter().sum::<u64>());
    all.sort_by_key(|function| Reverse(function.steps));
    let sum = |functions: &[FunctionProfile]| functions.iter().map(|function| function.steps).sum::<u64>();
    let total = (sum(&all) + unplaced).max(1) as f64;
    let row = |steps: u64, what: String| {
        note(format!("{steps:>12} {:>5.1}%  {what}", 100.0 * steps as f64 / total))
    };
    note("");
    note(format!("{:>12} {:>6}  function, and its lines", "own steps", "share"));
    let (shown, rest) = all.split_at(all.len().min(FUNCTIONS));
    for FunctionProfile { name, place, steps, lines } in shown {
        let (file, name) = (&place.file, name.as_deref().unwrap_or("function"));
        row(*steps, format!("{name} at {}:{}:{}", file.pack, file.path, place.line));
        for &(line, steps) in lines.iter().take(LINES_EACH) {
            let code = String::from_iter(file.line(line).trim().chars().take(CODE_CHARS));
            row(steps, format!("{line:>6}  {}", printable(&code)));
        }
    }
    if !rest.is_empty() {
        row(sum(rest), format!("{} more functions, which --json lists", rest.len()));
    }
    row(unplaced, "the nodes themselves (`ai.utility` and others), outside your functions".into());
    let entry = |FunctionProfile { name, place, steps, lines }: &FunctionProfile| {
        let lines =
            Value::from_iter(lines.iter().map(|(line, steps)| json!({ "line": line, "steps": steps })));
        let (file, line) = (&place.file, place.line);
        json!({ "name": name, "pack": file.pack, "file": file.path, "line": line, "steps": steps, "lines": lines })
    };
    json!({ "functions": Value::from_iter(all.iter().map(entry)), "node_steps": unplaced })
}
