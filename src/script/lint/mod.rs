//! Finds mistakes in a pack without playing it. It looks only at what is plain from the text.

mod art;
mod globals;
mod handlers;
mod idle;
mod loose;
mod members;
mod options;
mod outline;
mod refusals;
mod roles;
mod scripts;
mod teams;
mod values;

pub(super) use self::globals::undefined;
pub use self::options::KnownOptions;
pub(super) use self::options::named_parts;
use self::outline::MAX_BYTES;
use self::scripts::{Script, ScriptIndex};
use super::Host;
use super::raw::Bytecode;
use crate::defs::{Defs, Name};
use crate::diagnostic::{Diagnostic, Place, Problems};
use crate::pack::{Catalog, Node, Pack};

/// Checks one of the packs that a host has loaded.
pub fn lint(host: &Host, packs: &[Pack], pack: &Pack, problems: &mut Problems) {
    let (scripts, catalog) = (ScriptIndex::new(&host.defs), Catalog::new(packs, &mut Problems::default()));
    let mut own = vec![];
    for script in scripts.files.iter().filter(|script| script.id.pack() == pack.id) {
        own.extend(script.get());
        // Loading has reported a syntax error.
        if script.get().is_none() && Bytecode::compile(&script.file.text).is_ok() {
            let is_long = script.file.text.len() > MAX_BYTES;
            let why = is_long
                .then(|| format!("only scripts up to the limit of {} MB are checked", MAX_BYTES >> 20));
            let problem = Diagnostic::new("the names in this script cannot be checked").or_help(why);
            problems.push(problem.at(Place::line(script.file, 1)).warning());
        }
    }
    let check = LintScope { defs: &host.defs, catalog, pack: &pack.id, scripts: &scripts, own };
    loose::lint(&check, host, problems);
    teams::lint(&check, problems);
    options::lint(&check, problems);
    members::lint(check.defs, check.pack, &check.own, problems);
    refusals::lint(&check.own, problems);
    problems.extend(pack.unread());
    values::lint(&check, packs, problems);
    art::lint(&check, pack, problems);
    idle::lint(&check, problems);
    handlers::lint(&check, host, problems);
}

/// The checks that need only one script's text. They are quick enough for a reload.
pub fn lint_script(defs: &Defs, id: Name, problems: &mut Problems) {
    let Some(script) = defs.modules.get(id).and_then(|file| Script::parse(id, file)) else { return };
    members::lint(defs, id.pack(), &[&script], problems);
    refusals::lint(&[&script], problems);
}

/// The pack that is being checked, among all that are loaded.
struct LintScope<'a> {
    defs: &'a Defs,
    catalog: Catalog,
    pack: &'a str,
    scripts: &'a ScriptIndex<'a>,
    own: Vec<&'a Script>,
}

impl LintScope<'_> {
    fn own_scripts(&self) -> impl Iterator<Item = &Script> {
        self.own.iter().copied()
    }

    /// Whether this pack wrote a value, in a definition of its own or in a patch.
    fn wrote(&self, node: &Node) -> bool {
        self.catalog.files.author(node.origin) == self.pack
    }

    fn warning(&self, node: &Node, message: String) -> Diagnostic {
        self.catalog.files.problem(node.origin, message).warning()
    }
}
