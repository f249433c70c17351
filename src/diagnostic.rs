//! Mistakes in a pack: where, why and, where there is one, the fix.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde_json::{Value, json};

/// One file of a pack.
#[derive(Debug)]
pub struct SourceFile {
    pub pack: String,
    /// The path within the pack, with forward slashes.
    pub path: String,
    /// The path as the user would type it.
    pub shown: String,
    pub text: Arc<str>,
    line_starts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    pub fn new(pack: &str, path: &str, shown: String, text: Arc<str>) -> Arc<SourceFile> {
        Arc::new(SourceFile {
            pack: pack.into(),
            path: path.into(),
            shown,
            text,
            line_starts: OnceLock::new(),
        })
    }

    fn line_starts(&self) -> &[usize] {
        let breaks = || self.text.match_indices('\n').map(|(at, _)| at + 1);
        self.line_starts.get_or_init(|| std::iter::once(0).chain(breaks()).collect())
    }

    /// The text of a line, counted from 1.
    pub fn line(&self, line: u32) -> &str {
        let start = self.line_starts().get(line.saturating_sub(1) as usize);
        start.and_then(|&start| self.text[start..].lines().next()).unwrap_or("")
    }
}

/// A line of a file, and perhaps a word on it.
#[derive(Clone, Debug)]
pub struct Place {
    pub file: Arc<SourceFile>,
    pub line: u32,
    /// A byte offset into the line.
    column: Option<u32>,
}

impl Place {
    pub fn line(file: &Arc<SourceFile>, line: u32) -> Place {
        Place { file: file.clone(), line: line.max(1), column: None }
    }

    pub fn offset(file: &Arc<SourceFile>, offset: usize) -> Place {
        let offset = file.text.floor_char_boundary(offset.min(file.text.trim_end().len()));
        let line = file.line_starts().partition_point(|&start| start <= offset);
        let column = offset - file.line_starts()[line - 1];
        Place { file: file.clone(), line: line as u32, column: Some(column as u32) }
    }

    /// The character at which it starts, counted from 1.
    fn column(&self) -> usize {
        let (line, span) = self.excerpt();
        line[..span.start].chars().count() + 1
    }

    /// The line, made safe to show, and the part of it to underline.
    fn excerpt(&self) -> (String, Range<usize>) {
        let line = self.file.line(self.line);
        let start = self.column.map_or(line.len() - line.trim_start().len(), |column| column as usize);
        let (before, rest) = line.split_at(line.floor_char_boundary(start));
        let word = self.column.and_then(|_| rest.find([' ', ',', ']', '}', ')', '"']));
        let (word, after) = rest.split_at(word.unwrap_or(rest.len()));
        let word_only = word.strip_suffix(':').unwrap_or(word);
        let (before, marked) = (printable(before), printable(word_only));
        let span = before.len()..before.len() + marked.len();
        (format!("{before}{}{}", printable(word), printable(after)), span)
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Place) -> bool {
        (self.line, self.column, &self.file.shown) == (other.line, other.column, &other.file.shown)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", printable(&self.file.shown), self.line)
    }
}

/// Something wrong, or worth a warning. It is boxed so that a `Result` of one stays small.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
pub struct Details {
    pub is_warning: bool,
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
        let message = message.into();
        Diagnostic(Box::new(Details { is_warning: false, place: None, message, help: None, related: vec![] }))
    }

    /// Places it, unless it has a place already.
    pub fn at(mut self, place: impl Into<Option<Place>>) -> Diagnostic {
        self.0.place = self.0.place.take().or(place.into());
        self
    }

    pub fn help(self, help: impl Into<String>) -> Diagnostic {
        self.or_help(Some(help.into()))
    }

    /// Adds the help, unless it has some already.
    pub fn or_help(mut self, help: Option<String>) -> Diagnostic {
        self.0.help = self.0.help.take().or(help);
        self
    }

    /// Offers the one of `known` that `wrong` was most likely meant to be.
    pub fn suggest<S: AsRef<str>>(self, wrong: &str, known: impl IntoIterator<Item = S>) -> Diagnostic {
        self.or_help(closest(wrong, known).map(|name| format!("did you mean `{}`?", name.as_ref())))
    }

    /// Suggests one of `known`, or else lists them.
    pub fn expected<S: AsRef<str>>(self, wrong: &str, known: impl IntoIterator<Item = S>) -> Diagnostic {
        let known: Vec<S> = known.into_iter().collect();
        let list = (!known.is_empty()).then(|| format!("expected {}", listing(&known, "or")));
        self.suggest(wrong, &known).or_help(list)
    }

    /// Puts words before its message.
    pub fn prefix(mut self, words: &str) -> Diagnostic {
        self.0.message.insert_str(0, words);
        self
    }

    pub fn related(mut self, place: Place, what: impl Into<String>) -> Diagnostic {
        self.0.related.push((place, what.into()));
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

    /// The full report, with source snippets.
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
        other.list.into_iter().for_each(|problem| self.push(problem));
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

pub fn cannot_write(path: &std::path::Path) -> impl Fn(std::io::Error) -> Diagnostic {
    move |error| Diagnostic::new(format!("cannot write {}: {error}", path.display()))
}

/// Whether a terminal would obey the character instead of showing it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A pack's text as one line that is safe to send to a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let tame = |c| match c {
        '\t' | '\n' | '\r' => ' ',
        c if is_control(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(tame).collect()
}

/// "`a`, `b` or `c`", cut short if it is long.
pub fn listing<S: AsRef<str>>(names: &[S], conjunction: &str) -> String {
    const MOST: usize = 24;
    let mut names: Vec<String> = names.iter().map(|name| format!("`{}`", name.as_ref())).collect();
    if names.len() > MOST {
        let rest = names.drain(MOST - 1..).count();
        names.push(format!("{rest} others"));
    }
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

fn closest<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let wrong = wrong.to_lowercase();
    let slack = ((wrong.len() + 1) / 3).clamp(1, 4);
    let near = known.into_iter().filter(|name| name.as_ref().len().abs_diff(wrong.len()) <= slack);
    let scored = near.map(|name| (strsim::osa_distance(&wrong, &name.as_ref().to_lowercase()), name));
    let best = scored.min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref())));
    best.filter(|(distance, _)| *distance <= slack).map(|(_, name)| name)
}
