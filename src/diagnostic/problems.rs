use std::fmt;

use super::Diagnostic;

/// How many errors are taken, repeats included, and how many warnings.
pub const MAX_PROBLEMS: usize = 200;

/// What was found wrong in one pass, without repeats.
#[derive(Clone, Debug, Default)]
pub struct Problems {
    list: Vec<Diagnostic>,
    seen: rustc_hash::FxHashSet<String>,
    errors_met: usize,
    warnings_met: usize,
}

impl Problems {
    pub fn push(&mut self, problem: Diagnostic) {
        let (is_error, has_errors) = (!problem.is_warning, self.has_errors());
        let met = if is_error { &mut self.errors_met } else { &mut self.warnings_met };
        *met += 1;
        if *met > MAX_PROBLEMS && (has_errors || !is_error) {
            return;
        }
        self.list_once(problem);
        if is_error && self.is_full() {
            let enough = Diagnostic::new(format!("stopped after {MAX_PROBLEMS} mistakes"));
            self.list_once(enough.help("fix these first, and then check again"));
        }
    }

    /// Counts an error that is not worth listing, as another has caused it.
    pub fn overlook(&mut self) {
        self.errors_met += 1;
    }

    /// Whether to stop looking. Explaining a mistake can take a search through every name.
    pub fn is_full(&self) -> bool {
        self.errors_met >= MAX_PROBLEMS && self.has_errors()
    }

    fn list_once(&mut self, mut problem: Diagnostic) {
        // What comes with text pasted from a web page is easy to overlook, and is then the real cause.
        let pasted = match problem.place.as_ref().map_or("", |place| place.file.line(place.line)) {
            line if line.contains('\u{a0}') => {
                Some("this line has a no-break space (U+00A0): replace it with a normal space")
            }
            line if line.starts_with("```") => Some("this line is a Markdown code fence: remove it"),
            _ => None,
        };
        problem.0.help = pasted.map(Into::into).or(problem.0.help.take());
        if self.seen.insert(problem.to_string()) {
            self.list.push(problem);
        }
    }

    /// The value, or nothing once its problem is noted.
    pub fn note<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|problem| self.push(problem)).ok()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.list.iter()
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.iter().filter(|problem| !problem.is_warning)
    }

    pub fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }

    /// Puts them in the order of their files and lines.
    pub fn sort(&mut self) {
        let place = |problem: &Diagnostic| problem.place.as_ref().map(|at| (at.file.shown.clone(), at.line));
        self.list.sort_by_cached_key(|problem| (problem.place.is_none(), place(problem)));
    }

    pub fn absorb(&mut self, other: Problems) {
        self.extend(other.list);
    }
}

impl Extend<Diagnostic> for Problems {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, problems: I) {
        problems.into_iter().for_each(|problem| self.push(problem));
    }
}

impl From<Diagnostic> for Problems {
    fn from(problem: Diagnostic) -> Problems {
        let mut problems = Problems::default();
        problems.push(problem);
        problems
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.iter().try_for_each(|problem| writeln!(f, "{problem}"))
    }
}

impl std::error::Error for Problems {}
