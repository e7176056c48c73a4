//! Hub, the line protocol that draughts clients share. docs/protocol.md describes it.
//!
//! - A [`Message`] is one line.
//! - A [`Notation`] reads and writes the moves and positions in those lines.
//! - [`serve`] answers a client as Damka.
//!
//! ```
//! use damka_protocol::Message;
//!
//! let message = Message::parse(r#"info depth=12 pv="22-18 11-15""#).unwrap();
//! assert_eq!(message.get("pv"), Some("22-18 11-15"));
//! ```

// The text of the protocol.
mod error;
mod games;
mod input;
mod level;
mod message;
mod moves;
mod notation;
mod param;

// The engine's side: `server` starts a `reader`, which queues jobs for a `session`, which asks a
// `backend`. Damka's own backend is the `adapter`.
mod adapter;
mod backend;
mod job;
mod output;
mod queue;
mod reader;
mod server;
mod session;

use std::io::{BufRead, Write};

pub use error::ParseError;
pub use input::MAX_LINE_BYTES;
pub use message::Message;
pub use notation::{Notation, UnknownNotation};

/// Plays as Damka for the client at the other end of `input` and `output`, until it sends `quit`
/// or its input ends.
pub fn serve(input: impl BufRead, output: impl Write + Send + 'static, notation: Notation) {
    let defaults = session::Defaults { notation, variant: None };
    server::serve(adapter::Damka::default(), input, output, defaults);
}

/// What Damka's own crates build on. Not part of the stable interface.
pub mod raw {
    pub use crate::adapter::Damka;
    pub use crate::backend::{Answer, Backend, Failure, Identity, Info, Mode, Request, Update};
    pub use crate::input::{Input, read_line};
    pub use crate::level::Level;
    pub use crate::param::{BadValue, Param};
    pub use crate::reader::Ending;
    pub use crate::server::serve;
    pub use crate::session::Defaults;
}
