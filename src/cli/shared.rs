//! The flags that every command takes, and loading what they ask for.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use clap::Args;

use super::output::{Failure, Outcome, complain};
use crate::defs::{Fact, GameDef, Name, Text};
use crate::diagnostic::Diagnostic;
use crate::pack::{Section, Shelf};
use crate::session::Version;

#[derive(Args)]
#[command(next_help_heading = "Shared options")]
pub struct Shared {
    /// Load a pack too: a folder, a zip or a bundled pack's id. May be repeated
    #[arg(long = "pack", value_name = "PATH", global = true)]
    pub packs: Vec<PathBuf>,
    /// The seed of all chance [default: random in play, and otherwise 1]
    #[arg(long, value_name = "N", global = true)]
    pub seed: Option<u64>,
    /// Override one of the game's params. May be repeated
    #[arg(long = "set", value_name = "NAME=VALUE", global = true, value_parser = setting)]
    pub settings: Vec<(String, String)>,
}

impl Shared {
    /// The bundled and installed packs, the current folder's, and those named.
    pub fn shelf(&self) -> Outcome<Shelf> {
        let mut shelf = Shelf::of_user();
        self.packs.iter().try_for_each(|path| shelf.add(path)).map_err(Failure::Usage)?;
        Ok(shelf)
    }

    /// What `--set` overrides. Each value must be of the same type as the one that it replaces.
    pub fn params(&self, game: &GameDef) -> Outcome<BTreeMap<Text, Fact>> {
        self.settings.iter().map(|(name, value)| param(game, name, value).map_err(Failure::Usage)).collect()
    }
}

/// Loads the packs that a game or a level needs, and finds its id.
pub fn load(shelf: &Shelf, section: Section, name: &str) -> Outcome<(Rc<Version>, Name)> {
    let version = Version::build(shelf.load(Some((&[section], name)))?)?;
    version.warnings.iter().for_each(complain);
    let found = if section == Section::Games {
        version.defs.games.find(name, None)
    } else {
        version.defs.levels.find(name, None)
    };
    let id = found.ok_or_else(|| {
        let packs = version.packs.iter().cloned().chain(shelf.spare_packs());
        let known: std::collections::BTreeSet<String> =
            packs.flat_map(|pack| pack.names(&[section])).collect();
        Failure::Usage(Diagnostic::new(format!("unknown {} `{name}`", section.noun())).expected(name, known))
    })?;
    Ok((version, id))
}

pub fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().into(), value.trim().into()))
}

pub fn param(game: &GameDef, name: &str, text: &str) -> Result<(Text, Fact), Diagnostic> {
    let Some((name, default)) = game.params.get_key_value(name) else {
        let unknown = Diagnostic::new(format!("unknown param `{name}`")).expected(name, game.params.keys());
        return Err(unknown.help("this game has no params"));
    };
    let value = serde_yaml::from_str(text).map_or_else(|_| text.into(), |value| Fact::from_json(&value));
    let wanted = match (default, &value) {
        (Fact::Text(_), _) => return Ok((name.clone(), text.into())),
        (Fact::Number(_), Fact::Number(_))
        | (Fact::Bool(_), Fact::Bool(_))
        | (Fact::Table(_), Fact::Table(_))
        | (Fact::Nil, _) => {
            return Ok((name.clone(), value));
        }
        (Fact::Number(_), _) => "a number",
        (Fact::Bool(_), _) => "`true` or `false`",
        _ => "a list or a map",
    };
    Err(Diagnostic::new(format!("the param `{name}` takes {wanted}, not `{text}`")))
}
