//! Which of a pack's variables hold the engine's objects. A name alone does not say: a library may have its own `world`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Script;
use super::outline::{Callee, ChainRoot, Operand, STEP, VariableId};
use crate::script::api::METHODS;
use crate::script::symbols::{Class, Method};

/// The keys under which a node takes a function of `me`. The function of a step or a traced part goes by the last.
const OPTION_KEYS: [&str; 7] = ["run", "score", "when", "done", "targets", "goal", STEP];
/// Through how many calls an object is followed.
const HOPS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Object {
    Thing,
    /// A handler's second parameter, which may also be a position.
    Subject,
    World,
    Map,
    Ui,
    Field,
    Act,
    Params,
}

impl Object {
    pub fn methods(self) -> impl Iterator<Item = &'static Method> + Clone {
        let classes: &[Class] = match self {
            Object::Thing | Object::Subject => &[Class::Thing, Class::Memory, Class::Me],
            Object::World => &[Class::World],
            Object::Map => &[Class::Map],
            Object::Ui => &[Class::Ui],
            Object::Field => &[Class::Field],
            Object::Act | Object::Params => &[],
        };
        METHODS.iter().filter(move |(class, _)| classes.contains(class)).flat_map(|(_, methods)| *methods)
    }

    /// What one of its methods is sure to give.
    pub fn given_by(self, name: &str) -> Option<Object> {
        self.methods().any(|method| (method.name, method.returns) == (name, "Field")).then_some(Object::Field)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Role {
    pub object: Object,
    /// If not, only its name suggests it.
    pub is_certain: bool,
}

/// A parameter: its function's name, with the script unless any may call it by that name, and its place.
type ParameterKey<'a> = (Option<usize>, &'a Callee, usize);

fn slot(script: usize, function: &Callee, nth: usize) -> ParameterKey<'_> {
    ((!matches!(function, Callee::Field(_))).then_some(script), function, nth)
}

/// For each script, each variable's role.
pub fn roles(scripts: &[&Script]) -> Vec<Vec<Option<Role>>> {
    let mut roles: Vec<Vec<Option<Role>>> = vec![vec![]; scripts.len()];
    let (mut passed, mut own) =
        (FxHashMap::<ParameterKey, Object>::default(), FxHashSet::<ParameterKey>::default());
    for _ in 0..HOPS {
        for (index, Script { outline, .. }) in scripts.iter().enumerate() {
            roles[index] = of_script(scripts[index], |function, nth| {
                let slot = slot(index, function, nth);
                (passed.get(&slot).copied(), own.contains(&slot))
            });
            let arguments = outline.calls.iter().flat_map(|(callee, all)| {
                all.iter().enumerate().map(move |(nth, argument)| (slot(index, callee, nth), argument))
            });
            for (slot, argument) in arguments {
                match (argument, outline.meaning(argument)) {
                    (_, Operand::Literal | Operand::Text(_)) => _ = own.insert(slot),
                    (&Operand::Variable(id), _) => passed.extend(
                        roles[index][id].filter(|role| role.is_certain).map(|role| (slot, role.object)),
                    ),
                    _ => {}
                }
            }
        }
    }
    roles
}

/// `given` says what calls pass for a parameter: an object of the engine's, and whether any passes something else.
fn of_script<'a>(
    script: &'a Script,
    given: impl Fn(&'a Callee, usize) -> (Option<Object>, bool),
) -> Vec<Option<Role>> {
    let mut other_names = FxHashMap::<VariableId, Vec<&Callee>>::default();
    script.outline.stored.iter().for_each(|(name, id)| other_names.entry(*id).or_default().push(name));
    let certain = |object| Role { object, is_certain: true };
    let mut roles: Vec<Option<Role>> = vec![];
    for variable in &script.outline.variables {
        let named = match &*variable.name {
            "me" => Some(Object::Thing),
            "world" => Some(Object::World),
            "map" if script.id.bare().starts_with("generators/") => Some(Object::Map),
            "ui" if script.id.bare().starts_with("views/") => Some(Object::Ui),
            _ => None,
        };
        let earlier = |id: VariableId| roles.get(id).copied().flatten();
        let role = match &variable.source {
            _ if variable.is_assigned => None,
            ChainRoot::Global => (variable.name == "act").then(|| certain(Object::Act)),
            &ChainRoot::Local(Operand::Variable(other)) => earlier(other),
            ChainRoot::Local(Operand::Field { name, owner: Some(owner) }) if name == "params" => {
                earlier(*owner)
                    .filter(|role| {
                        !matches!(role.object, Object::Act | Object::Map | Object::Ui | Object::Field)
                    })
                    .map(|role| Role { object: Object::Params, ..role })
            }
            ChainRoot::Local(Operand::Returned(owner, methods)) => earlier(*owner).and_then(|role| {
                let object = methods.iter().try_fold(role.object, |object, name| object.given_by(name))?;
                Some(Role { object, ..role })
            }),
            ChainRoot::Local(_) => None,
            ChainRoot::Parameter { annotation: Some(kind), .. } if kind != "any" => {
                match kind.trim_end_matches('?') {
                    "Me" | "Thing" => Some(certain(Object::Thing)),
                    "Map" if variable.name == "map" => Some(Role { object: Object::Map, is_certain: false }),
                    "World" => named.map(|object| Role { object, is_certain: false }),
                    "Ui" if variable.name == "ui" => Some(Role { object: Object::Ui, is_certain: false }),
                    _ => None,
                }
            }
            ChainRoot::Parameter { function, nth, .. } => {
                let aliases = match function {
                    Some(Callee::Variable(id)) => other_names.get(id).map_or(&[][..], Vec::as_slice),
                    _ => &[],
                };
                let called =
                    function.iter().chain(aliases.iter().copied()).find_map(|name| script.called(name));
                let first = roles.len().checked_sub(*nth).and_then(earlier);
                let (passed, is_own) =
                    function.as_ref().map_or((None, false), |function| given(function, *nth));
                match (called, nth) {
                    (Some([object, _]), 0) if named == object => named.map(certain),
                    (Some([_, Some(object)]), 1) if first == Some(certain(Object::World)) => {
                        Some(certain(object))
                    }
                    _ if is_own => None,
                    _ => named.map(|object| Role { object, is_certain: passed == named }),
                }
            }
        };
        roles.push(role);
    }
    roles
}

impl Script {
    /// What the engine passes to a function that has this name here.
    fn called(&self, name: &Callee) -> Option<[Option<Object>; 2]> {
        let is_in = |folder| self.id.bare().split_once('/').is_some_and(|(own, _)| own == folder);
        match name {
            Callee::Export if is_in("brains") => Some([Some(Object::Thing), None]),
            Callee::Export if is_in("generators") => Some([Some(Object::Map), None]),
            Callee::Export if is_in("views") => Some([Some(Object::World), Some(Object::Ui)]),
            Callee::Field(key) if key == "run" && is_in("actions") => {
                Some([Some(Object::World), Some(Object::Thing)])
            }
            Callee::Field(key) if key.starts_with("on_") && (is_in("rules") || is_in("patches")) => {
                Some([Some(Object::World), Some(Object::Subject)])
            }
            Callee::Field(key) if OPTION_KEYS.contains(&&**key) && (is_in("brains") || is_in("patches")) => {
                Some([Some(Object::Thing), None])
            }
            _ => None,
        }
    }
}
