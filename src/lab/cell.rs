//! The cells of CSV files. The `csv` crate does the quoting.

use crate::diagnostic::printable;

/// What pandas or R would read as a missing value.
const MISSING: [&str; 13] =
    ["NA", "N/A", "n/a", "#NA", "#N/A", "#N/A N/A", "<NA>", "NaN", "nan", "None", "NULL", "null", "1.#QNAN"];

/// A pack's text as one line that stays text. An apostrophe goes before whatever a spreadsheet would run
/// as a formula, or pandas would drop. Doing it twice changes nothing more, so parts can be read and rewritten.
pub fn text(text: &str) -> String {
    let text = printable(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula || MISSING.contains(&&*text) { format!("'{text}") } else { text.into() }
}

/// The shortest digits that read back as the same number.
pub fn number(number: f64) -> String {
    let is_plain = number == 0.0 || (1e-6..1e16).contains(&number.abs());
    if is_plain { format!("{number}") } else { format!("{number:e}") }
}
