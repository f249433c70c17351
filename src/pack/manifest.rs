use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use schemars::JsonSchema;
use semver::{Version, VersionReq};
use serde::Deserialize;

use super::{At, Files, Origin, Source, Value};
use crate::diagnostic::{Diagnostic, Place, Problems, SourceFile};

/// The version of the pack format and Lua API that this engine provides.
const API: u32 = 1;

/// What a pack is called, and which others it needs.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// The pack's id: lower-case letters, digits, `_` and `-`. It is the `pack` in `pack:name`.
    id: At<String>,
    /// Three numbers, such as 0.1.0.
    version: At<String>,
    /// The version of the engine's API that the pack was written for.
    #[expect(dead_code, reason = "it is checked before the rest is read")]
    api: i64,
    /// One line about the pack.
    description: Option<String>,
    #[serde(default)]
    #[expect(dead_code, reason = "it is for people")]
    authors: Vec<String>,
    #[expect(dead_code, reason = "it is for people")]
    license: Option<String>,
    /// Packs that must be loaded first, each with a version range such as "^0.1". `base` is always loaded.
    #[serde(default)]
    depends: Ranges,
    /// Packs that this one can work without. If one is present, it loads first. If not, patches to it are skipped.
    #[serde(default)]
    optional: Ranges,
    /// Packs that cannot be loaded together with this one.
    #[serde(default)]
    conflicts: Ranges,
}

type Ranges = IndexMap<At<String>, At<String>>;

/// Another pack, as a manifest names it.
#[derive(Clone, Debug)]
pub struct Requirement {
    pub id: String,
    pub versions: VersionReq,
    pub place: Place,
}

/// A pack whose manifest has been read.
#[derive(Clone, Debug)]
pub struct Pack {
    pub id: String,
    pub version: Version,
    pub description: Option<String>,
    pub depends: Vec<Requirement>,
    pub optional: Vec<Requirement>,
    pub conflicts: Vec<Requirement>,
    pub source: Arc<Source>,
    /// Its share of the [`Overrides`](super::Overrides), without its id.
    pub overrides: BTreeMap<String, String>,
    /// Whether its scenarios are to be loaded too.
    pub is_tested: bool,
    /// The manifest's mistakes that did not keep it from being read. Linking reports them.
    pub problems: Vec<Diagnostic>,
}

impl Pack {
    pub fn is_valid_id(id: &str) -> bool {
        let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_' || c == '-';
        (1..=64).contains(&id.len()) && id.chars().all(allowed)
    }

    pub fn new(source: Source) -> Result<Pack, Problems> {
        let Some(text) = source.files.get("pack.yaml") else {
            let missing =
                Diagnostic::new(format!("{}pack.yaml is missing, so this is not a pack", source.prefix));
            let misnamed = source.unread.iter().find(|path| path.to_lowercase().starts_with("pack."));
            let rename = misnamed.map(|path| format!("rename {path} to pack.yaml"));
            return Err(missing.or_help(rename).help("`wyrmind new PATH` makes one").into());
        };
        let (mut files, mut problems) = (Files::default(), Problems::default());
        let documents = files.parse(&source.file("", "pack.yaml", text), &mut problems);
        let Some(root) = documents.first() else { return Err(problems) };
        if let Some(extra) = documents[1..].iter().find(|document| !matches!(document.value, Value::Null)) {
            let problem = files
                .problem(extra.origin, "pack.yaml must be one YAML document, but a second one starts here");
            problems.push(problem.help("remove the `---` above it").tolerable());
        }
        // A newer pack may have keys that are unknown here, which would only hide the real cause.
        if let Some(api) = root.get("api")
            && let Some(wanted) = api.number()
            && wanted != f64::from(API)
        {
            let problem = files
                .problem(api.origin, format!("this pack needs api {wanted}, but this wyrmind has api {API}"));
            let fix = if wanted > f64::from(API) {
                "install a newer wyrmind".into()
            } else {
                format!("write `api: {API}`")
            };
            return Err(problem.help(fix).into());
        }
        let Some(manifest) = files.read::<Manifest>(root, &mut problems) else { return Err(problems) };

        let wrong = |origin: Origin, what: &str, fix: &str| files.problem(origin, what).help(fix);
        let At { value: id, origin } = manifest.id;
        if !Pack::is_valid_id(&id) {
            let fix = "use up to 64 lower-case letters, digits, `_` and `-`";
            problems.push(wrong(origin, &format!("`{id}` cannot be a pack's id"), fix));
        }
        let version = problems.note(manifest.version.value.parse().map_err(|_| {
            let what = format!("`{}` is not a version", manifest.version.value);
            wrong(manifest.version.origin, &what, "use three numbers, such as 0.1.0")
        }));
        let [depends, optional, conflicts] =
            [manifest.depends, manifest.optional, manifest.conflicts].map(|ranges| {
                let requirement = |(id, range): (At<String>, At<String>)| {
                    let versions = problems.note(range.value.parse().map_err(|_| {
                        let what = format!("`{}` is not a version range", range.value);
                        wrong(range.origin, &what, "use a range such as \"^0.1\", \">=1.2, <2\" or \"*\"")
                    }))?;
                    Some(Requirement { place: files.place(id.origin), id: id.value, versions })
                };
                ranges.into_iter().filter_map(requirement).collect()
            });
        let Some(version) = version.filter(|_| problems.errors().all(|error| error.is_tolerable)) else {
            return Err(problems);
        };
        let description = manifest.description;
        Ok(Pack {
            id,
            version,
            description,
            depends,
            optional,
            conflicts,
            source: Arc::new(source),
            overrides: BTreeMap::new(),
            is_tested: false,
            problems: problems.iter().cloned().collect(),
        })
    }

    /// Its files under one folder, each with its path there.
    pub fn files<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (&'a str, Arc<SourceFile>)> {
        self.source.files.iter().filter_map(move |(path, text)| {
            let within = path.strip_prefix(folder)?.strip_prefix('/')?;
            Some((within, self.source.file(&self.id, path, text)))
        })
    }
}
