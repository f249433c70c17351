//! The same packs with other values set. An experiment needs one for each point that it plays.

use std::collections::VecDeque;
use std::rc::Rc;

use super::LoadedPacks;
use crate::diagnostic::Problems;
use crate::pack::Overrides;

const MAX_KEPT: usize = 4;

/// The last few that were made, the newest first.
pub(super) type Variants = VecDeque<(Overrides, Result<Rc<LoadedPacks>, Problems>)>;

impl LoadedPacks {
    /// These packs with more values set. Without any there is no need of others.
    pub fn variant(&self, overrides: &Overrides) -> Result<Option<Rc<LoadedPacks>>, Problems> {
        if overrides.is_empty() {
            return Ok(None);
        }
        let mut kept = self.variants.borrow_mut();
        if let Some((_, known)) = kept.iter().find(|(own, _)| own == overrides) {
            return known.clone().map(Some);
        }
        let mut packs = self.packs.clone();
        overrides.attach(&mut packs);
        let built = if overrides.spare_scripts() { self.relink(packs) } else { LoadedPacks::build(packs) };
        kept.truncate(MAX_KEPT - 1);
        kept.push_front((overrides.clone(), built.clone()));
        built.map(Some)
    }
}
