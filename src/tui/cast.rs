//! The screen without a terminal: as an asciicast, or as a picture.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color as Ink, Modifier};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::draw;
use super::paint::Painter;
use super::palette::{Palette, TEXT};
use crate::defs::{Color, Id};
use crate::diagnostic::Diagnostic;
use crate::grid::Size;
use crate::session::Session;
use crate::ui::frame::NIGHT;
use crate::ui::{Ui, UiEvent, UiOptions};
use crate::view::{Cell, Picture};

const SIZE: Size = Size::new(100, 30);

fn render(ui: &mut Ui, size: Size) -> Buffer {
    draw::screen(ui, Palette::True, Rect::new(0, 0, size.width as u16, size.height as u16)).0
}

/// A session's history in the asciicast v2 format. The session is handed back.
pub fn asciicast(mut session: Session) -> Result<(String, Session), Diagnostic> {
    session.seek(0)?;
    let (mut ui, mut painter) = (Ui::new(session, UiOptions::default()), Painter::default());
    let mut cast = format!("{}\n", json!({ "version": 2, "width": SIZE.width, "height": SIZE.height }));
    let (mut text, mut steps, mut animated) = (String::from("\x1b[?25l"), 0, Duration::ZERO);
    loop {
        text += &painter.paint(render(&mut ui, SIZE));
        let time = f64::from(steps) / f64::from(ui.rate()) + animated.as_secs_f64();
        cast += &format!("{}\n", json!([time, "o", std::mem::take(&mut text)]));
        match ui.step_animation() {
            Some(lasted) => animated += lasted,
            None if ui.session().history.is_in_past() => ui.step().map(|()| steps += 1)?,
            None => return Ok((cast, ui.close().session)),
        }
    }
}

/// The screen as it would show the session now, with the inspector on an actor if one is given.
pub fn screenshot(session: Session, size: Size, inspected: Option<Id>) -> Picture {
    let mut ui = Ui::new(session, UiOptions::default());
    ui.inspect(inspected);
    if ui.next_tick().is_some() {
        ui.handle(UiEvent::Command("pause".into()));
    }
    picture(&mut ui, size)
}

/// The screen that a terminal of some size would show.
pub fn picture(ui: &mut Ui, size: Size) -> Picture {
    let buffer = render(ui, size);
    let color = |ink, otherwise| {
        if let Ink::Rgb(red, green, blue) = ink { Color(red, green, blue) } else { otherwise }
    };
    Picture::from_fn(size, |at| {
        let own = &buffer[(at.x as u16, at.y as u16)];
        // A wide character's colours reach into the next cell.
        let cell = Some(&buffer[((at.x - 1).max(0) as u16, at.y as u16)])
            .filter(|left| left.symbol().width() == 2)
            .unwrap_or(own);
        let (front, back) = (color(cell.fg, TEXT), color(cell.bg, NIGHT));
        let (color, back) =
            if cell.modifier.contains(Modifier::REVERSED) { (back, front) } else { (front, back) };
        Cell {
            glyph: own.symbol().chars().next().unwrap_or(' '),
            color,
            background: Some(back),
            ..Cell::BLANK
        }
    })
}
