//! The places where YAML does not mean what its writer did.

use std::sync::Arc;

use granit_parser::{ErrorKind, Marker, ScanError, Span};

use super::{offset, past_depth};
use crate::diagnostic::{Diagnostic, Place, SourceFile};
use crate::pack::{Node, Value};

/// The characters that cannot start a value without quotes.
const SPECIAL: &str = "@%`*&!|>?-:,'\"[]{}";

/// `read` is how far the parser had got, and `bracket` is where the innermost one that is open stands.
pub fn syntax_error(
    file: &Arc<SourceFile>,
    error: &ScanError,
    read: usize,
    bracket: Option<usize>,
) -> Diagnostic {
    use ErrorKind::*;
    let at = offset(*error.marker());
    let place = Place::offset(file, at);
    let (problem, line) = (Diagnostic::new(error.info()), file.line(place.line));
    let unclosed = match error.kind() {
        RecursionLimitExceeded => return Diagnostic::new(past_depth()).at(place),
        UnclosedFlowCollection { .. } | MismatchedFlowCollectionEnd { .. } => Some(at),
        ExpectedFlowMappingSeparator | ExpectedFlowSequenceSeparator | InvalidColonPlacement => bracket,
        BlockEntryInFlowCollection | CommentInterceptedScalar | InvalidFlowScalarIndent => bracket,
        _ => None,
    };
    if line[..line.len() - line.trim_start().len()].contains('\t') && unclosed.is_none() {
        return problem.at(place).help("indent with spaces: YAML does not allow a tab here");
    }
    // The parser may stumble some lines after the cause.
    let first = Place::offset(file, unclosed.unwrap_or(read).min(at)).line.max(place.line.saturating_sub(20));
    let last = if unclosed == Some(at) { place.line + 20 } else { place.line };
    let unquoted = |line| Some((line, unquoted_sign(file.line(line), unclosed.is_some())?));
    if let Some((line, sign)) = (first..=last).find_map(unquoted) {
        let quoted = if sign == "\"" { "'\"'".into() } else { format!("\"{sign}\"") };
        let problem = Diagnostic::new(format!("`{}` is special in YAML", &sign[..1]));
        return problem.at(Place::line(file, line)).help(format!("put it in quotes, as in {quoted}"));
    }
    let fix = match (error.kind(), unclosed) {
        (_, Some(bracket)) => {
            let problem = problem.at(Place::offset(file, bracket));
            return problem.help("a `{` or `[` here is not closed, or a comma is missing inside it");
        }
        (UnknownAnchor, _) => {
            "an alias needs its `&anchor` earlier in the same file; put other text that starts with `*` in quotes"
        }
        (InvalidBlockScalarIndent, _) => {
            "indent every line equally. If the text of the first line starts with spaces, write `|2` instead of `|`"
        }
        (InvalidBlockScalarHeader, _) => "put a value that starts with `>` or `|` in quotes",
        (InvalidTrailingSingleQuotedScalar, _) => {
            "write `''` for a quote inside single quotes, or use double quotes"
        }
        (InvalidTrailingDoubleQuotedScalar, _) => {
            "write `\\\"` for a quote inside double quotes, or use single quotes"
        }
        (CommentNotSeparated, _) => "put a space before the `#`",
        (BomInsideDocument, _) => {
            "a line here starts with an invisible byte order mark, probably from joining two files: type the line again"
        }
        (MappingValueNotAllowed | InvalidColonPlacement, _) if line.matches(": ").count() > 1 => {
            "put text that has a `: ` in quotes, or a map in `{ }`"
        }
        (MappingValueNotAllowed | InvalidColonPlacement, _) => {
            let above = Place::line(file, place.line - 1);
            if file.line(above.line).contains(":\u{a0}") {
                return problem.at(above);
            }
            "indent this line like the key above it, and check that the key above has a space after its colon"
        }
        (ExpectedBlockMappingKey | ExpectedBlockSequenceEntry | InvalidIndentation, _) => {
            "indent this line like the other lines of its list or map"
        }
        (SimpleKeyExpected, _) => "a key needs a colon and a space after it",
        (FlowMappingValueAdjacentCollection, _) => "put a space after the colon",
        (UnknownQuotedScalarEscape, _) => "write `\\\\` for a backslash, or use single quotes",
        (UnexpectedCharacter { character }, _) if SPECIAL.contains(*character) => "put the value in quotes",
        _ => return problem.at(place),
    };
    problem.at(place).help(fix)
}

/// On a line that did not parse: a special character that stands alone as a key or a value, or a `#` in brackets.
fn unquoted_sign(line: &str, is_in_brackets: bool) -> Option<&str> {
    let words: Vec<&str> = line.split_whitespace().take(200).collect();
    (0..words.len()).find_map(|nth| {
        let before = words[..nth].last().copied().unwrap_or("");
        let (word, is_last) = (words[nth], nth + 1 == words.len());
        let key = word.strip_suffix(':').filter(|_| before.is_empty() || before.ends_with([',', '{']));
        let value = before.ends_with(':').then(|| word.strip_suffix([',', '}']).filter(|it| !it.is_empty()));
        let sign = key.or(value.map(|value| value.unwrap_or(word)))?;
        let opens = sign == word && "[{".contains(sign) || word == "{}" || is_last && "|>".contains(word);
        let starts_text = sign == word && !is_last && "'\"".contains(sign);
        let is_special = sign.len() == 1 && SPECIAL.contains(sign) && !opens && !starts_text;
        let is_comment = sign == word && words.last() != Some(&"}");
        let hides_rest = is_in_brackets && (is_colour(sign) || sign == "#" && !is_comment);
        (is_special || hides_rest).then_some(sign)
    })
}

fn is_colour(word: &str) -> bool {
    word.strip_prefix('#')
        .is_some_and(|hex| [3, 6].contains(&hex.len()) && hex.bytes().all(|it| it.is_ascii_hexdigit()))
}

/// The rest of a line, or as much of it as could have been typed.
fn rest_of_line(file: &SourceFile, from: usize) -> &str {
    let rest = &file.text[from..];
    rest[..rest.floor_char_boundary(100)].lines().next().unwrap_or("").trim_end()
}

/// A legend's `#: wall` is a comment.
pub fn entry_as_comment(file: &Arc<SourceFile>, at: usize) -> Option<Diagnostic> {
    let value = rest_of_line(file, at).strip_prefix("#: ")?.trim();
    let starts_line = file.text[..at].trim_end_matches(' ').chars().next_back().is_none_or(|c| c == '\n');
    (starts_line && (value.starts_with(['{', '[']) || !value.contains(' '))).then(|| {
        Diagnostic::new("an unquoted `#` starts a comment, so this entry would be left out")
            .at(Place::offset(file, at))
            .help(format!("put the key in quotes: `\"#\": {value}`"))
            .tolerable()
    })
}

/// A block under `|` ends at the first line that is indented less than its first. A map's rows mostly start with
/// `#`, so those that follow would pass for comments.
pub fn check_rows(file: &Arc<SourceFile>, block: Span, key: Marker) -> Result<(), Diagnostic> {
    let Some(indent) = block.indent.filter(|_| offset(block.end) < file.text.len()) else {
        return Ok(());
    };
    let indent_of = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let is_prose = |line: &str| {
        let has_word = line.split(' ').any(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 1);
        line.starts_with('#') && !line.ends_with('#') && has_word && line.contains(' ')
    };
    let next = block.end.line() as u32;
    let (last, stray) = (file.line(next - 1).trim(), file.line(next));
    let is_inside = |line: &&str| indent_of(line) > key.col() && !line.trim().is_empty();
    let rows =
        (next..).map(|line| file.line(line)).take_while(is_inside).filter(|line| !is_prose(line.trim()));
    let fix = match rows.map(indent_of).min() {
        Some(least) if least < indent && least - key.col() <= 9 => {
            let header = format!("|{}", least - key.col());
            format!(
                "if the first row of the map starts with spaces, write `{header}` instead of `|`. Otherwise indent all rows equally"
            )
        }
        Some(_) => "indent all rows equally".into(),
        None if last.starts_with('#')
            && stray.trim().starts_with('#')
            && !is_prose(stray.trim())
            && stray.trim().chars().count() == last.chars().count() =>
        {
            "indent all rows equally".into()
        }
        None => return Ok(()),
    };
    let problem = Diagnostic::new("this row is indented less than the first, so YAML would leave it out");
    let problem = problem.at(Place::line(file, next)).help(fix);
    // Any other row is a syntax error, after which nothing can be read.
    Err(if stray.trim_start_matches(' ').starts_with('#') { problem.tolerable() } else { problem })
}

/// One entry of a map, as it was written.
pub struct WrittenEntry<'a> {
    pub key: &'a Node,
    pub key_span: Span,
    pub value: &'a Node,
    pub span: Span,
    /// Whether no value is written.
    pub is_omitted: bool,
    /// Where the value before it starts.
    pub previous: Option<usize>,
}

impl WrittenEntry<'_> {
    pub fn trap(&self, file: &Arc<SourceFile>) -> Option<Diagnostic> {
        let (key, start) = (self.key.text(), offset(self.key_span.start));
        let problem = |message: String| Diagnostic::new(message).at(Place::offset(file, start));
        if key.trim().len() != key.len() && key.contains('\u{a0}') && !key.trim().is_empty() {
            return Some(problem(format!("the key `{}` starts or ends with a space", key.trim())));
        }
        let is_read_by_players = ["name", "description", "message"].contains(&key);
        if !self.is_omitted {
            let fix = match (key, &self.value.value) {
                ("sprite", Value::Text(_, super::Quoting::Plain)) => {
                    "write a cell with no space before its `#`, or put a space after the `#` of a comment"
                }
                (_, Value::Text(_, super::Quoting::Plain)) if is_read_by_players => {
                    "put the text in quotes, or a space after the `#` of a comment"
                }
                _ => return None,
            };
            let comment = rest_of_line(file, offset(self.span.end)).strip_prefix(" #")?;
            let cut = || problem(format!("this `{key}` ends before the `#`, which starts a comment"));
            return comment.starts_with(|c: char| c.is_ascii_digit()).then(|| cut().help(fix).warning());
        }
        let Some(rest) = rest_of_line(file, offset(self.key_span.end)).trim_start().strip_prefix(':') else {
            return Some(self.without_colon(file).at(Place::offset(file, start)));
        };
        let word = rest.split_whitespace().next()?;
        let is_text = word.strip_prefix('#').is_some_and(|rest| is_read_by_players && !rest.is_empty());
        let is_value = rest.trim() == "#" || is_colour(word) || is_text;
        is_value.then(|| {
            problem(format!("`{key}` has no value, since an unquoted `#` starts a comment"))
                .help(format!("put it in quotes, as in \"{word}\""))
        })
    }

    /// Inside `{ }`, every comma starts another key.
    fn without_colon(&self, file: &SourceFile) -> Diagnostic {
        let key = self.key.text();
        let joined = self.previous.and_then(|from| file.text.get(from..offset(self.key_span.end)));
        let joined = joined.filter(|text| text.len() < 200 && !text.contains(['\n', '"', '\'']));
        let is_number = |text: &&str| text.chars().all(|c| c.is_ascii_digit() || ",.-+".contains(c));
        let is_cell =
            |text: &&str| text.rsplit_once('#').is_some_and(|(_, cell)| is_number(&&*cell.replace(' ', "")));
        if let Some(cell) = joined.filter(is_cell) {
            return Diagnostic::new(format!(
                "`{cell}` is not one value, since a comma ends a value inside `{{ }}`"
            ))
            .help(format!("put it in quotes: \"{cell}\""));
        }
        let joined = joined.filter(|text| !text.contains(':'));
        if let Some(number) = joined.filter(is_number) {
            return Diagnostic::new(format!("`{number}` is not one number, since a comma ends a value"))
                .help(crate::pack::scalar::NUMBERS);
        }
        let fix = match (key.split_once([':', '=']), joined) {
            (Some((name, value)), _) => {
                let what = if key.contains(':') { "put a space after the colon" } else { "use a colon" };
                format!("{what}: `{}: {}`", name.trim(), value.trim())
            }
            (None, Some(text)) => {
                format!("write `{key}: VALUE`; or, if the comma is part of a text, \"{text}\" in quotes")
            }
            (None, None) => format!("write `{key}: VALUE`, or `{key}: ~` for none"),
        };
        Diagnostic::new(format!("`{key}` has no value")).help(fix)
    }
}
