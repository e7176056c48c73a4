//! Hub, the line protocol that draughts clients share. docs/protocol.md describes it.
//!
//! [`wire`] reads and writes its lines. A [`Server`] answers a client for any [`Backend`], and
//! [`Damka`] is the backend that asks a player.
//!
//! ```
//! use damka_protocol::Message;
//!
//! let message = Message::parse(r#"info depth=12 pv="22-18 11-15""#).unwrap();
//! assert_eq!(message.get("pv"), Some("22-18 11-15"));
//! ```

mod adapter;
mod backend;
mod server;
pub mod wire;

use std::io::{BufRead, Write};

pub use adapter::Damka;
pub use backend::{Backend, Identity};
pub use server::{Ending, Server};
pub use wire::{Message, Notation};

/// Plays as Damka for the client at the other end of `input` and `output`, until it sends `quit`
/// or its input ends.
pub fn serve(
    input: impl BufRead,
    output: impl Write + Send + 'static,
    notation: Notation,
) -> damka_words::Result<Ending> {
    Server { backend: Box::new(Damka::default()), variant: None, notation }.run(input, output)
}
