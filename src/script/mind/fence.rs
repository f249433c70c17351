//! Keeps a step's function from changing its routine's locals and tables. A finished step is not run again, so such a
//! change would be gone in the next decision.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::diagnostic::Diagnostic;
use crate::script::Result;
use crate::script::raw::{Call, Index, StackValue};

/// All that a function can reach. The tables are read-only until it is lifted, and the locals are compared then.
pub(super) struct Fence {
    /// A Lua list of the functions and tables, and of the locals' values.
    list: Index,
    length: usize,
    /// The functions and tables, by address and by place in the list.
    known: FxHashSet<usize>,
    objects: SmallVec<[usize; 8]>,
    /// Each local: its function's place in the list, its number there, and its value's place.
    locals: SmallVec<[(usize, i32, usize); 8]>,
}

impl Fence {
    /// Nothing if the function has no locals but its own. It leaves values on the stack.
    pub fn around(call: &Call, function: Index) -> Result<Option<Fence>> {
        if !call.is_lua_function(function) || call.push_upvalue(function, 1).is_none() {
            return Ok(None);
        }
        let list = call.push_table(4);
        let mut fence = Fence {
            list,
            length: 0,
            known: FxHashSet::default(),
            objects: SmallVec::new(),
            locals: SmallVec::new(),
        };
        fence.reach(call, function);
        let mut next = 0;
        while let Some(&object) = fence.objects.get(next) {
            call.scoped(|| fence.enclose(call, object))?;
            next += 1;
        }
        Ok(Some(fence))
    }

    fn keep(&mut self, call: &Call, at: Index) -> usize {
        self.length += 1;
        call.push_copy(at);
        call.set_item(self.list, self.length);
        self.length
    }

    fn reach(&mut self, call: &Call, at: Index) {
        let can_change = match call.get(at) {
            StackValue::Table => !call.is_read_only(at),
            value => matches!(value, StackValue::Function | StackValue::Coroutine),
        };
        if can_change && self.known.insert(call.address(at)) {
            let place = self.keep(call, at);
            self.objects.push(place);
        }
    }

    fn enclose(&mut self, call: &Call, object: usize) -> Result<()> {
        let (at, mut work) = (call.push_item(self.list, object), 1);
        match call.get(at) {
            StackValue::Table => {
                call.set_read_only(at, true);
                call.push_metatable(at).into_iter().for_each(|metatable| self.reach(call, metatable));
                call.each_entry(at, |key, value| {
                    work += 1;
                    [key, value].into_iter().for_each(|part| self.reach(call, part));
                    Ok(())
                })?;
            }
            StackValue::Function => {
                for upvalue in (1..).take_while(|&upvalue| call.push_upvalue(at, upvalue).is_some()) {
                    work += 1;
                    let value = self.keep(call, call.top());
                    self.locals.push((object, upvalue, value));
                    self.reach(call, call.top());
                }
            }
            _ => {
                return Err(Diagnostic::new("a step cannot use a coroutine that its routine's body made")
                    .help("make it inside the step"));
            }
        }
        call.charge(work)
    }

    /// Makes the tables writable again, and fails if a local has changed.
    pub fn lift(self, call: &Call) -> Result<()> {
        for &object in &self.objects {
            call.scoped(|| {
                let at = call.push_item(self.list, object);
                if call.get(at) == StackValue::Table {
                    call.set_read_only(at, false);
                }
            });
        }
        self.locals.iter().try_for_each(|&(function, upvalue, value)| {
            call.scoped(|| {
                let (function, was) = (call.push_item(self.list, function), call.push_item(self.list, value));
                let name = call.push_upvalue(function, upvalue).unwrap_or_default();
                if call.is_identical(was, call.top()) {
                    return Ok(());
                }
                let name = String::from_utf8_lossy(name);
                Err(Diagnostic::new(format!(
                    "a step changed `{name}`, which is declared outside the step, so the change would be lost"
                ))
                .help(format!("return the value, and assign it in the body: `{name} = step(...)`")))
            })
        })
    }
}
