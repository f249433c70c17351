//! Crossterm's own reader drops keypad 5, cannot be kept from reading while it waits, and misses the terminal's end.

use std::io::{self, stdin};
use std::os::fd::AsRawFd;
use std::time::Duration;

use filedescriptor::{POLLIN, poll, pollfd};
use terminput::{Event, KeyCode};

use super::reading;
use crate::desktop::Post;
use crate::tui::translate;
use crate::tui::wake::Wake;
use crate::ui::KeyPress;

const ESCAPE: u8 = 0x1b;

/// Returns when the terminal has gone.
pub fn read_events(post: &Post<Wake>) -> io::Result<()> {
    let (mut bytes, mut pending) = ([0; 4096], vec![]);
    loop {
        has_input(None)?;
        let _reading = reading();
        // Another program may have had the keyboard meanwhile, and taken what was there.
        if has_input(Some(Duration::ZERO))? {
            let count = rustix::io::retry_on_intr(|| rustix::io::read(stdin(), &mut bytes))?;
            if count == 0 {
                return Ok(());
            }
            parse(&bytes[..count], count == bytes.len(), &mut pending, |event| post.send(wake(event)));
        }
    }
}

fn has_input(timeout: Option<Duration>) -> io::Result<bool> {
    let mut terminal = [pollfd { fd: stdin().as_raw_fd(), events: POLLIN, revents: 0 }];
    match poll(&mut terminal, timeout) {
        Ok(_) => Ok(terminal[0].revents != 0),
        Err(filedescriptor::Error::Poll(error) | filedescriptor::Error::Io(error))
            if error.kind() == io::ErrorKind::Interrupted =>
        {
            Ok(false)
        }
        Err(error) => Err(io::Error::other(error)),
    }
}

fn wake(event: Event) -> Wake {
    match &event {
        Event::Key(key) if translate::key(key) == Some(KeyPress::ctrl('z')) => Wake::Suspend,
        _ => Wake::Input(event),
    }
}

/// `pending` keeps a sequence that is not whole yet.
fn parse(bytes: &[u8], has_more: bool, pending: &mut Vec<u8>, mut found: impl FnMut(Event)) {
    for (at, &byte) in bytes.iter().enumerate() {
        pending.push(byte);
        let parsed = match pending[..] {
            // Escape is the key itself only if no sequence follows at once.
            [ESCAPE] if bytes.get(at + 1).map_or(has_more, |&next| next != ESCAPE) => continue,
            // As xterm, its application mode, and the Linux console send it.
            [ESCAPE, b'[', b'E' | b'G'] | [ESCAPE, b'O', b'E' | b'u'] => {
                Ok(Some(Event::Key(KeyCode::KeypadBegin.into())))
            }
            _ => Event::parse_from(pending),
        };
        if !matches!(parsed, Ok(None)) {
            pending.clear();
            parsed.into_iter().flatten().for_each(&mut found);
        }
    }
}
