//! Brings all that can wake a front end to its thread, and lets a wish to quit overtake a slow turn.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::script::Interrupt;

/// Keys that came before a wish to quit are still played for this long. Then the turn is halted, and they are dropped.
const GRACE: Duration = Duration::from_millis(150);

/// How many events may be taken between two frames.
const MAX_BATCH: usize = 64;

/// Something that a front end waits for.
pub trait Wakeup: Send + 'static {
    fn is_wish_to_quit(&self) -> bool;
}

/// How many wishes to quit have been sent, and how many of them heard.
#[derive(Default)]
struct Wishes {
    sent: u64,
    heard: u64,
}

pub struct Post<W> {
    sender: Sender<W>,
    wishes: Arc<Mutex<Wishes>>,
}

impl<W> Clone for Post<W> {
    fn clone(&self) -> Post<W> {
        Post { sender: self.sender.clone(), wishes: self.wishes.clone() }
    }
}

impl<W: Wakeup> Post<W> {
    pub fn send(&self, wake: W) {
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

pub struct Inbox<W> {
    post: Post<W>,
    receiver: Receiver<W>,
}

impl<W> Default for Inbox<W> {
    fn default() -> Inbox<W> {
        let (sender, receiver) = mpsc::channel();
        Inbox { post: Post { sender, wishes: Arc::default() }, receiver }
    }
}

impl<W: Wakeup> Inbox<W> {
    pub fn post(&self) -> Post<W> {
        self.post.clone()
    }

    /// Sleeps until something comes, or until a time if there is one, and gives what has come.
    pub fn batch(&self, until: Option<Instant>) -> impl Iterator<Item = W> + use<'_, W> {
        let first = match until {
            Some(due) => self.receiver.recv_timeout(due.saturating_duration_since(Instant::now())).ok(),
            None => self.receiver.recv().ok(),
        };
        self.sift(first).into_iter().chain(std::iter::from_fn(|| self.sift(None)).take(MAX_BATCH))
    }

    /// Makes sure that nothing interrupts the last save.
    pub fn close(&self) {
        self.hear_wishes(u64::MAX);
    }

    fn sift(&self, first: Option<W>) -> Option<W> {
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
