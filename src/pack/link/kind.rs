//! Tiles, actors and items, with their tags and stats.

use indexmap::IndexSet;

use super::Linker;
use crate::defs::{Color, FIELDS, Fact, Glyph, KindDef, Name, Reach, Stat, TEAM_TAGS, Text, TileDef};
use crate::diagnostic::Diagnostic;
use crate::pack::catalog::Definition;
use crate::pack::node::ROLLS;
use crate::pack::spec::{self, Ref};
use crate::pack::{Data, Parsed, Section};

impl Linker<'_> {
    pub(super) fn tile(&mut self, id: Name, definition: &Definition, spec: spec::Tile) {
        let mut tags = self.tags(id, definition, &spec.tags);
        for (tag, applies) in [("solid", spec.solid), ("opaque", spec.opaque)] {
            self.defs.tags.insert(Name::new(tag));
            tags.extend(applies.then(|| Name::new(tag)));
        }
        if let Some(cost) = spec.cost.as_ref().filter(|cost| !(0.001..=1e6).contains(&cost.value)) {
            let problem = Diagnostic::new(format!("a cost of {} is out of range", cost.value));
            self.report(cost.origin, problem.help("use a number from 0.001 to 1000000"));
        }
        let tile = TileDef {
            name: name(id, spec.name),
            description: spec.description.map(Text::from),
            glyph: glyph(id, spec.glyph),
            color: spec.color.map_or(Color::WHITE, |color| color.0),
            background: spec.background.map(|color| color.0),
            sprite: self.sprite(spec.sprite).and_then(|name| self.defs.art.sprite(name)),
            under: spec.under.and_then(|tile| self.refer(Section::Tiles, &tile)),
            solid: spec.solid,
            opaque: spec.opaque,
            cost: spec.cost.map_or(1.0, |cost| cost.value),
            tags,
            rules: self.rules(&spec.rules),
            opens_to: spec.opens_to.and_then(|tile| self.refer(Section::Tiles, &tile)),
        };
        self.defs.tiles.insert(id, tile);
    }

    pub(super) fn actor(&mut self, id: Name, definition: &Definition, spec: spec::KindSpec) {
        let actor = self.kind(id, definition, spec);
        self.defs.kinds.insert(id, actor);
    }

    pub(super) fn item(&mut self, id: Name, definition: &Definition, spec: spec::KindSpec) {
        let brain = spec.brain.as_ref().map(|brain| brain.origin);
        let blocks = spec.blocks.as_ref().filter(|blocks| blocks.value).map(|blocks| blocks.origin);
        for origin in brain.into_iter().chain(blocks) {
            self.report(origin, Diagnostic::new("items never act or block").help("move it to `actors:`"));
        }
        let item = KindDef { is_item: true, blocks: false, speed: 0, ..self.kind(id, definition, spec) };
        self.defs.kinds.insert(id, item);
    }

    fn kind(&mut self, id: Name, definition: &Definition, spec: spec::KindSpec) -> KindDef {
        self.used_tags.extend_from_slice(&spec.passes);
        for name in spec.stats.keys() {
            if FIELDS.contains(&&*name.value) {
                let problem = Diagnostic::new(format!("a stat cannot be called `{}`", name.value));
                let help = match &*name.value {
                    "name" | "description" | "sprite" => {
                        "it is a field, which rules may write: move it out of `stats`"
                    }
                    _ => "every handle has a field of that name",
                };
                self.report(name.origin, problem.help(help).tolerable());
            } else {
                self.defs.stats.insert(Name::new(&name.value));
            }
        }
        KindDef {
            is_item: false,
            name: name(id, spec.name),
            description: spec.description.map(Text::from),
            glyph: glyph(id, spec.glyph),
            color: spec.color.map_or(Color::WHITE, |color| color.0),
            sprite: self.sprite(spec.sprite),
            speed: spec.speed.map_or(spec::DEFAULT_SPEED, |speed| speed.value.0),
            sight: spec.sight.map_or(Reach::Radius(spec::DEFAULT_SIGHT), |sight| sight.0),
            cone: spec
                .fov
                .filter(|fov| fov.0 < 360)
                .map(|fov| libm::cos(f64::from(fov.0).to_radians() / 2.0)),
            knows: spec.knows.unwrap_or_default(),
            blocks: spec.blocks.is_none_or(|blocks| blocks.value),
            passes: spec.passes.iter().map(|tag| Name::new(&tag.value)).collect(),
            costs: spec
                .costs
                .iter()
                .filter_map(|(action, cost)| Some((self.action(action)?, cost.0)))
                .collect(),
            team: spec.team.map(Text::from),
            tags: self.tags(id, definition, &spec.tags),
            brain: self.brain(spec.brain.as_ref()),
            rules: self.rules(&spec.rules),
            stats: self.stats(&spec.stats),
        }
    }

    /// A definition's tags: its own name, its ancestors' names and those that it lists.
    fn tags(&mut self, id: Name, definition: &Definition, listed: &[Ref]) -> Vec<Name> {
        let lineage = std::iter::once(&id).chain(&definition.ancestors);
        let mut tags: IndexSet<Name> = lineage.map(|id| Name::new(id.bare())).collect();
        self.defs.tags.extend(&tags);
        tags.extend(self.declare_tags(listed));
        tags.into_iter().collect()
    }

    pub(super) fn declare_tags(&mut self, listed: &[Ref]) -> Vec<Name> {
        for tag in listed.iter().filter(|tag| TEAM_TAGS.contains(&&*tag.value)) {
            let problem = Diagnostic::new(format!(
                "the tag `{}` compares teams, so a definition cannot have it",
                tag.value
            ));
            self.report(tag.origin, problem.help("give it a `team:` instead"));
        }
        let tags: Vec<Name> = listed.iter().map(|tag| Name::new(&tag.value)).collect();
        self.defs.tags.extend(&tags);
        tags
    }

    pub(super) fn stats(&mut self, stats: &spec::Stats) -> Vec<(Name, Stat)> {
        let mut linked = vec![];
        for (name, value) in stats {
            match stat(&value.value) {
                Ok(stat) => linked.push((Name::new(&name.value), stat)),
                Err(problem) => self.report(value.origin, problem),
            }
        }
        linked
    }
}

fn name(id: Name, given: Option<String>) -> Text {
    given.unwrap_or_else(|| id.bare().replace('_', " ")).into()
}

/// The glyph given, or else the name's first letter.
fn glyph(id: Name, given: Option<Parsed<Glyph>>) -> Glyph {
    let initial = || id.bare()[..id.bare().ceil_char_boundary(1)].parse().unwrap_or(Glyph::UNKNOWN);
    given.map_or_else(initial, |glyph| glyph.0)
}

fn stat(value: &Data) -> Result<Stat, Diagnostic> {
    let entries = if let Data::Map(entries) = value { &entries[..] } else { &[] };
    let [(Fact::Text(key), list)] = entries else { return Ok(Stat::Fixed(value.fact())) };
    let items = if let Data::List(items) = list { &items[..] } else { &[] };
    let range = match *items {
        [Data::Scalar(Fact::Number(low)), Data::Scalar(Fact::Number(high))] => {
            (low <= high && high - low < 1e15).then_some((low, high))
        }
        _ => None,
    };
    let is_whole = |number: f64| number.fract() == 0.0 && number.abs() < 1e15;
    let wrong = |wanted: &str| Err(Diagnostic::new(format!("`{key}` takes {wanted}")));
    match (&**key, range) {
        ("whole", Some((low, high))) if is_whole(low) && is_whole(high) => {
            Ok(Stat::Whole(low as i64, high as i64))
        }
        ("whole", _) => wrong("two whole numbers, the lower first, such as [2, 4]"),
        ("between", Some((low, high))) => Ok(Stat::Between(low, high)),
        ("between", _) => wrong("two numbers, the lower first, such as [0.2, 0.8]"),
        ("one_of", _) if items.is_empty() => wrong("a list of values to choose from"),
        ("one_of", _) => Ok(Stat::OneOf(items.iter().map(Data::fact).collect())),
        _ => {
            let misspelt = Diagnostic::new(format!("unknown roll `{key}`")).suggest(key, ROLLS);
            if matches!(list, Data::List(_)) && misspelt.help.is_some() {
                Err(misspelt)
            } else {
                Ok(Stat::Fixed(value.fact()))
            }
        }
    }
}
