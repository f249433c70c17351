//! Stamps each build with its source, so that `export --web` knows its own runtime, and links that runtime.

use std::{env, fs};

use crate::Result;

/// The source that the runtime is made from, and the parts of it that only the command has.
const SOURCES: [&str; 3] = ["build", "src", "wasm/main.rs"];
const NATIVE: [&str; 3] = ["cli", "lab", "tui"];

const LINK_SETTINGS: [&str; 9] = [
    // The limits on nesting assume this much stack, and the limits on memory this much room.
    "-sSTACK_SIZE=8MB",
    "-sALLOW_MEMORY_GROWTH",
    "-sMAXIMUM_MEMORY=2GB",
    "-sEXPORT_ES6",
    "-sENVIRONMENT=web,worker,node",
    // No `eval`, which a host's security policy may forbid.
    "-sDYNAMIC_EXECUTION=0",
    "-sFORCE_FILESYSTEM",
    "-sEXPORTED_FUNCTIONS=_main,_free,_wyrmind_call",
    "-sEXPORTED_RUNTIME_METHODS=FS,stringToNewUTF8,UTF8ToString",
];

pub fn prepare() -> Result<()> {
    println!("cargo::rustc-env=WYRMIND_SOURCE={:016x}", fingerprint()?);
    if env::var("CARGO_CFG_TARGET_OS")? == "emscripten" {
        LINK_SETTINGS.iter().for_each(|flag| println!("cargo::rustc-link-arg-bin=wyrmind-web={flag}"));
    }
    Ok(())
}

/// FNV-1a, which is the same for every compiler. Git may have changed the ends of lines, so those are left out.
fn fingerprint() -> Result<u64> {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
        let walk = walkdir::WalkDir::new(source).sort_by_file_name().into_iter();
        for entry in
            walk.filter_entry(|it| it.depth() != 1 || NATIVE.iter().all(|&name| it.file_name() != name))
        {
            let path = entry?.into_path();
            if path.is_file() && path.extension().is_some_and(|end| end == "rs" || end == "h" || end == "cpp")
            {
                for byte in fs::read(path)?.into_iter().filter(|&byte| byte != b'\r') {
                    hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
                }
            }
        }
    }
    Ok(hash)
}
