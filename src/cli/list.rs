use clap::Args;
use serde_json::{Value, json};

use super::failure::CliResult;
use super::output::{complain, say, say_json};
use super::shared::SharedArgs;

use crate::pack::{Location, Pack, PackRegistry, Section};

/// List the packs and their games
#[derive(Args)]
#[command(after_help = "Example:\n  wyrmind list")]
pub struct ListArgs {
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

impl ListArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        let (registry, installed) = (shared.registry()?, PackRegistry::installed());
        let mut packs = indexmap::IndexMap::new();
        for (location, is_wanted) in registry.locations() {
            let origin = match location {
                Location::Bundled(_) | Location::Held(_) => "bundled".into(),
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
