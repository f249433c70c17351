//! Connections, each on threads of its own, so that none can hold up the game.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tungstenite::handshake::machine::TryParse;
use tungstenite::handshake::server::{Request, write_response};
use tungstenite::http::StatusCode;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use super::door::{Door, refusal};
use crate::desktop::{Post, Wakeup};
use crate::web::remote::Tab;

/// In bytes, of a request's head and of a page's message.
const MAX_INPUT: usize = 64 << 10;
const MAX_CONNECTIONS: usize = 64;
/// A request must have come in this time, and a page that takes no data for this long is dropped.
const PATIENCE: Duration = Duration::from_secs(5);

pub enum ServerWake {
    Opened(Tab, Outlet),
    Said(Tab, String),
    Closed(Tab),
    /// A pack's file was saved.
    Saved,
    Tell(String),
    /// The process was asked to end.
    Stop,
}

impl Wakeup for ServerWake {
    fn is_quit_request(&self) -> bool {
        matches!(self, ServerWake::Stop)
    }
}

/// The way to a page. Dropping it closes the connection, once all has been sent.
pub struct Outlet(Sender<String>, JoinHandle<()>);

impl Outlet {
    pub fn send(&self, text: String) {
        let _ = self.0.send(text);
    }

    /// Waits until all has been sent.
    pub fn finish(self) {
        drop(self.0);
        let _ = self.1.join();
    }
}

pub fn accept(listener: &TcpListener, door: &Arc<Door>, post: &Post<ServerWake>) {
    for (number, stream) in (0..).zip(listener.incoming().flatten()) {
        // Each connection's thread holds the door.
        if Arc::strong_count(door) <= MAX_CONNECTIONS {
            let (door, post) = (door.clone(), post.clone());
            let _ = thread::Builder::new().spawn(move || serve(stream, &door, Tab(number), &post));
        }
    }
}

fn serve(mut stream: TcpStream, door: &Door, tab: Tab, post: &Post<ServerWake>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let reply = match read_request(&mut stream)? {
        Some(request) => door.answer(&request),
        None => refusal(StatusCode::BAD_REQUEST, "This is not a request that a browser would send."),
    };
    let mut bytes = vec![];
    write_response(&mut bytes, &reply).map_err(io::Error::other)?;
    stream.write_all(&[&bytes[..], reply.body()].concat())?;
    if reply.status() == StatusCode::SWITCHING_PROTOCOLS {
        stream.set_read_timeout(None)?;
        converse(stream, tab, post)?;
    }
    Ok(())
}

fn read_request(stream: &mut TcpStream) -> io::Result<Option<Request>> {
    let (mut head, mut piece, deadline) = (vec![], [0; 4096], Instant::now() + PATIENCE);
    while head.len() < MAX_INPUT {
        stream.set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())))?;
        let length = stream.read(&mut piece)?;
        head.extend(&piece[..length]);
        match Request::try_parse(&head) {
            Ok(None) if length > 0 => {}
            parsed => return Ok(parsed.ok().flatten().map(|(_, request)| request)),
        }
    }
    Ok(None)
}

/// A `WebSocket` cannot be read and written at once, so each direction has its own.
fn converse(stream: TcpStream, tab: Tab, post: &Post<ServerWake>) -> io::Result<()> {
    let shared = SharedStream(Arc::new((stream, Mutex::new(()))));
    let limits = WebSocketConfig::default().max_message_size(Some(MAX_INPUT)).max_frame_size(Some(MAX_INPUT));
    let [mut reader, mut writer] =
        [shared.clone(), shared].map(|stream| WebSocket::from_raw_socket(stream, Role::Server, Some(limits)));
    let (sender, updates) = mpsc::channel::<String>();
    let writing = thread::Builder::new().spawn(move || {
        let _ = updates.into_iter().all(|text| writer.send(text.into()).is_ok());
        let _ = writer.get_ref().0.0.shutdown(Shutdown::Both);
    })?;
    post.send(ServerWake::Opened(tab, Outlet(sender, writing)));
    while let Ok(message) = reader.read() {
        if let Message::Text(text) = message {
            post.send(ServerWake::Said(tab, text.as_str().into()));
        }
    }
    post.send(ServerWake::Closed(tab));
    Ok(())
}

/// Each write goes out whole, so that the reader's answer to a ping cannot land inside an update.
#[derive(Clone)]
struct SharedStream(Arc<(TcpStream, Mutex<()>)>);

impl Read for SharedStream {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        (&self.0.0).read(bytes)
    }
}

impl Write for SharedStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let _turn = self.0.1.lock().unwrap_or_else(PoisonError::into_inner);
        (&self.0.0).write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
