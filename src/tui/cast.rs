//! The screen without a terminal: as an asciicast, or as a picture.

use ratatui::Terminal;
use ratatui::backend::{Backend, CrosstermBackend, TestBackend};
use ratatui::buffer::Buffer;
use ratatui::style::{Color as Ink, Modifier};
use serde_json::json;

use super::app::App;
use super::palette::{NIGHT, Palette, TEXT};
use super::{Options, screen};
use crate::defs::{Color, Id};
use crate::diagnostic::Diagnostic;
use crate::grid::Size;
use crate::session::Session;
use crate::view::{Cell, Picture};

const SIZE: Size = Size::new(100, 30);

fn render(app: &mut App, size: Size) -> Buffer {
    let Ok(mut terminal) = Terminal::new(TestBackend::new(size.width as u16, size.height as u16));
    let Ok(frame) = terminal.draw(|frame| screen::draw(app, frame));
    frame.buffer.clone()
}

/// A session's history in the asciicast v2 format. The session is handed back.
pub fn asciicast(mut session: Session) -> Result<(String, Session), Diagnostic> {
    session.seek(0)?;
    let mut app = App::new(session, Options::SPECTATOR);
    app.palette = Palette::True;
    let mut cast = format!("{}\n", json!({ "version": 2, "width": SIZE.width, "height": SIZE.height }));
    let (mut shown, mut output) = (Buffer::empty(render(&mut app, SIZE).area), b"\x1b[?25l\x1b[2J".to_vec());
    for frame in 0.. {
        let next = render(&mut app, SIZE);
        let drawn = CrosstermBackend::new(&mut output).draw(shown.diff(&next).into_iter());
        drawn.map_err(|error| Diagnostic::new(format!("cannot draw: {error}")))?;
        let text = String::from_utf8_lossy(&std::mem::take(&mut output)).into_owned();
        cast += &format!("{}\n", json!([f64::from(frame) / f64::from(app.clock.rate), "o", text]));
        shown = next;
        if !app.session.history.is_in_past() {
            break;
        }
        app.walk_history(1);
        app.halt.take().map_or(Ok(()), Err)?;
    }
    Ok((cast, app.session))
}

/// The screen as it would show the session now, with the inspector on an actor if one is given.
pub fn screenshot(session: Session, size: Size, inspected: Option<Id>) -> Picture {
    let mut app = App::new(session, Options::SPECTATOR);
    (app.palette, app.clock.is_paused) = (Palette::True, true);
    app.inspect(inspected);
    let buffer = render(&mut app, size);
    let color = |ink, otherwise| {
        if let Ink::Rgb(red, green, blue) = ink { Color(red, green, blue) } else { otherwise }
    };
    Picture::from_fn(size, |at| {
        let cell = &buffer[(at.x as u16, at.y as u16)];
        let (front, back) = (color(cell.fg, TEXT), color(cell.bg, NIGHT));
        let (color, back) =
            if cell.modifier.contains(Modifier::REVERSED) { (back, front) } else { (front, back) };
        Cell {
            glyph: cell.symbol().chars().next().unwrap_or(' '),
            color,
            background: Some(back),
            is_remembered: false,
        }
    })
}
