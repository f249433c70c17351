//! Embeds the bundled packs and the page, and compiles Luau.

mod luau;
mod packs;
mod page;
mod patches;
mod shortcuts;
mod wasm;

use std::env;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    packs::embed()?;
    page::embed()?;
    wasm::prepare()?;
    // Documentation and type checks link nothing.
    println!("cargo::rerun-if-env-changed=DOCS_RS");
    if env::var_os("DOCS_RS").is_none() {
        luau::build()?;
    }

    // The limits on nesting assume the 8 MB of stack that Unix gives a main thread. Windows gives 1.
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let flag = if env::var("CARGO_CFG_TARGET_ENV")? == "msvc" { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{}", 8 << 20);
    }
    Ok(())
}
