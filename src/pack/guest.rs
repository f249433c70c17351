//! Guests: packs that bring brains to another pack's game, and nothing else.

use std::sync::Arc;

use super::{Pack, order};

/// The scripts that could change a game.
const LEFT_OUT: [&str; 3] = ["scripts/patches/", "scripts/rules/", "scripts/actions/"];

/// Makes a guest of every pack but the host and those that it depends on.
pub fn confine(packs: &mut [Pack], host: &str) {
    let Some(host) = packs.iter().find(|pack| pack.id == host) else { return };
    let whole = order::scope(host, packs).search;
    let is_kept = |path: &str| {
        path == "pack.yaml"
            || path.starts_with("scripts/") && !LEFT_OUT.iter().any(|folder| path.starts_with(folder))
    };
    for guest in packs.iter_mut().filter(|pack| !whole.contains(&pack.id)) {
        Arc::make_mut(&mut guest.source).files.retain(|path, _| is_kept(path));
    }
}
