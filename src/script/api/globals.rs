//! `ai`, `act`, `pos`, `print` and `math.random`.

use std::sync::Arc;

use rand::RngExt;

use super::dispatch::refuse_arguments_after;
use super::methods;
use crate::defs::{ENGINE_ACTIONS, Name, Scope};
use crate::diagnostic::Diagnostic;
use crate::random::Stream;
use crate::script::mind::NodeKind;
use crate::script::raw::{Call, Native, Ready, StackValue};
use crate::script::symbols::Method;
use crate::script::table_cache::StoredAt;
use crate::script::values::{Push, Token};
use crate::script::{Result, lap, tunables};
use crate::sim::{Action, Tone};

pub const NODE_METHODS: &[Method] = methods! {
    /// Returns a copy of the node in which `option` replaces the option of the same name. An option with a new name is
    /// added at the end, or before the option named `before`.
    "with"("option: Option; before?: string") -> "Node" = |call, node| call.node_with(node);
    /// Returns a copy of the node without the named option.
    "without"("name: string") -> "Node" = |call, node| call.node_without(node);
};

/// Pushes the table from which `sandbox.lua` builds the globals.
pub fn push_natives(call: &Call) {
    let table = call.push_table(0);
    call.set_native(table, "pos", |call| {
        call.push(Ready::Vector(call.number(1)? as f32, call.number(2)? as f32));
        Ok(1)
    });
    call.set_native(table, "print", print);
    call.set_native(table, "random", random);
    call.set_native(table, "entries", entries);
    call.set_native(table, "charge", |call| call.charge(call.number(1)? as usize).map(|()| 0));
    call.set_native(table, "out_of_memory", |call| Err(call.host.guard.out_of_memory(call.caller())));
    call.set(table, "ai", |call| {
        let ai = call.push_table(0);
        for (index, (name, _)) in NodeKind::NAMED.iter().enumerate() {
            call.set(ai, name, |call| {
                call.push_native(|call| call.new_node(NodeKind::NAMED[call.data()]), index)
            });
        }
        call.set_native(ai, "routine", |call| call.new_routine());
        call.set_native(ai, "lap", lap::load);
        call.set_native(ai, "tunable", tunables::declare);
        call.set_native(ai, "check_tag", check_tag);
        set_fallback(call, ai, |call| {
            let (name, known) = (call.show(2), NodeKind::NAMED.map(|(name, _)| name));
            Err(Diagnostic::new(format!("there is no `ai.{name}`"))
                .expected(&name, known.into_iter().chain(["routine", "lap", "tunable", "check_tag"])))
        });
    });
}

/// Pushes a pack's `act`: each action under its full id, and under its bare name where that is what it means.
pub fn push_actions(call: &Call, scope: &Scope) {
    let (actions, act) = (&call.host.defs.actions, call.push_table(0));
    for (index, &id) in call.host.action_ids.iter().enumerate() {
        let is_meant =
            ENGINE_ACTIONS.contains(&id.as_str()) || actions.find(id.bare(), Some(scope)) == Some(id);
        for key in [id.as_str()].into_iter().chain(is_meant.then(|| id.bare())) {
            call.set(act, key, |call| call.push_native(make_action, index));
        }
    }
    set_fallback(call, act, |call| {
        let scope = call.caller().and_then(|caller| call.host.defs.scope(&caller.file.pack));
        let name = call.show(2);
        let unknown = call.host.defs.action(&name, scope).err().unwrap_or(Diagnostic::new("unknown action"));
        Err(unknown.advise(&format!("there is no scripts/actions/{name}.lua")))
    });
}

pub fn set_fallback(call: &Call, table: i32, missing: impl Native) {
    let metatable = call.push_table(0);
    call.set_native(metatable, "__index", missing);
    call.set_read_only(metatable, true);
    call.set_metatable(table);
}

/// A library calls this with a tag that it was given, so the line to blame is in the file that is loading.
fn check_tag(call: &mut Call) -> Result<usize> {
    if let Some(parameters) = call.parameter_count(1) {
        let name = call.definition(1).map(|frame| format!("{}:{}", frame.chunk, frame.line));
        name.as_deref().push_to(call);
        parameters.push_to(call);
        return Ok(2);
    }
    call.required_filter(1).map(|_| call.push_copy(1)).map(|()| 1).map_err(|problem| {
        let file = call.host.loading.borrow().last().map(|loading| loading.file.clone());
        problem.at(file.and_then(|file| call.callers().find(|place| Arc::ptr_eq(&place.file, &file))))
    })
}

fn make_action(call: &mut Call) -> Result<usize> {
    let name: Name = call.host.action_ids[call.data()];
    let context = |problem: Diagnostic| problem.within(format_args!("`act.{}`", name.bare()));
    if call.game.is_none() {
        let problem =
            Diagnostic::new("an action is valid for one decision only, so a module cannot store one");
        return Err(context(problem).help("make it in a function: `run = function() return act.wait() end`"));
    }
    let mut action = Action { name, args: Default::default() };
    if call.data() >= ENGINE_ACTIONS.len() {
        // An action is slow to move, so its arguments are added where it will stay.
        let mut actions = call.host.actions.borrow_mut();
        let (token, args) = (Token::Action(actions.len() as u32), &mut actions.push_mut(action).args);
        call.add_facts(1, args).map_err(context).inspect_err(|_| drop(actions.pop()))?;
        return call.give(token);
    }
    if action.takes_direction() {
        action.args.push(crate::defs::Fact::Pos(call.pos(1).map_err(context)?));
        if call.top() > 1 {
            refuse_arguments_after(call, 1, &format!("act.{}(direction)", name.bare()))?;
        }
    } else if matches!(call.get(1), StackValue::Number(_)) {
        // It may be given anything else, so that `run = act.wait` works.
        let problem = Diagnostic::new("it takes no number, because it always lasts for one action");
        return Err(context(problem).help("to wait longer, use `times` in an `ai.sequence`, a loop in an `ai.routine`, or a memory with a `ttl`"));
    }
    call.give(action)
}

fn print(call: &mut Call) -> Result<usize> {
    let line = (1..=call.top().min(32)).map(|at| call.show_as_lua(at)).collect::<Vec<_>>().join(" ");
    call.host.guard.spend(line.len() / 16);
    match call.game {
        Some(_) if call.host.is_drawing.get() => call.print_to_panel(&line)?,
        Some(game) => game.say(line.as_str(), Tone::Printed),
        None => {
            let mut printed = call.host.printed.borrow_mut();
            printed.truncate(1000);
            printed.push(line);
        }
    }
    Ok(0)
}

fn random(call: &mut Call) -> Result<usize> {
    let context = |problem: Diagnostic| problem.within("`math.random`");
    if call.host.is_drawing.get() {
        let problem = Diagnostic::new("a view cannot call `math.random`: drawing must not change the game");
        return Err(problem.help("to vary the picture, calculate a number from the cell and `world.turn`"));
    }
    let bound = |at| {
        match call.number(at).map_err(context)? {
        // The cast is much quicker than `floor`, and settles the usual case.
        bound if f64::from(bound as i32) == bound => Ok(i64::from(bound as i32)),
        bound if bound.floor() == bound => Ok(bound.clamp(-9e15, 9e15) as i64),
        _ => Err(context(call.expected("a whole number", at)).help(
            "round it with `math.floor`. For a fractional number in a range, write `low + (high - low) * math.random()`",
        )),
    }
    };
    let range = match call.top() {
        0 => None,
        1 => Some(1..=bound(1)?),
        2 => Some(bound(1)?..=bound(2)?),
        _ => return Err(context(Diagnostic::new("it takes two arguments at most"))),
    };
    if range.as_ref().is_some_and(|range| range.is_empty()) {
        return Err(context(Diagnostic::new("the interval is empty")));
    }
    let draw = |stream: &mut Stream| match range {
        Some(range) => stream.random_range(range) as f64,
        None => stream.random(),
    };
    let number = match call.game.is_none().then(|| call.host.sketch.borrow_mut()).as_deref_mut() {
        Some(Some(sketch)) => draw(&mut sketch.stream),
        _ => call.playing().map(|game| draw(&mut game.stream(game.current()))).map_err(context)?,
    };
    call.give(number)
}

/// `world.vars` or `world.profile` as a plain table, for `pairs`.
fn entries(call: &mut Call) -> Result<usize> {
    let Some(Token::Vars(store)) = call.token(1) else {
        return Err(call.expected("a table", 1).within("`pairs`"));
    };
    let (world, table) = (call.playing()?.world(), call.push_table(0));
    call.host.guard.spend(world.state.store(store).len());
    for (key, value) in world.state.store(store) {
        key.push_to(call);
        call.give_cached(|| StoredAt::Var(store, key.clone()), value)?;
        call.set_entry(table);
    }
    Ok(1)
}
