//! `ui`, which only views are given.

use std::cell::RefMut;

use rustc_hash::FxHashMap;

use super::methods;
use crate::defs::{Color, RichText};
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;
use crate::script::Result;
use crate::script::raw::{Call, Index, StackValue};
use crate::script::symbols::Method;
use crate::script::values::{List, Push};
use crate::view::{Bar, Gradient, ViewCanvas, ViewPanel, Visibility};

const MAX_GRADIENT_COLORS: usize = 256;
/// A script pays a step for this many of the screen's cells that the engine goes through.
const CELLS_PER_STEP: usize = 4;
const BAR_COLOR: Color = Color(0x62, 0xcc, 0x62);
const HEAT_COLOR: Color = Color(0xa0, 0x2c, 0x2c);

pub const METHODS: &[Method] = methods! {
    /// Draws over one cell, if the player sees that cell.
    "cell"("at: Target?; style: Style") -> "" = |call, _| {
        let (at, style) = (call.target(2)?, call.cell_style(3)?);
        let mut canvas = call.canvas()?;
        at.into_iter().for_each(|at| canvas.paint(at, &style));
        Ok(0)
    };
    /// Works like `ui:cell`, for each cell in a list.
    "fill"("cells: Target[]?; style: Style") -> "" = |call, _| {
        let (cells, style, mut canvas) = (call.optional(2, Call::table)?, call.cell_style(3)?, call.canvas()?);
        let Some(cells) = cells else { return Ok(0) };
        call.each_entry(cells, |_, cell| {
            call.host.guard.spend(1);
            call.target(cell).map(|at| at.into_iter().for_each(|at| canvas.paint(at, &style)))
        })?;
        Ok(0)
    };
    /// Colours each visible cell according to its value. `field` is a field, an amount's name, or `{ [cell] = n }`.
    /// Cells that the table does not list are 0.
    "heat"("field: Field|string|table<Pos, number>; gradient?: Gradient") -> "" = |call, _| {
        let (value, gradient, mut canvas) = (cell_values(call, 2)?, gradient(call, 3)?, call.canvas()?);
        call.host.guard.spend(canvas.picture().size.area() / CELLS_PER_STEP);
        canvas.heat(&gradient, value);
        Ok(0)
    };
    /// Adds text to the status line.
    "status"("text: Text") -> "" = |call, _| {
        let (text, mut canvas) = (call.rich_text(2)?, call.canvas()?);
        canvas.reserve(1)?;
        canvas.status.push(text);
        Ok(0)
    };
    /// Adds the values in the game's `hud` to the status line, except the names listed in `except`.
    "hud"("except?: string[]") -> "" = |call, _| {
        let mut except = vec![];
        call.optional(2, |call, at| call.each_item(at, "name", |at| call.kept_word(at).map(|it| except.push(it))))?;
        let (entries, mut canvas) = (call.playing()?.world().hud(), call.canvas()?);
        call.host.guard.spend(entries.len() * (except.len() + 1));
        for (name, value) in entries.iter().filter(|(name, _)| !except.contains(name)) {
            canvas.reserve(1)?;
            canvas.status.push(format!("{name} {value}").as_str().into());
        }
        Ok(0)
    };
    /// Adds a bar that is filled to `value / most`. If either number is nil, the bar is empty and shows no numbers.
    "bar"("label: Text; value: number?; most: number?; color?: Color") -> "" = |call, _| {
        let amount = call.optional(3, Call::number)?.zip(call.optional(4, Call::number)?);
        let color = call.optional(5, Call::color)?.unwrap_or(BAR_COLOR);
        let (label, mut canvas) = (call.rich_text(2)?, call.canvas()?);
        canvas.reserve(1)?;
        canvas.bars.push(Bar { label, amount, color });
        Ok(0)
    };
    /// Adds a panel beside the map. Long lines wrap.
    "panel"("title: Text; lines: Text[]|string") -> "" = |call, _| {
        let (title, mut canvas, mut lines) = (call.rich_text(2)?, call.canvas()?, vec![]);
        canvas.reserve(1)?;
        let mut add = |at| {
            let parts = call.rich_text(at)?.lines();
            canvas.reserve(parts.len()).map(|()| lines.extend(parts))
        };
        if call.get(3) == StackValue::Table { call.each_item(3, "line", add)? } else { add(3)? }
        canvas.panels.push(ViewPanel { title, lines });
        Ok(0)
    };
    /// Returns the cells on screen that the player sees, in reading order.
    "visible"("") -> "Pos[]" = |call, _| cells(call, Visibility::InSight);
    /// Returns the cells on screen that the player remembers but does not see now.
    "remembered"("") -> "Pos[]" = |call, _| cells(call, Visibility::Remembered);
    /// Returns true if `ui:visible` would list the cell.
    "shows"("at: Target?") -> "boolean" = |call, _| {
        let (at, canvas) = (call.target(2)?, call.canvas()?);
        call.give(at.is_some_and(|at| canvas.visibility(at) == Visibility::InSight))
    };
    /// Returns the red, green and blue parts of a colour, each from 0 to 255.
    "rgb"("color: Color") -> "integer, integer, integer" = |call, _| {
        let Color(red, green, blue) = call.color(2)?;
        [red, green, blue].into_iter().for_each(|part| i32::from(part).push_to(call));
        Ok(3)
    };
};

impl Call<'_> {
    #[inline]
    fn canvas(&self) -> Result<RefMut<'_, ViewCanvas>> {
        RefMut::filter_map(self.host.canvas.borrow_mut(), Option::as_mut)
            .map_err(|_| Diagnostic::new("only a view can draw"))
    }

    /// A view runs at each frame and must leave the log alone, so what it prints goes to a panel.
    pub(super) fn print_to_panel(&self, line: &str) -> Result<()> {
        let (title, mut canvas) = (RichText::from("print"), self.canvas()?);
        canvas.reserve(1)?;
        match canvas.panels.iter_mut().find(|panel| panel.title == title) {
            Some(panel) => panel.lines.push(line.into()),
            None => canvas.panels.push(ViewPanel { title, lines: vec![line.into()] }),
        }
        Ok(())
    }
}

fn cells(call: &Call, wanted: Visibility) -> Result<usize> {
    let canvas = call.canvas()?;
    call.host.guard.spend(canvas.picture().size.area() / CELLS_PER_STEP);
    call.give(List(canvas.cells(wanted)))
}

/// Each sort of value that gives a number for every cell.
fn cell_values<'a>(call: &Call<'a>, at: Index) -> Result<Box<dyn Fn(Pos) -> f64 + 'a>> {
    match call.get(at) {
        StackValue::Text(_) => {
            let (name, world) = (call.kept_word(at)?, call.playing()?.world());
            Ok(Box::new(move |cell| world.amount(&name, cell)))
        }
        StackValue::Table => {
            let mut values = FxHashMap::default();
            call.each_entry(call.table(at)?, |cell, value| {
                call.host.guard.spend(1);
                values.insert(call.pos(cell)?, call.number(value)?);
                Ok(())
            })?;
            Ok(Box::new(move |cell| values.get(&cell).copied().unwrap_or(0.0)))
        }
        _ if call.is_field(at) => {
            let values = call.field(at)?.values;
            Ok(Box::new(move |cell| values.get(cell)))
        }
        _ => Err(call.expected("a field, an amount's name, or a table from cells to numbers", at)),
    }
}

fn gradient(call: &Call, at: Index) -> Result<Gradient> {
    let mut gradient = Gradient { range: None, colors: vec![None, Some(HEAT_COLOR)] };
    let Some(options) = call.optional(at, Call::table)? else { return Ok(gradient) };
    call.each_entry(options, |key, value| match &*call.show(key) {
        "range" => range(call, value).map(|range| gradient.range = Some(range)),
        "colors" => colors(call, value).map(|colors| gradient.colors = colors),
        other => {
            Err(Diagnostic::new(format!("unknown option `{other}`")).expected(other, ["range", "colors"]))
        }
    })?;
    Ok(gradient)
}

fn range(call: &Call, at: Index) -> Result<(f64, f64)> {
    let end = |nth| call.number(call.push_item(call.table(at).ok()?, nth)).ok().filter(|end| end.is_finite());
    let wrong = || Diagnostic::new("`range` is two numbers, such as `{ 0, 5 }`");
    end(1).zip(end(2)).filter(|_| call.length(at) == 2).ok_or_else(wrong)
}

/// A single colour fades in from clear.
fn colors(call: &Call, at: Index) -> Result<Vec<Option<Color>>> {
    let wrong = || Diagnostic::new(format!("`colors` is a list of 1 to {MAX_GRADIENT_COLORS} colours"));
    let mut colors = vec![];
    call.each_item(call.table(at).map_err(|_| wrong())?, "colour", |color| {
        let is_clear = call.get(color) == StackValue::Text(b"clear");
        colors.push((!is_clear).then(|| call.color(color)).transpose()?);
        if colors.len() > MAX_GRADIENT_COLORS { Err(wrong()) } else { Ok(()) }
    })?;
    match colors[..] {
        [] => Err(wrong()),
        [only] => Ok(vec![None, only]),
        _ => Ok(colors),
    }
}
