//! Serves the page on the loopback address, and plays the game for its tabs.

mod door;
mod socket;

use std::collections::BTreeMap;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use self::door::Door;
use self::socket::{Outlet, ServerWake};
use super::remote::{Remote, Tab};
use crate::desktop::{self, Inbox, Post, editor};
use crate::diagnostic::Diagnostic;
use crate::ui::{Parting, Request, Ui, UiEvent};

/// How long a server that does not run for ever waits for a browser to start.
const FIRST_TAB: Duration = Duration::from_secs(300);

pub struct Server {
    listener: TcpListener,
    door: Arc<Door>,
    /// How long it runs on after its last tab has closed, if not for ever.
    pub linger: Option<Duration>,
}

impl Server {
    /// With no port, the system chooses one that is free.
    pub fn bind(port: Option<u16>) -> Result<Server, Diagnostic> {
        let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port.unwrap_or(0))).and_then(|listener| {
            Ok(Server { door: Arc::new(Door::new(listener.local_addr()?)), listener, linger: None })
        });
        bound.map_err(|error| {
            Diagnostic::new(format!("cannot listen on port {}: {error}", port.unwrap_or(0)))
                .help("choose another with --port, or leave that out to get a free one")
        })
    }

    /// The page's address, with its secret.
    pub fn address(&self) -> String {
        self.door.address()
    }

    /// Opens the page in the user's browser, and does not wait for that.
    pub fn open_browser(&self) {
        let address = self.door.ticket_address();
        thread::spawn(move || webbrowser::open(&address));
    }

    /// Plays until the user quits, or the process is asked to. However it ends, the game is saved.
    pub fn play(self, ui: Ui) -> Parting {
        let mut outlets = BTreeMap::new();
        let parting = desktop::run(ui, |ui, inbox| {
            self.show(ui, inbox, &mut outlets)
                .map_err(|error| Diagnostic::new(format!("the server failed: {error}")))
        });
        let problems = parting.problems.iter().map(ToString::to_string);
        let farewell = Remote::farewell(&Vec::from_iter(parting.news.iter().cloned().chain(problems)));
        outlets.values().for_each(|outlet| outlet.send(farewell.clone()));
        outlets.into_values().for_each(Outlet::finish);
        parting
    }

    fn show(
        self,
        ui: &mut Ui,
        inbox: &Inbox<ServerWake>,
        outlets: &mut BTreeMap<Tab, Outlet>,
    ) -> io::Result<()> {
        let post = inbox.post();
        ctrlc::set_handler(move || post.send(ServerWake::Stop)).map_err(io::Error::other)?;
        let watch = |ui: &Ui| desktop::watch_packs(ui, inbox.post(), || ServerWake::Saved);
        let (mut remote, mut _watcher, post) = (Remote::default(), watch(ui)?, inbox.post());
        let Server { listener, door, linger } = self;
        thread::Builder::new().spawn(move || socket::accept(&listener, &door, &post))?;
        let mut end = linger.map(|_| Instant::now() + FIRST_TAB);
        while !ui.is_done() && end.is_none_or(|end| Instant::now() < end) {
            for (tab, update) in remote.updates(ui) {
                outlets[&tab].send(update);
            }
            for wake in inbox.batch(remote.next_tick(ui).or(end)) {
                let mut request = None;
                match wake {
                    ServerWake::Opened(tab, outlet) => {
                        outlets.insert(tab, outlet);
                        remote.open(tab);
                        end = None;
                    }
                    ServerWake::Said(tab, text) => request = remote.receive(ui, tab, &text),
                    ServerWake::Closed(tab) => {
                        outlets.remove(&tab);
                        remote.close(ui, tab);
                        end = linger.filter(|_| outlets.is_empty()).map(|linger| Instant::now() + linger);
                    }
                    ServerWake::Saved => {
                        request = ui.handle(UiEvent::FilesChanged);
                        remote.note_change();
                    }
                    ServerWake::Tell(notice) => {
                        ui.tell(notice);
                        remote.note_change();
                    }
                    ServerWake::Stop => return Ok(()),
                }
                match request {
                    Some(Request::Edit { path, line }) => edit(ui, &path, line, inbox.post()),
                    Some(Request::Rewatch) => _watcher = watch(ui)?,
                    None => {}
                }
            }
            remote.tick(ui, Instant::now());
        }
        Ok(())
    }
}

/// The game goes on meanwhile. An editor without a window gets the terminal, which the server does not use.
fn edit(ui: &mut Ui, path: &Path, line: u32, post: Post<ServerWake>) {
    match editor::command(path, line) {
        Ok(mut editor) => {
            ui.tell(format!("Opening {}:{line} in your editor.", path.display()));
            thread::spawn(move || {
                if let Err(error) = editor.status() {
                    post.send(ServerWake::Tell(format!("Cannot run your editor: {error}")));
                }
            });
        }
        Err(why) => ui.tell(why),
    }
}
