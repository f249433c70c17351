//! Signals, and job control.

use std::io;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rustix::process::{self, Signal};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH};

use super::keyboard;
use super::wake::Wake;
use crate::desktop::Post;

/// The Ctrl-C that ends an editor may be heard this long after its end.
const ECHO: Duration = Duration::from_millis(250);

/// When the terminal was last taken back from another program.
static TAKEN_BACK: Mutex<Option<Instant>> = Mutex::new(None);

pub fn listen(post: Post<Wake>) -> io::Result<()> {
    let heard = [SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH];
    let mut signals = signal_hook::iterator::Signals::new(heard)?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            match signal {
                SIGWINCH => post.send(Wake::Resized),
                // While the terminal is lent, its keys signal us as well as the program that they were meant for.
                SIGINT | SIGQUIT | SIGCONT if was_lent() => {}
                SIGTSTP if keyboard::is_lent() => {
                    drop(has_shell().then(|| signal_hook::low_level::raise(SIGSTOP)))
                }
                SIGTSTP => post.send(Wake::Suspend),
                SIGCONT => post.send(Wake::Resumed),
                _ => post.send(Wake::Stop),
            }
        }
    });
    Ok(())
}

pub fn note_taken_back() {
    TAKEN_BACK.lock().into_iter().for_each(|mut when| *when = Some(Instant::now()));
}

/// Whether a shell started us as a job, and so could let us go on after a stop.
pub fn has_shell() -> bool {
    process::getsid(None).is_ok_and(|session| session != process::getpgrp())
}

/// Stops the job, with any script that started us, and returns when it goes on.
pub fn stop_job() {
    let _ = process::kill_current_process_group(Signal::STOP);
}

fn was_lent() -> bool {
    keyboard::is_lent() || TAKEN_BACK.lock().is_ok_and(|when| when.is_some_and(|when| when.elapsed() < ECHO))
}
