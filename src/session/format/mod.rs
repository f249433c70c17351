//! Saves, recordings and profiles as they are stored. These types are apart from the engine's, so that no change to the engine
//! can change what a file means.
//!
//! The types of a released format never change. A new format gets a module of its own, which uses the older types that
//! still fit, and a migration from the format before it.

mod archive;
mod convert;
mod v1;
mod v2;

use std::path::Path;

use archive::Archive;
pub(super) use convert::{restore_vars, store_vars};
pub(super) use v2::{Input, Pack, PackVersion, Recording, Save, State};

use super::disk::write_whole;
use crate::diagnostic::Diagnostic;
use crate::sim::Vars;

const FORMAT: u32 = 2;

impl Save {
    pub fn read(path: &Path) -> Result<Save, Diagnostic> {
        Save::from_bytes(&archive::read(path)?, path)
    }

    pub fn from_bytes(bytes: &[u8], name: &Path) -> Result<Save, Diagnostic> {
        let archive = Archive::open(bytes, name, "save", FORMAT)?;
        match archive.format {
            1 => archive.decode::<v1::Save>().map(Save::from),
            _ => archive.decode(),
        }
    }

    pub fn write(&self, path: &Path) -> Result<(), Diagnostic> {
        write_whole(path, &self.to_bytes()?)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        archive::encode("save", FORMAT, self)
    }
}

impl Recording {
    pub fn read(path: &Path) -> Result<Recording, Diagnostic> {
        Recording::from_bytes(&archive::read(path)?, path)
    }

    pub fn from_bytes(bytes: &[u8], name: &Path) -> Result<Recording, Diagnostic> {
        let archive = Archive::open(bytes, name, "recording", FORMAT)?;
        match archive.format {
            1 => archive.decode::<v1::Recording>().map(Recording::from),
            _ => archive.decode(),
        }
    }

    pub fn write(&self, path: &Path) -> Result<(), Diagnostic> {
        write_whole(path, &archive::encode("recording", FORMAT, self)?)
    }
}

pub(super) fn read_profile(path: &Path) -> Result<Vars, Diagnostic> {
    let profile: v2::Profile = Archive::open(&archive::read(path)?, path, "profile", FORMAT)?.decode()?;
    restore_vars(profile.facts)
}

pub(super) fn write_profile(path: &Path, facts: &Vars) -> Result<(), Diagnostic> {
    write_whole(path, &archive::encode("profile", FORMAT, &v2::Profile { facts: store_vars(facts) })?)
}

/// How the hashes of a recording were made, if this engine knows that version of the digest.
pub(super) fn digest(version: u32) -> Option<fn(&crate::sim::State) -> u64> {
    match version {
        1 => Some(|state| v1::State::from(State::from(state)).hash()),
        crate::sim::DIGEST_VERSION => Some(crate::sim::State::hash),
        _ => None,
    }
}
