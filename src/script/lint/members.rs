//! Checks each `me.x`, `me:x`, `world.x`, `world:x`, `act.x` and param, and the strings passed to those methods.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::Script;
use super::outline::{Chain, ChainStep, Identifier, Operand, VariableId};
use super::roles::{Object, Role, roles};
use crate::defs::{Defs, Name, TEAM_TAGS};
use crate::diagnostic::{Diagnostic, MAX_PROBLEMS, Place, Problems, listing};
use crate::script::field_names::{MAP_FIELDS, THING_FIELDS, WORLD_FIELDS};
use crate::script::symbols::Method;
use crate::script::views::only_reads;

pub fn lint(defs: &Defs, pack: &str, scripts: &[&Script], problems: &mut Problems) {
    let mut known = Known::new(defs);
    // What is unknown may belong to an optional pack, and be reached only when that is loaded.
    let absent = defs.scope(pack).map_or(&[][..], |scope| &scope.absent);
    for (script, roles) in scripts.iter().zip(roles(scripts)) {
        let mut findings = FxHashMap::<VariableId, Findings>::default();
        for chain in &script.outline.chains {
            if let Some(role) = roles[chain.variable].filter(|_| known.misses < 10 * MAX_PROBLEMS) {
                known.chain(script, chain, role.object, findings.entry(chain.variable).or_default());
            }
        }
        problems.extend(bare_tiles(defs, script, &roles).take(MAX_PROBLEMS));
        for (id, role) in roles.into_iter().enumerate() {
            for problem in
                role.zip(findings.remove(&id)).into_iter().flat_map(|(role, found)| found.verdict(role))
            {
                problems.push(match absent {
                    [] => problem,
                    _ => problem.prefix(&format!("without {}, ", listing(absent, "and"))).warning(),
                });
            }
        }
    }
}

/// Tests of a cell's tile that can never hold, since the engine gives full ids.
fn bare_tiles(defs: &Defs, script: &Script, roles: &[Option<Role>]) -> impl Iterator<Item = Diagnostic> {
    script.outline.comparisons.iter().filter_map(|(owner, method, text)| {
        let is_tile =
            matches!((roles[*owner]?.object, &**method), (Object::Map, "get") | (Object::World, "tile"));
        let id = defs.tiles.find(&text.text, defs.scope(&script.file.pack)).filter(|_| is_tile)?;
        let problem =
            Diagnostic::new(format!("`{method}` returns a full id, so it is never \"{}\"", text.text))
                .at(Place::offset(&script.file, text.offset))
                .help(format!("write \"{id}\", or use `tile_is`"));
        (id.as_str() != text.text).then(|| problem.warning())
    })
}

/// How one variable's uses fit the object that it may hold.
#[derive(Default)]
struct Findings {
    problems: Vec<Diagnostic>,
    /// How many of the uses name a member that there is, and how many one that is not even near.
    fitting: usize,
    foreign: usize,
    has_method: bool,
}

impl Findings {
    /// Where only the name suggests the object, the uses must bear that out.
    fn verdict(self, role: Role) -> Vec<Diagnostic> {
        if role.is_certain || self.has_method && self.foreign == 0 {
            return self.problems;
        }
        let is_likely = self.fitting > 2 * self.foreign;
        self.problems.into_iter().filter(|_| is_likely).map(Diagnostic::warning).collect()
    }
}

/// The names that some definition has.
struct Known<'a> {
    defs: &'a Defs,
    params: IndexSet<&'a str>,
    tile_tags: IndexSet<Name>,
    kind_tags: IndexSet<Name>,
    /// Explaining a miss takes a search through every name, so their number is limited.
    misses: usize,
}

impl Known<'_> {
    fn new(defs: &Defs) -> Known<'_> {
        Known {
            defs,
            params: defs
                .games
                .iter()
                .rev()
                .flat_map(|(_, game)| game.params.keys())
                .map(|name| &**name)
                .collect(),
            tile_tags: defs.tiles.iter().flat_map(|(_, tile)| &tile.tags).copied().collect(),
            kind_tags: defs.kinds.iter().flat_map(|(_, kind)| &kind.tags).copied().collect(),
            misses: 0,
        }
    }

    fn chain(&mut self, script: &Script, chain: &Chain, object: Object, findings: &mut Findings) {
        let at = |word: &Identifier| Place::offset(&script.file, word.offset);
        let variable = &script.outline.variables[chain.variable].name;
        let (word, member, rest) = match &chain.steps[..] {
            [ChainStep::Field(name), rest @ ..] => {
                let param = match rest {
                    [ChainStep::Field(param), ..] if name.text == "params" && object != Object::Params => {
                        self.param(&param.text).map_err(|problem| problem.at(at(param)))
                    }
                    _ => Ok(()),
                };
                (name, self.field(script, object, &name.text), param)
            }
            [ChainStep::Method(name, arguments), ..] => {
                let method = method(variable, object, &name.text);
                findings.has_method |= method.is_ok();
                let mut texts = method.iter().flat_map(|method| parameters(method)).zip(arguments);
                let checked = texts.try_for_each(|(parameter, argument)| match argument {
                    Operand::Text(text) => self.argument(&name.text, parameter, &text.text),
                    _ => Ok(()),
                });
                let is_barred = script.id.bare().starts_with("views/")
                    && method.as_ref().is_ok_and(|method| !method.is_for_views);
                let allowed = if is_barred {
                    Err(only_reads(&format!("call `{}`", name.text)).warning())
                } else {
                    Ok(())
                };
                (name, method.map(drop), checked.and(allowed))
            }
            _ => return,
        };
        findings.fitting += usize::from(member.is_ok());
        findings.foreign += usize::from(member.as_ref().is_err_and(|problem| !problem.is_near_miss()));
        if let Err(problem) = member.and(rest) {
            self.misses += 1;
            findings.problems.push(problem.at(at(word)));
        }
        let mut given = Some(object);
        for pair in chain.steps.windows(2) {
            let [ChainStep::Method(first, _), ChainStep::Method(next, _)] = pair else { break };
            given = given.and_then(|object| object.given_by(&first.text));
            let missing =
                given.and_then(|object| method(&format!("{}()", first.text), object, &next.text).err());
            findings.problems.extend(missing.map(|problem| problem.at(at(next))));
        }
    }

    fn field(&self, script: &Script, object: Object, name: &str) -> Result<(), Diagnostic> {
        let world_fields = WORLD_FIELDS.iter().map(|field| field.name);
        match object {
            Object::Act => self.defs.action(name, self.defs.scope(&script.file.pack)).map(drop),
            Object::Params => self.param(name),
            _ if object.methods().any(|method| method.name == name) => Ok(()),
            Object::World if world_fields.clone().any(|field| field == name) => Ok(()),
            Object::World => {
                Err(Diagnostic::new(format!("the world has no field `{name}`")).expected(name, world_fields))
            }
            Object::Map if MAP_FIELDS.iter().any(|field| field.name == name) => Ok(()),
            Object::Map => Err(Diagnostic::new(format!("the map has no field `{name}`"))
                .expected(name, MAP_FIELDS.iter().map(|field| field.name))),
            Object::Field => Err(Diagnostic::new(format!("a field is read by cell, and has no `{name}`"))
                .expected(name, object.methods().map(|method| method.name))),
            Object::Ui => Err(Diagnostic::new(format!("`ui` has no field `{name}`"))
                .expected(name, object.methods().map(|method| method.name))),
            Object::Subject if ["x", "y"].contains(&name) => Ok(()),
            _ if THING_FIELDS.iter().any(|field| field.name == name) => Ok(()),
            _ => self.defs.stat(name).map(drop),
        }
    }

    fn param(&self, name: &str) -> Result<(), Diagnostic> {
        if self.params.contains(name) {
            return Ok(());
        }
        Err(Diagnostic::new(format!("no game has a param `{name}`")).expected(name, &self.params).advise(
            "to make a new param, declare it under `params:` in the game. Write `~` if it has no default",
        ))
    }

    /// As in play, a name that only one pack has is found whoever wrote it.
    fn argument(&self, method: &str, parameter: &str, text: &str) -> Result<(), Diagnostic> {
        let defs = self.defs;
        match parameter {
            "tag" | "arrive_tag" if !TEAM_TAGS.contains(&text) => {
                self.can_match(method, defs.tag(text.rsplit(':').next().unwrap_or(text))?)
            }
            "kind" => defs.kinds.resolve("actor or item", text, None).map(drop),
            "spawn_table" => defs.spawn_tables.resolve("spawn table", text, None).map(drop),
            "what" if method == "scatter" && defs.spawn_tables.find(text, None).is_none() => {
                let tables = defs.spawn_tables.ids().map(Name::bare);
                defs.kinds.resolve_or("actor, item or spawn table", text, None, tables).map(drop)
            }
            "tile" => defs.tiles.resolve("tile", text, None).map(drop),
            "level" => defs.levels.resolve("level", text.split('#').next().unwrap_or(text), None).map(drop),
            _ => Ok(()),
        }
    }

    /// Warns of a tag that only tiles have where things are sought, and the other way round.
    fn can_match(&self, method: &str, tag: Name) -> Result<(), Diagnostic> {
        let (owners, fix) = match (method, self.tile_tags.contains(&tag), self.kind_tags.contains(&tag)) {
            ("cells" | "tile_is" | "random_cell" | "random_free_cell", false, true) => {
                ("actors and items", "`see` and `nearest` find those")
            }
            ("see" | "nearest" | "count" | "all" | "at", true, false) => {
                ("tiles", "`cells` and `tile_is` find those")
            }
            _ => return Ok(()),
        };
        let problem =
            Diagnostic::new(format!("`{method}` finds nothing: only {owners} have the tag `{tag}`"));
        Err(problem.help(fix).warning())
    }
}

/// The names of a method's parameters.
pub fn parameters(method: &Method) -> impl Iterator<Item = &'static str> {
    method.params.split("; ").map(|param| param.split([':', '?']).next().unwrap_or(""))
}

fn method(variable: &str, object: Object, name: &str) -> Result<&'static Method, Diagnostic> {
    object.methods().find(|method| method.name == name).ok_or_else(|| match object {
        Object::Act | Object::Params => Diagnostic::new(format!("`{variable}` has no methods"))
            .help(format!("use a dot: `{variable}.{name}`")),
        _ => Diagnostic::new(format!("`{variable}` has no method `{name}`"))
            .expected(name, object.methods().map(|it| it.name)),
    })
}
