//! Putting a stranger's text into messages.

use std::borrow::Cow;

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
