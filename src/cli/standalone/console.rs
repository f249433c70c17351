//! The terminal's window.

use std::io::stdout;

use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::SetTitle;

use crate::diagnostic::printable;

/// Gives the window a title meanwhile.
pub fn titled<T>(title: &str, meanwhile: impl FnOnce() -> T) -> T {
    let (remember, restore) = (Print("\x1b[22;0t"), Print("\x1b[23;0t"));
    let _ = execute!(stdout(), remember, SetTitle(printable(title)));
    let result = meanwhile();
    let _ = execute!(stdout(), restore);
    result
}

/// Windows gives a program that is double-clicked a console of its own, where a shell would share its one.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library does not ask this")]
pub fn is_own() -> bool {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetConsoleProcessList(ids: *mut u32, room: u32) -> u32;
    }
    let mut ids = [0; 2];
    // SAFETY: it writes no more ids than it is told there is room for.
    unsafe { GetConsoleProcessList(ids.as_mut_ptr(), 2) == 1 }
}

/// Elsewhere such a program has no terminal at all, or one that stays open.
#[cfg(not(windows))]
pub fn is_own() -> bool {
    false
}
