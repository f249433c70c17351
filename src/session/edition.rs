//! What history keeps of a version: its texts, from which it can be built again.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use super::Version;
use crate::diagnostic::Diagnostic;
use crate::pack::Pack;

/// A version that takes little memory while nothing runs under it.
pub struct Edition {
    pub(super) packs: Vec<Pack>,
    built: RefCell<Weak<Version>>,
}

impl Edition {
    pub fn of(version: &Rc<Version>) -> Rc<Edition> {
        Rc::new(Edition { packs: version.packs.clone(), built: Rc::downgrade(version).into() })
    }

    pub(super) fn version(&self) -> Result<Rc<Version>, Diagnostic> {
        if let Some(version) = self.built.borrow().upgrade().filter(|version| version.host.is_idle()) {
            return Ok(version);
        }
        // It loaded once, so only time or memory can run out.
        let version = Version::rebuild(self.packs.clone()).map_err(|problems| {
            Diagnostic::new(format!("cannot load the packs that ran then: {problems}"))
        })?;
        version.host.take_printed();
        self.built.replace(Rc::downgrade(&version));
        Ok(version)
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
