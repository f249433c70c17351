//! Writes a bundle into a copy of the engine.

use std::path::{Path, PathBuf};

use crate::bundle::Bundle;
use crate::cli::failure::{CliResult, Failure};

pub struct ExeExport;

impl ExeExport {
    pub fn prepare(_: &Path, _: &Option<PathBuf>, _: &Path) -> CliResult<ExeExport> {
        Ok(ExeExport)
    }

    pub fn write(self, bundle: &Bundle) -> CliResult {
        bundle.to_bytes()?;
        Err(Failure::usage("this build cannot write programs"))
    }
}
