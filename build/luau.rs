//! Compiles the Luau of the crate `luau0-src`, with the changes in `patches.rs` and `shortcuts.rs`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::Result;
use crate::patches::{NARROW_PATCHES, PATCHES};
use crate::shortcuts::SHORTCUTS;

/// The parts of Luau that mlua links to.
const PARTS: [&str; 9] =
    ["Ast", "Bytecode", "Common", "Compiler", "Config", "Custom", "Inliner", "Require", "VM"];
/// The patches are written for this version.
const SOURCES: &str = "luau0-src = '=0.24.0'";
const LIBRARY: &str = "luau";
const VM: &str = include_str!("vm.cpp");
/// Our own files, and where they go among Luau's.
const ADDED: [(&str, &str); 3] = [
    ("Common/include/portable.h", include_str!("portable.h")),
    ("VM/src/host.h", include_str!("host.h")),
    ("VM/src/vm.cpp", VM),
];

pub fn build() -> Result<()> {
    let folder = Path::new(&env::var("OUT_DIR")?).join("luau");
    // This script runs again after each edit of a bundled pack, which must not compile Luau again.
    let stamp = folder.join(format!("built-{:x}", fingerprint()?));
    if !stamp.exists() {
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        copy(&find_sources(&folder.join("probe"))?, &folder)?;
        patch(&folder)?;
        compile(&folder)?;
        fs::write(&stamp, "")?;
    }
    println!("cargo::rustc-link-search=native={}", folder.display());
    // mlua comes later on the linker's command line, so a linker cannot yet know which parts are needed.
    println!("cargo::rustc-link-lib=static:+whole-archive={LIBRARY}");
    let is_static = env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|all| all.contains("crt-static"));
    match env::var("TARGET")? {
        target if target.contains("msvc") => {}
        target if target.contains("apple") || target.contains("bsd") => println!("cargo::rustc-link-lib=c++"),
        // Windows does not come with MinGW's DLLs.
        target if target.ends_with("windows-gnu") || is_static && target.contains("linux") => {
            println!("cargo::rustc-link-lib=static:-bundle=stdc++")
        }
        _ => println!("cargo::rustc-link-lib=stdc++"),
    }
    Ok(())
}

/// All that the library depends on.
fn fingerprint() -> Result<u64> {
    let mut hasher = DefaultHasher::new();
    (SOURCES, PARTS, patches()?, ADDED).hash(&mut hasher);
    let compiler = settings()?.try_get_compiler()?;
    (compiler.path(), compiler.args()).hash(&mut hasher);
    for name in ["CXX", "CXXFLAGS", "DOCS_RS"] {
        println!("cargo::rerun-if-env-changed={name}");
    }
    Ok(hasher.finish())
}

/// `luau0-src` does not say where its files are, so Cargo is asked. It is asked about a package that needs nothing
/// else, since about this one it would download what only the tests use.
fn find_sources(probe: &Path) -> Result<PathBuf> {
    let package = "[package]\nname = 'probe'\nedition = '2024'\n[lib]\npath = 'none.rs'\n[workspace]";
    fs::create_dir_all(probe)?;
    fs::write(probe.join("Cargo.toml"), format!("{package}\n[dependencies]\n{SOURCES}"))?;
    let output = Command::new(env::var("CARGO")?)
        .args(["metadata", "--format-version=1", "--offline", "--filter-platform", &env::var("HOST")?])
        .arg("--manifest-path")
        .arg(probe.join("Cargo.toml"))
        .output()?;
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)
        .map_err(|_| format!("cannot find Luau's sources: {}", String::from_utf8_lossy(&output.stderr)))?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest = packages.find(|it| it["name"] == "luau0-src").and_then(|it| it["manifest_path"].as_str());
    Ok(Path::new(manifest.ok_or("Cargo does not know luau0-src")?).with_file_name("luau"))
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    for entry in PARTS.iter().flat_map(|part| walkdir::WalkDir::new(from.join(part))) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        // Not `fs::copy`, which would keep the permissions of sources that are read-only.
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?
        } else {
            fs::write(copy, fs::read(entry.path())?)?
        }
    }
    Ok(())
}

fn patches() -> Result<Vec<(&'static str, &'static str, &'static str)>> {
    let is_narrow = env::var("CARGO_CFG_TARGET_POINTER_WIDTH")? == "32";
    Ok([PATCHES, SHORTCUTS, if is_narrow { NARROW_PATCHES } else { &[] }].concat())
}

fn patch(folder: &Path) -> Result<()> {
    for (file, text) in ADDED {
        fs::write(folder.join(file), text)?;
    }
    for (file, old, new) in patches()? {
        let text = fs::read_to_string(folder.join(file))?;
        if text.matches(old).count() != 1 {
            return Err(format!("Luau's {file} does not have `{old}` exactly once").into());
        }
        fs::write(folder.join(file), text.replace(old, &new.replace("{}", old)))?;
    }
    Ok(())
}

fn settings() -> Result<cc::Build> {
    let mut build = cc::Build::new();
    build.cpp(true).std("c++17").warnings(false).cargo_metadata(false);
    // These are what mlua expects.
    build.define("LUAI_MAXCSTACK", "1000000").define("LUA_VECTOR_SIZE", "3");
    for api in ["LUA_API", "LUACODE_API", "LUAJITINLINER_API"] {
        build.define(api, "extern \"C\"");
    }
    let has_assertions = env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some();
    build.define(if has_assertions { "LUAU_ENABLE_ASSERT" } else { "NDEBUG" }, None);
    // A fused multiply and add rounds once, and so gives another result than on a processor that has none.
    // An integer that overflows must wrap, or the optimiser decides what `bit32.rshift(6, -2^40)` is.
    for flag in ["-ffp-contract=off", "-fsigned-char", "-fno-math-errno", "-fwrapv"] {
        build.flag_if_supported(flag);
    }
    // Otherwise none of Luau's public functions is inlined into another.
    build.flag_if_supported("-fno-semantic-interposition");
    if env::var("CARGO_CFG_TARGET_OS")? == "emscripten" {
        build.flag("-fexceptions").flag("-fwasm-exceptions");
        // A number that is out of an integer's range then becomes what it does on x86, as in `math.noise(0, 0, 1e10)`.
        build.flag("-mno-nontrapping-fptoint");
    }
    Ok(build)
}

fn compile(folder: &Path) -> Result<()> {
    let mut build = settings()?;
    for part in PARTS.map(|part| folder.join(part)) {
        build.include(part.join("include"));
        let files = walkdir::WalkDir::new(part.join("src")).sort_by_file_name().into_iter().flatten();
        let is_unit = |name: &str| name.ends_with(".cpp") && !VM.contains(&format!("#include \"{name}\""));
        build.files(files.filter(|it| is_unit(&it.file_name().to_string_lossy())).map(|it| it.into_path()));
    }
    build.includes(["VM/src", "Bytecode/src"].map(|private| folder.join(private)));
    Ok(build.out_dir(folder).try_compile(LIBRARY)?)
}
