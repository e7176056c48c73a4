//! Atomic writes, locks and text decoding for Damka's own crates. It knows nothing of draughts.

#![allow(missing_docs, reason = "only Damka's own crates use it")]

mod byte_lines;
mod encoding;
#[cfg(feature = "os")]
mod os;
mod plain;
mod text;

pub use encoding::{Encoding, decode_line};
#[cfg(feature = "os")]
pub use os::*;
pub use plain::{read_plain, read_stdin};
pub use text::{Lines, is_invisible, without_byte_order_mark};
