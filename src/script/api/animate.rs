//! `world:animate`. Whether anyone is watching must not show in the game, so it neither charges a script nor stops one.

use std::time::Duration;

use crate::defs::CellStyle;
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;
use crate::script::Result;
use crate::script::raw::{Call, Index, StackValue};
use crate::script::values::Push;
use crate::sim::{Animation, AnimationFrame};

const MAX_FRAMES: usize = 200;
/// The frames and cells of one animation. Once a turn's animations have as many, its later ones are left out.
const MAX_PARTS: usize = 50_000;
/// What an animation counts as before its first frame.
const PARTS_PER_ANIMATION: usize = 20;
/// So many values of a table that has to be copied count as one more.
const VALUES_PER_PART: usize = 16;
const DEFAULT_MILLISECONDS: f64 = 35.0;
const SHAPE: &str = r#"each frame is a list of cells: `{ { { at = cell, glyph = "*" } }, … }`"#;

pub(super) fn animate(call: &Call) -> Result<usize> {
    let game = call.playing()?;
    let mut queue = game.animations.borrow_mut();
    let Some(queue) = queue.as_mut().filter(|queue| queue.work < MAX_PARTS) else { return Ok(0) };
    let (mut parts, serial) = (0, call.host.vm.restart_serials(0));
    call.host.guard.for_free(|| match read(call, &mut parts) {
        Ok(animation) => queue.animations.push(animation),
        Err(problem) => game.journal.borrow_mut().report(problem.within("`animate`").at(call.caller())),
    });
    call.host.vm.restart_serials(serial);
    queue.work += PARTS_PER_ANIMATION + parts;
    Ok(0)
}

fn read(call: &Call, parts: &mut usize) -> Result<Animation> {
    let (mut frames, level) = (vec![], call.playing()?.world().level().name.clone());
    let frame_time = frame_time(call, 3)?;
    call.each_item(peek(call, 2, parts)?, "frame", |frame| {
        if frames.len() == MAX_FRAMES {
            return Err(Diagnostic::new(format!("an animation is past the limit of {MAX_FRAMES} frames")));
        }
        read_frame(call, peek(call, frame, parts)?, parts).map(|frame| frames.push(frame))
    })?;
    Ok(Animation { level, frames, frame_time })
}

fn frame_time(call: &Call, at: Index) -> Result<Duration> {
    let milliseconds = call.optional(at, Call::number)?.unwrap_or(DEFAULT_MILLISECONDS);
    if !(1.0..=1000.0).contains(&milliseconds) {
        return Err(call.expected("from 1 to 1000 milliseconds for each frame", at));
    }
    Ok(Duration::from_micros((milliseconds * 1e3) as u64))
}

/// A frame of one cell may be just that cell.
fn read_frame(call: &Call, frame: Index, parts: &mut usize) -> Result<AnimationFrame> {
    let mut cells = vec![];
    if place(call, frame).is_some() {
        cells.extend(read_cell(call, frame)?);
    } else {
        let mut add = |cell| read_cell(call, peek(call, cell, parts)?).map(|cell| cells.extend(cell));
        call.each_item(frame, "cell", &mut add).map_err(|problem| problem.or_help(Some(SHAPE.into())))?;
    }
    Ok(cells)
}

/// Where a cell's table has its `at`, which may also come first with no name.
fn place(call: &Call, cell: Index) -> Option<Index> {
    let places = [call.push_field(cell, "at"), call.push_item(cell, 1)];
    places.into_iter().find(|&at| !matches!(call.get(at), StackValue::Nil | StackValue::Table))
}

fn read_cell(call: &Call, cell: Index) -> Result<Option<(Pos, CellStyle)>> {
    let style =
        call.cell_style_beside(cell, |key| matches!(key, StackValue::Text(b"at") | StackValue::Number(1.0)))?;
    let at = place(call, cell).ok_or_else(|| Diagnostic::new("a cell has no `at`").help(SHAPE))?;
    Ok(call.target(at)?.map(|at| (at, CellStyle { is_for_remembered: false, ..style })))
}

/// Counts a table, and says where to read it. A lazy one is copied, since filling it would change what later uses cost.
fn peek(call: &Call, at: Index, parts: &mut usize) -> Result<Index> {
    *parts += 1;
    if *parts > MAX_PARTS {
        return Err(Diagnostic::new(format!("an animation is past the limit of {MAX_PARTS} cells")));
    }
    if !call.is_lazy(at) {
        return call.table(at).map_err(|problem| problem.help(SHAPE));
    }
    let copy = call.fact(at)?;
    *parts += copy.size() / VALUES_PER_PART;
    copy.push_to(call);
    Ok(call.top())
}
