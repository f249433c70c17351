//! Files, and places in them.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::printable;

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
    pub(super) fn column(&self) -> usize {
        let (line, span) = self.excerpt();
        line[..span.start].chars().count() + 1
    }

    /// The line, made safe to show, and the part of it to underline.
    pub(super) fn excerpt(&self) -> (String, Range<usize>) {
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
