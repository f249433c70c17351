//! Runs a level's generator, under the guard.

use std::time::Duration;

use super::guard::MAX_TIME;
use super::raw::Call;
use super::values::{Push, Token};
use super::{Host, Result, api, fault};
use crate::defs::{Fact, Name};
use crate::mapgen::{Generators, Sketch};

const STEPS: i64 = 10_000_000;
const STEPS_PER_CELL: i64 = 500;
/// Beyond [`MAX_TIME`]. It is well over what those steps take, so that a busy machine makes the same levels.
const TIME_PER_CELL: Duration = Duration::from_micros(50);

impl Generators for Host {
    fn draw(&self, script: Name, params: &Fact, sketch: Sketch) -> (Sketch, Result<()>) {
        let (script, cells) = (&self.library.generators[script], sketch.generator.size.area());
        self.sketch.replace(Some(sketch));
        self.guard.time_limit.set(Some(MAX_TIME + TIME_PER_CELL * cells as u32));
        // What it makes must not depend on how many tables earlier calls have made.
        self.vm.restart_serials(0);
        let drawn = self.enter(None, STEPS + STEPS_PER_CELL * cells as i64, &script.watched, |call| {
            call.push_pin(script.body);
            Token::Map.push_to(call);
            params.push_to(call);
            api::set_fallback(call, 3, game_param);
            self.measure_script(script.module, || call.call(1, 0))
        });
        self.guard.time_limit.set(None);
        let sketch = self.sketch.take().expect("it was put there above");
        let blame = |problem| fault::trace_to(problem, &script.place).blamed_on(&script.place.file.pack);
        (sketch, drawn.map_err(|fault| blame(fault.problem)))
    }

    fn take_printed(&self) -> Vec<String> {
        self.printed.take()
    }
}

/// A param that the level does not give is the game's.
fn game_param(call: &mut Call) -> Result<usize> {
    let Some(name) = call.string(2) else { return Ok(0) };
    let value = call.sketch()?.game_params.get(&*name).cloned();
    call.give(value.as_ref())
}
