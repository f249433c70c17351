//! Files, and places in them.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::printable;

/// In bytes. An excerpt has no more than this on either side of its place.
const LONG_LINE: usize = 1000;

/// One file of a pack.
#[derive(Debug)]
pub struct SourceFile {
    pub pack: String,
    /// The path within the pack, with forward slashes.
    pub path: String,
    /// The path as the user would type it.
    pub shown: String,
    pub text: Arc<str>,
    /// Where its text ends, without the white space after it.
    end: usize,
    line_starts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    pub fn new(pack: &str, path: &str, shown: String, text: Arc<str>) -> Arc<SourceFile> {
        Arc::new(SourceFile {
            pack: pack.into(),
            path: path.into(),
            shown,
            end: text.trim_end().len(),
            text,
            line_starts: OnceLock::new(),
        })
    }

    /// Text that is in no file, such as a line from the console.
    pub fn unnamed(text: &str) -> Arc<SourceFile> {
        SourceFile::new("", "", String::new(), text.into())
    }

    fn line_starts(&self) -> &[usize] {
        let breaks = || self.text.match_indices('\n').map(|(at, _)| at + 1);
        self.line_starts.get_or_init(|| std::iter::once(0).chain(breaks()).collect())
    }

    /// The text of a line, counted from 1.
    pub fn line(&self, line: u32) -> &str {
        match *self.line_starts().get(line.saturating_sub(1) as usize..).unwrap_or_default() {
            [] => "",
            [start] => &self.text[start..],
            [start, next, ..] => {
                let line = &self.text[start..next - 1];
                line.strip_suffix('\r').unwrap_or(line)
            }
        }
    }

    /// Whether a line has some text. One that is too long to have been typed is not searched.
    pub fn line_has(&self, line: u32, text: &str) -> bool {
        let line = self.line(line);
        line.len() <= LONG_LINE && line.contains(text)
    }
}

/// A place, with the lines around it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SourceSnippet {
    pub path: String,
    pub line: u32,
    pub lines: Vec<SnippetLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SnippetLine {
    pub number: u32,
    pub before: String,
    pub marked: String,
    pub after: String,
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
        let offset = file.text.floor_char_boundary(offset.min(file.end));
        let line = file.line_starts().partition_point(|&start| start <= offset);
        let column = offset - file.line_starts()[line - 1];
        Place { file: file.clone(), line: line as u32, column: Some(column as u32) }
    }

    /// The character at which it starts, counted from 1.
    pub(super) fn column(&self) -> usize {
        printable(self.split().0).chars().count() + 1
    }

    /// What its line has before it, and the rest.
    fn split(&self) -> (&str, &str) {
        let line = self.file.line(self.line);
        let start = self.column.map_or(line.len() - line.trim_start().len(), |column| column as usize);
        line.split_at(line.floor_char_boundary(start))
    }

    /// Its line and those around it, made safe to show.
    pub fn snippet(&self, around: u32) -> SourceSnippet {
        let last = Place::offset(&self.file, self.file.end).line.max(self.line);
        let line = |number: u32| {
            let place = if number == self.line { self.clone() } else { Place::line(&self.file, number) };
            let (text, span) = place.excerpt();
            let span = if number == self.line { span } else { 0..0 };
            let [before, marked, after] =
                [&text[..span.start], &text[span.clone()], &text[span.end..]].map(String::from);
            SnippetLine { number, before, marked, after }
        };
        let numbers = self.line.saturating_sub(around).max(1)..=self.line.saturating_add(around).min(last);
        let path = printable(&self.file.shown).into();
        SourceSnippet { path, line: self.line, lines: numbers.map(line).collect() }
    }

    /// The line, made safe to show, and the part of it to underline.
    pub(super) fn excerpt(&self) -> (String, Range<usize>) {
        let (before, rest) = self.split();
        let before = &before[before.floor_char_boundary(before.len().saturating_sub(LONG_LINE))..];
        let rest = &rest[..rest.floor_char_boundary(LONG_LINE)];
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
