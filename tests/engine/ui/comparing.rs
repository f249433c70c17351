//! The key that compares the packs with their last version.

use std::cell::RefCell;
use std::rc::Rc;

use tempfile::TempDir;
use wyrmind::defs::Key;
use wyrmind::ui::{Job, Toolset, UiEvent, UiFrame, UiOptions};

use super::User;
use crate::comparing::{BROODY, write_farm};
use crate::support::{assert_has, wyrmind};

thread_local! {
    static JOBS: RefCell<Vec<Job>> = RefCell::default();
}

/// Its threads run only when the test says.
fn with_cores() -> UiOptions {
    UiOptions {
        spare_cores: 2,
        background: |job| JOBS.with_borrow_mut(|jobs| jobs.push(job)),
        ..UiOptions::default()
    }
}

fn run_jobs() {
    JOBS.take().into_iter().for_each(|job| job());
}

fn farmer(options: UiOptions) -> User {
    let folder = Rc::new(TempDir::new().unwrap());
    write_farm(folder.path(), &[]);
    User::playing("demo:farm", &folder, UiOptions { is_paused: true, ..options })
}

impl User {
    fn save_farm(&mut self, edits: &[(&str, &str, &str)]) -> &mut User {
        write_farm(self.folder.path(), edits);
        self.send(UiEvent::FilesChanged)
    }

    #[track_caller]
    fn comparison(&self) -> String {
        let UiFrame::Page(page) = self.ui.frame() else { panic!("no page is open") };
        page.lines.iter().map(|line| format!("{line}\n")).collect()
    }

    fn tick_once(&mut self) -> &mut User {
        self.ui.tick(self.ui.next_tick().expect("something should be due"));
        self
    }
}

#[test]
fn one_key_compares_with_the_last_version_with_or_without_threads() {
    let pages = [with_cores(), UiOptions::default()].map(|options| {
        let mut user = farmer(options);
        assert_has(&user.press("X").hint(), &["Save an edit first"]);
        assert_has(&user.press("Sgoal=7\n").save_farm(&[BROODY]).hint(), &["X compares"]);
        assert_has(&user.press("X").hint(), &["Comparing", "0 of 100 seeds"]);
        assert_has(&user.press("X").comparison(), &["0 of 100 seeds"]);
        user.key(Key::Escape);
        while user.ui.next_tick().is_some() {
            run_jobs();
            user.tick_once();
        }
        assert_has(&user.hint(), &["5 changes in 100 seeds. X shows"]);
        let rows = user.press("X").comparison();
        assert!(
            rows.lines()
                .filter(|row| row.contains(" --"))
                .all(|row| row.len() < 80 || row.contains("--pack")),
            "{rows}"
        );
        let page = rows.replace(" \\\n     ", "");
        assert!(!user.key(Key::Escape).hint().contains("X shows"), "it has been read");

        let command = page.lines().find_map(|line| line.trim().strip_prefix("wyrmind ")).unwrap();
        assert_has(command, &["--set goal=7"]);
        assert_has(&wyrmind(user.path(".."), command).exits(0).out, &["outcome fed"]);
        page.replace(&user.folder.path().display().to_string(), "")
    });
    assert_eq!(pages[0], pages[1]);
    assert_has(&pages[0], &["demo:scripts/brains/hen.lua", "hen chose lay", "metric weather"]);
}

#[test]
fn another_reload_or_quitting_cancels_it() {
    let mut user = farmer(with_cores());
    user.save_farm(&[BROODY]).press("XX").save_farm(&[]);
    assert_has(&user.comparison(), &["changed again"]);
    assert_eq!(user.ui.next_tick(), None);
    run_jobs();
    user.key(Key::Escape).press("Xq");
    assert_eq!(user.ui.next_tick(), None);
}

#[test]
fn enter_stops_early_and_shows_the_seeds_so_far() {
    let mut user = farmer(UiOptions::default());
    user.save_farm(&[BROODY]).press("XX");
    while user.comparison().contains(" 0 of 100") {
        user.tick_once();
    }
    let page = user.key(Key::Enter).wait().comparison();
    assert!(page.contains("Seeds 1..") && !page.contains("Seeds 1..100"), "{page}");
}

#[test]
fn a_game_whose_tools_are_locked_does_not_compare() {
    let mut user = farmer(UiOptions { tools: Toolset::MODDING, ..with_cores() });
    assert!(!user.save_farm(&[BROODY]).hint().contains('X'));
    user.press("X").send(UiEvent::Command("compare".into()));
    assert_eq!(user.ui.next_tick(), None);
}
