//! Decides what a request gets. Only the page's own files are served: a pack's text and art go over the socket.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};

use subtle::ConstantTimeEq;
use tungstenite::handshake::server::{Request, create_response};
use tungstenite::http::{Method, Response, StatusCode, header};

use crate::web::PAGE;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const NEEDS_SECRET: &str =
    "Open the whole address that wyrmind printed. It is new each time that the game starts.";

pub type HttpReply = Response<&'static [u8]>;

pub struct Door {
    place: SocketAddr,
    secret: String,
    /// Other users can read a browser's command line, so that gets this in place of the secret. It works once.
    ticket: String,
    is_ticket_used: AtomicBool,
}

impl Door {
    pub fn new(place: SocketAddr) -> Door {
        let [secret, ticket] = [(); 2].map(|()| {
            let mut bytes = [0; 16];
            getrandom::fill(&mut bytes).expect("the system gives random numbers");
            format!("{:032x}", u128::from_le_bytes(bytes))
        });
        Door { place, secret, ticket, is_ticket_used: AtomicBool::new(false) }
    }

    pub fn address(&self) -> String {
        format!("http://{}/{}/", self.place, self.secret)
    }

    pub fn ticket_address(&self) -> String {
        format!("http://{}/{}", self.place, self.ticket)
    }

    /// A reply that switches protocols lets a socket in.
    pub fn answer(&self, request: &Request) -> HttpReply {
        let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let host = text(header::HOST).unwrap_or_default();
        // Another site can point a name of its own at this address. The port is free to differ, for tunnels.
        let name = host.split_once(':').map_or(host, |(name, _)| name);
        if !(name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) {
            return refusal(StatusCode::FORBIDDEN, "This game answers only to 127.0.0.1 and localhost.");
        }
        if text(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
            return refusal(StatusCode::FORBIDDEN, "This game answers only to its own page.");
        }
        if request.method() != Method::GET {
            return refusal(StatusCode::METHOD_NOT_ALLOWED, "This game answers only to GET.");
        }
        let path = request.uri().path().trim_start_matches('/');
        let (given, file) = path.split_once('/').map_or((path, None), |(given, file)| (given, Some(file)));
        let is = |wanted: &str| bool::from(given.as_bytes().ct_eq(wanted.as_bytes()));
        let is_ticket = is(&self.ticket) && !self.is_ticket_used.swap(true, Ordering::Relaxed);
        match file {
            _ if !is(&self.secret) && !is_ticket => refusal(StatusCode::FORBIDDEN, NEEDS_SECRET),
            Some("socket") if !is_ticket => match create_response(request) {
                Ok(switch) => switch.map(|()| &[][..]),
                Err(_) => refusal(StatusCode::BAD_REQUEST, "This address is for a WebSocket."),
            },
            Some(file) if !is_ticket => page_file(if file.is_empty() { "index.html" } else { file }),
            _ => reply(StatusCode::SEE_OTHER, &[("location", &format!("/{}/", self.secret))], &[]),
        }
    }
}

fn page_file(path: &str) -> HttpReply {
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("png") => "image/png",
        _ => "text/javascript; charset=utf-8",
    };
    match PAGE.iter().find(|(own, _)| *own == path) {
        Some((_, bytes)) => reply(StatusCode::OK, &[("content-type", kind)], bytes),
        None => refusal(StatusCode::NOT_FOUND, "There is no such file."),
    }
}

pub fn refusal(status: StatusCode, why: &'static str) -> HttpReply {
    reply(status, &[("content-type", "text/plain; charset=utf-8")], why.as_bytes())
}

fn reply(status: StatusCode, own: &[(&str, &str)], body: &'static [u8]) -> HttpReply {
    let usual = [
        ("content-length", &*body.len().to_string()),
        ("connection", "close"),
        ("cache-control", "no-store"),
        ("content-security-policy", POLICY),
        ("cross-origin-resource-policy", "same-origin"),
        ("referrer-policy", "no-referrer"),
        ("x-content-type-options", "nosniff"),
    ];
    let head = Response::builder().status(status);
    let head = own.iter().chain(&usual).fold(head, |head, &(name, value)| head.header(name, value));
    head.body(body).expect("the headers are plain text")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ticket_leads_to_the_secret_once() {
        let door = Door::new(([127, 0, 0, 1], 80).into());
        let request =
            Request::builder().uri(door.ticket_address()).header("host", "localhost").body(()).unwrap();
        assert!(door.address().ends_with(door.answer(&request).headers()["location"].to_str().unwrap()));
        assert_eq!(door.answer(&request).status(), StatusCode::FORBIDDEN);
    }
}
