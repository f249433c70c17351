use clap::Args;

use super::failure::{CliResult, Failure};
use super::output::{complain, say_all};
use super::shared::SharedArgs;
use crate::diagnostic::{Place, Problems};
use crate::pack::{Catalog, Node, Quoting, Section, Value, spec};
use crate::session::{LoadedPacks, SettableFinder};

/// Show a definition's final values, and the file and line that set each one
///
/// The final values are the result of `extends` and of all patches.
#[derive(Args)]
#[command(after_help = "Example:\n  wyrmind explain base:wolf --pack thieves")]
pub struct ExplainArgs {
    /// A name such as wolf, or a full id such as base:wolf
    ///
    /// If several sections use the name, add the section to choose one, as in base:actors/wolf.
    id: String,
}

/// A line of the result, and where it came from.
type ExplainedLine = (String, Option<Place>);

impl ExplainArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        let loaded = LoadedPacks::build(shared.registry()?.load(Some((&Section::ALL, &self.id)))?)?;
        loaded.warnings.iter().for_each(complain);
        let loaded = shared.apply_to_packs(&loaded)?;
        let catalog = Catalog::new(&loaded.packs, &mut Problems::default());
        let mut rows = vec![];
        let found = catalog.lookup(&self.id, None);
        for &(section, id) in found.iter().flatten() {
            let definition = &catalog.section(section)[id];
            rows.push((format!("{} {id}", section.noun()), Some(catalog.files.place(definition.origin))));
            rows.extend(definition.ancestors.first().map(|parent| (format!("  extends: {parent}"), None)));
            definition.node.entries().iter().for_each(|(key, value)| {
                describe(&catalog, &format!("{}:", key.text()), value, 1, &mut rows)
            });
            let defaults =
                ["speed", "sight", "cost"].into_iter().filter(|field| definition.node.get(field).is_none());
            let defaults = defaults.filter_map(|field| {
                Some(format!("  {field}: {} (the default)", spec::default_number(section, field)?))
            });
            rows.extend(defaults.map(|line| (line, None)));
        }
        if let Some(brain) = loaded.defs.brains.find(&self.id.replacen("brains/", "", 1), None) {
            rows.push((format!("brain {brain}"), Some(Place::line(&loaded.defs.brains[brain], 1))));
            let tunables = SettableFinder::new(&loaded, None).tunables_of(brain.as_str());
            rows.extend(tunables.into_iter().flat_map(|(_, all)| all).map(|tunable| {
                let range =
                    tunable.range.map(|(low, high)| format!(" (from {low} to {high})")).unwrap_or_default();
                (
                    format!("  {}: {}{range}", tunable.name, tunable.value),
                    tunable.set_at.or(Some(tunable.place)),
                )
            }));
            let options = loaded.host.outline(brain).into_iter().skip(1);
            rows.extend(
                options.map(|it| (format!("{}- {}", "  ".repeat(it.depth), it.name), Some(it.place))),
            );
        }
        if rows.is_empty() {
            found.map_err(Failure::Usage)?;
        }
        let width =
            rows.iter().map(|(text, _)| text.chars().count()).filter(|&width| width <= 48).max().unwrap_or(0);
        say_all(rows.into_iter().map(|(text, place)| match place {
            Some(place) => format!("{text:width$}  # {place}"),
            None => text,
        }));
        Ok(())
    }
}

fn describe(catalog: &Catalog, label: &str, node: &Node, depth: usize, rows: &mut Vec<ExplainedLine>) {
    let (indent, place) = ("  ".repeat(depth), Some(catalog.files.place(node.origin)));
    let numbers: Option<Vec<String>> =
        node.items().iter().map(|item| item.scalar().filter(|_| item.number().is_some())).collect();
    match (&node.value, numbers) {
        (Value::List(_), Some(numbers)) => {
            rows.push((format!("{indent}{label} [{}]", numbers.join(", ")), place))
        }
        (Value::List(items), None) => {
            rows.push((format!("{indent}{label}"), None));
            items.iter().for_each(|item| describe(catalog, "-", item, depth + 1, rows));
        }
        (Value::Map(entries), _) => {
            rows.push((format!("{indent}{label}"), None));
            entries.iter().for_each(|(key, value)| {
                describe(catalog, &format!("{}:", key.text()), value, depth + 1, rows)
            });
        }
        (Value::Text(text, _), _) if text.contains('\n') => {
            rows.push((format!("{indent}{label} |"), place));
            rows.extend(text.lines().map(|line| (format!("{indent}  {line}"), None)));
        }
        (Value::Text(text, style), _) if *style != Quoting::Plain => {
            rows.push((format!("{indent}{label} {}", serde_json::json!(text)), place))
        }
        _ => rows.push((format!("{indent}{label} {}", node.scalar().unwrap_or("null".into())), place)),
    }
}
