//! The small parts: where play stands, the creatures, the switches, the breakpoints, the console and the params.

use crate::defs::{Fact, Text};
use crate::session::typed;
use crate::sim::{Filter, OptionName, Thing, World};
use crate::ui::context::UiContext;
use crate::ui::frame::flat;
use crate::ui::workbench::bench::Bench;
use crate::ui::workbench::event::Overlay;
use crate::ui::workbench::frame::{
    BreakpointRow, ConsoleExchange, CreatureList, CreatureRow, ParamControl, ParamInput, Transport,
};
use crate::view::Light;

const MAX_CREATURES: usize = 60;
const MAX_PARAMS: usize = 100;

pub fn transport(cx: &UiContext, bench: &Bench) -> Transport {
    let (driver, is_in_past) = (&cx.driver, cx.is_in_past());
    let can_run = is_in_past || driver.runs_by_itself();
    let has_ended = !is_in_past && (driver.is_spectator() || cx.world().state.outcome.is_some());
    Transport {
        turn: cx.world().state.turn,
        heading_for: bench.leap.as_ref().map(|leap| driver.session().history.turn_at(leap.to)),
        is_in_past,
        is_playing: (can_run && !has_ended).then(|| !driver.pace().is_paused),
        rate: driver.pace().rate(),
        is_recording: driver.is_spectator(),
    }
}

/// By id, so that the list stays still while the game runs.
pub fn creatures(cx: &UiContext, filter: &str) -> CreatureList {
    let (world, wanted) = (cx.world(), filter.trim().trim_start_matches('#').to_lowercase());
    let has = |text: &str| match text.is_ascii() {
        true => {
            text.as_bytes().windows(wanted.len()).any(|part| part.eq_ignore_ascii_case(wanted.as_bytes()))
        }
        false => text.to_lowercase().contains(&wanted),
    };
    let id = wanted.parse().ok();
    let matches = |thing: &&Thing| {
        wanted.is_empty()
            || id == Some(thing.id)
            || has(world.name(thing))
            || thing.progress.chose.iter().any(|name| has(name.as_str()))
    };
    let row = |thing: &Thing| CreatureRow {
        id: thing.id,
        glyph: world.glyph(thing).char(),
        color: world.color(thing),
        name: flat(world.name(thing)),
        choice: flat(OptionName::path(&thing.progress.chose)),
        is_inspected: cx.inspected() == Some(thing.id),
    };
    let mut found = world.all(Filter::Any, None).filter(|thing| !world.kind(thing).is_item).filter(matches);
    let rows = Vec::from_iter(found.by_ref().take(MAX_CREATURES).map(row));
    CreatureList { filter: flat(filter), count: rows.len() + found.count(), rows }
}

pub fn switches(cx: &UiContext, bench: &Bench) -> Vec<(Overlay, bool)> {
    let marks = [Overlay::Sight, Overlay::Path, Overlay::Memories].map(|it| (it, bench.shows(it)));
    let light = cx.world().player().map(|_| (Overlay::Light, cx.camera.light() == Light::Full));
    marks.into_iter().chain(light).collect()
}

pub fn breakpoints(cx: &UiContext) -> Vec<BreakpointRow> {
    let all = cx.driver.debugger().breakpoints().iter();
    all.map(|it| BreakpointRow { text: it.text.clone(), description: flat(it.describe()) }).collect()
}

pub fn console(cx: &UiContext) -> Vec<ConsoleExchange> {
    let exchange = |(line, answer): &(String, Result<String, String>)| {
        let (Ok(text) | Err(text)) = answer;
        ConsoleExchange { line: flat(line), answer: flat(text), has_failed: answer.is_err() }
    };
    cx.transcript.iter().map(exchange).collect()
}

pub fn params(world: &World) -> Vec<ParamControl> {
    let game = world.game();
    let control = |(name, value): (&Text, &Fact)| {
        let default = &game.params[name];
        let input = match (default, value, game.presets.get(name)) {
            (_, _, Some(presets)) => ParamInput::Choice { values: presets.keys().map(flat).collect() },
            (Fact::Number(default), Fact::Number(value), _) if (default * value).is_finite() => {
                slider(*default, *value)
            }
            (Fact::Bool(_), ..) => ParamInput::Switch,
            _ => ParamInput::Text,
        };
        ParamControl { name: flat(name), value: flat(typed(value)), default: flat(typed(default)), input }
    };
    world.params().take(MAX_PARAMS).map(control).collect()
}

/// A param says nothing of its range, so that is guessed from its default: a share, or else up to a few times as much.
fn slider(default: f64, value: f64) -> ParamInput {
    let size = default.abs();
    let high = match size {
        0.0 => 10.0,
        0.05..1.0 => 1.0,
        _ => round_up(size * 3.0),
    };
    let high = if value.abs() > high { round_up(value.abs()) } else { high };
    let step = 10f64.powf((high / 100.0).log10().floor());
    let is_whole = default.fract() == 0.0 && value.fract() == 0.0;
    ParamInput::Slider {
        low: if default.min(value) < 0.0 { -high } else { 0.0 },
        high,
        step: if is_whole { 1.0 } else { step },
    }
}

/// To 1, 2 or 5 times a power of ten.
fn round_up(number: f64) -> f64 {
    let power = 10f64.powf(number.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|it| it * power).find(|&it| it >= number).unwrap_or(10.0 * power)
}
