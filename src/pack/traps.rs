//! Reads YAML's text apart from its parser, to say what the parser cannot.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Place, SourceFile};

/// The line at which more brackets are open than `most`. The parser reads a whole file before it reports depth,
/// and in time that grows with the square of it.
pub fn too_deep(text: &str, most: u32) -> Option<u32> {
    if text.bytes().filter(|byte| matches!(byte, b'[' | b'{')).count() <= most as usize {
        return None;
    }
    let (mut depth, mut quote, mut block, mut is_plain) = (0u32, None, None, false);
    for (line, number) in text.lines().zip(1..) {
        let indent = line.len() - line.trim_start().len();
        // A drawn map may be full of brackets.
        block = block.filter(|&outer| indent > outer || indent == line.len());
        is_plain &= depth > 0;
        let (mut previous, mut is_label) = (' ', false);
        for (at, c) in line.char_indices().take_while(|_| block.is_none()) {
            let ends_word = || line[at + 1..].chars().next().is_none_or(char::is_whitespace);
            // Within a plain scalar a quote is only text, and so is a bracket unless one is open already.
            match (c, quote) {
                (_, Some(open)) => quote = quote.filter(|_| c != open || previous == '\\' && open == '"'),
                (' ' | '\t', _) => is_label = false,
                ('"' | '\'', _) if !is_plain => quote = Some(c),
                ('#', _) if previous.is_whitespace() => break,
                ('[' | '{', _) if depth > most => return Some(number),
                ('[' | '{', _) if !is_plain || depth > 0 => (depth, is_plain) = (depth + 1, false),
                (']' | '}', _) if depth > 0 => (depth, is_plain) = (depth - 1, false),
                (',', _) if depth > 0 => is_plain = false,
                (':', _) if !is_plain || ends_word() => is_plain = false,
                ('-' | '?', _) if !is_plain && (ends_word() || line.starts_with("--- ") && at < 3) => {}
                ('&' | '!', _) if !is_plain => is_label = true,
                _ => is_plain |= !is_label,
            }
            previous = if previous == '\\' { ' ' } else { c };
        }
        block = block.or((depth == 0 && quote.is_none() && line.contains(": |")).then_some(indent));
    }
    None
}

pub fn syntax_error(file: &Arc<SourceFile>, error: &serde_yaml::Error) -> Diagnostic {
    let place = Place::offset(file, error.location().map_or(0, |location| location.index()));
    let message = error.to_string();
    let problem = Diagnostic::new(message.split(" at line ").next().unwrap_or(&message));
    // An unquoted `#` hides the rest of its line, so the parser stumbles some lines later.
    let is_unclosed = message.contains("flow");
    let first = if is_unclosed { place.line.saturating_sub(20).max(1) } else { place.line };
    let found = (first..=place.line).rev().find_map(|line| Some((line, trap(file.line(line))?)));
    match found {
        Some((line, fix)) => problem.at(Place::line(file, line)).help(fix),
        None if is_unclosed => {
            let opened =
                message.rsplit(" at line ").next().and_then(|rest| rest.split(' ').next()?.parse().ok());
            let opened = opened.map_or(place, |line| Place::line(file, line));
            problem.at(opened).help("a `{` or `[` here is not closed, or lacks a comma between its parts")
        }
        None => problem.at(place),
    }
}

/// The fix for one of YAML's usual traps, if the line has fallen into one.
fn trap(line: &str) -> Option<String> {
    if line[..line.len() - line.trim_start().len()].contains('\t') {
        return Some("indent with spaces: YAML does not allow a tab here".into());
    }
    let mut quote = None;
    let mut depth = 0;
    let mut last = ' ';
    for (at, c) in line.char_indices() {
        let starts_value = matches!(last, ' ' | ':' | '{' | '[' | ',');
        let word = || line[at..].split([' ', ',', ':', '}']).next().unwrap_or("");
        let is_special =
            "@%`*&!|>?-".contains(c) && word().len() == 1 && (last != ' ' || "@%`*&!".contains(c));
        let opens_block = "|>".contains(c) && depth == 0;
        match c {
            _ if quote.is_some() => quote = quote.filter(|&open| open != c),
            '"' | '\'' if starts_value => quote = Some(c),
            ',' if last == ':' => return Some("put the comma in quotes, as in \",\"".into()),
            _ if starts_value && (c == '#' && depth > 0 || is_special && !opens_block) => {
                return Some(format!("`{c}` is special in YAML: put it in quotes, as in \"{}\"", word()));
            }
            '#' => break,
            '{' | '[' => depth += 1,
            '}' | ']' => depth -= 1,
            _ => {}
        }
        last = if c == ' ' { last } else { c };
    }
    None
}
