//! Brings all that can wake the screen to its thread, and lets a wish to quit overtake a slow turn.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use terminput::Event;

use super::translate;
use crate::script::Interrupt;
use crate::ui::KeyPress;

/// Keys that came before a wish to quit are still played for this long. Then the turn is halted, and they are dropped.
const GRACE: Duration = Duration::from_millis(150);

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

impl Wake {
    fn is_wish_to_quit(&self) -> bool {
        match self {
            Wake::Input(Event::Key(key)) => translate::key(key) == Some(KeyPress::INTERRUPT),
            wake => matches!(wake, Wake::Stop),
        }
    }
}

/// How many wishes to quit have been sent, and how many of them heard.
#[derive(Default)]
struct Wishes {
    sent: u64,
    heard: u64,
}

#[derive(Clone)]
pub struct Post {
    sender: Sender<Wake>,
    wishes: Arc<Mutex<Wishes>>,
}

impl Post {
    pub fn send(&self, wake: Wake) {
        if wake.is_wish_to_quit() {
            let mut wishes = self.wishes();
            wishes.sent += 1;
            let (post, number) = (self.clone(), wishes.sent);
            thread::spawn(move || {
                thread::sleep(GRACE);
                let wishes = post.wishes();
                if wishes.heard < number {
                    Interrupt::raise();
                }
            });
        }
        let _ = self.sender.send(wake);
    }

    fn wishes(&self) -> MutexGuard<'_, Wishes> {
        self.wishes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Inbox {
    post: Post,
    receiver: Receiver<Wake>,
}

impl Inbox {
    pub fn new() -> Inbox {
        let (sender, receiver) = mpsc::channel();
        Inbox { post: Post { sender, wishes: Arc::default() }, receiver }
    }

    pub fn post(&self) -> Post {
        self.post.clone()
    }

    /// Sleeps until something comes, or until a time if there is one.
    pub fn wait(&self, until: Option<Instant>) -> Option<Wake> {
        let first = match until {
            Some(due) => self.receiver.recv_timeout(due.saturating_duration_since(Instant::now())).ok(),
            None => self.receiver.recv().ok(),
        };
        self.sift(first)
    }

    pub fn next(&self) -> Option<Wake> {
        self.sift(None)
    }

    /// Makes sure that nothing interrupts the last save.
    pub fn close(&self) {
        self.hear_wishes(u64::MAX);
    }

    fn sift(&self, first: Option<Wake>) -> Option<Wake> {
        let mut waiting = first.into_iter().chain(self.receiver.try_iter());
        let wake = waiting.find(|wake| wake.is_wish_to_quit() || !Interrupt::is_raised())?;
        if wake.is_wish_to_quit() {
            // A second wish, which is still on its way, must not interrupt the save that this one makes.
            let sent = self.post.wishes().sent;
            self.hear_wishes(sent);
        }
        Some(wake)
    }

    fn hear_wishes(&self, count: u64) {
        let mut wishes = self.post.wishes();
        wishes.heard = count;
        Interrupt::clear();
    }
}
