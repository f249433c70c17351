//! Reading facts, within their limits.

use std::collections::BTreeMap;

use smallvec::{Array, SmallVec};

use super::{Token, cell_of};
use crate::defs::Fact;
use crate::diagnostic::Diagnostic;
use crate::script::Result;
use crate::script::raw::{Call, Index, StackValue};

const MAX_FACT_DEPTH: u32 = 16;
/// The values in one fact, where 64 bytes of text count as a value.
const MAX_FACT_SIZE: usize = 100_000;
const GLIMPSE_SIZE: usize = 200;

impl Call<'_> {
    /// Reads a fact, or nil, and charges for its size.
    #[inline(always)]
    pub fn fact(&self, at: Index) -> Result<Fact> {
        plain_fact(self.get(at)).map_or_else(|| self.sized_fact(at), Ok)
    }

    fn sized_fact(&self, at: Index) -> Result<Fact> {
        let mut size = 0;
        let fact = self.read_fact(at, 0, &mut size);
        self.host.guard.spend(size);
        fact
    }

    /// Reads a small fact to show. It is free, since tracing must not change what a script is charged.
    pub fn glimpse(&self, at: Index) -> Option<Fact> {
        self.read_fact(at, 0, &mut (MAX_FACT_SIZE - GLIMPSE_SIZE)).ok()
    }

    /// Any value, for a trace: a small fact as it is, and anything else in words.
    pub fn to_show(&self, at: Index) -> Fact {
        self.glimpse(at).unwrap_or_else(|| self.show(at).as_str().into())
    }

    /// Reads a fact of any size for a trace, and so for free.
    pub fn free_fact(&self, at: Index) -> Result<Fact> {
        self.read_fact(at, 0, &mut 0)
    }

    /// Adds the facts from `first` to the top.
    #[inline(always)]
    pub fn add_facts<A: Array<Item = Fact>>(&self, first: Index, facts: &mut SmallVec<A>) -> Result<()> {
        let top = self.top();
        if top - first >= 32 {
            return Err(Diagnostic::new("past the limit of 32 arguments"));
        }
        for at in first..top + 1 {
            facts.push(self.fact(at)?);
        }
        Ok(())
    }

    fn read_fact(&self, at: Index, depth: u32, size: &mut usize) -> Result<Fact> {
        if depth > MAX_FACT_DEPTH || *size > MAX_FACT_SIZE {
            return Err(too_large());
        }
        let value = self.get(at);
        if let Some(fact) = plain_fact(value) {
            return Ok(fact);
        }
        Ok(match value {
            // These two fail, and say why.
            StackValue::Number(_) => Fact::number(self.number(at)?),
            StackValue::Vector(..) => Fact::Pos(self.pos(at)?),
            StackValue::Text(bytes) if *size + bytes.len() / 64 <= MAX_FACT_SIZE => {
                *size += bytes.len() / 64;
                Fact::Text(
                    self.host
                        .texts
                        .text(bytes)
                        .ok_or_else(|| Diagnostic::new("a fact's text must be UTF-8"))?,
                )
            }
            StackValue::Text(_) => return self.read_fact(at, u32::MAX, size),
            StackValue::Table => {
                let (mut entries, before) = (vec![], *size);
                self.each_entry(at, |key, value| {
                    *size += 1;
                    // A table as a key comes back as another table, which no script could look up.
                    if self.get(key) == StackValue::Table {
                        return Err(Diagnostic::new("a table in a fact cannot have tables as keys"));
                    }
                    entries.push((
                        self.read_fact(key, depth + 1, size)?,
                        self.read_fact(value, depth + 1, size)?,
                    ));
                    Ok(())
                })?;
                let Some((stored, stored_depth, moved)) = self.lazy_base(at) else {
                    return Ok(Fact::table(entries));
                };
                let mut changes: BTreeMap<_, _> = moved.into_iter().map(|key| (key, Fact::Nil)).collect();
                changes.extend(entries);
                let table =
                    stored.with(changes.into_iter().filter(|(key, value)| stored.get(key) != Some(value)));
                *size = before + table.size();
                if *size > MAX_FACT_SIZE || depth > stored_depth && depth + table.height() > MAX_FACT_DEPTH {
                    return Err(too_large());
                }
                Fact::Table(table)
            }
            other => match Token::of(other) {
                Some(Token::Field(..)) => {
                    let fix =
                        "make it again when you need it, or keep it as an amount with `world:set_field`";
                    return Err(
                        Diagnostic::new("a field is not a fact: it lasts for only one call").help(fix)
                    );
                }
                _ => {
                    let fix = "a fact is a boolean, number, string, position, handle, or a table of these";
                    return Err(self.expected("a fact", at).help(fix));
                }
            },
        })
    }
}

/// The fact for a value that has no size, if it is one.
#[inline(always)]
pub fn plain_fact(value: StackValue) -> Option<Fact> {
    match value {
        StackValue::Nil => Some(Fact::Nil),
        StackValue::Bool(truth) => Some(Fact::Bool(truth)),
        StackValue::Number(number) if !number.is_nan() => Some(Fact::number(number)),
        StackValue::Vector(x, y) => cell_of((x, y)).map(Fact::Pos),
        StackValue::Token(bits) => Token::thing_of(bits).map(Fact::Thing),
        _ => None,
    }
}

#[cold]
fn too_large() -> Diagnostic {
    let limits = format!("{MAX_FACT_SIZE} values or {MAX_FACT_DEPTH} levels");
    Diagnostic::new(format!("this fact is past the limit of {limits}, or contains itself")).limit()
}
