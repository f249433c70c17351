use std::cell::RefCell;

use crate::defs::Text;

/// The short strings that scripts have lately handed over, so that a name is not copied at each use.
pub struct TextCache(RefCell<[Option<Text>; 256]>);

impl Default for TextCache {
    fn default() -> TextCache {
        TextCache(RefCell::new([const { None }; 256]))
    }
}

impl TextCache {
    /// Nothing if it is not UTF-8.
    #[inline]
    pub(super) fn get(&self, bytes: &[u8]) -> Option<Text> {
        let address = bytes.as_ptr().addr();
        match &mut self.0.borrow_mut()[(address >> 3 ^ address >> 11) % 256] {
            Some(known) if known.as_bytes() == bytes => Some(known.clone()),
            known => {
                let text = Text::from(std::str::from_utf8(bytes).ok()?);
                *known = (bytes.len() <= MAX_WORD).then(|| text.clone());
                Some(text)
            }
        }
    }
}

pub(super) const MAX_WORD: usize = 200;
