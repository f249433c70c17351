//! The browser: a page that shows a [`Remote`]'s frames, and a server that brings the two together.

mod message;
mod remote;
mod runtime;
#[cfg(feature = "web")]
mod server;

pub use self::remote::{Remote, Tab};
pub use self::runtime::WebRuntime;
#[cfg(feature = "web")]
pub use self::server::Server;

/// The page's files, each by its path.
pub const PAGE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/page.rs"));

/// What an exported game adds to those, or has in their place.
pub const HOSTED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/hosted.rs"));
