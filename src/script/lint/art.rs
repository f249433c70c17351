//! Decodes the pack's images, which loading does not, and checks the sprites that its scripts name.

use super::LintScope;
use crate::diagnostic::{MAX_PROBLEMS, Place, Problems};
use crate::pack::Pack;

pub fn lint(check: &LintScope, pack: &Pack, problems: &mut Problems) {
    let art = &check.defs.art;
    for (id, sheet) in art.sheets().iter().filter(|(id, _)| id.pack() == pack.id) {
        problems.note(sheet.image.verify().map_err(|problem| problem.at(pack.image_place(id))));
    }
    let named = check.own_scripts().flat_map(|it| it.outline.sprites.iter().map(move |word| (it, word)));
    // In a pack with no art, `sprite` may be a key of the script's own.
    let is_meant =
        |text: &str| !pack.source.images.is_empty() || text.contains('#') || text.ends_with(".png");
    let wrong = named.filter(|(_, word)| is_meant(&word.text)).filter_map(|(script, word)| {
        let problem = art.resolve(&word.text, || check.defs.scope(check.pack)).err()?;
        Some(problem.at(Place::offset(&script.file, word.offset)).warning())
    });
    problems.extend(wrong.take(MAX_PROBLEMS));
}
