//! The licences that go with an exported game.

use std::fs;

use crate::pack::Pack;

/// The engine's, those of what it is compiled with, and that of each pack whose folder has one.
pub fn of(packs: &[Pack]) -> String {
    let mut text = String::new();
    for pack in packs.iter().filter(|pack| pack.id != "base") {
        let entries = pack.source.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut licences: Vec<_> = entries.filter(is_licence).map(|entry| entry.path()).collect();
        licences.sort();
        for bytes in licences.iter().flat_map(fs::read) {
            text +=
                &format!("{} {}\n\n{}\n----\n\n", pack.id, pack.version, encoding_rs::UTF_8.decode(&bytes).0);
        }
    }
    text + "wyrmind\n\n"
        + include_str!("../../../LICENSE")
        + "\n----\n\n"
        + include_str!("../../../NOTICES.txt")
}

fn is_licence(entry: &fs::DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    let stem = name.trim_end_matches(".txt").trim_end_matches(".md");
    ["license", "licence", "copying"].contains(&stem) && entry.file_type().is_ok_and(|it| it.is_file())
}
