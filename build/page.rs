//! Embeds the browser's page.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::Result;

pub fn embed() -> Result<()> {
    ["page", "hosted"].into_iter().try_for_each(embed_folder)
}

fn embed_folder(name: &str) -> Result<()> {
    let folder = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("src/web").join(name);
    let mut code = String::from("&[");
    for entry in walkdir::WalkDir::new(&folder).sort_by_file_name() {
        let file = entry?.into_path();
        if file.extension().is_some_and(|end| ["html", "css", "js", "png"].iter().any(|known| end == *known))
        {
            let path = file.strip_prefix(&folder)?.to_string_lossy().replace('\\', "/");
            write!(code, "({path:?}, include_bytes!({file:?})),")?;
        }
    }
    println!("cargo::rerun-if-changed=src/web/{name}");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join(format!("{name}.rs")), code + "]")?)
}
