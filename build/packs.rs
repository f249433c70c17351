//! Embeds the pack `base` and those under `packs/`, so that the binary plays anywhere.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::Result;

pub fn embed() -> Result<()> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let mut packs = vec![("base".to_string(), root.clone())];
    for entry in fs::read_dir(root.join("packs")).into_iter().flatten() {
        let entry = entry?;
        if entry.path().join("pack.yaml").exists() {
            packs.push((entry.file_name().to_string_lossy().into(), entry.path()));
        }
    }
    packs[1..].sort();
    // A game that is exported for the web brings all its own packs.
    if env::var("CARGO_CFG_TARGET_OS")? == "emscripten" {
        packs.clear();
    }

    let mut code = String::from("&[");
    for (id, folder) in packs {
        write!(code, "({id:?}, &[")?;
        for file in files(&folder) {
            println!("cargo::rerun-if-changed={}", file.display());
            let path = file.strip_prefix(&folder)?.to_string_lossy().replace('\\', "/");
            write!(code, "({path:?}, include_bytes!({file:?})),")?;
        }
        code.push_str("]),");
    }
    code.push(']');
    fs::write(Path::new(&env::var("OUT_DIR")?).join("bundled.rs"), code)?;

    // The folder tests/ is not watched, or each edit of a Rust test would rebuild the engine.
    for watched in
        ["art", "content", "scripts", "packs"].into_iter().filter(|folder| root.join(folder).exists())
    {
        println!("cargo::rerun-if-changed={watched}");
    }
    Ok(())
}

fn files(pack: &Path) -> impl Iterator<Item = PathBuf> {
    let parts = ["pack.yaml", "art", "content", "scripts", "tests"].map(|part| pack.join(part));
    let entries = parts.into_iter().flat_map(|part| walkdir::WalkDir::new(part).sort_by_file_name());
    entries.flatten().map(|entry| entry.into_path()).filter(|path| {
        path.is_file()
            && path.extension().is_some_and(|end| ["yaml", "lua", "lap", "png"].iter().any(|it| end == *it))
    })
}
