use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde_json::{Value, json};

use super::FactTable;
use crate::grid::Pos;

/// An actor's or item's id. They count from 1 and are never reused.
pub type Id = u32;

pub type Text = Arc<str>;

/// Whether two short texts are equal. For a name, this loop is quicker than a call to the C library.
#[inline(always)]
pub fn is_same_text(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a == b)
}

/// The order of `str`, without that call where the first byte or the address settles it.
#[inline(always)]
pub fn compare_texts(a: &str, b: &str) -> Ordering {
    let by_rest = || if std::ptr::eq(a, b) { Ordering::Equal } else { a.cmp(b) };
    a.as_bytes().first().cmp(&b.as_bytes().first()).then_with(by_rest)
}

/// A value that can outlive a script's call. Facts compare by content.
// With a whole word for the tag, a fact is copied in whole words.
#[derive(Clone, Debug, Default)]
#[repr(u64)]
pub enum Fact {
    #[default]
    Nil,
    Bool(bool),
    /// Never NaN or -0: see [`Fact::number`].
    Number(f64),
    Text(Text),
    Pos(Pos),
    Thing(Id),
    Table(FactTable),
}

impl Fact {
    #[inline]
    pub fn number(number: f64) -> Fact {
        // Adding zero turns -0 into 0, so that equal numbers have equal bits.
        Fact::Number(number + 0.0)
    }

    pub fn table(entries: Vec<(Fact, Fact)>) -> Fact {
        Fact::Table(FactTable::new(entries))
    }

    pub fn list(items: impl IntoIterator<Item = Fact>) -> Fact {
        Fact::table((1..).map(|n| Fact::Number(n.into())).zip(items).collect())
    }

    #[inline]
    pub fn is_nil(&self) -> bool {
        matches!(self, Fact::Nil)
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Fact::Number(number) = self { Some(*number) } else { None }
    }

    /// The items of a table whose keys are 1, 2, 3 and so on.
    pub fn as_list(&self) -> Option<impl Iterator<Item = &Fact>> {
        let Fact::Table(entries) = self else { return None };
        let is_list = entries.iter().zip(1..).all(|((key, _), n)| key.as_number() == Some(n.into()));
        is_list.then(|| entries.iter().map(|(_, value)| value))
    }

    /// Calls `visit` with every position in it.
    pub fn each_position(&self, visit: &mut impl FnMut(Pos)) {
        match self {
            Fact::Pos(at) => visit(*at),
            Fact::Table(entries) => {
                entries
                    .iter()
                    .flat_map(|(key, value)| [key, value])
                    .for_each(|part| part.each_position(visit));
            }
            _ => {}
        }
    }

    pub fn holds_position(&self) -> bool {
        let mut found = false;
        self.each_position(&mut |_| found = true);
        found
    }

    pub fn holds_handle(&self) -> bool {
        match self {
            Fact::Table(entries) => {
                entries.iter().any(|(key, value)| key.holds_handle() || value.holds_handle())
            }
            _ => matches!(self, Fact::Thing(_)),
        }
    }

    /// How many values there are inside it: see [`FactTable::size`].
    pub fn size(&self) -> usize {
        match self {
            Fact::Text(text) => text.len() / 64,
            Fact::Table(table) => table.size(),
            _ => 0,
        }
    }

    /// Roughly the memory that it points to.
    pub fn bytes(&self) -> usize {
        const HEADER: usize = 32;
        match self {
            Fact::Text(text) => HEADER + text.len(),
            Fact::Table(entries) => {
                let parts = entries.iter().map(|(key, value)| key.bytes() + value.bytes());
                HEADER + entries.len() * size_of::<(Fact, Fact)>() + parts.sum::<usize>()
            }
            _ => 0,
        }
    }

    pub fn from_json(value: &Value) -> Fact {
        match value {
            Value::Null => Fact::Nil,
            Value::Bool(truth) => Fact::Bool(*truth),
            Value::Number(number) => number.as_f64().map_or(Fact::Nil, Fact::number),
            Value::String(text) => text.as_str().into(),
            Value::Array(items) => Fact::list(items.iter().map(Fact::from_json)),
            Value::Object(map) => Fact::table(
                map.iter().map(|(key, value)| (key.as_str().into(), Fact::from_json(value))).collect(),
            ),
        }
    }

    pub fn to_json(&self) -> Value {
        match self {
            Fact::Nil => Value::Null,
            Fact::Bool(truth) => json!(truth),
            Fact::Number(number) if number.fract() == 0.0 && number.abs() < 9e15 => json!(*number as i64),
            Fact::Number(number) => json!(number),
            Fact::Text(text) => json!(text),
            Fact::Pos(at) => json!(at),
            Fact::Thing(id) => json!({ "id": id }),
            Fact::Table(entries) => match self.as_list() {
                Some(items) => items.map(Fact::to_json).collect(),
                None => entries.iter().map(|(key, value)| (key.to_string(), value.to_json())).collect(),
            },
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Fact::Nil => 0,
            Fact::Number(_) => 1,
            Fact::Text(_) => 2,
            Fact::Bool(_) => 3,
            Fact::Pos(_) => 4,
            Fact::Thing(_) => 5,
            Fact::Table(_) => 6,
        }
    }
}

impl Ord for Fact {
    #[inline]
    fn cmp(&self, other: &Fact) -> Ordering {
        match (self, other) {
            (Fact::Bool(a), Fact::Bool(b)) => a.cmp(b),
            (Fact::Number(a), Fact::Number(b)) => a.total_cmp(b),
            (Fact::Text(a), Fact::Text(b)) => compare_texts(a, b),
            (Fact::Pos(a), Fact::Pos(b)) => a.cmp(b),
            (Fact::Thing(a), Fact::Thing(b)) => a.cmp(b),
            (Fact::Table(a), Fact::Table(b)) => a.compare(b),
            _ => self.rank().cmp(&other.rank()),
        }
    }
}

impl PartialOrd for Fact {
    fn partial_cmp(&self, other: &Fact) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fact {
    #[inline]
    fn eq(&self, other: &Fact) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fact {}

impl Hash for Fact {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Fact::Nil => {}
            Fact::Bool(truth) => truth.hash(state),
            // Whole numbers differ only in their high bits, which a multiplying hash would waste.
            Fact::Number(number) => number.to_bits().swap_bytes().hash(state),
            Fact::Text(text) => text.hash(state),
            Fact::Pos(at) => at.hash(state),
            Fact::Thing(id) => id.hash(state),
            Fact::Table(entries) => entries.iter().for_each(|entry| entry.hash(state)),
        }
    }
}

impl From<&str> for Fact {
    fn from(text: &str) -> Fact {
        Fact::Text(text.into())
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fact::Nil => f.write_str("nil"),
            Fact::Bool(truth) => write!(f, "{truth}"),
            // Six decimal places would show a tiny number as 0.
            Fact::Number(number) if *number != 0.0 && !(1e-4..1e15).contains(&number.abs()) => {
                let rounded: f64 = format!("{number:.5e}").parse().unwrap_or(*number);
                write!(f, "{:e}", if number.abs() < 1.0 { rounded } else { *number })
            }
            Fact::Number(number) if number.fract() == 0.0 => write!(f, "{number}"),
            Fact::Number(number) => write!(f, "{}", (number * 1e6).round() / 1e6),
            Fact::Text(text) => f.write_str(text),
            Fact::Pos(at) => write!(f, "{at}"),
            Fact::Thing(id) => write!(f, "#{id}"),
            Fact::Table(entries) => {
                let parts: Vec<String> = match self.as_list() {
                    Some(items) => items.map(Fact::to_string).collect(),
                    None => entries.iter().map(|(key, value)| format!("{key} = {value}")).collect(),
                };
                write!(f, "{{{}}}", parts.join(", "))
            }
        }
    }
}
