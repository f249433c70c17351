//! Putting a stranger's text into messages, tables and commands.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use unicode_normalization::UnicodeNormalization;

/// Whether a terminal would obey the character instead of showing it. Some reorder the text around them.
pub fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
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
    let (shown, rest) = names.split_at(if names.len() > MOST { MOST - 1 } else { names.len() });
    let quoted =
        shown.iter().map(S::as_ref).map(|name| format!("`{}`", &name[..name.floor_char_boundary(200)]));
    let names: Vec<String> =
        quoted.chain((!rest.is_empty()).then(|| format!("{} others", rest.len()))).collect();
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// The one of `known` that `wrong` is a near miss of.
pub fn closest<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    // A keyboard for Chinese or Japanese may have typed wide letters.
    let wrong = wrong.nfkc().collect::<String>().to_lowercase();
    let slack = ((wrong.len() + 1) / 3).clamp(1, 4);
    let near = known.into_iter().filter(|name| name.as_ref().len().abs_diff(wrong.len()) <= slack);
    // A comparison takes the square of the length, and no suggestion is worth a long wait.
    let near = near.take(4_000_000 / (wrong.len() + 1).pow(2));
    let scored = near.map(|name| (strsim::osa_distance(&wrong, &name.as_ref().to_lowercase()), name));
    let best = scored.min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref())));
    best.filter(|(distance, _)| *distance <= slack).map(|(_, name)| name)
}

/// "1 error", or "2 errors".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Right,
}

/// Lines up cells. The first column is always to the left, and an empty one takes no room.
pub fn columns(rows: &[Vec<String>], align: Align) -> Vec<String> {
    let width = |column| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| printable(cell).width()).max()
    };
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let pad = |(column, text): (usize, &String)| {
        let gap = " ".repeat(widths[column] - printable(text).width());
        if column == 0 || align == Align::Left { format!("{text}{gap}") } else { format!("{gap}{text}") }
    };
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().filter(|(column, _)| widths[*column] > 0);
        cells.map(pad).collect::<Vec<_>>().join("  ").trim_end().to_string()
    };
    rows.iter().map(line).collect()
}

/// One word of a command that will be pasted: into a POSIX shell, or on Windows into PowerShell.
pub fn quoted(word: &str) -> String {
    let (plain, quotes) = if cfg!(windows) { (r"_-./:=+\", "'‘’‚‛") } else { ("_-.,/:=+", "'") };
    if word.chars().all(|c| c.is_ascii_alphanumeric() || plain.contains(c)) {
        return word.into();
    }
    let escape = |c: char| match quotes.contains(c) {
        true if cfg!(windows) => format!("{c}{c}"),
        true => r"'\''".into(),
        false => c.into(),
    };
    format!("'{}'", word.chars().map(escape).collect::<String>())
}
