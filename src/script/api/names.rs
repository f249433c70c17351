//! Recognises the names that scripts use: fields, methods, stats, tags and ids.

use rustc_hash::FxHashMap;

use super::fields::{Field, THING_FIELDS};
use super::world::{WORLD_FIELDS, WorldField};
use super::{Class, METHODS, Method};
use crate::defs::{Defs, Name, Table};
use crate::diagnostic::Diagnostic;
use crate::script::Result;
use crate::script::raw::{Call, Index, Value};
use crate::sim::Filter;

/// All that one string can mean.
#[derive(Clone, Copy, Default)]
pub struct Word {
    pub field: Option<Field>,
    pub world_field: Option<WorldField>,
    pub thing_method: Option<(Class, &'static Method)>,
    /// A method of the world or of a node.
    pub other_method: Option<(Class, &'static Method)>,
    pub stat: Option<Name>,
    pub filter: Option<Filter>,
}

/// Luau keeps one copy of each string. These are pinned, so an address is enough to know one by.
#[derive(Default)]
pub struct Words(FxHashMap<usize, Word>);

impl Words {
    pub fn new(call: &mut Call) -> Words {
        let (defs, top, mut words) = (&call.host.defs, call.top(), Words::default());
        let mut learn = |text: &str, meaning: &dyn Fn(&mut Word)| {
            call.push_text(text);
            call.pin(top + 1);
            if let Value::Text(bytes) = call.get(top + 1) {
                meaning(words.0.entry(bytes.as_ptr().addr()).or_default());
            }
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
        for (class, methods) in METHODS {
            for method in methods {
                learn(method.name, &|word| match class {
                    Class::World | Class::Node => word.other_method = Some((class, method)),
                    _ => word.thing_method = Some((class, method)),
                });
            }
        }
        words
    }

    #[inline]
    pub fn at(&self, address: usize) -> Option<&Word> {
        self.0.get(&address)
    }
}

impl<'a> Call<'a> {
    /// What the string at a place on the stack means, if anything.
    #[inline]
    pub fn meaning(&self, at: Index) -> Option<&'a Word> {
        let Value::Text(bytes) = self.get(at) else { return None };
        self.host.words.at(bytes.as_ptr().addr())
    }

    /// A tag, `enemy`, `ally`, or nil for anything.
    #[inline]
    pub fn filter(&self, at: Index) -> Result<Filter> {
        match self.meaning(at).and_then(|word| word.filter) {
            Some(filter) => Ok(filter),
            None if self.is_nil(at) => Ok(Filter::Any),
            None => {
                let text = self.word(at)?;
                // A full id is a natural thing to try, and its bare name is a tag.
                let id = self.host.defs.kinds.find(&text, None).or(self.host.defs.tiles.find(&text, None));
                self.host.defs.tag(id.map_or(&*text, |id| id.bare())).map(Filter::Tag)
            }
        }
    }

    pub fn tag(&self, at: Index) -> Result<Name> {
        match self.filter(at)? {
            Filter::Tag(tag) => Ok(tag),
            Filter::Any => Err(self.expected("a tag", at)),
            _ => Err(Diagnostic::new("`enemy` and `ally` compare teams, which tiles do not have")),
        }
    }

    /// The id that the calling script means by a name.
    pub fn id_of<T>(&self, sort: &str, table: impl Fn(&Defs) -> &Table<T>, name: &str) -> Result<Name> {
        let table = table(&self.host.defs);
        // Finding the caller is slow, and only matters when packs share a name.
        let mut candidates = table.candidates(name);
        if let (Some(only), None) = (candidates.next(), candidates.next()) {
            return Ok(only);
        }
        let scopes = self.callers().map(|caller| self.host.defs.scope(&caller.file.pack));
        let found = scopes.filter_map(|scope| table.find(name, scope)).next();
        found.map_or_else(|| table.resolve(sort, name, None), Ok)
    }
}
