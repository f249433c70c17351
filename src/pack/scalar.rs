//! What a value without quotes means. A field that takes text never asks, and so keeps it as written.

use crate::defs::Fact;
use crate::diagnostic::Diagnostic;

pub const NUMBERS: &str =
    "write a number with a decimal point and no separators, such as 1000 or 0.5, and put text in quotes";

/// A number as YAML 1.2 writes it. One with a leading zero is none, since YAML 1.1 reads that as octal.
pub fn number(text: &str) -> Option<f64> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let radix = [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find(|(mark, _)| digits.starts_with(mark));
    let size = match radix {
        _ if !digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') || has_leading_zero(digits) => {
            None
        }
        Some((_, radix)) => u64::from_str_radix(&digits[2..], radix).ok().map(|whole| whole as f64),
        None => digits.parse().ok(),
    };
    size.filter(|size| size.is_finite()).map(|size| if text.starts_with('-') { -size } else { size })
}

/// For a field that takes nothing else, the words of YAML 1.1 count too.
pub fn truth(text: &str) -> Option<bool> {
    let is_among = |words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    is_among(["true", "yes", "on"]).then_some(true).or(is_among(["false", "no", "off"]).then_some(false))
}

/// The value of a stat or a param, which may be of any type. What could be meant as either of two is a mistake.
pub fn fact(text: &str) -> Result<Fact, Diagnostic> {
    if let Some(number) = number(text) {
        let digits = text.trim_start_matches(['-', '+']);
        if digits.len() > 15
            && digits.bytes().all(|it| it.is_ascii_digit())
            && format!("{:.0}", number.abs()) != digits
        {
            let problem = Diagnostic::new(format!("`{text}` has more digits than a number can store"));
            return Err(problem.help("use up to 15 digits, or put it in quotes to keep it as text"));
        }
        return Ok(Fact::number(number));
    }
    let word = text.trim_end_matches([',', ';']);
    let doubt = |what: &str, fix: &str| {
        Err(Diagnostic::new(format!("`{text}` would be text, not {what}"))
            .help(format!("write `{fix}`, or \"{text}\" in quotes for the text")))
    };
    match truth(word) {
        Some(truth) if text.eq_ignore_ascii_case(if truth { "true" } else { "false" }) => {
            Ok(Fact::Bool(truth))
        }
        Some(truth) => doubt(&format!("`{truth}`"), &truth.to_string()),
        None if word.eq_ignore_ascii_case("y") => doubt("`true`", "true"),
        None if word.eq_ignore_ascii_case("n") => doubt("`false`", "false"),
        None if word == "nil" => doubt("an empty value", "~"),
        None if is_not_finite(text) => {
            Err(Diagnostic::new(format!("a number must be finite, and `{text}` is not")))
        }
        None if looks_like_number(text) => {
            Err(Diagnostic::new(format!("`{text}` would be text, not a number")).help(number_help(text)))
        }
        None => Ok(text.into()),
    }
}

/// How to write what may have been meant as a number.
pub fn number_help(text: &str) -> String {
    let range = ["..", "-", "–"].into_iter().filter_map(|dash| text.split_once(dash));
    match range.filter_map(|(low, high)| number(low.trim()).zip(number(high.trim()))).next() {
        Some((low, high)) => {
            format!(
                "a range is `[{low}, {high}]`, and a stat's roll is `{{ whole: [{low}, {high}] }}`; put text in quotes"
            )
        }
        None if has_leading_zero(text.trim_start_matches(['-', '+'])) => {
            "leave out the leading zeros of a number, and put text in quotes".into()
        }
        None => NUMBERS.into(),
    }
}

/// Digits with nothing but the signs that people write in numbers. A date or a version has three parts, and is text.
pub fn looks_like_number(text: &str) -> bool {
    let is_sign = |c: char| c.is_whitespace() || ",.;_'’%/+-−–".contains(c);
    let has_three_parts = |separator: char| {
        let parts = text.split(separator);
        parts.clone().count() >= 3
            && parts.clone().all(|part| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit()))
            && !parts.skip(1).all(|part| part.len() == 3)
    };
    text.contains(char::is_numeric)
        && text.chars().all(|c| c.is_numeric() || is_sign(c))
        && !['.', '-', '/'].into_iter().any(has_three_parts)
}

fn has_leading_zero(digits: &str) -> bool {
    digits.len() > 1 && digits.starts_with('0') && digits.bytes().all(|it| it.is_ascii_digit())
}

fn is_not_finite(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '+']);
    [".inf", ".nan"].iter().any(|word| word.eq_ignore_ascii_case(digits))
        || digits.starts_with(|c: char| c.is_ascii_digit()) && digits.parse().is_ok_and(f64::is_infinite)
}
