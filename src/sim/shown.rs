//! What a brain shows of its thought, with `me:consider` and `me:draw`.

use serde_json::{Value, json};

use crate::defs::{Fact, Text};
use crate::grid::Pos;

/// What was shown under one option, or outside all of them, in the order shown.
#[derive(Clone, Debug, Default)]
pub struct Shown {
    pub considered: Vec<(Text, Fact)>,
    pub drawings: Vec<Diagram>,
}

#[derive(Clone, Debug)]
pub struct Diagram {
    pub name: Text,
    pub cells: Drawn,
}

/// A cell in one may be off the map.
#[derive(Clone, Debug)]
pub enum Drawn {
    /// In the order listed.
    Cells(Vec<Pos>),
    /// Sorted by cell.
    Values(Vec<(Pos, f64)>),
}

impl Shown {
    pub(super) fn bytes(&self) -> usize {
        let considered = self.considered.iter().map(|(name, value)| name.len() + value.bytes());
        let drawn =
            self.drawings.iter().map(|it| size_of::<Diagram>() + it.cells.count() * size_of::<(Pos, f64)>());
        size_of_val(&self.considered[..]) + considered.chain(drawn).sum::<usize>()
    }

    /// Adds to an option's JSON, or a decision's.
    pub(super) fn add_to(&self, object: &mut Value) {
        if !self.considered.is_empty() {
            let entry = |(name, value): &(Text, Fact)| json!({ "name": name, "value": value.to_json() });
            object["considered"] = self.considered.iter().map(entry).collect();
        }
        if !self.drawings.is_empty() {
            object["drawn"] = self.drawings.iter().map(Diagram::to_json).collect();
        }
    }
}

impl Diagram {
    fn to_json(&self) -> Value {
        match &self.cells {
            Drawn::Cells(cells) => json!({ "name": self.name, "cells": cells }),
            Drawn::Values(values) => {
                let (cells, values): (Vec<_>, Vec<_>) =
                    values.iter().map(|&(cell, value)| (cell, Fact::number(value).to_json())).unzip();
                json!({ "name": self.name, "cells": cells, "values": values })
            }
        }
    }
}

impl Drawn {
    /// How many cells it has.
    pub fn count(&self) -> usize {
        match self {
            Drawn::Cells(cells) => cells.len(),
            Drawn::Values(values) => values.len(),
        }
    }

    /// The lowest and the highest of its finite values.
    pub fn range(&self) -> Option<(f64, f64)> {
        let Drawn::Values(values) = self else { return None };
        let finite = values.iter().map(|&(_, value)| value).filter(|value| value.is_finite());
        finite.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }
}
