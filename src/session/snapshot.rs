//! What history keeps of the loaded packs: their texts, from which they can be built again.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use super::LoadedPacks;
use crate::diagnostic::Diagnostic;
use crate::pack::Pack;

/// One version of the packs. It takes little memory while nothing runs under it.
pub struct PackSnapshot {
    pub(super) packs: Vec<Pack>,
    built: RefCell<Weak<LoadedPacks>>,
}

impl PackSnapshot {
    pub fn of(loaded: &Rc<LoadedPacks>) -> Rc<PackSnapshot> {
        Rc::new(PackSnapshot { packs: loaded.packs.clone(), built: Rc::downgrade(loaded).into() })
    }

    pub(super) fn loaded(&self) -> Result<Rc<LoadedPacks>, Diagnostic> {
        if let Some(loaded) = self.built.borrow().upgrade().filter(|loaded| loaded.host.is_idle()) {
            return Ok(loaded);
        }
        // It loaded once, so only time or memory can run out.
        let loaded = LoadedPacks::rebuild(self.packs.clone()).map_err(|problems| {
            Diagnostic::new(format!("cannot load the earlier version of the packs: {problems}"))
        })?;
        loaded.host.take_printed();
        self.built.replace(Rc::downgrade(&loaded));
        Ok(loaded)
    }
}

/// Makes the packs take no more memory than what has changed since the older ones.
pub(super) fn share_files(packs: &mut [Pack], older: &[Pack]) {
    for pack in packs {
        if let Some(old) = older.iter().find(|old| old.id == pack.id) {
            Arc::make_mut(&mut pack.source).share_with(&old.source);
        }
    }
}
