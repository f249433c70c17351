//! Enough of Lua's grammar to tell names from comments and strings.

use Token::{Quoted, Sign, Word};

#[derive(Clone, Copy, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    /// A string's contents.
    Quoted(&'a str),
    Sign(char),
}

/// Lua's tokens with their offsets, without comments.
pub fn tokens(text: &str) -> impl Iterator<Item = (usize, Token<'_>)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            let (offset, first) = (text.len() - rest.len(), rest.chars().next()?);
            let is_word = |c: char| c.is_alphanumeric() || c == '_';
            let (length, token) = match (rest.strip_prefix("--"), long_bracket(rest)) {
                (Some(comment), _) => {
                    (2 + long_bracket(comment).or(comment.find('\n')).unwrap_or(comment.len()), None)
                }
                (_, Some(length)) => (length, Some(Sign('"'))),
                _ if "\"'`".contains(first) => {
                    let mut is_escaped = false;
                    let closes = |c| !std::mem::replace(&mut is_escaped, c == '\\') && c == first;
                    let end = rest[1..].find(closes).map(|end| end + 1);
                    (end.map_or(rest.len(), |end| end + 1), end.map(|end| Quoted(&rest[1..end])))
                }
                _ if is_word(first) => {
                    let end = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
                    (end, Some(Word(&rest[..end])))
                }
                _ => (first.len_utf8(), Some(Sign(first))),
            };
            rest = &rest[length..];
            if let Some(token) = token {
                return Some((offset, token));
            }
        }
    })
}

/// The length of a `[[ ... ]]` or `[==[ ... ]==]` at the start of the text.
fn long_bracket(text: &str) -> Option<usize> {
    let level = text.strip_prefix('[')?.bytes().take_while(|&byte| byte == b'=').count();
    let close = format!("]{}]", "=".repeat(level));
    text[1 + level..].starts_with('[').then(|| text.find(&close).map_or(text.len(), |at| at + close.len()))
}
