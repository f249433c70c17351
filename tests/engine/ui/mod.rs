//! The interface, with no terminal.

mod animation;
mod breakpoints;
mod bundle;
mod colours;
mod comparing;
mod console;
mod dialogs;
mod inspector;
mod layers;
mod light;
mod locked;
mod monkey;
mod playing;
mod profile;
mod questions;
mod remote;
mod saving;
mod server;
mod tools;
mod views;
mod workbench;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use tempfile::TempDir;
use wyrmind::defs::{Key, Name};
use wyrmind::grid::Size;
use wyrmind::pack::PackRegistry;
use wyrmind::session::{LoadedPacks, Session};
use wyrmind::ui::frame::Scene;
use wyrmind::ui::{Ui, UiEvent, UiFrame, UiOptions};

use crate::support::Draft;

/// Someone at the interface, in a folder that has the pack and their home.
struct User {
    ui: Ui,
    folder: Rc<TempDir>,
}

impl User {
    fn of(draft: &Draft) -> User {
        User::at(&Rc::new(draft.on_disk()), UiOptions::default())
    }

    fn at(folder: &Rc<TempDir>, options: UiOptions) -> User {
        User::playing("demo:game", folder, options)
    }

    fn playing(game: &str, folder: &Rc<TempDir>, options: UiOptions) -> User {
        let registry = registry(folder.path());
        let loaded = LoadedPacks::build(registry.load(None).unwrap()).unwrap();
        let session = Session::start(loaded, Name::new(game), 1, Default::default()).unwrap();
        let options =
            UiOptions { registry: Some(registry), home: Some(folder.path().join(".home")), ..options };
        let mut user = User { ui: Ui::new(session, options), folder: folder.clone() };
        user.send(UiEvent::MapSize(Size::new(40, 10)));
        user
    }

    fn send(&mut self, event: UiEvent) -> &mut User {
        self.ui.handle(event);
        self
    }

    fn key(&mut self, key: Key) -> &mut User {
        self.send(UiEvent::Key(key.into()))
    }

    fn press(&mut self, keys: &str) -> &mut User {
        keys.chars().for_each(|key| _ = self.key(key.into()));
        self
    }

    /// Lets time pass until nothing more is due.
    #[track_caller]
    fn wait(&mut self) -> &mut User {
        for _ in 0..1000 {
            let Some(due) = self.ui.next_tick() else { return self };
            self.ui.tick(due);
        }
        panic!("it never comes to rest");
    }

    #[track_caller]
    fn scene(&self) -> Scene {
        let UiFrame::Game(scene) = self.ui.frame() else { panic!("a page is open") };
        *scene
    }

    fn turn(&self) -> u32 {
        self.scene().status.turn
    }

    fn hint(&self) -> String {
        self.scene().hint.unwrap_or_default().to_string()
    }

    /// What is drawn of the level, with a space between rows.
    fn map(&self) -> String {
        self.scene().map.picture.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Quits, and gives what the user is told then.
    #[track_caller]
    fn quit(mut self) -> String {
        assert!(self.press("q").ui.is_done());
        let parting = self.ui.close();
        assert!(!parting.problems.has_errors(), "{}", parting.problems);
        parting.news.join("\n")
    }
}

fn registry(folder: &Path) -> PackRegistry {
    let mut registry = PackRegistry::bundled();
    registry.add(folder).unwrap();
    registry
}

/// A game whose player is `@`.
fn hero(map: &str, fields: &str) -> Draft {
    Draft::new(map).actor('p', &format!("glyph: '@', team: us, {fields}")).game("player: p")
}
