//! The metatables of tokens and positions, which lead each use of one to its field or method.

use super::ready::WRITE_STEPS;
use super::{METHODS, scalar_fields};
use crate::defs::{Fact, Write};
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;
use crate::script::Result;
use crate::script::field_names::{MAP_FIELDS, THING_FIELDS, WORLD_FIELDS};
use crate::script::raw::{Call, Index, StackValue};
use crate::script::symbols::{Class, Meanings, Method, Objects};
use crate::script::table_cache::StoredAt;
use crate::script::values::{Push, Token};
use crate::script::views::only_reads;
use crate::sim::Store;

/// A script pays a step for this many of the cells and things that the engine goes through on its behalf.
pub(super) const WORK_PER_STEP: u64 = 32;

pub fn set_metatables(call: &mut Call) -> Objects {
    let top = call.top();
    let locked = |value: Index, fill: &dyn Fn(Index)| {
        let metatable = call.push_table(0);
        fill(metatable);
        call.set_native(metatable, "__tostring", |call| call.give(&*call.show(1)));
        call.set_native(metatable, "__concat", concatenate);
        call.set(metatable, "__metatable", |call| call.push_text("locked"));
        // Luau finds the metamethods of a read-only table without a search.
        call.set_read_only(metatable, true);
        call.set_metatable(value);
        call.pin(value)
    };
    Token::Thing(0).push_to(call);
    locked(call.top(), &|tokens| {
        call.set_native(tokens, "__namecall", call_by_name);
        call.set_native(tokens, "__index", index);
        call.set_native(tokens, "__newindex", assign);
        call.set_native(tokens, "__call", call_node);
        scalar_fields::set_operators(call, tokens);
    });
    Pos::ZERO.push_to(call);
    locked(call.top(), &|positions| {
        // Luau reads `p.x` itself, but not `p[key]`, nor through a global as in a scenario's `me.pos.x`.
        call.set_native(positions, "__index", |call| match (call.vector(1), call.get(2)) {
            (Some((x, _)), StackValue::Text(b"x")) => call.give(f64::from(x)),
            (Some((_, y)), StackValue::Text(b"y")) => call.give(f64::from(y)),
            _ => Err(Diagnostic::new(format!("a position has `x` and `y`, but no `{}`", call.show(2)))),
        });
        call.set_native(positions, "__newindex", |_| {
            Err(Diagnostic::new("a position cannot be changed").help("make another with `pos(x, y)`"))
        });
        call.set_native(positions, "__lt", |call| call.give(call.pos(1)? < call.pos(2)?));
        call.set_native(positions, "__le", |call| call.give(call.pos(1)? <= call.pos(2)?));
    });
    let stores = [
        locked(call.push_object(Token::Vars(Store::Vars).bits()), &|vars| {
            call.set_native(vars, "__namecall", call_by_name);
            call.set_native(vars, "__index", |call| read_var(call, Store::Vars));
            call.set_native(vars, "__newindex", |call| write_var(call, Store::Vars));
        }),
        locked(call.push_object(Token::Vars(Store::Profile).bits()), &|profile| {
            call.set_native(profile, "__namecall", call_by_name);
            call.set_native(profile, "__index", |call| read_var(call, Store::Profile));
            call.set_native(profile, "__newindex", |call| write_var(call, Store::Profile));
        }),
    ];
    let world = locked(call.push_object(Token::World.bits()), &|world| {
        call.set_native(world, "__namecall", call_by_name);
        call.set_native(world, "__index", index);
        call.set_native(world, "__newindex", assign);
    });
    call.truncate(top);
    Objects { world, stores }
}

fn concatenate(call: &mut Call) -> Result<usize> {
    let mut joined = vec![];
    for at in [1, 2] {
        match call.get(at) {
            StackValue::Text(bytes) => joined.extend_from_slice(bytes),
            StackValue::Number(_) | StackValue::Vector(..) | StackValue::Token(_) => {
                joined.extend(call.show(at).bytes())
            }
            _ => return Err(Diagnostic::new(format!("attempt to concatenate {}", call.describe(at)))),
        }
    }
    call.push_bytes(&joined);
    Ok(1)
}

/// The method that a word names for this object.
#[inline(always)]
fn method_of(object: Option<Token>, word: &Meanings) -> Option<(Class, &'static Method)> {
    match object? {
        Token::Thing(_) => word.thing_method,
        Token::Team(_) => word.thing_method.filter(|(class, _)| *class == Class::Memory),
        Token::World => word.other_method.filter(|(class, _)| *class == Class::World),
        Token::Node(_) => word.other_method.filter(|(class, _)| *class == Class::Node),
        Token::Map => word.map_method,
        Token::Ui => word.ui_method,
        Token::Field(..) => word.field_method,
        Token::Vars(_) | Token::Action(_) => None,
    }
}

#[inline(always)]
fn call_by_name(call: &mut Call) -> Result<usize> {
    let (bits, word) = (call.token_bits(1), call.host.words.at(call.method().1));
    // The two usual objects get code of their own.
    let found = match Token::thing_of(bits) {
        Some(id) => word.and_then(|word| method_of(Some(Token::Thing(id)), word)),
        None if bits == Token::World.bits() => word.and_then(|word| method_of(Some(Token::World), word)),
        None => word.and_then(|word| method_of(Token::from_bits(bits), word)),
    };
    match found {
        Some(method) => invoke(call, bits, method),
        None => Err(unknown_method(call)),
    }
}

#[cold]
fn unknown_method(call: &Call) -> Diagnostic {
    unknown(call, call.token(1), "method", &String::from_utf8_lossy(call.method().0))
}

/// A method that was fetched with a dot, as in `pcall(me.recall, me, "x")`.
fn call_fetched(call: &mut Call) -> Result<usize> {
    let (object, word) = (call.token(1), call.host.words.at(call.data()).copied().unwrap_or_default());
    let name = word
        .thing_method
        .or(word.other_method)
        .or(word.map_method)
        .or(word.ui_method)
        .or(word.field_method)
        .map_or("", |(_, method)| method.name);
    let forgot = || {
        Diagnostic::new(format!("`{name}` is a method")).help(format!("call it with a colon: `:{name}(...)`"))
    };
    invoke(call, call.token_bits(1), method_of(object, &word).ok_or_else(forgot)?)
}

#[inline(always)]
fn invoke(call: &mut Call, object: u64, (class, method): (Class, &Method)) -> Result<usize> {
    let id = Token::payload(object);
    let is_anothers =
        matches!(class, Class::Me | Class::Memory) && call.host.thought.actor().is_some_and(|me| me != id);
    if is_anothers {
        return Err(only_on_me(method.name));
    }
    if !method.is_for_views && call.host.is_drawing.get() {
        return Err(only_reads(&format!("call `{}`", method.name)));
    }
    if call.top() > method.last {
        refuse_extra_arguments(call, method)?;
    }
    let result = (method.call)(call, id).map_err(|problem| within(problem, method.name));
    if let Some(work @ WORK_PER_STEP..) = call.game.map(|game| game.world().take_work()) {
        call.host.guard.spend((work / WORK_PER_STEP) as usize);
    }
    result
}

#[cold]
fn refuse_extra_arguments(call: &Call, method: &Method) -> Result<()> {
    let names: Vec<_> = method.params.split("; ").filter_map(|param| param.split(':').next()).collect();
    refuse_arguments_after(call, method.last, &format!("{}({})", method.name, names.join(", ")))
}

#[cold]
pub(super) fn refuse_arguments_after(call: &Call, last: Index, signature: &str) -> Result<()> {
    let Some(extra) = (last + 1..=call.top()).find(|&at| !call.is_nil(at)) else { return Ok(()) };
    Err(Diagnostic::new(format!("`{signature}` got one argument too many: {}", call.describe(extra))).help(
        "leave it out. If the last argument is a call that returns several values, put it in parentheses",
    ))
}

#[cold]
fn only_on_me(method: &str) -> Diagnostic {
    Diagnostic::new(format!("a brain can use `{method}` only on `me`"))
        .help(format!("to ask about another thing, pass that thing as the argument: `me:{method}(other)`"))
}

#[cold]
fn within(problem: Diagnostic, method: &str) -> Diagnostic {
    problem.within(format_args!("`{method}`"))
}

fn index(call: &mut Call) -> Result<usize> {
    match (call.token(1), call.meaning(2)) {
        (Some(Token::Thing(id)), Some(&Meanings { field: Some(field), .. })) => call.read_field(id, field),
        (Some(Token::Thing(id)), Some(&Meanings { stat: Some(stat), .. })) => call.read_stat(id, stat),
        (Some(Token::World), Some(&Meanings { world_field: Some(field), .. })) => {
            call.read_world_field(field)
        }
        (Some(Token::Map), Some(&Meanings { map_field: Some(field), .. })) => call.read_map_field(field),
        (Some(Token::Field(..)), _) if !matches!(call.get(2), StackValue::Text(_)) => {
            scalar_fields::read_cell(call)
        }
        (object, _) => fetch_method(call, object),
    }
}

#[cold]
fn fetch_method(call: &Call, object: Option<Token>) -> Result<usize> {
    if call.meaning(2).and_then(|word| method_of(object, word)).is_none() {
        return Err(unknown(call, object, "field", &call.show(2)));
    }
    call.push_native(call_fetched, call.word_number(2));
    Ok(1)
}

fn read_var(call: &mut Call, store: Store) -> Result<usize> {
    let (key, world) = (call.fact(2)?, call.playing()?.world());
    call.give_cached(
        || StoredAt::Var(store, key.clone()),
        world.state.store(store).get(&key).unwrap_or(&Fact::Nil),
    )
}

fn write_var(call: &mut Call, store: Store) -> Result<usize> {
    refuse_view(call)?;
    let key = call.fact(2)?;
    if matches!(key, Fact::Nil | Fact::Table(_)) {
        return Err(call.expected("a key", 2));
    }
    call.host.guard.spend(1);
    if call.is_cached_from(|| Some(StoredAt::Var(store, key.clone())), 3) {
        return Ok(0);
    }
    let value = call.fact(3)?;
    call.overwrite(|| StoredAt::Var(store, key.clone()), 3, &value);
    call.playing()?.world_mut().set_var(store, &key, value).map(|()| 0)
}

#[inline]
fn refuse_view(call: &Call) -> Result<()> {
    if call.host.is_drawing.get() { Err(only_reads(&format!("write `{}`", call.show(2)))) } else { Ok(()) }
}

fn assign(call: &mut Call) -> Result<usize> {
    refuse_view(call)?;
    match call.token(1) {
        Some(Token::Thing(id)) if call.host.thought.actor().is_none() => {
            call.host.guard.spend(WRITE_STEPS);
            if call.is_cached_from(|| Some(StoredAt::Stat(id, call.meaning(2)?.stat?)), 3) {
                return Ok(0);
            }
            let write = call.read_write(2, 3)?;
            if let Write::Stat(stat, value) = &write {
                call.overwrite(|| StoredAt::Stat(id, *stat), 3, value);
            }
            write.apply(&mut call.playing()?.world_mut(), id);
            Ok(0)
        }
        object => Err(cannot_write(call, object)),
    }
}

#[cold]
fn cannot_write(call: &Call, object: Option<Token>) -> Diagnostic {
    let key = call.show(2);
    if let Some(Token::Thing(_)) = object {
        Diagnostic::new(format!("a brain cannot write `{key}`: brains choose, and rules change"))
            .help("keep it in memory with `me:remember`, or return an action that writes it")
    } else {
        Diagnostic::new(format!("cannot write `{key}` of {}", call.describe(1))).help(match object {
            Some(Token::Field(..)) => {
                "a field cannot be changed: make a new one, as in `f + me:field({ [cell] = 1 })`"
            }
            Some(Token::Map) => "change it with `map:set`, `map:set_start` and its other methods",
            _ => "a game's own values go in `world.vars`",
        })
    }
}

/// A node can be called as a brain is, so that a function can wrap one.
fn call_node(call: &mut Call) -> Result<usize> {
    let Some(Token::Node(node)) = call.token(1) else {
        return Err(Diagnostic::new(format!("attempt to call {}", call.describe(1))));
    };
    if call.host.thought.actor().is_none() {
        return Err(Diagnostic::new("a node can run only as part of a brain"));
    }
    call.playing()?;
    call.think_within(node, (call.top() >= 3).then_some(3))
}

#[cold]
fn unknown(call: &Call, object: Option<Token>, sort: &str, name: &str) -> Diagnostic {
    let (classes, fields): (&[Class], Vec<&str>) = match object {
        Some(Token::Thing(_)) => {
            (&[Class::Thing, Class::Memory, Class::Me], THING_FIELDS.iter().map(|it| it.name).collect())
        }
        Some(Token::Team(_)) => (&[Class::Memory], vec![]),
        Some(Token::World) => (&[Class::World], WORLD_FIELDS.iter().map(|it| it.name).collect()),
        Some(Token::Map) => (&[Class::Map], MAP_FIELDS.iter().map(|it| it.name).collect()),
        Some(Token::Node(_)) => (&[Class::Node], vec![]),
        Some(Token::Ui) => (&[Class::Ui], vec![]),
        Some(Token::Field(..)) => (&[Class::Field], vec![]),
        _ => (&[], vec![]),
    };
    let methods =
        METHODS.iter().filter(|(class, _)| classes.contains(class)).flat_map(|(_, methods)| *methods);
    let problem = Diagnostic::new(format!("{} has no {sort} `{name}`", object.map_or("it", Token::describe)));
    match (object, call.host.defs.stat(name)) {
        _ if fields.contains(&name) => {
            problem.help(format!("it is a field: read it with a dot, as `.{name}`"))
        }
        (Some(Token::Thing(_)), Err(unknown_stat)) if sort == "field" => unknown_stat,
        (Some(Token::Thing(_)), _) if call.host.defs.action(name, None).is_ok() => {
            problem.help(format!("it is an action: return `act.{name}(...)`"))
        }
        _ => problem.expected(name, methods.map(|method| method.name).chain(fields)),
    }
}
