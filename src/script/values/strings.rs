//! The Lua strings for the texts and names that scripts have lately been given, so that each is not hashed at each use.

use std::cell::RefCell;

use crate::defs::{Name, Text};
use crate::script::raw::{Call, Pin};

const ENTRIES: usize = 256;
/// A script pays a step for this many bytes of text. Only those that are free are kept.
pub(super) const BYTES_PER_STEP: usize = 64;

/// By the address of the bytes.
pub struct StringCache(RefCell<Box<[Entry; ENTRIES]>>);

struct Entry {
    address: usize,
    string: Pin,
    /// It keeps the address from being used again. A name lasts for ever.
    _text: Option<Text>,
    /// The address that last missed. Only a text that comes twice is worth a pin.
    missed: usize,
}

impl Default for StringCache {
    fn default() -> StringCache {
        let empty = |_| Entry { address: 0, string: Pin::default(), _text: None, missed: 0 };
        StringCache(RefCell::new(Box::new(std::array::from_fn(empty))))
    }
}

#[inline(always)]
fn place(text: &str) -> (usize, usize) {
    let address = text.as_ptr().addr();
    (address, (address >> 4 ^ address >> 12) % ENTRIES)
}

impl StringCache {
    #[inline(always)]
    fn find(&self, text: &str) -> Option<Pin> {
        let ((address, place), entries) = (place(text), self.0.borrow());
        (entries[place].address == address && !text.is_empty()).then(|| entries[place].string)
    }
}

impl Call<'_> {
    #[inline]
    pub(super) fn push_name(&self, name: Name) {
        self.push_kept(name.as_str(), None);
    }

    #[inline]
    pub(super) fn push_shared_text(&self, text: &Text) {
        self.push_kept(text, Some(text));
    }

    fn push_kept(&self, text: &str, owner: Option<&Text>) {
        if let Some(string) = self.host.strings.find(text) {
            return self.push_pin(string);
        }
        self.push_text(text);
        let ((address, place), mut entries) = (place(text), self.host.strings.0.borrow_mut());
        let entry = &mut entries[place];
        if (1..BYTES_PER_STEP).contains(&text.len())
            && std::mem::replace(&mut entry.missed, address) == address
        {
            let fresh = Entry { address, string: self.pin(self.top()), _text: owner.cloned(), missed: 0 };
            self.unpin(std::mem::replace(entry, fresh).string);
        }
    }
}
