//! Recognises the names that scripts use: fields, methods, stats, tags and ids.

use super::METHODS;
use crate::defs::{Name, Table};
use crate::diagnostic::Diagnostic;
use crate::script::Result;
use crate::script::field_names::{MAP_FIELDS, THING_FIELDS, WORLD_FIELDS};
use crate::script::raw::{Call, Index, MEANINGLESS_WORD};
use crate::script::symbols::{Class, Meanings, Words};
use crate::sim::Filter;

impl Words {
    pub fn new(call: &mut Call) -> Words {
        let (defs, top, mut words) = (&call.host.defs, call.top(), Words::default());
        words.known.resize(MEANINGLESS_WORD + 1, Meanings::default());
        let mut learn = |text: &str, meaning: &dyn Fn(&mut Meanings)| {
            call.push_text(text);
            if call.word_number(top + 1) <= MEANINGLESS_WORD {
                call.pin(top + 1);
                call.set_word(top + 1, words.known.len());
                words.known.push(Meanings::default());
            }
            meaning(&mut words.known[call.word_number(top + 1)]);
            call.truncate(top);
        };
        for &stat in &defs.stats {
            learn(stat.as_str(), &|word| word.stat = Some(stat));
        }
        let tags = defs.tags.iter().map(|&tag| (tag.as_str(), Filter::Tag(tag)));
        for (text, filter) in tags.chain([("enemy", Filter::Enemy), ("ally", Filter::Ally)]) {
            learn(text, &|word| word.filter = Some(filter));
        }
        for field in THING_FIELDS {
            learn(field.name, &|word| word.field = Some(field.field));
        }
        for field in WORLD_FIELDS {
            learn(field.name, &|word| word.world_field = Some(field.field));
        }
        for field in MAP_FIELDS {
            learn(field.name, &|word| word.map_field = Some(field.field));
        }
        for (class, methods) in METHODS {
            for method in methods {
                learn(method.name, &|word| match class {
                    Class::World | Class::Node => word.other_method = Some((class, method)),
                    Class::Map => word.map_method = Some((class, method)),
                    Class::Ui => word.ui_method = Some((class, method)),
                    Class::Field => word.field_method = Some((class, method)),
                    _ => word.thing_method = Some((class, method)),
                });
            }
        }
        words.last_ids.resize(words.known.len(), Default::default());
        words
    }

    #[inline(always)]
    pub fn at(&self, number: usize) -> Option<&Meanings> {
        self.known.get(number)
    }
}

impl<'a> Call<'a> {
    /// What the string at a place on the stack means, if anything.
    #[inline(always)]
    pub fn meaning(&self, at: Index) -> Option<&'a Meanings> {
        self.host.words.at(self.word_number(at))
    }

    /// A tag, `enemy`, `ally`, or nil for anything.
    #[inline(always)]
    pub fn filter(&self, at: Index) -> Result<Filter> {
        match self.meaning(at).and_then(|word| word.filter) {
            Some(filter) => Ok(filter),
            None if self.is_nil(at) => Ok(Filter::Any),
            None => self.tag_of_id(at).map(Filter::Tag),
        }
    }

    /// A full id is a natural thing to try, and its bare name is a tag.
    #[cold]
    fn tag_of_id(&self, at: Index) -> Result<Name> {
        let (text, defs) = (self.word(at)?, &self.host.defs);
        let id = defs.kinds.find(&text, None).or(defs.tiles.find(&text, None));
        defs.tag(id.map_or(&*text, |id| id.bare()))
    }

    #[inline(always)]
    pub fn required_filter(&self, at: Index) -> Result<Filter> {
        self.filter(at).and_then(|filter| {
            if filter == Filter::Any { Err(self.expected("a tag", at)) } else { Ok(filter) }
        })
    }

    #[inline(always)]
    pub fn tag(&self, at: Index) -> Result<Name> {
        match self.required_filter(at)? {
            Filter::Tag(tag) => Ok(tag),
            _ => Err(Diagnostic::new("`enemy` and `ally` compare teams, which tiles do not have")),
        }
    }

    /// The id that the calling script means by the string at a place on the stack.
    #[inline(always)]
    pub fn id<T>(&self, sort: &str, table: &Table<T>, at: Index) -> Result<Name> {
        match self.host.words.last_ids[self.word_number(at)].get() {
            Some((known, id)) if known == std::ptr::from_ref(table).addr() => Ok(id),
            _ => self.find_id(sort, table, at),
        }
    }

    fn find_id<T>(&self, sort: &str, table: &Table<T>, at: Index) -> Result<Name> {
        let key = |file| [self.address(at), std::ptr::from_ref(table).addr(), file];
        let known = |file| self.host.words.ids.borrow().get(&key(file)).copied();
        if let (Some(Some(id)), word) = (known(0), self.word_number(at))
            && word > MEANINGLESS_WORD
        {
            self.host.words.last_ids[word].set(Some((key(0)[1], id)));
        }
        // Finding the caller is slow, and only matters when packs share a name.
        if let Some(id) = known(0).and_then(|id| id.or_else(|| known(self.caller_address())?)) {
            return Ok(id);
        }
        let name = self.word(at)?;
        let id = self.id_of(sort, table, &name)?;
        let is_shared = table.candidates(&name).nth(1).is_some();
        if known(0).is_none() {
            self.pin(at);
        }
        let mut ids = self.host.words.ids.borrow_mut();
        ids.insert(key(0), Some(id).filter(|_| !is_shared));
        let caller = self.frame(1).filter(|_| is_shared).and_then(|frame| self.host.place(&frame));
        if caller.is_some_and(|caller| table.find(&name, self.host.defs.scope(&caller.file.pack)).is_some()) {
            ids.insert(key(self.caller_address()), Some(id));
        }
        Ok(id)
    }

    /// The id that the calling script means by a name. If its pack has none, the one that called it may.
    pub fn id_of<T>(&self, sort: &str, table: &Table<T>, name: &str) -> Result<Name> {
        let scopes = self.callers().map(|caller| self.host.defs.scope(&caller.file.pack));
        let found = scopes.filter_map(|scope| table.find(name, scope)).next();
        found.map_or_else(|| table.resolve(sort, name, None), Ok)
    }
}
