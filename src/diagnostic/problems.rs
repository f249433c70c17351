use std::fmt;

use super::Diagnostic;

/// Everything found wrong in one pass, without repeats.
#[derive(Clone, Debug, Default)]
pub struct Problems {
    list: Vec<Diagnostic>,
    seen: rustc_hash::FxHashSet<String>,
}

impl Problems {
    pub fn push(&mut self, mut problem: Diagnostic) {
        // What comes with text pasted from a web page is easy to overlook, and is then the real cause.
        let pasted = match problem.place.as_ref().map_or("", |place| place.file.line(place.line)) {
            line if line.contains('\u{a0}') => {
                Some("this line has a no-break space: type a plain one in its place")
            }
            line if line.starts_with("```") => Some("this line is Markdown's: remove it"),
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
        self.list
            .sort_by_cached_key(|problem| problem.place.as_ref().map(|at| (at.file.shown.clone(), at.line)));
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
