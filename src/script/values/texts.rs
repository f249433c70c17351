use std::cell::RefCell;

use crate::defs::{Text, is_same_text};

pub(super) const MAX_WORD: usize = 200;
const ENTRIES: usize = 256;

/// What the short strings that scripts have lately handed over came to, so that each is not copied or parsed at each use.
pub struct ParseCache<T>(RefCell<Box<[ParsedText<T>; ENTRIES]>>);

type ParsedText<T> = Option<(Box<[u8]>, T)>;

impl<T> Default for ParseCache<T> {
    fn default() -> ParseCache<T> {
        ParseCache(RefCell::new(Box::new([const { None }; ENTRIES])))
    }
}

impl<T: Clone> ParseCache<T> {
    #[inline]
    pub fn get<E>(&self, bytes: &[u8], parse: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        if bytes.len() > MAX_WORD {
            return parse();
        }
        let address = bytes.as_ptr().addr();
        match &mut self.0.borrow_mut()[(address >> 3 ^ address >> 11) % ENTRIES] {
            Some((known, value)) if is_same_text(known, bytes) => Ok(value.clone()),
            entry => parse().inspect(|value| *entry = Some((bytes.into(), value.clone()))),
        }
    }
}

impl ParseCache<Text> {
    /// Nothing if it is not UTF-8.
    #[inline]
    pub(super) fn text(&self, bytes: &[u8]) -> Option<Text> {
        self.get(bytes, || str::from_utf8(bytes).map(Text::from)).ok()
    }
}
