use std::io;
use std::time::Duration;

use crossterm::event;

use super::{is_lent, reading};
use crate::desktop::Post;
use crate::tui::wake::Wake;

/// Waiting reads, so it is done in spells, between which the keyboard can be lent.
const SPELL: Duration = Duration::from_millis(250);

pub fn read_events(post: &Post<Wake>) -> io::Result<()> {
    loop {
        if is_lent() {
            std::thread::sleep(SPELL);
            continue;
        }
        let _reading = reading();
        if event::poll(SPELL)?
            && let Ok(event) = terminput_crossterm::to_terminput(event::read()?)
        {
            post.send(Wake::Input(event));
        }
    }
}
