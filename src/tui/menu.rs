//! The menu of games and saves.

use std::path::{Path, PathBuf};

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::Line;
use ratatui::widgets::{List, ListState};

use super::app::App;
use super::palette::{FAINT, Palette};
use super::side::panel;
use super::text::flat;
use crate::diagnostic::{Diagnostic, Problems};
use crate::pack::{Section, Shelf};
use crate::session::{Session, Slot, Version, random_seed};

pub struct Menu {
    items: Vec<(String, Item)>,
    chosen: usize,
    /// Whether the chosen save has been marked for deletion.
    is_doomed: bool,
}

#[derive(Clone, PartialEq)]
enum Item {
    Stay,
    Continue(PathBuf),
    Start(String),
}

impl Menu {
    pub fn draw(&self, palette: Palette, frame: &mut Frame, area: Rect) {
        let area = panel("wyrmind", palette, frame, area);
        let lines = self.items.iter().map(|(label, _)| Line::raw(format!(" {}", flat(label))));
        let list = List::new(lines).highlight_style(palette.heading().add_modifier(Modifier::REVERSED));
        let rows = area.height.saturating_sub(2).min(self.items.len() as u16);
        frame.render_stateful_widget(
            list,
            Rect { height: rows, ..area },
            &mut ListState::default().with_selected(Some(self.chosen)),
        );
        let hint = match self.items[self.chosen].1 {
            _ if self.is_doomed => " Press d again to delete it",
            Item::Continue(_) => " Enter chooses, d deletes",
            _ => " Enter chooses, Esc closes",
        };
        frame.render_widget(
            Line::styled(hint, palette.text(FAINT)),
            area.intersection(Rect { y: area.y + rows + 1, ..area }),
        );
    }
}

impl App {
    pub fn open_menu(&mut self, is_start: bool) {
        let Some(shelf) = &self.shelf else { return };
        let game = self.session.game.world().state.game;
        let own = self.keeper.slot.as_ref().map(|slot| &slot.path);
        let mut items = vec![(
            if is_start { format!("New game: {}", game.bare()) } else { "Back to the game".into() },
            Item::Stay,
        )];
        let mut chosen = None;
        for save in Slot::list().into_iter().filter(|save| Some(&save.path) != own) {
            chosen = chosen.or((is_start && save.game == game.as_str()).then_some(items.len()));
            let age = save.written.elapsed().unwrap_or_default().as_secs() / 60;
            let age = if age < 120 {
                format!("{age}m")
            } else if age < 2880 {
                format!("{}h", age / 60)
            } else {
                format!("{}d", age / 1440)
            };
            let name = save.game.rsplit(':').next().unwrap_or("");
            items.push((format!("Continue {name} {}, {age} ago", save.seed), Item::Continue(save.path)));
        }
        let packs = self.session.latest().packs.iter().cloned().chain(shelf.spare_packs());
        let games = packs.flat_map(|pack| {
            pack.names(&[Section::Games]).into_iter().map(move |name| (format!("{}:{name}", pack.id), name))
        });
        let games = games
            .collect::<indexmap::IndexMap<_, _>>()
            .into_iter()
            .filter(|(id, _)| !is_start || id != game.as_str());
        items.extend(games.map(|(id, name)| (format!("New game: {name}"), Item::Start(id))));
        self.menu = Some(Menu { items, chosen: chosen.unwrap_or(0), is_doomed: false });
    }

    /// Gives a key to the menu, and says whether it took it. Any other key closes it.
    pub fn menu_takes(&mut self, key: char) -> bool {
        let Some(mut menu) = self.menu.take() else { return false };
        let (count, was_doomed) = (menu.items.len(), std::mem::take(&mut menu.is_doomed));
        match (key, menu.items[menu.chosen].1.clone()) {
            ('j' | '\t', _) => menu.chosen = (menu.chosen + 1) % count,
            ('k', _) => menu.chosen = (menu.chosen + count - 1) % count,
            ('d', Item::Continue(_)) if !was_doomed => menu.is_doomed = true,
            ('d', Item::Continue(path)) => match claim(&path).and_then(Slot::delete) {
                Ok(()) => {
                    menu.items.remove(menu.chosen);
                    menu.chosen = 0;
                }
                Err(problem) => self.tell(problem.to_string()),
            },
            ('\n', item) => match self.choose(item) {
                Ok(()) => return true,
                Err(problems) => {
                    self.tell(problems.errors().next().map(ToString::to_string).unwrap_or_default())
                }
            },
            _ => return matches!(key, '\x1b' | 'm'),
        }
        self.menu = Some(menu);
        true
    }

    /// Begins this game again with the same seed, under the packs as they are now.
    pub fn restart(&mut self) {
        let state = self.session.game.world().state.clone();
        let version = self.session.latest().clone();
        match version.start_like(state.game, &state).map(|game| Session::around(version, game)) {
            Ok(session) if self.shelf.is_some() => self.switch_to(session, None),
            Ok(_) => {}
            Err(problem) => self.halt = Some(problem),
        }
    }

    fn choose(&mut self, item: Item) -> Result<(), Problems> {
        let shelf = self.shelf.clone().unwrap_or_else(Shelf::bundled);
        let (session, slot) = match item {
            Item::Stay => return Ok(()),
            // If another game has the file, this one goes on in a new one.
            Item::Continue(path) => (Session::load(&path, &shelf)?, claim(&path).ok()),
            Item::Start(id) => {
                let version = Version::build(shelf.load(Some((&[Section::Games], &id)))?)?;
                let game = version.defs.games.resolve("game", &id, None)?;
                (Session::start(version, game, random_seed(), Default::default())?, None)
            }
        };
        self.switch_to(session, slot);
        Ok(())
    }
}

fn claim(path: &Path) -> Result<Slot, Diagnostic> {
    Slot::claim(path)?.ok_or_else(|| Diagnostic::new("a game that is running has this save"))
}
