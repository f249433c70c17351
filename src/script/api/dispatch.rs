//! The metatables of tokens and positions, which lead each use of one to its field or method.

use super::fields::{THING_FIELDS, Write};
use super::loans::Lender;
use super::names::Word;
use super::world::WORLD_FIELDS;
use super::{Class, METHODS, Method};
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;
use crate::script::Result;
use crate::script::raw::{Call, Native, Value};
use crate::script::values::{Push, Token};

pub fn set_metatables(call: &mut Call) {
    let tokens: &[(&str, Native)] =
        &[("__namecall", call_by_name), ("__index", index), ("__newindex", assign), ("__call", call_node)];
    let positions: &[(&str, Native)] = &[
        ("__index", |call| {
            Err(Diagnostic::new(format!("a position has `x` and `y`, but no `{}`", call.show(2))))
        }),
        ("__newindex", |_| {
            Err(Diagnostic::new("a position cannot be changed").help("make another with `pos(x, y)`"))
        }),
        ("__lt", |call| call.give(call.pos(1)? < call.pos(2)?)),
        ("__le", |call| call.give(call.pos(1)? <= call.pos(2)?)),
    ];
    let both: &[(&str, Native)] =
        &[("__tostring", |call| call.give(&*call.show(1))), ("__concat", concatenate)];
    let top = call.top();
    Token::World.push_to(call);
    Pos::ZERO.push_to(call);
    for (example, natives) in [(top + 1, tokens), (top + 2, positions)] {
        let metatable = call.push_table(0);
        for &(name, native) in natives.iter().chain(both) {
            call.set(metatable, name, |call| call.push_native(native, 0));
        }
        call.set(metatable, "__metatable", |call| call.push_text("locked"));
        call.set_metatable(example);
    }
    call.truncate(top);
}

fn concatenate(call: &mut Call) -> Result<usize> {
    let mut joined = vec![];
    for at in [1, 2] {
        match call.get(at) {
            Value::Text(bytes) => joined.extend_from_slice(bytes),
            Value::Number(_) | Value::Vector(..) | Value::Token(_) => joined.extend(call.show(at).bytes()),
            _ => return Err(Diagnostic::new(format!("attempt to concatenate {}", call.describe(at)))),
        }
    }
    call.push(Value::Text(&joined));
    Ok(1)
}

/// The method that a word names for this object.
#[inline]
fn method_of(object: Option<Token>, word: &Word) -> Option<(Class, &'static Method)> {
    match object? {
        Token::Thing(_) => word.thing_method,
        Token::Team(_) => word.thing_method.filter(|(class, _)| *class == Class::Memory),
        Token::World => word.other_method.filter(|(class, _)| *class == Class::World),
        Token::Node(_) => word.other_method.filter(|(class, _)| *class == Class::Node),
        Token::Vars | Token::Action(_) => None,
    }
}

fn call_by_name(call: &mut Call) -> Result<usize> {
    let object = call.token(1);
    match call.host.words.at(call.method_address()).and_then(|word| method_of(object, word)) {
        Some(method) => invoke(call, object, method),
        None => Err(unknown(call, object, "method", &String::from_utf8_lossy(call.method_name()))),
    }
}

/// A method that was fetched with a dot, as in `pcall(me.recall, me, "x")`.
fn call_fetched(call: &mut Call) -> Result<usize> {
    let (object, word) = (call.token(1), call.host.words.at(call.data()).copied().unwrap_or_default());
    let name = word.thing_method.or(word.other_method).map_or("", |(_, method)| method.name);
    let forgot = || {
        Diagnostic::new(format!("`{name}` is a method")).help(format!("call it with a colon: `:{name}(...)`"))
    };
    invoke(call, object, method_of(object, &word).ok_or_else(forgot)?)
}

#[inline]
fn invoke(call: &mut Call, object: Option<Token>, (class, method): (Class, &Method)) -> Result<usize> {
    let id = if let Some(Token::Thing(id) | Token::Team(id) | Token::Node(id)) = object { id } else { 0 };
    let is_anothers =
        matches!(class, Class::Me | Class::Memory) && call.host.thought.actor().is_some_and(|me| me != id);
    if is_anothers {
        return Err(Diagnostic::new(format!("a brain can use `{}` only on `me`", method.name)).help(
            format!("if it is about another, pass that as the argument: `me:{}(other)`", method.name),
        ));
    }
    (method.call)(call, id).map_err(|problem| problem.within(format_args!("`{}`", method.name)))
}

fn index(call: &mut Call) -> Result<usize> {
    let (object, word) = (call.token(1), call.meaning(2));
    match (object, word) {
        (Some(Token::Thing(id)), Some(&Word { field: Some(field), .. })) => call.read_field(id, field),
        (Some(Token::Thing(id)), Some(&Word { stat: Some(stat), .. })) => call.read_stat(id, stat),
        (Some(Token::World), Some(&Word { world_field: Some(field), .. })) => call.read_world_field(field),
        (Some(Token::Vars), _) => {
            let key = call.fact(2)?;
            let value = call.playing()?.world().state.vars.get(&key).cloned().unwrap_or_default();
            call.lend(|| Lender::Var(key), &value)
        }
        _ => match (word.and_then(|word| method_of(object, word)), call.get(2)) {
            (Some(_), Value::Text(name)) => {
                call.push_native(call_fetched, name.as_ptr().addr());
                Ok(1)
            }
            _ => Err(unknown(call, object, "field", &call.show(2))),
        },
    }
}

fn assign(call: &mut Call) -> Result<usize> {
    let game = call.playing()?;
    match call.token(1) {
        Some(Token::Thing(_)) if call.host.thought.actor().is_some() => Err(Diagnostic::new(format!(
            "a brain cannot write `{}`: brains choose, and rules change",
            call.show(2)
        ))
        .help("keep it in memory with `me:remember`, or return an action that writes it")),
        Some(Token::Thing(id)) => {
            let write = call.read_write(2, 3)?;
            if let Write::Stat(stat, value) = &write {
                call.overwrite(|| Lender::Stat(id, *stat), 3, value);
            }
            if let Some(thing) = game.world_mut().thing_mut(id) {
                write.apply(thing);
            }
            Ok(0)
        }
        Some(Token::Vars) if matches!(call.get(2), Value::Nil | Value::Table) => {
            Err(call.expected("a key", 2))
        }
        Some(Token::Vars) => {
            let (key, value) = (call.fact(2)?, call.fact(3)?);
            call.overwrite(|| Lender::Var(key.clone()), 3, &value);
            game.world_mut().set_var(key, value).map(|()| 0)
        }
        _ => Err(Diagnostic::new(format!("cannot write `{}` of {}", call.show(2), call.describe(1)))
            .help("a game's own values go in `world.vars`")),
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
    let action = call.think_within(node, (call.top() >= 3).then_some(3))?;
    call.give(action.map(|index| Token::Action(index as u32)))
}

#[cold]
fn unknown(call: &Call, object: Option<Token>, sort: &str, name: &str) -> Diagnostic {
    let (classes, fields): (&[Class], Vec<&str>) = match object {
        Some(Token::Thing(_)) => {
            (&[Class::Thing, Class::Memory, Class::Me], THING_FIELDS.iter().map(|it| it.name).collect())
        }
        Some(Token::Team(_)) => (&[Class::Memory], vec![]),
        Some(Token::World) => (&[Class::World], WORLD_FIELDS.iter().map(|it| it.name).collect()),
        Some(Token::Node(_)) => (&[Class::Node], vec![]),
        _ => (&[], vec![]),
    };
    let methods =
        METHODS.iter().filter(|(class, _)| classes.contains(class)).flat_map(|(_, methods)| *methods);
    let problem = Diagnostic::new(format!("{} has no {sort} `{name}`", call.describe(1)));
    match (object, call.host.defs.stat(name)) {
        _ if fields.contains(&name) => {
            problem.help(format!("it is a field: read it with a dot, as `.{name}`"))
        }
        (Some(Token::Thing(_)), Err(unknown_stat)) if sort == "field" => unknown_stat,
        (Some(Token::Thing(_)), _) if call.host.defs.action(name, None).is_ok() => {
            problem.help(format!("it is an action: return `act.{name}(...)`"))
        }
        _ => problem.suggest(name, methods.map(|method| method.name).chain(fields)),
    }
}
