//! Lays out what commands print.

use unicode_width::UnicodeWidthStr;

use crate::diagnostic::printable;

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
