//! A bundle as bytes: a zip of `bundle.json`, and of each pack as a zip or else the recording.
//!
//! Only the engine that it was exported with reads it, so it needs no migrations.

use std::error::Error;
use std::io::{Cursor, Read, Write};

use serde::{Deserialize, Serialize};
use zip::{ZipArchive, ZipWriter};

use super::{Bundle, Contents, ShippedGame};
use crate::defs::Name;
use crate::diagnostic::Diagnostic;
use crate::pack::{Pack, Source};
use crate::ui::Toolset;

const INDEX: &str = "bundle.json";
const RECORDING: &str = "recording.rec";
/// No entry of a real bundle comes near this.
const MAX_ENTRY_BYTES: u64 = 1 << 30;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BundleIndex {
    title: String,
    id: String,
    version: String,
    tools: Toolset,
    notices: String,
    /// A recording has none.
    game: Option<String>,
    packs: Vec<String>,
    allows_mods: bool,
}

impl Bundle {
    /// The same bytes whenever the bundle is the same.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        self.write().map_err(|error| Diagnostic::new(format!("cannot make the bundle: {error}")))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Bundle, Diagnostic> {
        Bundle::read(bytes).map_err(|error| {
            Diagnostic::new(format!("this game's data is damaged: {error}")).help("download it again")
        })
    }

    fn write(&self) -> Result<Vec<u8>, Box<dyn Error>> {
        let (game, mut entries) = match &self.contents {
            Contents::Game(game) => (Some(game), vec![]),
            Contents::Recording(bytes) => (None, vec![(RECORDING.into(), bytes.clone())]),
        };
        let packs = game.map_or(&[][..], |game| &game.packs);
        for pack in packs {
            entries.push((pack_entry(&pack.id), pack.source.zip(None)?));
        }
        let index = BundleIndex {
            title: self.title.clone(),
            id: self.id.clone(),
            version: self.version.clone(),
            tools: self.tools,
            notices: self.notices.clone(),
            game: game.map(|game| game.game.as_str().into()),
            packs: packs.iter().map(|pack| pack.id.clone()).collect(),
            allows_mods: game.is_some_and(|game| game.allows_mods),
        };
        entries.push((INDEX.into(), serde_json::to_vec_pretty(&index)?));

        let options = Source::zip_options();
        let mut zip = ZipWriter::new(Cursor::new(vec![]));
        for (name, bytes) in entries {
            zip.start_file(name, options)?;
            zip.write_all(&bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    fn read(bytes: &[u8]) -> Result<Bundle, Box<dyn Error>> {
        let mut zip = ZipArchive::new(Cursor::new(bytes))?;
        let mut entry = |name: &str| -> Result<Vec<u8>, Box<dyn Error>> {
            let mut bytes = vec![];
            zip.by_name(name)?.take(MAX_ENTRY_BYTES).read_to_end(&mut bytes)?;
            Ok(bytes)
        };
        let BundleIndex { title, id, version, tools, notices, game, packs, allows_mods } =
            serde_json::from_slice(&entry(INDEX)?)?;
        let contents = match game {
            None => Contents::Recording(entry(RECORDING)?),
            Some(game) => {
                let open = |id: &String| -> Result<Pack, Box<dyn Error>> {
                    let source = Source::from_zip(&format!("<{id}>/"), &entry(&pack_entry(id))?)?;
                    Ok(Pack::new(source).map_err(|problems| problems.to_string())?)
                };
                let packs = packs.iter().map(open).collect::<Result<_, _>>()?;
                Contents::Game(ShippedGame { game: Name::new(&game), packs, allows_mods })
            }
        };
        Ok(Bundle { title, id, version, tools, notices, contents })
    }
}

fn pack_entry(id: &str) -> String {
    format!("packs/{id}.zip")
}
