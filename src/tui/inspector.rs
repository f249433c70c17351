//! The panel that says why a creature did what it did.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line as Row, Span};
use ratatui::widgets::{Block, Borders, Paragraph, Wrap};
use unicode_width::UnicodeWidthStr;

use super::palette::{FAINT, Palette};
use crate::defs::Id;
use crate::diagnostic::printable;
use crate::session::Session;
use crate::sim::{Decision, Tracing, World};
use crate::view::why::{self, Emphasis, Line};

/// More memories than this would never fit on a screen.
const MAX_MEMORIES: usize = 200;

pub struct Inspector {
    pub actor: Id,
    pub decision: Option<Decision>,
    /// The pause that `decision` is for.
    at: usize,
}

impl Inspector {
    pub fn new(session: &Session, actor: Id) -> Inspector {
        session.game.tracing.set(Tracing::Only(actor));
        session.game.take_decisions();
        Inspector { actor, decision: session.last_decision(actor), at: session.history.cursor() }
    }

    /// Follows the session to its present pause. After a jump, it has to ask history.
    pub fn keep_up(&mut self, session: &Session) {
        let traced = session.game.take_decisions().into_iter().rfind(|decision| decision.actor == self.actor);
        match session.history.cursor().checked_sub(self.at) {
            Some(0..=2) => {
                (self.decision, self.at) = (traced.or(self.decision.take()), session.history.cursor())
            }
            _ => *self = Inspector::new(session, self.actor),
        }
    }

    pub fn draw(&self, world: &World, palette: Palette, frame: &mut Frame, area: Rect) {
        let title = Span::styled(format!(" {} ", printable(&world.label(self.actor))), palette.heading());
        let block =
            Block::new().borders(Borders::LEFT | Borders::TOP).border_style(palette.text(FAINT)).title(title);
        let width = usize::from(block.inner(area).width);
        let rows: Vec<Row> = self.lines(world).iter().map(|line| row(line, palette, width)).collect();
        frame.render_widget(Paragraph::new(rows).wrap(Wrap { trim: false }).block(block), area);
    }

    fn lines(&self, world: &World) -> Vec<Line> {
        let mut lines = vec![];
        match world.here(self.actor) {
            Some(actor) => {
                let stats =
                    world.stats(actor).into_iter().map(|(name, value)| format!("{name}\u{a0}{value}"));
                let about: Vec<String> = stats.chain([format!("energy\u{a0}{}", actor.energy)]).collect();
                lines.push(Line::new(Emphasis::Faint, about.join(", "), ""));
            }
            None => lines.push(Line::new(Emphasis::Faint, "It is not here now.", "")),
        }
        match &self.decision {
            Some(decision) => lines.extend(why::weighing(decision)),
            None => lines.push(Line::new(Emphasis::Faint, "It has made no decision yet.", "")),
        }
        lines.extend(why::memories(world.recollections(self.actor).take(MAX_MEMORIES)));
        lines.extend(self.decision.iter().flat_map(why::sightings));
        lines
    }
}

/// A line with its value at the right edge. The label gives way to it.
fn row(line: &Line, palette: Palette, width: usize) -> Row<'static> {
    let style = palette.emphasis(line.emphasis);
    if line.value.is_empty() {
        return Row::styled(line.label.clone(), style);
    }
    let (room, mut label) =
        (width.saturating_sub(line.value.width() + 1), line.label.chars().take(width).collect::<String>());
    if label.width() > room {
        while label.width() >= room && label.pop().is_some() {}
        label.push('…');
    }
    Row::styled(format!("{label}{:gap$} {}", "", line.value, gap = room.saturating_sub(label.width())), style)
}
