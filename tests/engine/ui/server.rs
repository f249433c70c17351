//! `play --web`, as a client on the loopback address meets it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::Value;
use tempfile::TempDir;
use tungstenite::WebSocket;

use super::hero;
use crate::support::{assert_has, command, wyrmind};

const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                       Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

struct Served {
    child: Child,
    _printed: BufReader<ChildStdout>,
    host: String,
    secret: String,
    folder: TempDir,
}

impl Served {
    fn start() -> Served {
        let folder = hero("@....", "").on_disk();
        let mut play = command(folder.path(), "play game --seed 1 --web --no-open --save game.save");
        let mut child = play.stdout(Stdio::piped()).spawn().unwrap();
        let (mut printed, mut line) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        printed.read_line(&mut line).unwrap();
        let [_, _, host, secret, ..] = Vec::from_iter(line.split('/'))[..] else {
            panic!("no address: {line}")
        };
        Served { child, _printed: printed, host: host.into(), secret: secret.into(), folder }
    }

    /// The status of the reply.
    fn get(&self, path: &str, host: &str, more: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let path = path.replace("SECRET", &self.secret);
        stream.write_all(format!("GET {path} HTTP/1.1\r\nHost: {host}\r\n{more}\r\n").as_bytes()).unwrap();
        let mut start = [0; 12];
        stream.read_exact(&mut start).unwrap();
        String::from_utf8_lossy(&start[9..]).into()
    }

    fn connect(&self) -> WebSocket<TcpStream> {
        let address = format!("ws://{}/{}/socket", self.host, self.secret);
        tungstenite::client(address, TcpStream::connect(&self.host).unwrap()).unwrap().0
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn next(socket: &mut WebSocket<TcpStream>) -> Value {
    serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap()
}

fn press(socket: &mut WebSocket<TcpStream>, key: &str) -> Value {
    socket.send(format!(r#"{{ "key": {{ "name": "{key}" }} }}"#).into()).unwrap();
    next(socket)
}

#[test]
fn only_its_own_page_with_the_secret_gets_in() {
    let served = Served::start();
    let host = &served.host;
    assert!(host.starts_with("127.0.0.1:") && served.secret.len() == 32);
    assert_ne!(served.secret, Served::start().secret);

    for path in ["/SECRET/", "/SECRET/main.js", "/SECRET/?from=mail"] {
        assert_eq!([host, "localhost:1"].map(|host| served.get(path, host, "")), ["200"; 2], "{path}");
    }
    assert_eq!(served.get("/SECRET", host, ""), "303");
    for path in ["/", "/main.js", "/socket", "/SECRET0/", "/0/socket", &format!("/{}/", &served.secret[..31])]
    {
        assert_eq!(served.get(path, host, UPGRADE), "403", "{path}");
    }
    for name in ["example.invalid", "localhost.example.invalid:80", "127.0.0.1.example.invalid", ""] {
        assert_eq!(served.get("/SECRET/", name, ""), "403", "{name}");
    }
    let from = |origin: &str| served.get("/SECRET/socket", host, &format!("{UPGRADE}Origin: {origin}\r\n"));
    assert_eq!(from(&format!("http://{host}")), "101");
    assert_eq!(["http://example.invalid", "http://127.0.0.1:1", "null"].map(from), ["403"; 3]);
}

#[test]
fn no_file_on_disk_is_served() {
    let served = Served::start();
    let absolute = served.folder.path().join("pack.yaml").display().to_string().replace(['\\', ' '], "/");
    for path in ["pack.yaml", "../pack.yaml", "..%2Fpack.yaml", "map/../main.js", &absolute] {
        assert_eq!(served.get(&format!("/SECRET/{path}"), &served.host, ""), "404", "{path}");
    }
    assert_eq!(served.get("/SECRET/ and more", &served.host, ""), "400");
}

#[test]
fn a_lost_socket_loses_nothing_and_quitting_saves() {
    let mut served = Served::start();
    let _silent = TcpStream::connect(&served.host).unwrap();
    let mut first = served.connect();
    next(&mut first);
    assert_eq!(press(&mut first, "l")["scene"]["status"]["turn"], 2);
    let _ = first.send("x".repeat(100_000).into());
    assert!(first.read().is_err(), "a message past the limit ends the connection");

    let mut second = served.connect();
    assert_eq!(next(&mut second)["scene"]["status"]["turn"], 2);
    assert_has(&press(&mut second, "q")["farewell"].to_string(), &["game.save"]);
    assert!(served.child.wait().unwrap().success());
    assert_has(&wyrmind(&served.folder, "run --load game.save --turns 0").exits(0).out, &[".@..."]);
}

#[test]
fn a_port_that_is_taken_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let ran = wyrmind(hero("@", "").on_disk(), &format!("play game --web --no-open --port {port}")).exits(1);
    assert_has(&ran.err, &[&format!("cannot listen on port {port}"), "--port"]);
}
