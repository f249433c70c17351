use clap::Args;
use serde_json::{Value, json};

use super::output::{Outcome, complain, json_line, say};
use super::shared::Shared;
use crate::diagnostic::printable;
use crate::pack::{Location, Section, Shelf};

/// List the packs and their games
#[derive(Args)]
#[command(after_help = "Example:\n  wyrmind list")]
pub struct List {
    /// Print them as JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self, shared: &Shared) -> Outcome {
        let (shelf, installed) = (shared.shelf()?, Shelf::installed());
        let mut packs = indexmap::IndexMap::new();
        for (location, is_wanted) in shelf.locations() {
            let origin = match location {
                Location::Bundled(_) => "bundled".into(),
                Location::Path(path) if installed.contains(path) => "installed".into(),
                Location::Path(path) => path.display().to_string(),
            };
            match location.open() {
                Ok(pack) => {
                    drop(packs.insert(pack.id.clone(), (is_wanted || pack.id == "base", origin, pack)))
                }
                Err(problems) => problems.iter().for_each(complain),
            }
        }
        let rows = packs
            .values()
            .map(|(is_loaded, origin, pack)| (is_loaded, origin, pack, pack.names(&[Section::Games])));
        if self.json {
            let entry = |(is_loaded, origin, pack, games): (_, _, &crate::pack::Pack, _)| json!({ "id": pack.id, "version": pack.version, "from": origin, "always_loaded": is_loaded, "games": games, "description": pack.description });
            return say(json_line(&rows.map(entry).collect::<Value>()));
        }
        let width = packs.keys().map(String::len).max().unwrap_or(0);
        for (is_loaded, origin, pack, games) in rows {
            let games =
                if games.is_empty() { String::new() } else { format!("; games: {}", games.join(", ")) };
            let loaded = if *is_loaded { ", always loaded" } else { "" };
            say(printable(&format!("{:width$}  {}  {origin}{loaded}{games}", pack.id, pack.version)))?;
            pack.description
                .iter()
                .try_for_each(|text| say(format!("{:width$}  {}", "", printable(text))))?;
        }
        Ok(())
    }
}
