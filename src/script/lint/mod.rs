//! Finds mistakes in a pack without playing it. It looks only at what is plain from the text.

mod art;
mod globals;
mod handlers;
mod idle;
mod loose;
mod members;
mod options;
mod outline;
mod roles;
mod teams;
mod values;

use std::sync::Arc;

use rustc_hash::FxHashSet;

pub(super) use self::globals::undefined;
pub use self::options::KnownOptions;
pub(super) use self::options::named_parts;
use self::outline::{MAX_BYTES, Outline};
use super::Host;
use super::raw::Bytecode;
use crate::defs::{Defs, Name};
use crate::diagnostic::{Diagnostic, Place, Problems, SourceFile};
use crate::pack::{Catalog, Node, Pack};

/// Checks one of the packs that a host has loaded.
pub fn lint(host: &Host, packs: &[Pack], pack: &Pack, problems: &mut Problems) {
    let mut scripts = vec![];
    for (id, file) in host.defs.modules.iter().filter(|(_, file)| file.path.ends_with(".lua")) {
        match Bytecode::compile(&file.text).map(|_| Outline::of(&file.text)) {
            Ok(Some(outline)) => scripts.push(Script { id, file: file.clone(), outline }),
            Ok(None) if id.pack() == pack.id => {
                let is_long = file.text.len() > MAX_BYTES;
                let why = is_long
                    .then(|| format!("only scripts up to the limit of {} MB are checked", MAX_BYTES >> 20));
                let problem = Diagnostic::new("the names in this script cannot be checked").or_help(why);
                problems.push(problem.at(Place::line(file, 1)).warning());
            }
            // Loading has reported a syntax error.
            _ => {}
        }
    }
    let strings = scripts.iter().flat_map(|script| &script.outline.strings).map(String::as_str).collect();
    let catalog = Catalog::new(packs, &mut Problems::default());
    let check = LintScope { defs: &host.defs, catalog, pack: &pack.id, scripts: &scripts, strings };
    loose::lint(&check, host, problems);
    teams::lint(&check, problems);
    options::lint(&check, problems);
    members::lint(&check, problems);
    problems.extend(pack.unread());
    values::lint(&check, packs, problems);
    art::lint(&check, pack, problems);
    idle::lint(&check, problems);
    handlers::lint(&check, host, problems);
}

struct Script {
    id: Name,
    file: Arc<SourceFile>,
    outline: Outline,
}

/// The pack that is being checked, among all that are loaded.
struct LintScope<'a> {
    defs: &'a Defs,
    catalog: Catalog,
    pack: &'a str,
    scripts: &'a [Script],
    /// Those of every script.
    strings: FxHashSet<&'a str>,
}

impl LintScope<'_> {
    fn own_scripts(&self) -> impl Iterator<Item = &Script> {
        self.scripts.iter().filter(|script| script.id.pack() == self.pack)
    }

    /// Whether this pack wrote a value, in a definition of its own or in a patch.
    fn wrote(&self, node: &Node) -> bool {
        self.catalog.files.author(node.origin) == self.pack
    }

    fn warning(&self, node: &Node, message: String) -> Diagnostic {
        self.catalog.files.problem(node.origin, message).warning()
    }
}
