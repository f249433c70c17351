//! What a brain is made of, before it has decided anything.

use super::Host;
use super::mind::{Mind, NodeKind};
use crate::defs::Name;
use crate::diagnostic::Place;

/// A brain, or one of its options.
pub struct OutlineRow {
    /// The brain's is 0.
    pub depth: usize,
    pub name: Name,
    pub place: Place,
    /// The function of `ai` that made the node that it runs, if it runs one.
    pub node: Option<&'static str>,
}

impl Host {
    /// A brain after patches, and then its options, each followed by those beneath it.
    pub fn outline(&self, name: Name) -> Vec<OutlineRow> {
        let Some(brain) = self.library.brains.get(name) else { return vec![] };
        let place = match &brain.body {
            Mind::Node(node) => &node.place,
            Mind::Function(function) => function.place.as_ref().unwrap_or(&brain.place),
        };
        let root = OutlineRow { depth: 0, name, place: place.clone(), node: maker(&brain.body) };
        let options = brain.body.outline().map(|(depth, option)| OutlineRow {
            depth: depth + 1,
            name: option.name,
            place: option.place.clone(),
            node: maker(&option.run),
        });
        [root].into_iter().chain(options).collect()
    }
}

fn maker(mind: &Mind) -> Option<&'static str> {
    let Mind::Node(node) = mind else { return None };
    let names = NodeKind::NAMED.into_iter().filter(|(_, kind)| *kind == node.kind).map(|(name, _)| name);
    // One kind has two names.
    let is_written = |name: &&str| node.place.file.line_has(node.place.line, &format!("ai.{name}"));
    names.clone().find(is_written).or(names.min()).or(Some("routine"))
}
