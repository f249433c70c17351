//! All that can wake the terminal's screen.

use terminput::Event;

use super::translate;
use crate::desktop::Wakeup;
use crate::ui::KeyPress;

#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has signals"))]
pub enum Wake {
    Input(Event),
    /// A pack's file was saved.
    Saved,
    Resized,
    /// The process is to stop until its shell lets it go on.
    Suspend,
    /// It goes on after a stop, in which the terminal was another's.
    Resumed,
    /// The process was asked to end, a thread has panicked, or the terminal has gone.
    Stop,
}

impl Wakeup for Wake {
    fn is_quit_request(&self) -> bool {
        match self {
            Wake::Input(Event::Key(key)) => translate::key(key) == Some(KeyPress::INTERRUPT),
            wake => matches!(wake, Wake::Stop),
        }
    }
}
