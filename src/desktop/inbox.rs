//! Brings all that can wake a front end to its thread, and lets a request to quit overtake a slow turn.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::script::Interrupt;

/// Keys that came before a request to quit are still played for this long. Then the turn is halted, and they are dropped.
const GRACE: Duration = Duration::from_millis(150);

/// How many events may be taken between two frames.
const MAX_BATCH: usize = 64;

/// Something that a front end waits for.
pub trait Wakeup: Send + 'static {
    fn is_quit_request(&self) -> bool;
}

/// How many requests to quit have been sent, and how many of them heard.
#[derive(Default)]
struct QuitRequests {
    sent: u64,
    heard: u64,
}

pub struct Post<W> {
    sender: Sender<W>,
    requests: Arc<Mutex<QuitRequests>>,
}

impl<W> Clone for Post<W> {
    fn clone(&self) -> Post<W> {
        Post { sender: self.sender.clone(), requests: self.requests.clone() }
    }
}

impl<W: Wakeup> Post<W> {
    pub fn send(&self, wake: W) {
        if wake.is_quit_request() {
            let mut requests = self.requests();
            requests.sent += 1;
            let (post, number) = (self.clone(), requests.sent);
            thread::spawn(move || {
                thread::sleep(GRACE);
                let requests = post.requests();
                if requests.heard < number {
                    Interrupt::raise();
                }
            });
        }
        let _ = self.sender.send(wake);
    }

    fn requests(&self) -> MutexGuard<'_, QuitRequests> {
        self.requests.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Inbox<W> {
    post: Post<W>,
    receiver: Receiver<W>,
}

impl<W> Default for Inbox<W> {
    fn default() -> Inbox<W> {
        let (sender, receiver) = mpsc::channel();
        Inbox { post: Post { sender, requests: Arc::default() }, receiver }
    }
}

impl<W: Wakeup> Inbox<W> {
    pub fn post(&self) -> Post<W> {
        self.post.clone()
    }

    /// Sleeps until something comes, or until a time if there is one, and returns what has come.
    pub fn batch(&self, until: Option<Instant>) -> impl Iterator<Item = W> + use<'_, W> {
        let first = match until {
            Some(due) => self.receiver.recv_timeout(due.saturating_duration_since(Instant::now())).ok(),
            None => self.receiver.recv().ok(),
        };
        self.sift(first).into_iter().chain(std::iter::from_fn(|| self.sift(None)).take(MAX_BATCH))
    }

    /// Makes sure that nothing interrupts the last save.
    pub fn close(&self) {
        self.hear_requests(u64::MAX);
    }

    fn sift(&self, first: Option<W>) -> Option<W> {
        let mut waiting = first.into_iter().chain(self.receiver.try_iter());
        let wake = waiting.find(|wake| wake.is_quit_request() || !Interrupt::is_raised())?;
        if wake.is_quit_request() {
            // A second request, which is still on its way, must not interrupt the save that this one makes.
            let sent = self.post.requests().sent;
            self.hear_requests(sent);
        }
        Some(wake)
    }

    fn hear_requests(&self, count: u64) {
        let mut requests = self.post.requests();
        requests.heard = count;
        Interrupt::clear();
    }
}
