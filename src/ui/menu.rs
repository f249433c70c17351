//! The menu of games and saves.

use std::path::{Path, PathBuf};

use super::frame::{SidePanel, flat};
use crate::pack::{PackRegistry, Section};
use crate::session::{SaveSlot, Session};

pub struct Menu {
    /// An exported game's.
    pub title: Option<String>,
    items: Vec<(String, MenuItem)>,
    chosen: usize,
    /// Whether the chosen save has been marked for deletion.
    is_marked_for_deletion: bool,
}

#[derive(Clone, PartialEq)]
pub enum MenuItem {
    Stay,
    Continue(PathBuf),
    Start(String),
}

impl Menu {
    /// `offered` limits the games, and `own` is the running game's save. At the start, the newest save of this game is chosen.
    pub fn new(
        session: &Session,
        registry: &PackRegistry,
        offered: Option<&[String]>,
        home: Option<&Path>,
        own: Option<&Path>,
        is_start: bool,
    ) -> Menu {
        let game = session.game.world().state.game;
        // An exported game needs no name in its own menu.
        let is_main = |id: &str| offered.and_then(<[_]>::first).is_some_and(|main| main == id);
        let bare = |id: &str| id.rsplit(':').next().unwrap_or("").to_string();
        let new_game =
            |id: &str| if is_main(id) { "New game".into() } else { format!("New game: {}", bare(id)) };
        let stay = if is_start { new_game(game.as_str()) } else { "Back to the game".into() };
        let (mut items, mut chosen) = (vec![(stay, MenuItem::Stay)], None);
        for save in SaveSlot::list(home).into_iter().filter(|save| Some(&*save.path) != own) {
            chosen = chosen.or((is_start && save.game == game.as_str()).then_some(items.len()));
            let age = match save.written.elapsed().unwrap_or_default().as_secs() / 60 {
                minutes @ ..120 => format!("{minutes}m"),
                minutes @ ..2880 => format!("{}h", minutes / 60),
                minutes => format!("{}d", minutes / 1440),
            };
            let name = if is_main(&save.game) { "seed".into() } else { bare(&save.game) };
            let number = if save.number == "1" { String::new() } else { format!(".{}", save.number) };
            items.push((
                format!("Continue {name} {}{number}, {age} ago", save.seed),
                MenuItem::Continue(save.path),
            ));
        }
        let packs = session.latest().packs.iter().cloned().chain(registry.spare_packs());
        let games = packs.flat_map(|pack| {
            pack.names(&[Section::Games]).into_iter().map(move |name| format!("{}:{name}", pack.id))
        });
        let games = games
            .collect::<indexmap::IndexSet<_>>()
            .into_iter()
            .filter(|id| offered.is_none_or(|offered| offered.contains(id)))
            .filter(|id| !is_start || id != game.as_str());
        items.extend(games.map(|id| (new_game(&id), MenuItem::Start(id))));
        Menu { title: None, items, chosen: chosen.unwrap_or(0), is_marked_for_deletion: false }
    }

    pub fn item(&self) -> &MenuItem {
        &self.items[self.chosen].1
    }

    /// Chooses an item by its place, and says whether there is one.
    pub fn choose(&mut self, index: usize) -> bool {
        let exists = index < self.items.len();
        (self.chosen, self.is_marked_for_deletion) = (if exists { index } else { self.chosen }, false);
        exists
    }

    pub fn move_by(&mut self, by: isize) {
        self.choose((self.chosen as isize + by).rem_euclid(self.items.len() as isize) as usize);
    }

    /// Marks the chosen item for deletion, and says whether it was marked already.
    pub fn mark_for_deletion(&mut self) -> bool {
        self.is_marked_for_deletion = !self.is_marked_for_deletion;
        !self.is_marked_for_deletion
    }

    pub fn remove_chosen(&mut self) {
        self.items.remove(self.chosen);
        self.choose(0);
    }

    pub fn panel(&self) -> SidePanel {
        let hint = match self.item() {
            _ if self.is_marked_for_deletion => "Press d again to delete it",
            MenuItem::Continue(_) => "Enter chooses, d deletes",
            _ => "Enter chooses, Esc closes",
        };
        let items = self.items.iter().map(|(label, _)| flat(label)).collect();
        SidePanel::Menu {
            title: self.title.as_ref().map(flat),
            items,
            chosen: self.chosen,
            hint: hint.into(),
        }
    }
}
