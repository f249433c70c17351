//! Mistakes in a pack: where, why and, where there is one, the fix.

mod place;
mod problems;
pub(crate) mod text;

use std::fmt;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde_json::{Value, json};

pub use self::place::{Place, SourceFile, SourceSnippet};
pub use self::problems::{MAX_PROBLEMS, Problems};
pub use self::text::printable;
pub(crate) use self::text::{closest, is_control, listing};

const NEAR_MISS: &str = "did you mean ";
const EXPECTED: &str = "expected ";

/// Something wrong, or worth a warning. It is boxed so that a `Result` of one stays small.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    pub is_warning: bool,
    /// Whether it is a limit that no game can go on from. The turn is then given up.
    pub halts: bool,
    /// Whether it is a limit that fails only the script that reached it.
    pub is_limit: bool,
    /// Whether the packs can be played all the same. They are, if a recording holds them.
    pub is_tolerable: bool,
    pub place: Option<Place>,
    pub message: String,
    pub help: Option<String>,
    /// Other places that bear on it, each with what it is.
    pub related: Vec<(Place, String)>,
}

impl std::ops::Deref for Diagnostic {
    type Target = Details;
    fn deref(&self) -> &Details {
        &self.0
    }
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Diagnostic {
        Diagnostic(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// Places it, unless it has a place already.
    pub fn at(mut self, place: impl Into<Option<Place>>) -> Diagnostic {
        self.0.place = self.0.place.take().or(place.into());
        self
    }

    /// Its message and help alone, for text that is in no file.
    pub fn unplaced(&self) -> Diagnostic {
        Diagnostic::new(&self.message).or_help(self.help.clone())
    }

    pub fn help(self, help: impl Into<String>) -> Diagnostic {
        self.or_help(Some(help.into()))
    }

    /// Adds the help, unless it has some already.
    pub fn or_help(mut self, help: Option<String>) -> Diagnostic {
        self.0.help = self.0.help.take().or(help);
        self
    }

    /// Adds the help, after any that it has.
    pub fn more_help(mut self, more: &str) -> Diagnostic {
        self.0.help.iter_mut().for_each(|help| *help += &format!("; {more}"));
        self.help(more)
    }

    /// Offers the one of `known` that `wrong` was most likely meant to be.
    pub fn suggest<S: AsRef<str>>(self, wrong: &str, known: impl IntoIterator<Item = S>) -> Diagnostic {
        self.or_help(closest(wrong, known).map(|name| format!("{NEAR_MISS}`{}`?", name.as_ref())))
    }

    /// Whether a name has been offered in place of the one that is wrong.
    pub fn is_near_miss(&self) -> bool {
        self.help.as_ref().is_some_and(|help| help.starts_with(NEAR_MISS))
    }

    /// The same, for a name that is only a mistake if it is near one of `known`.
    pub fn if_near<S: AsRef<str>>(
        self,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Option<Diagnostic> {
        Some(self.suggest(name, known)).filter(|problem| problem.help.is_some())
    }

    /// Suggests one of `known`, or else lists them.
    pub fn expected<S: AsRef<str>>(self, wrong: &str, known: impl IntoIterator<Item = S>) -> Diagnostic {
        if self.help.is_some() {
            return self;
        }
        let known: Vec<S> = known.into_iter().collect();
        let suggested = self.suggest(wrong, &known);
        if suggested.help.is_some() || known.is_empty() {
            return suggested;
        }
        let distinct =
            indexmap::IndexSet::<&str, rustc_hash::FxBuildHasher>::from_iter(known.iter().map(S::as_ref));
        suggested.help(format!("{EXPECTED}{}", listing(&Vec::from_iter(distinct), "or")))
    }

    /// Adds the help, after any list of names. A near miss needs no more.
    pub fn advise(mut self, advice: &str) -> Diagnostic {
        if let Some(list) = self.0.help.as_mut().filter(|help| help.starts_with(EXPECTED)) {
            *list += &format!("; {advice}");
        }
        self.help(advice)
    }

    /// Puts words before its message.
    pub fn prefix(mut self, words: &str) -> Diagnostic {
        self.0.message.insert_str(0, words);
        self
    }

    /// Puts words after its message.
    pub fn suffix(mut self, words: &str) -> Diagnostic {
        self.0.message.push_str(words);
        self
    }

    pub fn related(mut self, place: Place, what: impl Into<String>) -> Diagnostic {
        self.0.related.push((place, what.into()));
        self
    }

    /// If it lies in a library of another pack, moves it to the line of this pack that led there.
    pub fn blamed_on(mut self, pack: &str) -> Diagnostic {
        let Details { place, related, .. } = &mut *self.0;
        let own = related.iter_mut().find(|(place, _)| place.file.pack == pack);
        if let Some((place, (own, what))) = place.as_mut().filter(|place| place.file.pack != pack).zip(own) {
            std::mem::swap(place, own);
            *what = "it failed here".into();
        }
        self
    }

    /// Says what was being done, unless it has a place of its own that says so.
    pub fn within(mut self, context: impl fmt::Display) -> Diagnostic {
        if self.place.is_none() {
            self.0.message = format!("{context}: {}", self.message);
        }
        self
    }

    pub fn warning(mut self) -> Diagnostic {
        self.0.is_warning = true;
        self
    }

    pub fn halting(mut self) -> Diagnostic {
        self.0.halts = true;
        self
    }

    pub fn limit(mut self) -> Diagnostic {
        self.0.is_limit = true;
        self
    }

    pub fn tolerable(mut self) -> Diagnostic {
        self.0.is_tolerable = true;
        self
    }

    /// The full report, with source snippets. All that it quotes is made [`printable`].
    pub fn render(&self, colour: bool) -> String {
        let places = self.place.iter().map(|place| (place, ""));
        let places: Vec<_> =
            places.chain(self.related.iter().map(|(place, what)| (place, &**what))).collect();
        let excerpts: Vec<_> = places.iter().map(|(place, _)| place.excerpt()).collect();
        let level = if self.is_warning { Level::WARNING } else { Level::ERROR };
        let mut group = Group::with_title(level.primary_title(printable(&self.message)));
        for ((place, what), (line, span)) in places.iter().zip(&excerpts) {
            let mark = AnnotationKind::Primary.span(span.clone());
            let snippet = Snippet::source(line).path(printable(&place.file.shown));
            let label = (!what.is_empty()).then(|| printable(what));
            group = group.element(snippet.line_start(place.line as usize).annotation(mark.label(label)));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }

    pub fn to_json(&self) -> Value {
        let place = self.place.as_ref();
        let related = self.related.iter().map(|(place, what)| {
            json!({ "pack": place.file.pack, "file": place.file.path, "line": place.line, "message": what })
        });
        json!({
            "severity": if self.is_warning { "warning" } else { "error" },
            "pack": place.map(|place| &place.file.pack),
            "file": place.map(|place| &place.file.path),
            "path": place.map(|place| &place.file.shown),
            "line": place.map(|place| place.line),
            "column": place.map(|place| place.column()),
            "message": self.message,
            "help": self.help,
            "related": related.collect::<Vec<_>>(),
        })
    }
}

/// One line: `path:line: cause (fix)`.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&printable(&self.message))?;
        self.help.iter().try_for_each(|help| write!(f, " ({})", printable(help)))
    }
}

impl std::error::Error for Diagnostic {}

pub(crate) fn cannot_read<E: fmt::Display>(path: &Path) -> impl Fn(E) -> Diagnostic {
    move |error| Diagnostic::new(format!("cannot read {}: {error}", path.display()))
}

pub(crate) fn cannot_write<E: fmt::Display>(path: &Path) -> impl Fn(E) -> Diagnostic {
    move |error| Diagnostic::new(format!("cannot write {}: {error}", path.display()))
}
