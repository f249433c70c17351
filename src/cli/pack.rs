use std::path::PathBuf;

use clap::Args;

use super::failure::CliResult;
use super::files::{ProtectedFile, claim_outputs};
use super::output::say;
use super::shared::SharedArgs;
use super::test;
use super::workshop::Workshop;
use crate::session::write_whole;

/// Check and test a pack, and write it as a zip that you can share
#[derive(Args)]
#[command(after_help = "Example:\n  wyrmind pack my_pack -o my_pack.zip")]
pub struct PackArgs {
    /// The pack: a folder, a zip or a bundled pack's id
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The zip to write [default: ID-VERSION.zip]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl PackArgs {
    pub fn run(self, shared: &SharedArgs) -> CliResult {
        let workshop = Workshop::open(&self.path, shared)?.without_errors()?;
        let output = self
            .output
            .unwrap_or_else(|| format!("{}-{}.zip", workshop.pack.id, workshop.pack.version).into());
        claim_outputs([(&output, Some(ProtectedFile::Zip))], [&self.path])?;
        test::must_pass(&workshop)?;
        write_whole(&output, &workshop.zip()?)?;
        say(format!("Wrote {}", output.display()));
        Ok(())
    }
}
