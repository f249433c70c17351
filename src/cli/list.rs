use clap::Args;
use serde_json::{Value, json};

use super::failure::Outcome;
use super::output::{complain, say, say_json};
use super::shared::Shared;

use crate::pack::{Location, Pack, Section, Shelf};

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
            let entry = |(is_loaded, origin, pack, games): (_, _, &Pack, _)| {
                json!({
                    "id": pack.id,
                    "version": pack.version,
                    "from": origin,
                    "always_loaded": is_loaded,
                    "games": games,
                    "description": pack.description,
                })
            };
            say_json(&rows.map(entry).collect::<Value>());
            return Ok(());
        }
        let width = packs.keys().map(String::len).max().unwrap_or(0);
        for (is_loaded, origin, pack, games) in rows {
            let games =
                if games.is_empty() { String::new() } else { format!("; games: {}", games.join(", ")) };
            let loaded = if *is_loaded { ", always loaded" } else { "" };
            say(format!("{:width$}  {}  {origin}{loaded}{games}", pack.id, pack.version));
            pack.description.iter().for_each(|text| say(format!("{:width$}  {text}", "")));
        }
        Ok(())
    }
}
