//! Screenfuls of text that scroll.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::app::App;
use super::help;
use super::palette::{BAD, FAINT};
use super::screen::log_line;
use super::text::fitting;
use crate::sim::Message;
use crate::view::why;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Help,
    Log,
    Problems,
    Decision,
}

pub fn draw(app: &mut App, page: Page, frame: &mut Frame) {
    let [top, body] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(frame.area());
    let (title, lines) = match page {
        Page::Help => ("Keys", help::lines(app)),
        Page::Decision => {
            let decision = app.inspector.as_ref().and_then(|inspector| inspector.decision.as_ref());
            let text = decision.map_or("Inspect a creature first, with Tab.".into(), why::text);
            ("Decision", text.lines().map(|line| Line::raw(line.to_string())).collect())
        }
        Page::Log => {
            let journal = app.session.game.journal.borrow();
            let dated = |message: &Message| {
                let mut line = log_line(app, message);
                line.spans.insert(0, Span::styled(format!("{:>6}", message.turn), app.palette.text(FAINT)));
                line
            };
            ("Log", journal.messages.iter().map(dated).collect())
        }
        Page::Problems => {
            let mut lines = vec![];
            let warnings =
                app.session.latest().warnings.iter().map(|warning| ("Warning".into(), warning.clone()));
            for (what, problem) in app.problems().into_iter().chain(warnings) {
                lines.push(Line::styled(what, app.palette.text(BAD)));
                lines.extend(
                    problem.render(false).lines().chain([""]).map(|line| Line::raw(line.to_string())),
                );
            }
            lines.extend(lines.is_empty().then(|| Line::raw("Nothing is wrong.")));
            ("Errors", lines)
        }
    };
    let fitting = fitting(&lines, body);
    app.scroll = app.scroll.min(lines.len() - fitting);
    let more = if app.scroll + fitting < lines.len() { "Space for more, " } else { "" };
    frame.render_widget(
        Line::styled(format!(" {title}: {more}arrows scroll, Esc goes back"), app.palette.bar()),
        top,
    );
    let shown: Vec<Line> = lines.into_iter().skip(app.scroll).take(body.height.into()).collect();
    frame.render_widget(Paragraph::new(shown).wrap(Wrap { trim: false }), body);
}
